"""Text in an encoding older than Unicode, which its bytes do not name."""

import codecs
import re
from collections import Counter
from typing import NamedTuple

from hotletters.common.decoding import encoding_of, with_plain_line_ends
from hotletters.common.errors import BadInput
from hotletters.common.phrases import quoted

# The letters beyond ASCII of each language. Few texts mix those of two.
_WESTERN = (
    *("áéíóúüñ", "àâçéèêëîïôùûœ", "äöüßé", "áàâãçéêíóôõú", "àèéìòù", "æøåé", "äöåé"),
    *("àçéèíïóòúü", "áðéíóúýþæö"),
)
_CYRILLIC = ("абвгдеёжзийклмнопрстуфхцчшщъыьэюя", "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя")
_CENTRAL = ("áčďéěíňóřšťúůýž", "áäčďéíľňóôšťúýž", "ąćęłńóśźż", "áéíóöőúüű", "ăâîşţ", "čćđšž")
_ALPHABETS = {
    "windows-1252": _WESTERN,
    "windows-1250": _CENTRAL,
    "windows-1254": ("çğıöşüâîûİ",),
    "windows-1257": ("ąčęėįšųūž", "āčēģīķļņšūž", "äõöüšž"),
    "macroman": _WESTERN,
    "windows-1251": _CYRILLIC,
    "windows-1253": ("αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋΐ",),
    "windows-1255": ("אבגדהוזחטיךכלםמןנסעףפץצקרשת",),
    "windows-1256": ("ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىيپچژگک",),
    "iso-8859-2": _CENTRAL,
    "koi8-r": _CYRILLIC,
    "cp850": _WESTERN,
}
CODE_PAGES = tuple(_ALPHABETS)
_COMMON = ("windows-1252", "windows-1250", "windows-1254", "macroman")
"""No other page is preferred to Windows-1252 on statistics alone."""
_PUNCTUATION = "‘’“”«»–—…•·¿¡€£°\u00a0"
_SAMPLE = 20_000


class Decoded(NamedTuple):
    text: str
    encoding: str
    others: tuple[str, ...] | None = None
    """If `encoding` is a guess, the others that give plausible letters, if there are any."""


def decoded(data: bytes, encoding: str | None = None) -> Decoded:
    r"""Read text in the given encoding, or in the likeliest one. Lines end in `\n`.

    Raises `BadInput` if the given encoding is unknown, or is not that of the bytes.
    """
    others = None
    if encoding is not None:
        return Decoded(with_plain_line_ends(_as_named(data, encoding)), encoding)
    encoding = encoding_of(data)
    if encoding == "cp1252" and _is_damaged_utf8(data):
        encoding = "utf-8"
    elif encoding == "cp1252":
        encoding, *rest = _likeliest(data[:_SAMPLE])
        others = tuple(rest)
    return Decoded(with_plain_line_ends(data.decode(encoding, "replace")), encoding, others)


def _as_named(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise BadInput(
            f"The file is not in the encoding {quoted(encoding)}. Name another, or none."
        ) from error
    except (LookupError, ValueError) as error:
        raise BadInput(
            f"No encoding is named {quoted(encoding)}. Common ones are utf-8, windows-1252, "
            "windows-1250, windows-1251 and macroman."
        ) from error


def _is_damaged_utf8(data: bytes) -> bool:
    """Tell a stray byte from another encoding, in which sound UTF-8 hardly ever arises."""
    text = data.decode("utf-8", "replace")
    broken = text.count("\ufffd")
    return len(re.findall(r"[^\0-\x7f]", text)) - broken > 2 * broken


def _likeliest(data: bytes) -> list[str]:
    """Rank the plausible code pages, leaving out those that read as an earlier one does."""
    import chardet

    readings: dict[str, str] = {}
    for page in _ALPHABETS:
        readings.setdefault(data.decode(page, "replace"), page)
    oddness = {page: _oddness(text, _ALPHABETS[page]) for text, page in readings.items()}
    pages = [page for page in oddness if oddness[page] == min(oddness.values())]
    # A list is too short for statistics alone, which take some French for Czech. So they only
    # decide among the pages that give the letters of one language.
    rivals = [page for page in pages if page in _COMMON] if "windows-1252" in pages else pages
    if len(rivals) > 1:
        found = chardet.detect(data, include_encodings=rivals, no_match_encoding=rivals[0])
        chosen = codecs.lookup(found["encoding"] or rivals[0]).name
        pages.sort(key=lambda page: codecs.lookup(page).name != chosen)
    return pages


def _oddness(text: str, alphabets: tuple[str, ...]) -> int:
    """Count the characters that are out of place, in the language that the text fits best."""
    used = Counter(re.findall(r"[^\0-\x7f]", text))
    foreign = min(
        sum(n for char, n in used.items() if char not in alphabet + alphabet.upper() + _PUNCTUATION)
        for alphabet in alphabets
    )
    pairs = re.findall(r"(?=([^\W\d_]{2}))", text)
    misplaced = sum(_is_odd_pair(*pair) for pair in pairs if not pair.isascii())
    inside_words = len(re.findall(r"(?<=\w)[‘“”«»•·¿¡€£°](?=\w)", text))
    return foreign + misplaced + inside_words


def _is_odd_pair(first: str, second: str) -> bool:
    two_scripts = (first < "\u0370") != (second < "\u0370")
    return two_scripts or (first.islower() and second.isupper())
