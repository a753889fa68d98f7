"""The `adjoin` command. Each of its commands is a module of `adjoin.commands`."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module

import adjoin

COMMANDS = ["start", "menu", "show", "solve", "book", "grade", "export", "site"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and give its exit status."""
    parser = argparse.ArgumentParser(
        prog="adjoin", description="Connect Four and its variants, for teaching in Jupyter."
    )
    parser.add_argument("--version", action="version", version=f"adjoin {adjoin.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in COMMANDS:
        module = import_module(f"adjoin.commands.{name}")
        about = module.__doc__ or ""
        command = commands.add_parser(name, help=about.partition("\n")[0], description=about)
        command.set_defaults(run=module.run)
        module.configure(command)

    arguments = parser.parse_args(argv)
    if "run" not in arguments:
        parser.print_help()
        return 0
    if isinstance(sys.stdout, io.TextIOWrapper):  # not every terminal can show every letter
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return int(arguments.run(arguments))
    except (OSError, ValueError) as error:
        print(f"adjoin: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130
