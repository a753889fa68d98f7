"""The `adjoin` program: parses the command line, and runs a command from `adjoin.commands`."""

import argparse
import io
import sys
from collections.abc import Sequence

import adjoin
from adjoin.commands import boards, grading, publishing, start

# For each command: the function that runs it, and the function that adds its options.
COMMANDS = {
    "start": (start.start, start.add_start_options),
    "menu": (boards.menu, boards.add_menu_options),
    "show": (boards.show, boards.add_show_options),
    "solve": (boards.solve, boards.add_solve_options),
    "validate": (publishing.validate, publishing.add_validate_options),
    "grade": (grading.grade, grading.add_grade_options),
    "arena": (grading.arena, grading.add_arena_options),
    "exam": (publishing.exam, publishing.add_exam_options),
    "export": (publishing.export, publishing.add_export_options),
    "site": (publishing.site, publishing.add_site_options),
}
MAINTAINER_COMMANDS = {"book": (boards.book, boards.add_book_options)}


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command that `argv` names, and return its exit status."""
    argv = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(
        prog="adjoin",
        description="Connect Four and its variants, for teaching in Jupyter.",
        epilog="To see the options of a command, run: adjoin COMMAND --help",
    )
    parser.add_argument("--version", action="version", version=f"adjoin {adjoin.__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    # argparse lists every command that it knows when a name is wrong, so it must not know these.
    is_for_maintainers = argv and argv[0] in MAINTAINER_COMMANDS
    commands = MAINTAINER_COMMANDS if is_for_maintainers else COMMANDS
    for name, (run, add_options) in commands.items():
        about = run.__doc__ or ""
        command = subparsers.add_parser(name, help=about.partition("\n")[0], description=about)
        command.set_defaults(run=run)
        add_options(command)

    arguments = parser.parse_args(argv)
    if "run" not in arguments:
        parser.print_help()
        return 0
    if isinstance(sys.stdout, io.TextIOWrapper):  # Not every terminal can show every letter.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return int(arguments.run(arguments))
    except (OSError, ValueError) as error:
        print(f"adjoin: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130
