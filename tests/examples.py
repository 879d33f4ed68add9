"""The fenced blocks of the manual's pages, and the commands that a page names."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
_FENCE = re.compile(r"^(`{3,})(\w*) ?(\S*)\n(.*?)^\1$", re.M | re.S)


class Block(NamedTuple):
    language: str
    file: str
    """The name after the language, if the block is a file that later examples use."""
    text: str


def blocks(page):
    return [Block(*found[1:]) for found in _FENCE.findall(page.read_text("utf-8"))]


def prose(page):
    return _FENCE.sub("", page.read_text("utf-8"))


def named_commands(page):
    """The arguments of each `hotletters` command that is shown but cannot run unattended."""
    scripts = [block.text.replace("\\\n", "") for block in blocks(page) if block.language == "sh"]
    for line in [*"".join(scripts).splitlines(), *re.findall(r"`([^`]+)`", prose(page))]:
        for arguments in re.findall(r"(?:^|&& |bin/)hotletters +([^|&<>]*)", line):
            yield shlex.split(re.sub(r"[\[\]]", "", arguments), comments=True)
