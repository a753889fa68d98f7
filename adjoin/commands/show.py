"""Print a board and its lines."""

import sys
from argparse import ArgumentParser, Namespace

from adjoin.files import holds_board, load
from adjoin.files.disk import save_bytes, saving_place
from adjoin.grid import as_text, cell_name
from adjoin.svg.board import draw


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a board file, or a bundled board's name")
    parser.add_argument("--svg", metavar="OUT", help="also write the picture to this file")


def run(arguments: Namespace) -> int:
    game = load(arguments.file)
    board = game.board
    for warning in game.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    if game.description:
        print(game.description)
    print(as_text(board.grid))
    print(board.status)
    grid = board.grid
    for first, *_, last in board.winning_lines():
        print(
            f"{grid[first[0]][first[1]]} has a line from {cell_name(first)} to {cell_name(last)}."
        )
    if arguments.svg is not None:
        picture = saving_place(arguments.svg)
        if holds_board(picture):
            raise FileExistsError(f"{picture} is a board. Name the picture otherwise: board.svg.")
        save_bytes(draw(board).svg.encode(), picture)
    return 0
