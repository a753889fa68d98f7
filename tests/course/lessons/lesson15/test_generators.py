"""Lesson 15's generated questions, answered by laying out cells and painting pixels."""

import re
from itertools import product
from xml.etree import ElementTree

from support.exercises import GENERATORS
from support.reading import over_seeds


def numbers_matching(pattern, words):
    return tuple(map(int, re.search(pattern, words).groups()))


def edges(index, side):
    """Return where a cell starts and ends, by laying cells end to end."""
    start = 0
    for _ in range(index):
        start += side
    return start, start + side


def middle(index, side):
    return sum(edges(index, side)) // 2


@over_seeds
def test_centre_of_a_cell(seeds):
    for question in map(GENERATORS["centre_of_a_cell"], seeds):
        radius, row, column = numbers_matching(
            r"is (\d+)\..*board\[(\d)\]\[(\d)\]", question.prompt
        )
        index, other = (column, row) if "**x**" in question.prompt else (row, column)
        side = 2 * radius
        assert question.answer == middle(index, side)
        assert f"{index} × {side} + {radius} = {question.answer}." in question.why
        centre = middle(column, side), middle(row, side)
        assert str(centre) in question.working.text
        claims = {
            "other coordinate": middle(other, side),
            "top left": edges(index, side)[0],
            "bottom right": edges(index, side)[1],
            "before": middle(index - 1, side),
            f"counts {radius} pixels": edges(index, radius)[1],
        }
        for reply, remark in question.wrong.items():
            assert [value for claim, value in claims.items() if claim in remark] == [reply]


@over_seeds
def test_cell_of_a_circle(seeds):
    for question in map(GENERATORS["cell_of_a_circle"], seeds):
        (side,) = numbers_matching(r"(\d+) pixels wide", question.prompt)
        x, y, radius = numbers_matching(r'cx="(\d+)" cy="(\d+)" r="(\d+)"', question.code)
        cells = product(range(len(question.grid)), range(len(question.grid[0])))
        ((row, column),) = (
            (row, column)
            for row, column in cells
            if edges(column, side)[0] < x - radius < x + radius < edges(column, side)[1]
            and edges(row, side)[0] < y - radius < y + radius < edges(row, side)[1]
        )
        assert question.answers == [(row, column)]
        assert f"`board[{row}][{column}]`" in question.why
        assert f"row {row + 1}, column {column + 1}." in question.why
        for total, cells, size, half in re.findall(r"(\d+) = (\d+) × (\d+) \+ (\d+)", question.why):
            assert int(total) == int(cells) * int(size) + int(half)
        assert question.wrong
        for (down, across), remark in question.wrong.items():
            centre = middle(across, side), middle(down, side)
            assert str(centre) in remark
            claims = {
                "swapped": (y, x),
                "from the bottom": (x, side * len(question.grid) - y),
                "too far left": (x - side, y - side),
                "too far right": (x + side, y + side),
                "pixels wide": (2 * x + side // 2, 2 * y + side // 2),
            }
            assert [point for claim, point in claims.items() if claim in remark] == [centre]


def pixels_of(element):
    size = {name: int(value) for name, value in element.items() if name != "fill"}
    if element.tag == "rect":
        across = range(size["x"], size["x"] + size["width"] + 1)
        return set(product(across, range(size["y"], size["y"] + size["height"] + 1)))
    steps = range(-size["r"], size["r"] + 1)
    inside = ((dx, dy) for dx, dy in product(steps, steps) if dx**2 + dy**2 <= size["r"] ** 2)
    return {(size["cx"] + dx, size["cy"] + dy) for dx, dy in inside}


@over_seeds
def test_shape_on_top(seeds):
    for question in map(GENERATORS["shape_on_top"], seeds):
        x, y = numbers_matching(r"at the point \((\d+), (\d+)\)", question.prompt)
        exec(question.code, variables := {})
        elements = {name: ElementTree.fromstring(variables[name]) for name in question.options}
        order = sorted(elements, key=lambda name: variables["shapes"].index(variables[name]))
        pixels = {name: pixels_of(elements[name]) for name in order}
        screen = {pixel: name for name in order for pixel in pixels[name]}
        # The answer does not depend on how an edge is drawn.
        near = product(range(x - 5, x + 6), range(y - 5, y + 6))
        assert {screen[pixel] for pixel in near} == {question.answer}
        assert re.findall(r"`(\w)`", question.why)[:4] == order
        assert f"`{question.answer}` " in question.why.split("\n\n")[1]
        said = " ".join([question.why, *question.wrong.values()])
        facts = re.findall(r"`(\w)` (has|goes) ([^.]*), so it (\w+)", said)
        assert {fact[0] for fact in facts} == set(order)
        for name, verb, place, verdict in facts:
            assert (verdict == "covers") == ((x, y) in pixels[name])
            numbers = list(map(int, re.findall(r"\d+", place)))
            xs, ys = zip(*pixels[name], strict=True)
            if verb == "goes":
                assert numbers == [min(xs), max(xs), min(ys), max(ys)]
            else:
                cx, cy, radius = (int(elements[name].get(key)) for key in ("cx", "cy", "r"))
                assert numbers[0] == radius and numbers[1] ** 2 == (x - cx) ** 2 + (y - cy) ** 2
        for name, remark in question.wrong.items():
            assert ("painted later" in remark) == ((x, y) in pixels[name])
