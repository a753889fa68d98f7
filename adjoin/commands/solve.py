"""Print what each move of a board is worth, if both sides then play perfectly."""

import argparse

import adjoin


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a board file, or the name of a bundled board")
    parser.add_argument(
        "--seconds", type=float, default=60, help="give up after this long (default: %(default)s)"
    )
    parser.add_argument("--threads", type=int, default=1, help="default: %(default)s")
    parser.add_argument("--no-book", action="store_true", help="do without the opening book")


def run(arguments: argparse.Namespace) -> int:
    from adjoin.computer.solver import Solver

    game = adjoin.load(arguments.file)
    board = game.board
    print(*game.warnings, board, sep="\n", flush=True)
    solver = Solver(book=not arguments.no_book, threads=arguments.threads)
    values = solver.analyse(board, arguments.seconds)
    if not values:
        return 0
    print(f"\nWhat each move leads to for {board.turn}, counted in {board.turn}'s own moves:")
    width = max(len(board.move_name(cell)) for cell in values)
    for cell, value in values.items():
        print(f"  {board.move_name(cell):<{width}}  {value}")
    if any(value.outcome != "draw" and value.plies is None for value in values.values()):
        print(f"Not everything was proved in {arguments.seconds:g} s. --seconds allows more time.")
    return 0
