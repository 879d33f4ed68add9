"""Cutting text and lists down to what feedback can show."""

from hotletters.common.phrases import printable

MAX_LISTED = 20


def clipped(text: str, limit: int = 200) -> str:
    return printable(text[:limit]) + ("…" if len(text) > limit else "")


def shortened(problems: list[str], most: int = MAX_LISTED) -> list[str]:
    more = len(problems) - most
    return [*problems[:most], f"… and {more:,} more."] if more > 0 else problems
