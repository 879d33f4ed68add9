from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hotletters import HotLettersError
from hotletters.cli.grading_options import grading_options
from hotletters.common.phrases import counted, printable

if TYPE_CHECKING:
    from hotletters.grader.classroom import Results

LINES_SHOWN = 20


@click.command("grade-class")
@click.argument("assignment")
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for gradebook.csv, report.html and each student's feedback.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Grade N submissions at a time, in place of one for each core.",
)
@grading_options
def command(
    assignment: str,
    path: Path,
    out: Path,
    jobs: int | None,
    out_of: Fraction | None,
    visible_only: bool,
    locate: bool,
) -> None:
    """Grade a whole class, and write a gradebook, feedback and a report.

    ASSIGNMENT is hot-letters, lite or an assignment's folder. PATH is a Gradescope export, a
    Canvas download or a folder with a subfolder for each student, zipped or not.

    Run again with the same --out, it grades only what is new or changed.
    """
    from hotletters.grader import Options, load_assignment
    from hotletters.grader.classroom import grade_class

    loaded, options = load_assignment(assignment), Options(out_of, visible_only, locate)
    try:
        with _progress() as progress:
            results = grade_class(loaded, path, out, options, jobs=jobs, progress=progress)
    except KeyboardInterrupt:
        raise HotLettersError(
            "Stopped. The grades so far are saved: run the same command to go on."
        ) from None
    click.echo(printable("\n".join(_summary(results, out)), keep="\n"))
    if faulty := sum(grade.report.faulty for grade in results.grades):
        raise HotLettersError(
            f"The grader failed for {counted(faulty, 'student')}, whose feedback has the cause. "
            "Run the same command to try those again."
        )


@contextmanager
def _progress() -> Iterator[Callable[[int, int], None]]:
    """A bar in a terminal. In a log, a line for each tenth."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    console = Console(stderr=True)
    if not console.is_interactive:
        tenths = {0}

        def log(done: int, total: int) -> None:
            if 10 * done // total not in tenths:
                tenths.add(10 * done // total)
                click.echo(f"Graded {done}/{total}", err=True)

        yield log
        return
    columns = "Grading", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=console, transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _summary(results: "Results", out: Path) -> Iterator[str]:
    from statistics import median

    from hotletters.grader.report import number

    grades = results.grades
    middle = number(median(grade.report.score for grade in grades))
    yield (
        f"Graded {counted(len(grades), 'student')} from {results.layout}. "
        f"The median is {middle} / {number(grades[0].report.out_of)}."
    )
    if results.reused:
        yield f"{counted(results.reused, 'submission')} had been graded by an earlier run."
    if results.replaced:
        yield f"Resubmissions replaced {counted(len(results.replaced), 'older file')}."
    review = [f"{each.student.name}: {' '.join(each.review)}" for each in grades if each.review]
    yield from _section(f"{counted(len(review), 'grade')} to review:", review)
    unused = [f"{file.path}: {file.reason}" for file in results.unused]
    yield from _section(f"{counted(len(unused), 'file')} not given to any student:", unused)
    yield from _section(
        "Edited since the last run, and so kept under another name:",
        [f"{old} is now {new}" for old, new in results.kept],
        rest="beside them",
    )
    yield ""
    yield f"Report:    {out / 'report.html'}"
    yield f"Gradebook: {out / 'gradebook.csv'}"
    yield f"Feedback:  {out / 'feedback'}"


def _section(heading: str, lines: list[str], rest: str = "in the report") -> Iterator[str]:
    if lines:
        yield from ("", heading, *(f"  {line}" for line in lines[:LINES_SHOWN]))
    if len(lines) > LINES_SHOWN:
        yield f"  and {len(lines) - LINES_SHOWN:,} more, {rest}"
