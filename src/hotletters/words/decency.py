"""Whether a guess or a nickname is unfit to show a class. It knows English only, and no list is
whole, so a teacher must still be able to overrule it."""

import re
import unicodedata
from functools import cache

from hotletters.words import english

_DISGUISES = str.maketrans("0134578@$!", "oieastbasi")
_SHORTEST_HIDDEN = 4
# Flagged words that are also people's names.
_NAMES = frozenset(
    "buffy butch dick dong fanny gay haji hajji ho hori hun jerry jesus ky mick mickey nance nancy "
    "pom poon randy willey willie willy".split()
)
# Found even inside a longer word, as few names or words hold them.
_INSIDE_WORDS = re.compile(
    r"fuck|nigg(?:er|a)|fagg?ot|(?<!s)cunt|bitch|whore|asshole|arsehole|dickhead|bullshit|shithead|"
    r"porn(?:o|hub|star)|penis(?!t)|vagina|dildo|hitler|kkk"
)


def is_offensive_guess(word: str) -> bool:
    """Whether this is a slur or an obscenity, whatever its case and accents."""
    plain = _plain(word).lower()
    return plain in english.withheld() or _holds_obscenity(plain)


def is_offensive_name(name: str) -> bool:
    """Whether a nickname holds an offensive word, even one spelled with digits, dots or spaces.

    It is stricter than `is_offensive_guess`: "Idiot" is a fair guess, but no name for a classmate.
    """
    plain = _plain(name)
    readings = {plain, plain.translate(_DISGUISES), plain.strip("0123456789").translate(_DISGUISES)}
    return any(map(_reads_badly, readings))


def _reads_badly(text: str) -> bool:
    parts = [part.lower() for part in re.findall("[A-Z]+(?![a-z])|[A-Z]?[a-z]+", text)]
    words = {*parts, *re.findall("[a-z]+", text.lower())}
    joined = "".join(parts)
    # Short names run together too easily: "Al Bo" and "J. Ap" say nothing.
    if len(joined) >= _SHORTEST_HIDDEN or len(parts) == len(joined):
        words.add(joined)
    words |= {re.sub(r"(.)\1\1+", kept, word) for word in words for kept in (r"\1", r"\1\1")}
    return any(word in _unfit_names() or _holds_obscenity(word) for word in words)


def _holds_obscenity(word: str) -> bool:
    return word not in english.accepted(len(word)) and bool(_INSIDE_WORDS.search(word))


@cache
def _unfit_names() -> frozenset[str]:
    return english.offensive() - _NAMES


def _plain(text: str) -> str:
    """The text without accents, invisible characters or wide forms."""
    parts = unicodedata.normalize("NFKD", text)
    return "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))
