from adjoin import Board


def count_cells(rows, columns):
    cells = columns * rows
    return cells


def count_cells(height, width):
    total = 0
    for _ in range(height):
        total += width
    return total


def count_cells(rows, columns):
    return len([(r, c) for r in range(rows) for c in range(columns)])


def win_in_one():
    column = 4
    print("I choose", column)
    return column


def win_in_one():
    return Board.classic("557446335264").winning_moves()[0][1] + 1


def win_in_one():
    for column in range(1, 8):
        if Board.classic(f"557446335264{column}").winner:
            return column


def win_in_two():
    best = 6
    return best


def win_in_two():
    board = Board.classic("3654554457")
    return 1 + max(range(7), key=lambda column: len(board.drop(column).winning_moves("x")))


def win_in_two():
    for mine in "1234567":
        if all(Board.classic("3654554457" + mine + reply).winning_moves() for reply in "1234567"):
            return int(mine)
