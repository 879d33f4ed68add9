import pytest

from hotletters.grader import Options
from hotletters.grader.classroom import grade_class
from tests.classroom.classes import LITE, write


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def run(tmp_path, out):
    """Grade a download of Lite into `out`, with a roster and adjustments given as text."""

    def run(files, name="download.zip", roster=None, adjustments=None, out_of=None, **choices):
        if roster is not None:
            choices["roster"] = write(tmp_path, {"roster.csv": roster}) / "roster.csv"
        if adjustments is not None:
            write(out, {"adjustments.csv": adjustments})
        options = Options(out_of, visible_only=True, locate=False)
        return grade_class(LITE, write(tmp_path / name, files), out, options, jobs=1, **choices)

    return run
