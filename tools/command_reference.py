"""Write docs/commands.md from the commands' own help.

python tools/command_reference.py
"""

from collections.abc import Iterator
from pathlib import Path

import click

from hotletters.cli import hotletters

PAGE = Path(__file__).parent.parent / "docs/commands.md"
OPENING = """# Commands

`tools/command_reference.py` writes this page from the commands' help.

Results go to standard output, and progress and errors to standard error. The exit status is 0 when
the job was done (a lost game or a low grade too), 2 for bad input, and 1 when it could not be done.
"""


def sections(command: click.Command, name: str, parent: click.Context | None) -> Iterator[str]:
    context = click.Context(command, parent, name, terminal_width=88, **command.context_settings)
    yield f"\n## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    if isinstance(command, click.Group):
        for child in command.list_commands(context):
            yield from sections(command.get_command(context, child), child, context)


def reference() -> str:
    return OPENING + "".join(sections(hotletters, "hotletters", None))


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8", newline="\n")
