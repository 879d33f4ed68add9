"""An on-screen keyboard to match the alphabet of the words in play."""

from collections.abc import Iterable

from hotletters.rules.letters import letters

Keyboard = tuple[tuple[str, ...], ...]

MAX_KEYS = 72
_ROW = 12

_QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_CYRILLIC = ("йцукенгшщзхъ", "фывапролджэ", "ячсмитьбюё")
# Whole alphabets, not just the letters in use: a key for each accent would betray the answer.
_LAYOUTS = (
    _QWERTY,
    ("qwertzuiopü", "asdfghjklöä", "yxcvbnmß"),
    ("qwertyuiop", "asdfghjklñ", "zxcvbnm", "áéíóúü"),
    ("qwertyuiopå", "asdfghjklæø", "zxcvbnmäö"),
    (*_QWERTY, "àèéìòù"),
    ("azertyuiop", "qsdfghjklm", "wxcvbnçœ", "àâéèêëîïôùûü"),
    (*_QWERTY, "áàâãçéêíóôõú"),
    ("ertyuıopğü", "asdfghjklşi", "zcvbnmöç"),
    (*_QWERTY, "ąćęłńóśźż"),
    (*_QWERTY, "áčďéěíňó", "řšťúůýž"),
    _CYRILLIC,
    ("йцукенгшщзхї", "фівапролджє", "ячсмитьбюґ"),
    ("ερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ", "άέήίόύώϊϋ"),
    ("קראטופ", "שדגכעיחל", "זסבהנמצת"),
    ("ضصثقفغعهخحجد", "شسيبلاتنمكطذ", "ئءؤرىةوزظ", "أإآ"),
)


def keyboard_for(words: Iterable[str], *, secret: bool = False) -> Keyboard:
    """Rows of keys on which every word can be typed.

    With `secret`, the words' own letters must not show, so an unknown alphabet gets no keys.
    So does one with too many letters to draw.
    """
    needed = {letter for word in words for letter in letters(word)}
    layout = max(_LAYOUTS, key=lambda rows: len(needed.intersection("".join(rows))))
    rows = tuple(map(tuple, layout)) if needed.intersection("".join(layout)) else ()
    missing = sorted(needed.difference(*rows))
    if secret or len(missing) + sum(map(len, rows)) > MAX_KEYS:
        return rows
    return rows + tuple(tuple(missing[n : n + _ROW]) for n in range(0, len(missing), _ROW))
