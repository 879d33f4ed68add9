"""Lines that stand above a list's words or between them: titles, subheadings and blanks to fill."""

import re

from hotletters.rules.letters import is_word
from hotletters.words.reading import headings
from hotletters.words.reading.lines import WRAPPING, Line

_TOP = 8
_SAMPLE = 50
_ALSO_PLAYED = ("answer", "guess", "parole")


def title_numbers(lines: list[Line]) -> set[int]:
    """Find the lines that are titles or subheadings, by their numbers."""
    numbered = sum(line.marks > 0 for line in lines) >= max(1, len(lines) / 3)
    # Where a blank line follows every entry, it says nothing.
    spaced = sum(line.after_gap for line in lines) > max(1, 0.6 * (len(lines) - 1))
    titles: set[int] = set()
    for index, line in enumerate(lines):
        top = len(titles) == index < _TOP
        follows_title = index > 0 and lines[index - 1].number in titles
        stands_out = line.label or line.after_gap or not line.text.islower()
        if line.marks or not (top or follows_title or stands_out):
            continue
        below = lines[index + 1 : index + 1 + _SAMPLE]
        if line.label:
            found = _is_labelled_title(line, below, top)
        elif len(line.filled) > 1:
            above_numbers = numbered and bool(below) and below[0].marks > 0
            found = above_numbers and len(below[0].filled) == 1 and _is_prose(line)
        elif numbered and below and (top or below[0].marks):
            found = not line.meaning or not below[0].meaning
        elif top and below:
            found = _is_title(line, below, spaced)
        else:
            found = _is_subheading(line, below or lines[:index][-_SAMPLE:], spaced)
        if found:
            titles.add(line.number)
    return titles


def may_be_title(lines: list[Line]) -> bool:
    """Tell whether the first of these lines, taken for a word, is also fit to be a title."""
    first, *below = lines[:_SAMPLE]
    alone = len(first.filled) == 1 and not first.marks
    return alone and first.text[0].isupper() and len(below) > 1 and _lower_share(below) == 1


def _is_labelled_title(line: Line, below: list[Line], top: bool) -> bool:
    """Tell "Unit 3: Food" and "Name: ____" from a label with words after it."""
    if not line.filled or line.label.lower() in headings.FORM_FIELDS:
        return True
    name = re.sub(r"\([^()]*\)", "", ", ".join(line.filled)).strip()
    if below and name[:1].isupper() and all(" " in part.strip() for part in name.split(",")):
        return True
    if len(line.filled) > 1 or not below:
        return False
    return not any(each.label for each in below[:1]) and (top or not line.filled[0].islower())


def _is_title(line: Line, below: list[Line], spaced: bool) -> bool:
    text = line.cells[0].strip(WRAPPING) or line.filled[0]
    named = headings.mentions(text, headings.WORDS)
    if line.meaning:
        if _names_a_column(text) and _names_a_column(line.meaning):
            return True
        return not text.islower() and not below[0].meaning and not is_word(line.meaning.lower())
    if text.islower():
        # "answer" heads a column of five-letter words, but in a spelling list it is one of them.
        lengths = {len(word) for each in below for word in each.filled}
        odd_one = len(below) > 2 and len(lengths) == 1 and len(text) not in lengths
        return named and (odd_one or text not in _ALSO_PLAYED)
    if not is_word(text):
        named = headings.mentions(text, headings.OF_TITLES) or any(map(str.isdigit, text))
        return named or _stands_apart(text, below, spaced) or _lower_share(below) > 0.7
    if named or text.lower() == "homework":
        return text.lower() not in _ALSO_PLAYED or _lower_share(below) > 0.5
    if headings.mentions(text, headings.OF_COLUMNS | headings.SECTIONS):
        return _lower_share(below) > 0.7 or _stands_apart(text, below, spaced)
    return _stands_apart(text, below, spaced)


def _names_a_column(text: str) -> bool:
    names = headings.WORDS | headings.TERMS | headings.MEANINGS | headings.LANGUAGES
    return not text.islower() and text.lower() in names


def _stands_apart(text: str, below: list[Line], spaced: bool) -> bool:
    """Tell whether a blank line, or lines of another shape, set the first line off."""
    if all(len(each.filled) > 1 or each.meaning or each.label for each in below[:3]):
        return True
    subheaded = any(each.after_gap and each.text[0].isupper() for each in below[1:])
    if subheaded and _only_blocks_start_in_capitals(below):
        return True
    # One entry in capitals means nothing in a list whose case is careless.
    careless = text.isupper() and 0.25 < _lower_share(below) < 0.75
    return below[0].after_gap and not spaced and not careless


def _is_subheading(line: Line, others: list[Line], spaced: bool) -> bool:
    if line.meaning or line.text.islower():
        return False
    if not is_word(line.text):
        return headings.mentions(line.text, headings.OF_TITLES)
    opens_block = line.after_gap and not spaced and line.number < others[0].number
    if line.text.lower() in headings.SECTIONS:
        return opens_block or _lower_share(others) > 0.7
    return opens_block and line.text[0].isupper() and _only_blocks_start_in_capitals(others)


def _only_blocks_start_in_capitals(lines: list[Line]) -> bool:
    return _lower_share([line for line in lines if not line.after_gap]) > 0.8


def _is_prose(line: Line) -> bool:
    """Tell "Short vowels, week 3" from a header, or from words."""
    return any(" " in cell for cell in line.cells)


def _lower_share(lines: list[Line]) -> float:
    return sum(line.filled[0][0].islower() for line in lines if line.filled) / max(1, len(lines))
