"""The look of each heat. Text outside the tiles keeps the terminal's own colours.

A tile sets both of its colours, with a contrast of 4.5:1 or more, so it reads the same on a light
terminal and on a dark one.
"""

import os

from rich.style import Style

from hotletters.rules.tiles import Heat

COLOURS = {
    Heat.FIRE: ("#ffffff", "#cc3311"),
    Heat.WARM: ("#2b1a00", "#ffbb33"),
    Heat.COLD: ("#ffffff", "#3d6285"),
}
"""Ink and fill."""

FAINT = Style(dim=True)
STRONG = Style(bold=True)

_WITHOUT_COLOUR = {
    Heat.FIRE: Style(bold=True, reverse=True),
    Heat.WARM: Style(bold=True, underline=True),
    Heat.COLD: Style(),
}


def colourless() -> bool:
    return bool(os.environ.get("NO_COLOR"))


def face(heat: Heat) -> Style:
    if colourless():
        return _WITHOUT_COLOUR[heat]
    ink, fill = COLOURS[heat]
    return Style(color=ink, bgcolor=fill, bold=True)


def edge(heat: Heat) -> Style:
    """For block characters that continue a tile's fill."""
    return Style() if colourless() else Style(color=COLOURS[heat][1])
