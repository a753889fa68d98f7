"""A clickable board: transparent buttons on top of the board's picture."""

from collections.abc import Callable
from itertools import product

import ipywidgets

from adjoin.board import Board
from adjoin.grid import EMPTY, Cell, cell_name
from adjoin.pictures.board import UNIT, Geometry
from adjoin.pictures.markup import Picture
from adjoin.pictures.palette import PIECES, piece_colours
from adjoin.widgets.model import MAX_SIDE
from adjoin.widgets.view import html, style_sheet

# A widget can have CSS classes but not CSS variables, so each value needs its own class.
SURFACE_CSS = "".join(
    [
        style_sheet("surface"),
        *(f".adjoin-lands-{row}{{--lands:{row}}}" for row in range(MAX_SIDE)),
        *(f".adjoin-piece-{colour[1:]}{{--piece:{colour}}}" for colour in PIECES),
    ]
)


class ClickableBoard(ipywidgets.Box):
    """A clickable board that calls `on_click(cell)`. The view that holds it needs `SURFACE_CSS`."""

    def __init__(self, on_click: Callable[[Cell], None]) -> None:
        self.picture = html()
        self.buttons: dict[Cell, ipywidgets.Button] = {}
        self._on_click = on_click
        self._overlay = ipywidgets.GridBox()
        self._shape: tuple[int, int, bool] | None = None
        self._shown: Picture | None = None
        self._shared_style = {"layout": ipywidgets.Layout(), "style": ipywidgets.ButtonStyle()}
        super().__init__([self.picture, self._overlay], _dom_classes=["adjoin-surface"])

    def show(
        self,
        board: Board,
        picture: Picture,
        *,
        by_column: bool = False,
        preview: str | None = None,
        animate: bool = False,
    ) -> None:
        """Show the board's picture, with a button on each cell, or on each column if `by_column`.

        Hovering shows where the letter `preview` would go. `animate` animates the last move.
        """
        if picture != self._shown:
            self._shown = picture
            self.picture.value = _animated(board, picture) if animate else picture.svg
        if self._shape != (board.rows, board.columns, by_column):
            self._shape = (board.rows, board.columns, by_column)
            self._create_buttons(board, by_column)
        colour = piece_colours(board.players).get(preview or "")
        self._overlay._dom_classes = [f"adjoin-piece-{colour[1:]}"] if colour else []
        self._place_previews(board, by_column)

    def _create_buttons(self, board: Board, by_column: bool) -> None:
        old, rows = self.buttons.values(), 1 if by_column else board.rows
        self.buttons = {}
        for cell in product(range(rows), range(board.columns)):
            name = f"Drop in {board.move_name(cell)}" if by_column else cell_name(cell).capitalize()
            button = ipywidgets.Button(description=name, **self._shared_style)
            button.on_click(lambda _, cell=cell: self._on_click(cell))
            self.buttons[cell] = button
        geometry = Geometry(board.rows, board.columns)
        self.layout.width = f"{geometry.width * geometry.scale}px"
        with self._overlay.layout.hold_sync():
            self._overlay.layout.grid_template_columns = f"repeat({board.columns}, minmax(0, 1fr))"
            self._overlay.layout.grid_template_rows = f"repeat({rows}, minmax(0, 1fr))"
            self._overlay.layout.top = f"{geometry.margin / geometry.height:.3%}"
            self._overlay.layout.bottom = f"{geometry.padding / geometry.height:.3%}"
            self._overlay.layout.left = f"{geometry.margin / geometry.width:.3%}"
            self._overlay.layout.right = f"{geometry.padding / geometry.width:.3%}"
        self._overlay.children = list(self.buttons.values())
        for button in old:
            button.close()  # The layout and the style stay open, since the new buttons share them.

    def _place_previews(self, board: Board, by_column: bool) -> None:
        """Set each button's CSS class, which says where its preview piece is drawn, if at all."""
        grid = board.grid
        landings = {column: row for row, column in board.legal_moves()} if by_column else {}
        for (row, column), button in self.buttons.items():
            if column in landings:
                classes: tuple[str, ...] = (f"adjoin-lands-{landings[column]}",)
            else:
                classes = ("adjoin-taken",) if by_column or grid[row][column] != EMPTY else ()
            if button._dom_classes != classes:
                button._dom_classes = classes


def _animated(board: Board, picture: Picture) -> str:
    """Return the picture's HTML, with a CSS class that animates the board's last move."""
    if not (board.gravity and board.last_move):
        return f'<div class="adjoin-placed">{picture.svg}</div>'
    fall = (board.last_move[0] + 1) * UNIT
    return f'<div class="adjoin-dropped" style="--fall:-{fall}px">{picture.svg}</div>'
