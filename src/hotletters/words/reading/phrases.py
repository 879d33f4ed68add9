"""Entries with spaces in them: a noun with its article, a phrase, or several words in a row."""

import re
from collections.abc import Sequence

from hotletters.words.reading.lines import WRAPPING

_ARTICLES = (
    "a|an|the|to|el|la|los|las|un|una|le|les|une|der|die|das|ein|eine|il|lo|gli|uno|o|os|as|um|uma"
    "|de|het|en|ett"
)
_ARTICLE = re.compile(rf"(?:(?:{_ARTICLES})(?:/(?:{_ARTICLES}))?\s+|l['’]\s*)(?=\S+$)", re.I)
_REMARK = re.compile(r"(\S.*?)\s*\(([^()]*)\)")
_LINKING = frozenset("and of the de du à et y und".split())


def is_running_text(texts: Sequence[str]) -> bool:
    """Tell lines of words parted by spaces from a column of phrases such as "ice cream"."""
    runs = [text.split() for text in texts if not _REMARK.fullmatch(text)]
    if len(texts) == 1:
        return bool(runs) and not _ARTICLE.match(texts[0])
    full = runs[:-1]
    phrases = sum(len(run) < 5 and not _LINKING.isdisjoint(run[1:-1]) for run in runs)
    return bool(full) and all(len(run) > 2 for run in full) and 2 * phrases < len(runs)


def without_remark(text: str) -> tuple[str, str]:
    """Split "perro (dog)" into its entry and its meaning. "(n.)" and the like mean nothing."""
    if "(" not in text or not (match := _REMARK.fullmatch(text)):
        return text, ""
    grammar = re.fullmatch(r"(?i)(\w{1,2}|\w+\.|adj|adv|noun|verb|adjective|adverb)?", match[2])
    return match[1].strip(WRAPPING), "" if grammar else match[2].strip()


def without_article(text: str) -> str:
    article = _ARTICLE.match(text)
    return text[article.end() :] if article else text
