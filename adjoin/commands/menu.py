"""Play Adjoin the Spheres in the terminal."""

from argparse import ArgumentParser, Namespace

from adjoin.assignments.menu import AdjoinTheSpheres
from adjoin.computer.players import LEVELS


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--level", choices=LEVELS, default="medium", help="how well the computer plays"
    )


def run(arguments: Namespace) -> int:
    AdjoinTheSpheres(arguments.level).main_menu()
    return 0
