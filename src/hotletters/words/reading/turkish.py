"""The capital I, whose small letter is ı in Turkish and i everywhere else."""

import re

from hotletters.common.phrases import quoted

# A name such as İzmir turns up in lists of any language, so an İ at the start shows nothing.
_TURKISH_ONLY = re.compile(r"[ıĞğŞş]|(?<=.)İ")
_DOTLESS_ALPHABET = re.compile(r"ı|(?<=.)İ")
_TURKISH = re.compile(r"[ıİĞğŞşÇçÖöÜü]")


def dotless_spellings(entries: list[str]) -> dict[str, str]:
    """Give the entries whose I is Turkish, each with its spelling with ı."""
    capitals = [entry for entry in entries if "I" in entry]
    if not capitals or not any(map(_TURKISH_ONLY.search, entries)):
        return {}
    turkish_list = any(map(_DOTLESS_ALPHABET.search, entries)) and (
        3 * sum(bool(_TURKISH.search(entry)) for entry in entries) > len(entries)
    )
    return {
        entry: entry.replace("I", "ı")
        for entry in capitals
        if turkish_list or _TURKISH_ONLY.search(entry)
    }


def doubts(dotless: dict[str, str]) -> list[str]:
    """Name an entry that only its neighbours showed to be Turkish."""
    return [
        f"The list looks Turkish, so the I of {quoted(entry)} was read as ı. "
        "Write a word in small letters to choose for yourself."
        for entry in dotless
        if not _TURKISH_ONLY.search(entry)
    ][:1]
