"""The code that lesson 3 supplies, exactly as its notebook defines it."""


def is_line(window):
    first = window[0]
    return first.isalpha() and window.count(first) == len(window)


def scan_rows(board):
    found = []
    for row in range(len(board)):
        for column in range(len(board[0]) - 3):
            window = board[row][column : column + 4]
            if is_line(window):
                found.append((row + 1, column + 1, "horizontally"))
    return found
