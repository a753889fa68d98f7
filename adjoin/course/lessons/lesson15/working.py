"""Pictures for the working of lesson 15's generated questions."""

from collections.abc import Mapping

from adjoin.course.lessons.lesson15.canvas import Canvas, shape_svg
from adjoin.course.lessons.lesson15.shapes import Box, Drawing, Point, Shape, point_name
from adjoin.grid import Cell
from adjoin.pictures import palette
from adjoin.pictures.markup import Picture, group, tag, text, with_background

LEFT, TOP, SIDE = 78, 58, 44  # The margins and a cell's side in `draw_centre`, in pixels.
PICTURE = Box(0, 0, 120, 120)


def draw_centre(cell: Cell, radius: int, rows: int, columns: int) -> Picture:
    """Draw cells with their indexes and the pixels of their edges, and mark one cell's centre."""
    row, column = cell
    right, bottom = LEFT + columns * SIDE, TOP + rows * SIDE
    x, y = LEFT + (column + 0.5) * SIDE, TOP + (row + 0.5) * SIDE
    centre = point_name((2 * column + 1) * radius, (2 * row + 1) * radius)
    across = [LEFT + n * SIDE for n in range(columns + 1)]
    down = [TOP + n * SIDE for n in range(rows + 1)]
    route = [f"M{at} {TOP}V{bottom}" for at in across] + [f"M{LEFT} {at}H{right}" for at in down]
    pixels = group(
        *(text(2 * radius * n, at, TOP - 8) for n, at in enumerate(across)),
        *(text(2 * radius * n, LEFT - 8, at + 4, text_anchor="end") for n, at in enumerate(down)),
        text("x", (LEFT + right) / 2, TOP - 30, font_style="italic", font_size=15),
        text("y", LEFT - 52, (TOP + bottom) / 2 + 4, font_style="italic", font_size=15),
    )
    indexes = group(
        *(text(n, at + SIDE / 2, bottom + 18) for n, at in enumerate(across[:-1])),
        *(text(n, right + 14, at + SIDE / 2 + 4) for n, at in enumerate(down[:-1])),
        text("column index", (LEFT + right) / 2, bottom + 38),
        text(
            "row index", 0, 0, transform=f"translate({right + 34} {(TOP + bottom) / 2})rotate(90)"
        ),
    )
    label_x, label_y = min(max(x, LEFT + 48), right - 48), y + (38 if row < rows - 1 else -38)
    return with_background(
        right + 60,
        bottom + 54,
        tag("rect", x=LEFT, y=TOP, width=right - LEFT, height=bottom - TOP, fill=palette.BLANK),
        tag("path", d="".join(route), stroke=palette.RULE),
        tag("circle", cx=x, cy=y, r=SIDE / 2 - 2, fill=palette.MARK_TINT, stroke=palette.INK),
        tag("path", d=f"M{LEFT} {y}H{x}V{TOP}", fill="none", stroke=palette.BLUE, stroke_width=2),
        tag("circle", cx=x, cy=y, r=3.5, fill=palette.INK),
        tag("rect", x=label_x - 42, y=label_y - 11, width=84, height=22, rx=11, fill=palette.INK),
        text(centre, label_x, label_y + 4.5, fill=palette.PAPER, font_size=13, font_weight=600),
        group(pixels, fill=palette.INK, font_size=12),
        group(indexes, fill=palette.MUTED, font_size=12),
        label=f"The centre of board[{row}][{column}] is at {centre}.",
    )


def draw_painting(shapes: Mapping[str, Shape], covering: list[str], point: Point) -> Picture:
    """Draw the picture after each of the named shapes is painted, with a cross at the point."""
    canvas = Canvas(PICTURE, room=(104, 104))
    x, y = point
    cross = tag("path", d=f"M{x - 4} {y - 4}l8 8m0-8l-8 8", stroke="black", stroke_width=2)
    outlined, panels, sentences = [], [], []
    for place, (name, shape) in enumerate(shapes.items()):
        outlined.append(group(shape_svg(shape), stroke="black", stroke_width=1.2))
        sentence = f"Shape {name} {'covers' if name in covering else 'misses'} it."
        panel = canvas.draw(Drawing(()), *outlined, cross, label=sentence)
        style = {"font_size": 13, "font_weight": 700 if name == covering[-1] else None}
        caption = text(sentence, canvas.x(60), canvas.height + 12, **style)
        shift = f"translate({place * canvas.width} 0)"
        panels.append(group(panel.svg, group(caption, fill=palette.INK), transform=shift))
        sentences.append(sentence)
    width = len(shapes) * canvas.width
    label = " ".join([f"The point is {point_name(x, y)}.", *sentences])
    return with_background(width, canvas.height + 26, *panels, label=label)
