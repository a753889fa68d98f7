"""A game tree whose nodes are small pictures of the board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from textwrap import wrap
from typing import Literal

from adjoin.grid import EMPTY, FORBIDDEN
from adjoin.pictures import palette
from adjoin.pictures.board import (
    UNIT,
    Geometry,
    Position,
    cells_by_content,
    discs,
    forbidden,
    squares,
)
from adjoin.pictures.markup import Picture, group, number, tag, text, unthemed, with_background

#: "waiting" and "cut" boards have not been visited; "active" ones lead to where the search is.
State = Literal["waiting", "cut", "visited", "active"]

GUTTER = 54
GAP = 5
BETWEEN_ROWS = 50
WIDEST = 600  # what a notebook has left in a window of 1024 pixels, beside the file browser
SMALLEST_CELL, LARGEST_CELL = 11, 18
ENLARGED = 1.25  # where there is room


@dataclass
class Branch:
    """A board in the tree. `badge` stands beneath it, in a `tint`, and `remark` above it."""

    board: Position
    children: list["Branch"] = field(default_factory=list)
    state: State = "waiting"
    badge: str = ""
    tint: str = palette.BLANK
    remark: str = ""
    move: str = ""  # How it came from its parent, shown while there is no remark.
    dashed: bool = False  # It lies many moves below its parent.

    def walk(self, level: int = 0) -> Iterator[tuple["Branch", int]]:
        """This branch and all beneath it, each with its level."""
        yield self, level
        for child in self.children:
            yield from child.walk(level + 1)


def _spread(branch: Branch) -> list[list[tuple[Branch, float]]]:
    """Each level's boards from left to right, with their places, counted from the top one's.

    Each child stands as near its elder as the boards beneath them allow.
    """
    levels: list[list[tuple[Branch, float]]] = []
    for child in branch.children:
        own = _spread(child)
        neighbours = zip(levels, own, strict=False)
        shift = max((left[-1][1] + 1 - right[0][1] for left, right in neighbours), default=0)
        levels += [[] for _ in own[len(levels) :]]
        for level, boards in zip(levels, own, strict=False):
            level += [(each, place + shift) for each, place in boards]
    middle = levels[0][-1][1] / 2 if levels else 0
    return [[(branch, 0)], *([(each, place - middle) for each, place in row] for row in levels)]


class _Layout:
    """Where each board lies. There is room for at least `least_across` side by side."""

    def __init__(self, root: Branch, least_across: int) -> None:
        rows, columns = len(root.board.grid), len(root.board.grid[0])
        levels = _spread(root)
        self._places = {id(branch): place for level in levels for branch, place in level}
        first, last = min(self._places.values()), max(self._places.values())
        across = max(last - first + 1, least_across)
        room = int((WIDEST - GUTTER - GAP) / across)
        self.cell = max(SMALLEST_CELL, min(LARGEST_CELL, (room - GAP) // columns))
        self.board_width, self.board_height = self.cell * columns, self.cell * rows
        self.pitch = max(self.board_width + GAP, min(room, self.board_width + 40))
        self.width = GUTTER + across * self.pitch + GAP
        self.height = self.top(len(levels)) - 24
        self._root_at = GUTTER + (across - first - last) * self.pitch / 2

    def middle(self, branch: Branch) -> float:
        return self._root_at + self._places[id(branch)] * self.pitch

    def top(self, level: int) -> float:
        return 24 + level * (self.board_height + BETWEEN_ROWS)


def draw_tree(
    root: Branch, *, levels: Sequence[Sequence[str]], label: str, least_across: int = 1
) -> Picture:
    """The tree, with the lines of `levels` beside its rows. `label` says it in words."""
    at = _Layout(root, least_across)
    shown = list(root.walk())
    captions = [
        _caption(lines, at.top(level))
        for level, lines in enumerate(levels[: 1 + max(level for _, level in shown)])
    ]
    edges = [
        _edge(at, branch, child, level)
        for branch, level in shown
        for child in sorted(branch.children, key=lambda child: child.state == "active")
    ]
    return with_background(
        at.width,
        at.height,
        group(*captions, fill=palette.MUTED, font_size=11.5, text_anchor="start"),
        group(*edges, fill="none"),
        group(*(_node(at, branch, level) for branch, level in shown), fill=palette.INK),
        label=label,
        scale=ENLARGED,
    )


def _caption(phrases: Sequence[str], top: float) -> str:
    """The phrases in narrow lines, the first in bold."""
    lines = [(line, n == 0) for n, phrase in enumerate(phrases) for line in wrap(phrase, 7)]
    return "".join(
        text(line, 6, top + 10 + 13 * n, font_weight=600 if is_first else None)
        for n, (line, is_first) in enumerate(lines)
    )


def _edge(at: _Layout, parent: Branch, child: Branch, level: int) -> str:
    colour, width = {
        "active": ("#e0a100", 3),
        "visited": (palette.MUTED, 1.5),
        "cut": (palette.BAD if parent.state != "cut" else palette.RULE, 1.5),
    }.get(child.state, (palette.RULE, 1.5))
    start, end = at.top(level) + at.board_height + 16, at.top(level + 1)
    x, half = at.middle(child), number(start + 9)
    route = f"M{number(at.middle(parent))} {number(start - 16)}V{half}H{number(x)}V{number(end)}"
    dashes = "4 3" if child.dashed or child.state == "cut" else None
    edge = tag("path", d=route, stroke=colour, stroke_width=width, stroke_dasharray=dashes)
    if child.state == "cut" and parent.state != "cut":
        cross = f"M{number(x - 5)} {number(end - 19)}l10 10m0-10l-10 10"
        edge += tag("path", d=cross, stroke=palette.BAD, stroke_width=2.5)
    return edge


def _node(at: _Layout, branch: Branch, level: int) -> str:
    x, top = at.middle(branch), at.top(level)
    left, bottom = x - at.board_width / 2, top + at.board_height
    parts = []
    if branch.state == "active":
        size = {"width": at.board_width + 6, "height": at.board_height + 6}
        parts.append(tag("rect", x=left - 3, y=top - 3, **size, rx=7, fill=palette.MARK))
    parts.append(
        unthemed(
            _small_board(branch.board),
            transform=f"translate({number(left)} {number(top)})scale({at.cell / UNIT:.4f})",
            opacity={"waiting": 0.3, "cut": 0.16}.get(branch.state),
        )
    )
    if branch.badge:
        parts.append(_label(branch.badge, x, bottom + 10, fill=branch.tint, stroke=palette.MUTED))
    if branch.remark:
        parts.append(_label(branch.remark, x, top - 12, fill=palette.MARK_TINT, size=11))
    elif branch.move and branch.state != "cut":
        look = {"fill": palette.MUTED, "font_size": 11, "text_anchor": "start"}
        parts.append(text(branch.move, x + 4, top - 5, **look))
    return "".join(parts)


def _small_board(board: Position) -> str:
    """Pieces that fill their cells, and letters that fill their pieces, to be read when small."""
    at = Geometry(len(board.grid), len(board.grid[0]), labels=False)
    colours = palette.piece_colours(board.players) | {EMPTY: palette.HOLE}
    stressed = [cell for line in board.winning_lines() for cell in line]
    stressed += [board.last_move] if board.last_move else []
    parts = [
        tag("rect", width=at.width, height=at.height, rx=14, fill=palette.BOARD),
        squares(at, stressed, UNIT, 6, fill=palette.MARK),
    ]
    for content, cells in cells_by_content(board.grid).items():
        if content == FORBIDDEN:
            parts.append(forbidden(at, cells))
            continue
        parts.append(discs(at, cells, 22, fill=colours[content]))
        if content != EMPTY:
            letters = (text(content, x, y + 11) for x, y in map(at.centre, cells))
            parts.append(group(*letters, fill=palette.ink_on(colours[content])))
    return group(*parts, font_size=40, font_weight=700)


def _label(words: str, x: float, y: float, size: int = 12, **look: object) -> str:
    width = max(24, 0.64 * size * len(words) + 11)
    plate = tag("rect", x=x - width / 2, y=y - 8, width=width, height=16, rx=8, **look)
    return plate + text(words, x, y + 4, font_size=size, font_weight=600)
