"""The look of each heat. Text outside the tiles keeps the terminal's own colours.

A tile sets both of its colours, with a contrast of 4.5:1 or more, so it reads the same on a light
terminal and on a dark one.
"""

import os

from rich.style import Style

from hotletters.rules.tiles import Heat

PALETTES = {
    "green": {
        Heat.FIRE: ("#ffffff", "#117a17"),
        Heat.WARM: ("#241c00", "#f5cc3d"),
        Heat.COLD: ("#ffffff", "#626262"),
    },
    "flame": {
        Heat.FIRE: ("#ffffff", "#cc3311"),
        Heat.WARM: ("#2b1a00", "#ffbb33"),
        Heat.COLD: ("#ffffff", "#3d6285"),
    },
}
"""Ink and fill. Flame's red, amber and blue stay apart for players who confuse red and green."""

FAINT = Style(dim=True)
STRONG = Style(bold=True)

_WITHOUT_COLOUR = {
    Heat.FIRE: Style(bold=True, reverse=True),
    Heat.WARM: Style(bold=True, underline=True),
    Heat.COLD: Style(),
}


_current = "green"


def current() -> str:
    return _current


def use(name: object) -> None:
    """Draw with this palette from now on, or with the default if there is none of that name."""
    global _current
    _current = name if isinstance(name, str) and name in PALETTES else "green"


def colourless() -> bool:
    return bool(os.environ.get("NO_COLOR"))


def face(heat: Heat) -> Style:
    if colourless():
        return _WITHOUT_COLOUR[heat]
    ink, fill = PALETTES[_current][heat]
    return Style(color=ink, bgcolor=fill, bold=True)


def edge(heat: Heat) -> Style:
    """For block characters that continue a tile's fill."""
    return Style() if colourless() else Style(color=PALETTES[_current][heat][1])
