"""The habits of handouts, dictionaries and flash cards, rewritten in a list's plainest forms."""

import html
import re

from hotletters.words.reading import headings

_LETTERS = r"[^\W\d_]"
_ENTRY = rf"^([\W\d]{{0,8}}{_LETTERS}+)"
_GRAMMAR = "(?:n|v|vb|adj|adv|prep|conj|pron|noun|verb|adjective|adverb)"
_SECTION = f"(?i:(?:{'|'.join(sorted(headings.SECTIONS))}) words?)"
_REWRITES = (
    # "abate (v.) to lessen" and "zeal (zeel) n. great energy", but not "cat (n.) dog (n.)"
    (
        rf"{_ENTRY}(?: \([^()\n]{{1,40}}\))? +(?:\({_GRAMMAR}\.?\)|{_GRAMMAR}\.)(?: *[-–—:])? +"
        rf"(?=\w)(?!.*\({_GRAMMAR}\.?\))",
        r"\1 - ",
    ),
    # "wary- cautious", "wary -not rash"
    (rf"{_ENTRY}(?:[-–] +(?=\w)| [-–](?=\w+ \w))", r"\1 - "),
    # "perro (dog, hound)"
    (rf"{_ENTRY} \(([^(),\n]+,[^()\n]+)\) *$", r"\1 - \2"),
    # "Spelling words (i, ie, igh): find, pie"
    (r" \([^(),\n]+,[^()\n]+\)(?=:)", ""),
    # "gorge / sever / soar"
    (r"^ *\w+(?: / \w+){2,} *$", lambda line: line[0].replace(" /", ",")),
    # "der Hund, -e"
    (rf"(?<={_LETTERS}), [-–¨]{{1,2}}{_LETTERS}{{0,5}}(?=[\t;]| +[-–—=:] |$)", ""),
    # "mess, stamp Review words: cat, man"
    (rf"(, ?\w+|^\w+(?=\.))\.? +\**{_SECTION} ?[:…] *", r"\1, "),
    # "1. cow 2. pig"
    (rf"(?<={_LETTERS}|\)) +(?=\d+[.)] ?{_LETTERS})", "\t"),
)
_FIELD = re.compile(rf"[\W\d]{{0,8}}({_LETTERS}[\w ]{{0,30}}): *(\S.*)")
_WIDE_GAP = re.compile(rf"(?<={_LETTERS})\s{{2,}}(?=[^\s,;|:=])")


def tidied_lines(text: str, separators: str) -> list[str]:
    """Give as many lines as the text has, so that each keeps its number."""
    lines = text.splitlines()
    if "#html:true" in lines[:10]:  # as Anki exports its cards
        lines = [html.unescape(re.sub(r"</?\w[^<>]*>", " ", line)) for line in lines]
    # Web pages are full of no-break spaces.
    text = re.sub(r"[^\S\t\n ]", " ", "\n".join(_records_as_lines(lines)))
    # A long run of spaces would make each later search take its length squared.
    text = re.sub(" {3,}", "  ", text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    lines = text.split("\n")
    # Columns pasted from a document may be parted by spaces alone.
    gapped = sum(bool(_WIDE_GAP.search(line)) for line in lines)
    if gapped >= max(sum(mark in line for line in lines) for mark in separators):
        return [_WIDE_GAP.sub("\t", line) for line in lines]
    return lines


def _records_as_lines(lines: list[str]) -> list[str]:
    """Make one line of "Word: abate" and the "Definition: to lessen" below it.

    A record's other fields, such as an example, are blanked.
    """
    fields = {place: m for place, line in enumerate(lines) if (m := _FIELD.fullmatch(line))}
    names = {place: field[1].strip().lower() for place, field in fields.items()}
    starts = {place for place, name in names.items() if name in headings.WORDS | headings.TERMS}
    if len(starts) < 2 or headings.MEANINGS.isdisjoint(names.values()):
        return lines
    tidied, start = list(lines), min(starts)
    for place, field in fields.items():
        if place in starts:
            tidied[start := place] = field[2]
        elif place > start:
            tidied[place] = ""
            if names[place] in headings.MEANINGS and tidied[start] == fields[start][2]:
                tidied[start] += f" - {field[2]}"
    return tidied
