"""Where everything lies in the picture of a board."""

from dataclasses import dataclass

from adjoin.grid import Cell

#: The side of a cell in the picture's own units. The finished picture is scaled as a whole.
UNIT = 48


@dataclass(frozen=True)
class Geometry:
    """The measures of a picture: cells in the middle, numbers on the rim above and to the left."""

    rows: int
    columns: int
    labels: bool = True
    cell_size: float | None = None

    @property
    def scale(self) -> float:
        """Pixels to a unit: small boards are drawn larger, and large ones shrink to fit a page."""
        fitting = min(64, max(36, 378 // self.longest_side), max(14, 720 // self.longest_side))
        return (self.cell_size or fitting) / UNIT

    @property
    def longest_side(self) -> int:
        return max(self.rows, self.columns, 1)

    @property
    def label_size(self) -> int:
        return min(25, round(13 / self.scale))

    @property
    def margin(self) -> int:
        """The rim above and to the left."""
        return self.label_size + 16 if self.labels else 0

    @property
    def padding(self) -> int:
        """The rim below and to the right."""
        return 10 if self.labels else 0

    @property
    def width(self) -> int:
        return self.margin + self.columns * UNIT + self.padding

    @property
    def height(self) -> int:
        return self.margin + self.rows * UNIT + self.padding

    def centre(self, cell: Cell) -> tuple[int, int]:
        """The x and y of a cell's middle."""
        first = self.margin + UNIT // 2
        return first + cell[1] * UNIT, first + cell[0] * UNIT
