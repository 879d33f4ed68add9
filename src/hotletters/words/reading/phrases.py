"""Entries with spaces in them: a noun with its article, a phrase, or several words in a row."""

import re
from collections.abc import Sequence

from hotletters.rules.letters import is_word
from hotletters.words.reading.lines import WRAPPING

_ARTICLES = (
    "a|an|the|to|el|la|los|las|un|una|le|les|une|der|die|das|ein|eine|il|lo|gli|uno|o|os|as|um|uma"
    "|de|het|en|ett"
)
_ARTICLE = re.compile(rf"(?:(?:{_ARTICLES})(?:/(?:{_ARTICLES}))?\s+|l['’]\s*)(?=\S+$)", re.I)
_REMARK = re.compile(r"(\S.*?)\s*\(([^()]*)\)")
_LINKING = frozenset("and of the de du à et y und".split())
_OF_SENTENCES = _LINKING.union("a an to is are was be in on for that with we you will".split())
_ENDING = re.compile(r"-?(?:[^\W\d]{1,2}|ly|ally|ion|ing|ies|euse|trice|ère|ive|nne|lle)")


def is_running_text(texts: Sequence[str]) -> bool:
    """Tell lines of words parted by spaces from a column of phrases such as "ice cream"."""
    runs = [text.split() for text in texts if not _REMARK.fullmatch(text)]
    if len(texts) == 1:
        return bool(runs) and not _ARTICLE.match(texts[0])
    full = runs[:-1]
    phrases = sum(len(run) < 5 and not _LINKING.isdisjoint(run[1:-1]) for run in runs)
    return bool(full) and all(len(run) > 2 for run in full) and 2 * phrases < len(runs)


def is_wordy(text: str) -> bool:
    """Tell whether a text has the small words that hold English sentences together."""
    words = text.lower().split()
    return len(words) > 3 and not _OF_SENTENCES.isdisjoint(words)


def alternatives(text: str) -> list[str]:
    """Split "woman/women" into its words. The end of "alto/a" is no word."""
    first, *others = text.split("/")
    if not others or not all(is_word(part.lstrip("-")) for part in (first, *others)):
        return [text]
    return [first, *(other for other in others if not _ENDING.fullmatch(other))]


def without_remark(text: str) -> tuple[str, str]:
    """Split "perro (dog)" into its entry and its meaning. "(n.)" and endings mean nothing."""
    if "(" not in text or not (match := _REMARK.fullmatch(text)):
        return text, ""
    grammar = re.fullmatch(r"(?i)(\w{1,2}|\w+\.|adj|adv|noun|verb|adjective|adverb)?", match[2])
    ending = text[match.end(1)] == "(" and _ENDING.fullmatch(match[2])
    return match[1].strip(WRAPPING), "" if grammar or ending else match[2].strip()


def without_article(text: str) -> str:
    article = _ARTICLE.match(text)
    return text[article.end() :] if article else text
