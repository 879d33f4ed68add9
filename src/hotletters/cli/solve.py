import os
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hotletters.cli import coach_options
from hotletters.cli.coach_options import Options, show, show_json
from hotletters.common.errors import BadInput
from hotletters.common.phrases import printable
from hotletters.common.writing import write_whole
from hotletters.rules.letters import capitals, fold, is_word, letters

if TYPE_CHECKING:
    from hotletters.solver import Progress, Strategy

_LARGEST_TREE = 2**26  # characters


@click.command("solve")
@click.option("--first", metavar="WORD", help="Start with this word.  [default: the best one]")
@coach_options.length
@coach_options.shared
@click.option(
    "--tree", metavar="FILE", help="Write each answer's guesses there. It replaces only a tree."
)
@click.option("--seconds", type=float, help="Give up the proof after this long.")
@click.option(
    "--memory", metavar="MB", default=256, show_default=True, help="The most to remember."
)
def command(
    options: Options,
    first: str | None,
    length: int | None,
    tree: str | None,
    seconds: float | None,
    memory: int,
) -> None:
    """Find and prove the strategy with the fewest guesses over all answers."""
    from hotletters.solver.sentences import strategy_lines

    if tree is not None:
        _check_destination(tree, options.answers, options.guesses)
    coach = options.coach(len(letters(first)) if first and length is None else length)
    with _Meter() as meter:
        strategy = coach.solve(
            first,
            mode=options.mode,
            tries=options.tries,
            seconds=seconds,
            threads=options.threads,
            megabytes=memory,
            on_progress=meter.update,
        )
    if options.as_json:
        names = ("first", "total", "proven", "distribution", "filtered")
        show_json({name: getattr(strategy, name) for name in names})
    else:
        show(strategy_lines(strategy))
    if tree is not None:
        _write_tree(strategy, tree)


def _check_destination(tree: str, *lists: str | None) -> None:
    """Before the search, which may be long."""
    folder = os.path.dirname(tree) or "."
    if not os.path.exists(tree):
        writable = bool(tree) and os.path.isdir(folder) and os.access(folder, os.W_OK)
    elif any(path and os.path.exists(path) and os.path.samefile(path, tree) for path in lists):
        raise BadInput(f"The tree would overwrite the word list {tree}. Choose another file.")
    else:
        writable = not os.path.isdir(tree) and os.access(tree, os.W_OK)
    if not writable:
        raise BadInput(f"Cannot write the tree to '{tree}'. Name a file in a folder of yours.")
    if os.path.isfile(tree) and not _holds_a_tree(tree):
        raise BadInput(
            f"{tree} is not a tree from an earlier run, so it was left as it is. Choose another "
            "file, or delete that one first."
        )


def _holds_a_tree(path: str) -> bool:
    """Whether each line has guesses of one length, with the same first and a last of its own."""
    try:
        with open(path, encoding="utf-8") as file:
            paths = [line.split(",") for line in file.read(_LARGEST_TREE).splitlines()]
    except (OSError, UnicodeError):
        return False
    words = {word for guesses in paths for word in guesses}
    return not paths or (
        len({guesses[0] for guesses in paths}) == 1
        and len({guesses[-1] for guesses in paths}) == len(paths)
        # The tree of a lone answer is one word, which is too little to tell from a note.
        and len(paths) > 1
        and all(is_word(word) and word == fold(word) for word in words)
        and len({len(letters(word)) for word in words}) == 1
    )


def _write_tree(strategy: "Strategy", tree: str) -> None:
    _check_destination(tree)  # again, as a file may have been put there during the search
    write_whole(Path(tree), "".join(",".join(path) + "\n" for path in strategy.paths).encode())


class _Meter:
    """Progress on standard error: one line that is redrawn, or in a log a line now and then."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._start = time.monotonic()
        self._due = self._start + (0.2 if self._live else 1)
        self._width = 0

    def __enter__(self) -> "_Meter":
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            click.echo(f"\r{'':{self._width}}\r", nl=False, err=True)

    def update(self, progress: "Progress") -> None:
        if (now := time.monotonic()) < self._due:
            return
        self._due = now + (0.1 if self._live else 5)
        line = f"Searching for {now - self._start:.0f} s: {progress.done:,} of {progress.steps:,}"
        if progress.best:
            line += printable(f", best so far {capitals(progress.best)} with {progress.total:,}")
        if self._live:
            self._width = max(self._width, len(line))
            line = f"\r{line:{self._width}}"
        click.echo(line, nl=not self._live, err=True)
