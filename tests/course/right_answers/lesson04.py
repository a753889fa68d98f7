import itertools

from adjoin.assignments import lists as kit
from adjoin.lines import windows as all_windows

STEPS = [step for step in itertools.product((-1, 0, 1), repeat=2) if step != (0, 0)]


def cells_along(row, column, direction, length):
    return [(row + n * direction[0], column + n * direction[1]) for n in range(length)]


def cells_along(row, column, direction, length):
    cells = []
    while len(cells) < length:
        cells += [(row, column)]
        row += direction[0]
        column += direction[1]
    return cells


def cells_along(row, column, direction, length):
    if length == 0:
        return []
    return [
        (row, column),
        *cells_along(row + direction[0], column + direction[1], direction, length - 1),
    ]


def is_inside(board, row, column):
    return row in range(len(board)) and column in range(len(board[row]))


def is_inside(board, row, column):
    if row < 0 or column < 0:
        return False
    if row >= len(board):
        return False
    return not column > len(board[0]) - 1


def is_inside(board, row, column):
    try:
        board[row][column]
    except IndexError:
        return False
    return min(row, column) >= 0


def line_from(board, row, column, direction, length):
    cells = cells_along(row, column, direction, length)
    if not is_inside(board, *cells[-1]):
        return False
    letters = {board[r][c] for r, c in cells}
    return len(letters) == 1 and letters.pop() not in " *"


def line_from(board, row, column, direction, length):
    piece, count = board[row][column], 0
    while is_inside(board, row, column) and board[row][column] == piece:
        count += 1
        row, column = row + direction[0], column + direction[1]
    return count >= length and piece != " " and piece != "*"


def line_from(board, row, column, direction, length):
    cells = cells_along(row, column, direction, length)
    text = "".join(board[r][c] for r, c in cells if is_inside(board, r, c))
    return text.isalpha() and text == text[0] * length


def check_piece(board, row, column, length):
    return any(line_from(board, row, column, step, length) for step in STEPS)


def check_piece(board, row, column, length):
    return kit.check_piece(board, row, column, length)


def check_piece(board, row, column, length):
    if board[row][column] in " *":
        return False
    for dr, dc in STEPS:
        for i in range(1, length):
            r, c = row + dr * i, column + dc * i
            if r not in range(len(board)) or c not in range(len(board[r])):
                break
            if board[r][c] != board[row][column]:
                break
        else:
            return True
    return False


def find_winner(board, length=4):
    return kit.find_winner(board, length)


def find_winner(board, length=4):
    lanes = {}
    for r, cells in enumerate(board):
        for c, cell in enumerate(cells):
            for key in ("row", r), ("column", c), ("falling", r - c), ("rising", r + c):
                lanes[key] = lanes.get(key, "") + cell
    for lane in lanes.values():
        for letter in set(lane) - set(" *"):
            if letter * length in lane:
                return letter


def find_winner(board, length=4):
    winner = None
    for c in reversed(range(len(board[0]))):
        for r in reversed(range(len(board))):
            for step in (0, 1), (1, 0), (1, 1), (-1, 1):
                if line_from(board, r, c, step, length):
                    winner = board[r][c]
    return winner


def count_open_windows(board, length):
    lines = all_windows(len(board), len(board[0]), length)
    return sum(all(board[r][c] != "*" for r, c in line) for line in lines)


def count_open_windows(board, length):
    free = {(r, c) for r, cells in enumerate(board) for c, cell in enumerate(cells) if cell != "*"}
    both_ways = [
        (r, c)
        for r, c in free
        for dr, dc in STEPS
        if all((r + n * dr, c + n * dc) in free for n in range(length))
    ]
    return len(both_ways) // 2


def count_open_windows(board, length):
    count = 0
    for row, column in itertools.product(range(len(board)), range(len(board[0]))):
        for down, across in STEPS[:4]:
            r, c, run = row, column, 0
            while r >= 0 and 0 <= c < len(board[0]) and board[r][c] != "*":
                r, c, run = r + down, c + across, run + 1
            count += run >= length
    return count
