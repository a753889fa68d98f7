"""A game tree whose nodes are small pictures of the board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from adjoin.svg import palette
from adjoin.svg.board import Position, draw
from adjoin.svg.geometry import UNIT
from adjoin.svg.markup import document, group, number, tag, text
from adjoin.svg.picture import Picture

#: "waiting" and "cut" boards have not been visited; "active" ones lead to where the search is.
State = Literal["waiting", "cut", "visited", "active"]

GUTTER = 84
GAP = 9
BETWEEN_ROWS = 52
WIDEST = 860


@dataclass
class Branch:
    """A board in the tree. `badge` stands beneath it, in a `tint`, and `remark` above it."""

    board: Position
    children: list["Branch"] = field(default_factory=list)
    state: State = "waiting"
    badge: str = ""
    tint: str = "white"
    remark: str = ""
    move: str = ""  # How it came from its parent, shown while there is no remark.
    dashed: bool = False  # It lies many moves below its parent.

    def walk(self, level: int = 0) -> Iterator[tuple["Branch", int]]:
        """This branch and all beneath it, each with its level."""
        yield self, level
        for child in self.children:
            yield from child.walk(level + 1)


class _Layout:
    """Leaves stand side by side, and a parent over the middle of its children."""

    def __init__(self, root: Branch, least_leaves: int) -> None:
        rows, columns = len(root.board.grid), len(root.board.grid[0])
        leaves = sum(not branch.children for branch, _ in root.walk())
        room = max(leaves, least_leaves)
        self.cell = min(21, ((WIDEST - GUTTER) // room - GAP) // columns)
        self.board_width, self.board_height = self.cell * columns, self.cell * rows
        self.pitch = min((WIDEST - GUTTER) // room, self.board_width + 40)
        self.width = GUTTER + room * self.pitch + GAP
        self.height = self.top(1 + max(level for _, level in root.walk())) - 24
        self._middles: dict[int, float] = {}
        self._place(root, GUTTER + (room - leaves) * self.pitch / 2)

    def _place(self, branch: Branch, left: float) -> float:
        """Lay the branch out from `left`, and give its right edge."""
        right = left if branch.children else left + self.pitch
        for child in branch.children:
            right = self._place(child, right)
        ends = [self.middle(child) for child in branch.children] or [left, right]
        self._middles[id(branch)] = (ends[0] + ends[-1]) / 2
        return right

    def middle(self, branch: Branch) -> float:
        return self._middles[id(branch)]

    def top(self, level: int) -> float:
        return 24 + level * (self.board_height + BETWEEN_ROWS)


def draw_tree(
    root: Branch, *, levels: Sequence[Sequence[str]], label: str, least_leaves: int = 1
) -> Picture:
    """The tree, with the lines of `levels` beside its rows. `label` says it in words."""
    at = _Layout(root, least_leaves)
    shown = list(root.walk())
    captions = [
        text(words, 12, at.top(level) + at.board_height / 2 + 15 * line - 2)
        for level, lines in enumerate(levels[: 1 + max(level for _, level in shown)])
        for line, words in enumerate(lines)
    ]
    edges = [
        _edge(at, branch, child, level)
        for branch, level in shown
        for child in sorted(branch.children, key=lambda child: child.state == "active")
    ]
    svg = document(
        at.width,
        at.height,
        tag("rect", width=at.width, height=at.height, rx=10, fill=palette.PAPER),
        group(*captions, fill=palette.MUTED, font_size=12, text_anchor="start"),
        group(*edges, fill="none"),
        group(*(_node(at, branch, level) for branch, level in shown), fill=palette.INK),
        label=label,
    )
    return Picture(svg, label)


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
    svg = draw(branch.board, labels=False).svg
    parts.append(
        group(
            svg[svg.index(">") + 1 :].removesuffix("</svg>"),
            transform=f"translate({number(left)} {number(top)})scale({at.cell / UNIT:.4f})",
            opacity={"waiting": 0.3, "cut": 0.16}.get(branch.state),
        )
    )
    if branch.badge:
        parts.append(_label(branch.badge, x, bottom + 10, fill=branch.tint, stroke=palette.MUTED))
    if branch.remark:
        parts.append(_label(branch.remark, x, top - 12, fill="#fff3cf", size=11))
    elif branch.move:
        look = {"fill": palette.MUTED, "font_size": 10, "text_anchor": "start"}
        parts.append(text(branch.move, x + 7, top - 6, **look))
    return "".join(parts)


def _label(words: str, x: float, y: float, size: int = 12, **look: object) -> str:
    width = max(24, 0.6 * size * len(words) + 11)
    plate = tag("rect", x=x - width / 2, y=y - 8, width=width, height=16, rx=8, **look)
    return plate + text(words, x, y + 4, font_size=size, font_weight=600)
