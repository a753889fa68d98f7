"""Looking one move ahead: take a win, or else stop one."""

from random import Random

from adjoin.board import Board
from adjoin.computer.open_lines import OpenLines
from adjoin.grid import Cell


def in_turn_order(board: Board) -> list[str]:
    """Every player's letter, starting with the one to move."""
    first = board.players.index(board.turn)
    return [*board.players[first:], *board.players[:first]]


def win_or_block(board: Board, random: Random) -> Cell:
    """A winning move, else a block of whoever would win soonest, else any move."""
    lines = OpenLines(board)
    for letter in in_turn_order(board):
        if cells := lines.completing(lines.of(letter)):
            return random.choice(cells)
    return random.choice(board.legal_moves())
