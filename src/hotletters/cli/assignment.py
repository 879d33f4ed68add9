import re
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

import click

from hotletters import HotLettersError
from hotletters.cli.grading_options import grading_options
from hotletters.cli.workbench_options import build_workbench, solution_remark, with_solution_option
from hotletters.common.phrases import listed, printable, quoted

_assignment = click.argument("assignment")
_destination = click.argument("dest", type=click.Path(path_type=Path))


def _python_version(_: click.Context, __: click.Parameter, text: str | None) -> str:
    if text is None:
        return ""
    if not (found := re.fullmatch(r"(3\.[12]\d)(\.\d+)?", text)):
        raise click.BadParameter(f"{quoted(text)} is not 3.10 or a later version, such as 3.13.")
    return found[1]


def _python(meaning: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option("--python", metavar="VERSION", callback=_python_version, help=meaning)


@click.group("assignment")
def command() -> None:
    """Hand out, change, check, publish or bundle an assignment.

    ASSIGNMENT is hot-letters, lite or an assignment's folder.
    """


@command.command()
@_assignment
@_destination
def starter(assignment: str, dest: Path) -> None:
    """Write what students get into the folder DEST."""
    from hotletters.grader import load_assignment
    from hotletters.grader.authoring.handouts import lesson_files, starter_files, write_files

    loaded = load_assignment(assignment)
    files = lesson_files(loaded) | starter_files(loaded)
    write_files(files, dest)
    click.echo(printable(f"Wrote {listed(sorted(files))} to {dest}."))


@command.command()
@_assignment
@_destination
def copy(assignment: str, dest: Path) -> None:
    """Write the teacher's whole folder to DEST, to change."""
    from hotletters.grader import load_assignment
    from hotletters.grader.authoring.handouts import write_files

    write_files(load_assignment(assignment).files, dest)
    click.echo(
        printable(f"Copied the assignment to {dest}. It holds the solution: keep it private.")
    )
    click.echo("After each change, run `hotletters assignment check` on it.")


@command.command()
@_assignment
def check(assignment: str) -> None:
    """Prove that the assignment is sound, or say why not."""
    from hotletters.grader import load_assignment
    from hotletters.grader.authoring.soundness import examine, render

    claims = examine(load_assignment(assignment))
    click.echo(render(claims))
    if any(claim.problems for claim in claims):
        raise HotLettersError("The assignment is not sound.")
    click.echo("The assignment is sound.")


@command.command()
@_assignment
@_destination
@_python("Grade with this Python, such as 3.13, in place of the one that the assignment states.")
@grading_options
def bundle(
    assignment: str,
    dest: Path,
    python: str,
    out_of: Fraction | None,
    visible_only: bool,
    locate: bool,
) -> None:
    """Write the zip for Gradescope to DEST.

    If DEST is a folder, the zip is written into it.
    """
    from hotletters.grader import Options, load_assignment
    from hotletters.grader.authoring.handouts import write_files
    from hotletters.grader.authoring.soundness import require_sound
    from hotletters.grader.checks.rubric import rubric
    from hotletters.grader.gradescope.bundle import DEFAULT_PYTHON, bundle
    from hotletters.grader.report import number

    loaded, options = load_assignment(assignment), Options(out_of, visible_only, locate)
    target = dest / f"{loaded.name}.zip" if dest.is_dir() else dest
    require_sound(loaded)
    write_files({target.name: bundle(loaded, options, python)}, target.parent)
    total = sum((each.out_of for each in rubric(loaded.settings, options).values()), Fraction(0))
    click.echo(
        printable(f"Wrote {target}. Upload it as the autograder, worth {number(total)} points.")
    )
    stated = loaded.settings.python
    if (python or stated or DEFAULT_PYTHON) == DEFAULT_PYTHON:
        click.echo(f"It grades with Python {DEFAULT_PYTHON}, Gradescope's own. See --python.")
    else:
        click.echo(f"It installs Python {python or stated} when Gradescope builds it.")
    if python and python != stated:
        click.echo(f'For the handout to say so too, put python = "{python}" in assignment.toml.')


@command.command()
@_assignment
@_destination
@with_solution_option
def publish(assignment: str, dest: Path, with_solution: bool) -> None:
    """Write the workbench to DEST, as files for any web space.

    Students open it in a browser, and have the lesson, an editor and the grader's feedback. The
    first use needs npm and a network. Publishing to the same DEST again replaces the old version.
    """
    from hotletters.grader import load_assignment
    from hotletters.workbench.publishing import check_destination, write_workbench

    loaded = load_assignment(assignment)
    check_destination(dest, loaded)
    files = build_workbench(loaded, with_solution)
    write_workbench(files, dest)
    megabytes = sum(map(len, files.values())) / 1e6
    click.echo(printable(f"Wrote the workbench to {dest} ({megabytes:.0f} MB)."))
    click.echo(solution_remark(loaded, with_solution))
    click.echo("Put the whole folder on any web space, and give students its address.")
