"""Cutting text and lists down to what feedback can show."""

import re
import unicodedata

from hotletters.common.phrases import printable

MAX_LISTED = 20
# Spaces other than the plain one, and letters and marks that take no room or look like a space.
_INVISIBLE = re.compile(
    r"([\xa0\xad\u034f\u061c\u115f\u1160\u1680\u17b4\u17b5\u180b-\u180e\u2000-\u200f\u202f"
    r"\u205f-\u2064\u2800\u3000\u3164\ufe00-\ufe0f\ufeff\uffa0\U000e0020-\U000e007f"
    r"\U000e0100-\U000e01ef])\1*"
)
_ESCAPE = re.compile(r"\\(?:x[0-9a-f]{2}|u[0-9a-f]{4}|U000[0-9a-f]{5}|.)")


def clipped(text: str, limit: int = 200) -> str:
    r"""The start of a student's text, with nothing in it that cannot be seen.

    >>> clipped("a\xa0\xa0b")
    'a<2 x no-break space>b'
    """
    start = _INVISIBLE.sub(_named, printable(text[:limit]))
    return start + ("…" if len(text) > limit else "")


def clipped_repr(text: str, limit: int = 200) -> str:
    r"""As `clipped`, for what `repr` wrote: it gives some invisible characters only as numbers.

    >>> clipped_repr(repr("a\u200b\n"))
    "'a<zero width space>\\n'"
    """
    return clipped(_ESCAPE.sub(_unescaped_if_invisible, text[: 10 * limit + 10]), limit)


def _named(run: re.Match[str]) -> str:
    name = unicodedata.name(run[1]).lower()
    return f"<{len(run[0])} x {name}>" if len(run[0]) > 1 else f"<{name}>"


def _unescaped_if_invisible(escape: re.Match[str]) -> str:
    character = chr(int(escape[0][2:] or "0", 16))
    return character if _INVISIBLE.match(character) else escape[0]


def shortened(problems: list[str], most: int = MAX_LISTED) -> list[str]:
    more = len(problems) - most
    return [*problems[:most], f"… and {more:,} more."] if more > 0 else problems
