"""`report.html`: one file that needs no network, with every student's code and feedback inside."""

import base64
import hashlib
import io
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from hotletters.common.phrases import counted, listed
from hotletters.grader import Assignment, Status
from hotletters.grader.classroom.adjustments import COLUMNS, Adjustments, Directory
from hotletters.grader.classroom.marks import Marked
from hotletters.grader.classroom.overview import Overview, distinct_names, reasons_to_review
from hotletters.grader.classroom.page.listings import excerpt, line_notes, listing
from hotletters.grader.classroom.results import Results
from hotletters.grader.classroom.similarity import Compared
from hotletters.grader.report import number

_HERE = Path(__file__).parent
_SCRIPTS = ("report.js", "work.js", "decisions.js")


def page(
    results: Results,
    marked: Sequence[Marked],
    compared: Compared,
    adjustments: Adjustments,
    assignment: Assignment,
    out_of: Fraction,
) -> bytes:
    environment = Environment(
        loader=FileSystemLoader(_HERE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(points=number, counted=counted, listed=listed)
    environment.globals.update(excerpt=excerpt, listing=listing, line_notes=line_notes)
    scripts = [(_HERE / name).read_text(encoding="utf-8") for name in _SCRIPTS]
    directory = Directory([each.member for each in marked])
    absent = [each.member for each in marked if not each.member.records]
    pieces = environment.get_template("report.html").generate(
        title=assignment.settings.title,
        results=results,
        grades=results.grades,
        overview=Overview(results.grades, assignment, out_of),
        compared=compared,
        decisions=_decisions(marked, adjustments, directory),
        absent=[(directory.label(member), member.student.name) for member in absent],
        names=distinct_names(results.grades),
        reasons=reasons_to_review(results.grades),
        has_known_mistakes=bool(assignment.bugs),
        failed=Status.FAILED,
        scripts=scripts,
        script_hashes=[
            base64.b64encode(hashlib.sha256(s.encode()).digest()).decode() for s in scripts
        ],
    )
    # Piece by piece: as one text, a single emoji would take it to four bytes a letter.
    written = io.BytesIO()
    written.writelines(piece.encode() for piece in pieces)
    return written.getvalue()


def _decisions(
    marked: Sequence[Marked], adjustments: Adjustments, directory: Directory
) -> dict[str, object]:
    """What decisions.js needs to write the teacher's file again, with nothing of it lost."""
    has_roster = any(each.member.person for each in marked)
    return {
        "columns": [*COLUMNS, *adjustments.other_columns],
        "students": [
            (
                directory.label(each.member),
                each.grade.student.name,
                has_roster and not each.member.person,
            )
            for each in marked
        ],
        "rows": {
            n: each.adjustment.cells for n, each in enumerate(marked, 1) if each.adjustment.cells
        },
    }
