"""The layout of the boards in a tree."""

import re
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from adjoin import Board
from adjoin.pictures.tree import TreeNode, draw_tree

BOARD = Board.empty(3, 3, connect=3)
trees = st.recursive(
    st.builds(TreeNode, st.just(BOARD)),
    lambda below: st.builds(TreeNode, st.just(BOARD), st.lists(below, min_size=1, max_size=4)),
    max_leaves=18,
)


@settings(max_examples=40)
@given(trees)
def test_every_board_is_inside_the_picture_and_none_covers_another(tree):
    svg = draw_tree(tree, levels=[], label="").svg
    width = float(re.search(r'viewBox="0 0 (\S+)', svg)[1])
    placed = re.findall(r"translate\((\S+) (\S+?)\)scale\((\S+?)\)", svg)
    boards = [(float(x), y, float(scale) * 3 * 48) for x, y, scale in placed]
    assert len(boards) == len(list(tree.walk()))
    assert all(0 < x < width - side for x, _, side in boards)
    for (x, y, side), (other_x, other_y, _) in combinations(boards, 2):
        assert y != other_y or abs(x - other_x) > side
