"""Connect Four without the engine, to check generated questions. Rows and columns count from 1."""

import re
from dataclasses import dataclass

from support.reading import board_in, numbers_in

STEPS = [(0, 1), (1, 0), (1, 1), (1, -1)]


@dataclass
class Position:
    pieces: dict
    turn: str = "x"
    rows: int = 6
    columns: int = 7

    def passed(self):
        return Position(self.pieces, "xo"[self.turn == "x"], self.rows, self.columns)

    def moves(self):
        return [column for column in range(1, self.columns + 1) if (1, column) not in self.pieces]

    def landing(self, column):
        return self.rows - sum(each == column for _, each in self.pieces), column

    def after(self, *columns):
        position = self
        for column in columns:
            assert column in position.moves()
            pieces = position.pieces | {position.landing(column): position.turn}
            position = Position(pieces, position.turn, self.rows, self.columns).passed()
        return position

    def lines(self, cell, length=4):
        """List the two ends of each line that the mover would make in this cell."""
        own = {each for each, piece in self.pieces.items() if piece == self.turn} | {cell}
        runs = (
            [(cell[0] + (n - back) * down, cell[1] + (n - back) * across) for n in range(length)]
            for down, across in STEPS
            for back in range(length)
        )
        return [{run[0], run[-1]} for run in runs if own.issuperset(run)]

    def wins(self):
        return [column for column in self.moves() if self.lines(self.landing(column))]

    def value(self):
        if self.wins():
            return 1
        return max((-self.after(column).value() for column in self.moves()), default=0)

    def can_be_reached(self):
        """Return whether the pieces can be taken back in turn, with no line on the way."""
        last = self.passed()
        for column in range(1, self.columns + 1):
            top = (self.landing(column)[0] + 1, column)
            if self.pieces.get(top) == last.turn and not last.lines(top):
                rest = {cell: piece for cell, piece in self.pieces.items() if cell != top}
                if Position(rest, last.turn, self.rows, self.columns).can_be_reached():
                    return True
        return not self.pieces and self.turn == "x"


def position_in(question):
    """Return the position that a question shows, which must be from a legal game."""
    grid = board_in(question)
    pieces = {
        (row, column): piece
        for row, contents in enumerate(grid, start=1)
        for column, piece in enumerate(contents, start=1)
        if piece != " "
    }
    turn = re.search(r"(\w) is to move", question.prompt)[1]
    position = Position(pieces, turn, len(grid), len(grid[0]))
    assert position.can_be_reached()
    return position


def answer_and_remarks(question, position):
    """Return the right column, and the remark on each other column, none of which may lack one."""
    (answer,) = numbers_in(question.answer_in_words)
    remarks = {cell[1] + 1: remark for cell, remark in question.wrong.items()}
    assert sorted([answer, *remarks]) == position.moves()
    return answer, remarks


def lines_in(text, *columns):
    """List the two ends of each line that a text describes. `columns` has each line's move."""
    lines = []
    phrases = re.findall(r"four (?:in|on) [^.]*", text)
    for phrase, column in zip(phrases, columns, strict=True):
        match numbers_in(phrase):
            case [top, bottom]:
                lines.append({(top, column), (bottom, column)})
            case [row, left, right]:
                lines.append({(row, left), (row, right)})
            case ends:
                lines.append({tuple(ends[:2]), tuple(ends[2:])})
    return lines


def slope_of(line):
    (top, first), (bottom, last) = sorted(line)
    return (bottom - top) // 3, (last - first) // 3
