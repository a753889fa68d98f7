"""Looking one move ahead: take a win, or else stop one."""

from random import Random

from adjoin.board import Board
from adjoin.computer.open_lines import OpenLines
from adjoin.grid import Cell


def in_turn_order(board: Board) -> list[str]:
    """Every player's letter, starting with the one to move."""
    first = board.players.index(board.turn)
    return [*board.players[first:], *board.players[:first]]


def urgent_moves(board: Board) -> list[Cell]:
    """The winning moves, else the blocks of whoever would win soonest, else none."""
    lines = OpenLines(board)
    for letter in in_turn_order(board):
        if cells := lines.completing(lines.of(letter)):
            return cells
    return []


def win_or_block(board: Board, random: Random) -> Cell:
    """An urgent move if there is one, and otherwise any."""
    return random.choice(urgent_moves(board) or board.legal_moves())
