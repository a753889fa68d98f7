"""The code that lesson 13 supplies, exactly as in its notebook, and the model answers it calls."""

from functools import cache


def cell_features(board):
    features = {}
    for row in range(board.rows):
        for column, letter in enumerate(board.grid[row]):
            if letter == board.turn:
                features[(row, column)] = 1
            elif letter in board.players:
                features[(row, column)] = -1
    return features


def weighted_sum(weights, features):
    total = 0
    for name, amount in features.items():
        total += weights.get(name, 0) * amount
    return total


def estimate(board, weights, features_of):
    """From -1 to 1, for the player who is to move."""
    if board.is_over:
        return -1 if board.winner else 0
    total = weighted_sum(weights, features_of(board))
    return max(-0.99, min(total, 0.99))  # No guess is as sure as a finished game.


def move_values(board, weights, features_of):
    """What each legal move seems to be worth to the player who makes it."""
    values = {}
    for cell in board.legal_moves():
        values[cell] = -estimate(board.play(cell), weights, features_of)
    return values


@cache
def all_lines(rows, columns, length):
    """Where each possible line lies, when the rows are joined into one string."""
    lines = []
    for start in range(rows * columns):
        row, column = divmod(start, columns)
        for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            last_row, last_column = row + (length - 1) * down, column + (length - 1) * across
            if last_row < rows and 0 <= last_column < columns:
                end = last_row * columns + last_column
                lines.append(slice(start, end + 1, down * columns + across))
    return lines


def cells_and_lines(board):
    features = cell_features(board)
    cells = "".join(board.grid)
    for place in all_lines(board.rows, board.columns, board.connect):
        pieces = cells[place].replace(" ", "")
        if len(pieces) >= 2 and pieces == pieces[0] * len(pieces) and pieces[0] != "*":
            name = f"my {len(pieces)}s" if pieces[0] == board.turn else f"their {len(pieces)}s"
            features[name] = features.get(name, 0) + 1
    if board.winning_moves():
        features["I can win"] = 1
    return features
