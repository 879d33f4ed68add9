"""`report.html`: one file that needs no network, with every student's feedback inside."""

import base64
import hashlib
import io
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from hotletters.common.phrases import counted
from hotletters.grader import Assignment, Status
from hotletters.grader.classroom.overview import Overview
from hotletters.grader.classroom.results import Results
from hotletters.grader.report import number

_HERE = Path(__file__).parent


def page(results: Results, assignment: Assignment) -> bytes:
    environment = Environment(
        loader=FileSystemLoader(_HERE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(points=number, counted=counted)
    script = (_HERE / "report.js").read_text(encoding="utf-8")
    pieces = environment.get_template("report.html").generate(
        title=assignment.settings.title,
        results=results,
        grades=results.grades,
        overview=Overview(results.grades, assignment),
        failed=Status.FAILED,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    # Piece by piece: as one text, a single emoji would take it to four bytes a letter.
    written = io.BytesIO()
    written.writelines(piece.encode() for piece in pieces)
    return written.getvalue()
