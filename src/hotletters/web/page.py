"""The site's one page, with the sentences that it shares with the terminal filled in."""

from functools import cache
from html import escape
from pathlib import Path
from string import Template

from hotletters.play import wording

STATIC = Path(__file__).with_name("static")


@cache
def page() -> str:
    """Join `index.html` and the templates in the other HTML files beside it."""
    sentences = {
        **{heat.name.lower(): meaning for heat, meaning in wording.MEANINGS.items()},
        "repeats": wording.REPEATS,
        "example": wording.EXAMPLE,
        "modes": wording.MODES,
        "hints": wording.HINTS,
        "giving_up": wording.GIVING_UP,
        "lite_rules": wording.LITE_RULES,
    }
    parts = {path.name: path.read_text(encoding="utf-8") for path in sorted(STATIC.glob("*.html"))}
    whole = parts.pop("index.html").replace("</body>", "".join([*parts.values(), "</body>"]))
    return Template(whole).safe_substitute({name: escape(text) for name, text in sentences.items()})
