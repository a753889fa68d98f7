from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest

from adjoin.course.lessons.plain_trees import branch_middles, draw_plain_tree

SVG = "{http://www.w3.org/2000/svg}"


def tree_of(*widths):
    return [tree_of(*widths[1:]) for _ in range(widths[0])] if widths else 7


def size_of(picture):
    root = ElementTree.fromstring(picture.svg)
    return float(root.get("width")), float(root.get("height"))


@pytest.mark.parametrize("widths", [(3, 3), (3, 2, 2), (2, 3, 3), (2, 2, 2, 2)])
def test_a_tree_fits_the_page_with_room_for_a_button_on_each_branch(widths):
    tree = tree_of(*widths)
    width, height = size_of(draw_plain_tree(tree))
    middles = [(x * width, y * height) for x, y in branch_middles(tree).values()]
    assert width <= 700
    assert min(dist(*pair) for pair in combinations(middles, 2)) > 30


def test_the_middle_of_a_branch_is_on_the_line_just_above_its_node():
    tree = tree_of(3, 2, 2)
    picture = draw_plain_tree(tree)
    width, height = size_of(picture)
    for x, y in branch_middles(tree).values():
        assert f"H{x * width:g}V{y * height + 18:g}" in picture.svg


def test_negamax_scores_each_leaf_for_its_mover():
    picture = draw_plain_tree([3, -5], negamax=True, values={(): "3"}, best_line=(0,))
    texts = [each.text for each in ElementTree.fromstring(picture.svg).iter(f"{SVG}text")]
    assert {"for o", "−3", "5"} <= set(texts)
    assert picture.text.endswith("A (x to move, value 3) leads to −3 (best) and 5.")
