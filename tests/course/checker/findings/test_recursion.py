"""A recursive answer is explained by its deepest wrong call whose own calls were right."""

from support.cells import cell, findings_on

from adjoin.course import Exercise, check

MINIMAX = """
def minimax(board):
    if board.is_over:
        return {"x": 1, "o": -1, None: 0}[board.winner]
    values = sorted(minimax(board.play(cell)) for cell in board.legal_moves())
    return values[len(values) // 2]
"""


def test_the_call_is_drawn_above_its_own_calls():
    result = check(cell(MINIMAX))
    assert result.findings[0].startswith("It called itself 2 times, and got")
    tree = result.findings[0].illustrations[0].content
    assert ">wrong<" in tree.svg and str(tree).count("returned") == 3


def test_a_value_for_x_is_never_said_to_need_a_minus():
    assert "minus" not in findings_on(MINIMAX)


def test_a_value_for_the_opponent_is_said_to_need_a_minus():
    source = """
def look_ahead(board, depth):
    if board.is_over or depth == 0:
        return -1 if board.winner else 0
    values = [look_ahead(board.play(cell), depth - 1) for cell in board.legal_moves()]
    return min(values) if board.turn == "o" else max(values)"""
    assert "the opponent's. Yours uses it without a minus." in findings_on(source)


def test_it_goes_below_an_example_that_cannot_be_made_smaller(temporary_declarations):
    def triangle(n):
        return n * (n + 1) // 2

    Exercise(triangle, inputs=[(6,)])
    result = check(cell("def triangle(n):\n    return 0 if n < 1 else min(n, 2) + triangle(n - 1)"))
    assert "starts in a deeper call" in result.findings[0]
    assert (
        "for the arguments that it passed. It then returned `5`, and not `6`." in result.findings[0]
    )
    assert "triangle(3) returned 5\n" in repr(result) and "triangle(2) returned 3" in repr(result)
