"""Lesson 15's question generators: from a cell to its pixels and back, and painting order."""

from math import dist
from random import Random

from adjoin.course.lessons.generating import wrong_replies
from adjoin.course.lessons.lesson15.exercises import cell_centre, circle_svg
from adjoin.course.lessons.lesson15.reading import read_svg
from adjoin.course.lessons.lesson15.shapes import Point, Shape, point_name
from adjoin.course.lessons.lesson15.supplied import rect_svg
from adjoin.course.lessons.lesson15.working import PICTURE, draw_centre, draw_painting
from adjoin.course.questions import Choice, Number, PickCell, Question
from adjoin.grid import EMPTY, cell_name
from adjoin.words import join_words, pluralise

ROWS, COLUMNS = 6, 7
RADII = (10, 15, 20, 25, 30, 35, 40)
COLOURS = ("white", "gold", "pink", "skyblue")
AXES = "The point (0, 0) is the top left corner, x goes to the right, and y goes down."


@Question.generator
def centre_of_a_cell(seed: int) -> Question:
    """Ask for the x or the y of a cell's centre."""
    rng = Random(seed)
    row, column = rng.sample(range(1, ROWS), 2)
    radius, axis = rng.choice(RADII), rng.choice("xy")
    side = 2 * radius
    x, y = cell_centre(row, column, radius)
    if axis == "x":
        answer, other, index, source, where = x, y, column, "column", "to its left"
    else:
        answer, other, index, source, where = y, x, row, "row", "above it"
    return Number(
        prompt=f"An SVG picture holds only the cells of a board, with no border. {AXES} Each cell "
        "is `2 * radius` pixels wide and high. Indexes count from 0, and the row comes first.\n\n"
        f"`radius` is {radius}. What is the **{axis}** of the centre of `board[{row}][{column}]`?",
        answer=answer,
        wrong=wrong_replies(
            answer,
            (other, f"That is the centre's other coordinate. {axis} comes from the {source}."),
            (answer - radius, f"That is the {axis} of the cell's top left corner."),
            (answer + radius, f"That is the {axis} of the cell's bottom right corner."),
            (answer - side, f"That is the centre of the {source} before. Indexes count from 0."),
            (index * radius + radius, f"That counts {radius} pixels for a cell, and not {side}."),
        ),
        why=f"{axis} comes from the {source}, whose index is {index}. So the cell has "
        f"{pluralise(index, 'whole cell')} of {side} pixels {where}, and its centre is half a "
        f"cell further: {index} × {side} + {radius} = {answer}.",
        working=draw_centre((row, column), radius, ROWS, COLUMNS),
    )


@Question.generator
def cell_of_a_circle(seed: int) -> Question:
    """Ask in which cell a circle's tag draws it."""
    rng = Random(seed)
    row, column = cell = rng.choice(
        [(row, column) for row in range(ROWS) for column in range(COLUMNS) if row != column]
    )
    radius = rng.choice(RADII)
    side = 2 * radius
    x, y = cell_centre(row, column, radius)
    mistakes = [
        ((column, row), "x and y are swapped. x gives the column, and y gives the row."),
        ((ROWS - 1 - row, column), "y is measured from the top, and not from the bottom."),
        ((row - 1, column - 1), "It is one row too high, and one column too far left."),
        ((row + 1, column + 1), "It is one row too low, and one column too far right."),
        ((2 * row + 1, 2 * column + 1), f"A cell is {side} pixels wide, and not {radius}."),
    ]
    remarks = [
        (wrong, f"That cell's centre is at {point_name(*cell_centre(*wrong, radius))}. {remark}")
        for wrong, remark in mistakes
        if wrong[0] in range(ROWS) and wrong[1] in range(COLUMNS)
    ]
    return PickCell(
        prompt=f"An SVG picture holds only the cells of this board, with no border. {AXES} Each "
        f"cell is {side} pixels wide and high.\n\nIn which cell is this circle drawn?",
        code=f"shapes += '{circle_svg(x, y, radius - 2, 'black')}'",
        board=[EMPTY * COLUMNS] * ROWS,
        answers=[cell],
        wrong=wrong_replies(cell, *remarks),
        why=f"`cx` is {x} = {column} × {side} + {radius}, so the circle has "
        f"{pluralise(column, 'whole cell')} to its left. `cy` is {y} = {row} × {side} + {radius}, "
        f"so it has {pluralise(row, 'whole cell')} above it. It is in `board[{row}][{column}]`. "
        f"Counted from 1, that is {cell_name(cell)}.",
        working=draw_centre(cell, radius, ROWS, COLUMNS),
    )


@Question.generator
def shape_on_top(seed: int) -> Question:
    """Ask which of four shapes is seen at a point. Two cover it, and two are near it."""
    rng = Random(seed)
    point = rng.randrange(40, 90, 10), rng.randrange(40, 90, 10)
    order, kinds = rng.sample("abcd", 4), rng.sample(["circle", "rectangle"] * 2, 4)
    top = rng.randrange(1, 4)
    covering = [order[rng.randrange(top)], order[top]]
    hidden, answer = covering
    tags = {
        name: _random_tag(rng, kind, colour, point, covers=name in covering)
        for name, kind, colour in zip(order, kinds, rng.sample(COLOURS, 4), strict=True)
    }
    shapes = {name: read_svg(tags[name]).shapes[0] for name in order}
    facts = {name: _fact_about(name, shapes[name], point) for name in order}
    wrong = {name: facts[name] for name in order if name != answer}
    wrong[hidden] += f" But `{answer}` covers it too, and is painted later."
    caption = "The picture after each shape is painted. The cross is the point."
    lines = [f"{name} = '{tags[name]}'" for name in sorted(order)]
    return Choice(
        prompt=f"The text `shapes` is drawn as one SVG picture. {AXES} A circle is placed by its "
        "centre, and a rectangle by its top left corner.\n\n"
        f"Which shape do you see at the point {point_name(*point)}?",
        code="\n".join([*lines, f"shapes = {' + '.join(order)}"]),
        answer=answer,
        wrong=wrong,
        why=f"The painting order is {join_words(f'`{name}`' for name in order)}. A later shape "
        "hides an earlier one, so start from the last, and find one that covers the point.\n\n"
        + " ".join(facts[name] for name in reversed(order[top:])),
        working={caption: draw_painting(shapes, covering, point)},
    )


def _random_tag(rng: Random, kind: str, colour: str, point: Point, covers: bool) -> str:
    """Return the tag of a shape inside the picture that clearly covers the point, or misses it."""
    while True:
        x, y = rng.randrange(10, 110, 10), rng.randrange(10, 110, 10)
        if kind == "circle":
            radius = rng.choice([20, 30, 40])
            # The centre is level with the point, or directly above or below it, so that the
            # distance needs no square root.
            x, y = rng.choice([(x, int(point[1])), (int(point[0]), y)])
            source: str = circle_svg(x, y, radius, colour)
            depth = radius - dist((x, y), point)
            fits = radius <= min(x, y) and max(x, y) + radius <= PICTURE.right
        else:
            width, height = rng.randrange(30, 80, 10), rng.randrange(30, 80, 10)
            source = rect_svg(x, y, width, height, colour)
            depth = min(point[0] - x, x + width - point[0], point[1] - y, y + height - point[1])
            fits = max(x + width, y + height) <= PICTURE.right
        if fits and depth in ((10, 20) if covers else (-10, -20)):
            return source


def _fact_about(name: str, shape: Shape, point: Point) -> str:
    """Say where a shape is, and whether it covers the point."""
    if shape.kind == "circle":
        x, y, radius = shape.numbers
        distance = dist((x, y), point)
        covers = distance < radius
        place = f"has a radius of {radius:g}, and its centre is {distance:g} pixels from the point"
    else:
        left, top, right, bottom = shape.box
        covers = left < point[0] < right and top < point[1] < bottom
        place = f"goes from x = {left:g} to {right:g}, and from y = {top:g} to {bottom:g}"
    return f"`{name}` {place}, so it {'covers' if covers else 'misses'} the point."
