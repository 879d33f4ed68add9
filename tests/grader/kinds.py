"""Small assignments, made in memory, and the grades that work gets on them."""

from pathlib import Path
from textwrap import dedent

from hotletters.grader import Assignment, Grader, Options
from hotletters.grader.assignment.settings import parse


def assignment(tasks, solution, top="", **files):
    """`solution` is work.py. Each further file's name has `__` for `/` and `_py` for `.py`."""
    texts = {
        "assignment.toml": f'format = 1\ntitle = "T"\nfile = "work.py"\n{top}\n{dedent(tasks)}',
        "solution/work.py": solution,
        "starter/work.py": "",
        **{_path(name): text for name, text in files.items()},
    }
    data = {name: dedent(text).encode() for name, text in texts.items()}
    return Assignment(Path("/nowhere"), data, parse(data["assignment.toml"]))


def _path(name):
    stem, _, suffix = name.replace("__", "/").rpartition("_")
    return f"{stem}.{suffix}"


def task(table, examples, keys="", row=""):
    """One row of 10 points for `table`, such as `functions.f`."""
    return f'[{table}]\n{keys}\nrows = [{{kind = "k", points = 10, examples = {examples}{row}}}]\n'


def grades(made, *works):
    """Each work is work.py, or a dictionary of files."""
    uploads = ({"work.py": each} if isinstance(each, str) else each for each in works)
    with Grader(made, Options(locate=False)) as grader:
        reports = [
            grader.grade({name: dedent(text).encode() for name, text in upload.items()})
            for upload in uploads
        ]
    for report in reports:
        assert not report.faulty, told(report)
    return reports


def told(report):
    return "\n".join(check.feedback for check in report.checks if check.feedback)


def reasons(made):
    """Why the assignment cannot be judged."""
    with Grader(made) as grader:
        rows = [row for rows in grader.tools.rows.values() for row in rows]
    return "\n".join(reason for row in rows for reason in row.unjudgeable)
