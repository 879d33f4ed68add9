"""Run the custom blocks of a Snap! export, without Snap!.

    project = load(path.read_bytes())
    block = project.find("double _")
    same(project.call(block, [21]), 42)

Nothing in an export is ever run as code: a small interpreter walks its blocks, under limits on
steps, depth and memory that are counted, not timed, so a verdict is the same on every machine.
"""

from hotletters.grader.snap.errors import SnapError, UnknownBlock
from hotletters.grader.snap.project import Project, load, same

__all__ = ["Project", "SnapError", "UnknownBlock", "load", "same"]
