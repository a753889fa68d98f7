import math
import random


def stop_at_a_win(board):
    if board.is_over:
        return -1 if board.winner else 0
    values = []
    for cell in board.legal_moves():
        values.append(-stop_at_a_win(board.play(cell)))
        if values[-1] == 1:
            return 1
    return max(values)


def stop_at_a_win(board):
    if board.is_over or board.winning_moves():
        return 1 if board.winning_moves() else -bool(board.winner)
    return max(-stop_at_a_win(board.play(cell)) for cell in board.legal_moves())


def stop_at_a_win(board):
    best, cells = -1, board.legal_moves()
    while cells and best < 1:
        best = max(best, -stop_at_a_win(board.play(cells.pop(0))))
    return 0 if board.is_over and not board.winner else best


def alphabeta(board, depth, alpha, beta, estimate):
    """Fail-hard: only a leaf returns a value outside the window."""
    if board.is_over or depth == 0:
        return -bool(board.winner) if board.is_over else estimate(board)
    for cell in board.legal_moves():
        value = -alphabeta(board.play(cell), depth - 1, -beta, -alpha, estimate)
        if value >= beta:
            return beta
        alpha = max(alpha, value)
    return alpha


def alphabeta(board, depth, alpha, beta, estimate):
    """Cuts off only when alpha has passed beta, and tries the moves in random order."""
    if board.is_over:
        return -1 if board.winner else 0
    if not depth:
        return estimate(board)
    best, cells = -math.inf, board.legal_moves()
    random.shuffle(cells)
    for cell in cells:
        best = max(
            best, -alphabeta(board.play(cell), depth - 1, -beta, -max(alpha, best), estimate)
        )
        if best > beta:
            break
    return best


def alphabeta(board, depth, alpha, beta, estimate):
    """Uses a maximiser and a minimiser, as most textbooks do."""
    me = board.turn

    def search(board, depth, alpha, beta):
        sign = 1 if board.turn == me else -1
        if board.is_over or depth == 0:
            return sign * (-bool(board.winner) if board.is_over else estimate(board))
        for cell in centre_first(board):
            value = search(board.play(cell), depth - 1, alpha, beta)
            alpha, beta = (max(alpha, value), beta) if sign == 1 else (alpha, min(beta, value))
            if beta <= alpha:
                break
        return alpha if sign == 1 else beta

    return search(board, depth, alpha, beta)


def centre_first(board):
    return sorted(board.legal_moves()[::-1], key=lambda cell: abs(2 * cell[1] + 1 - board.columns))


def centre_first(board):
    cells = board.legal_moves()
    cells.sort(key=lambda cell: -min(cell[1], board.columns - 1 - cell[1]))
    return tuple(cells)


def centre_first(board):
    pairs = [((cell[1] - board.columns / 2 + 0.5) ** 2, cell) for cell in board.legal_moves()]
    return [cell for _, cell in sorted(pairs)]


def piece_estimate(board):
    worth = lines_per_cell(board.rows, board.columns, board.connect)
    sign = {letter: 1 if letter == board.turn else -1 for letter in board.players}
    return sum(worth[r, c] * sign.get(board.grid[r][c], 0) for r, c in worth) / 1000


def piece_estimate(board):
    worth = lines_per_cell(board.rows, board.columns, board.connect)
    totals = dict.fromkeys("xo *", 0)
    for row, contents in enumerate(board.grid):
        for column, content in enumerate(contents):
            totals[content] += worth[row, column] * 0.001
    return (totals["x"] - totals["o"]) * (1 if board.turn == "x" else -1)


def piece_estimate(board):
    def total(letter):
        worth, grid = lines_per_cell(board.rows, board.columns, board.connect), board.grid
        return sum(lines for (row, column), lines in worth.items() if grid[row][column] == letter)

    return (2 * total(board.turn) - total("x") - total("o")) / 1000


def searching_player(board):
    if board.winning_moves():
        return board.winning_moves()[-1]
    return min(
        board.legal_moves(), key=lambda c: alphabeta(board.play(c), 3, -1, 1, piece_estimate)
    )


def searching_player(board):
    for depth in range(1, 5):
        cell = quick_choice(board, depth, piece_estimate)
        if alphabeta(board.play(cell), depth - 1, -1, 1, piece_estimate) == -1:
            break
    return cell


def searching_player(board):
    return (board.winning_moves() or [quick_choice(board, 5, piece_estimate)])[0]


def quick_choice(board, depth, estimate):
    def value(cell):
        return -alphabeta(board.play(cell), depth - 1, -1, 1, estimate)

    return max(reversed(board.legal_moves()), key=value)


def quick_choice(board, depth, estimate):
    choice, best = None, -2
    for cell in centre_first(board):
        value = -alphabeta(board.play(cell), depth - 1, -2, -best, estimate)
        if best < value:
            choice, best = cell, value
    return choice


def quick_choice(board, depth, estimate):
    """A window a little wider than the best makes equal values exact, so >= is safe."""
    best = -1
    for cell in board.legal_moves():
        value = -alphabeta(board.play(cell), depth - 1, -1, 0.001 - best, estimate)
        if value >= best:
            choice, best = cell, value
    return choice


def stop_at_a_win(board):
    """Looks for an immediate win before searching any move."""
    children = [board.play(cell) for cell in board.legal_moves()]
    if not children:
        return -1 if board.winner else 0
    if any(child.winner for child in children):
        return 1
    best = -1
    while children and best < 1:
        best = max(best, -stop_at_a_win(children.pop()))
    return best


def alphabeta(board, depth, alpha, beta, estimate):
    """Sorts the children by the estimate."""
    if board.is_over:
        return -1 if board.winner else 0
    if depth == 0:
        return estimate(board)
    for child in sorted(map(board.play, board.legal_moves()), key=estimate):
        alpha = max(alpha, -alphabeta(child, depth - 1, -beta, -alpha, estimate))
        if alpha >= beta:
            return beta
    return alpha


def alphabeta(board, depth, alpha, beta, estimate):
    """Looks for an immediate win before searching any move."""
    if board.is_over:
        return -1 if board.winner else 0
    if depth == 0:
        return estimate(board)
    for cell in board.legal_moves():
        if board.play(cell).winner:
            return 1
    best = -1
    for cell in board.legal_moves():
        value = -alphabeta(board.play(cell), depth - 1, -beta, -max(alpha, best), estimate)
        best = max(best, value)
        if best >= beta:
            break
    return best


def alphabeta(board, depth, alpha, beta, estimate):
    """A shallow search sorts the children, and a null window tests all but the first."""
    if board.is_over or depth == 0:
        return -bool(board.winner) if board.is_over else estimate(board)
    children = [board.play(cell) for cell in board.legal_moves()]
    if depth > 2:
        children.sort(key=lambda child: alphabeta(child, 1, -1, 1, estimate))
    for number, child in enumerate(children):
        if number == 0 or -alphabeta(child, depth - 1, -alpha - 1e-6, -alpha, estimate) > alpha:
            alpha = max(alpha, -alphabeta(child, depth - 1, -beta, -alpha, estimate))
        if alpha >= beta:
            return beta
    return alpha


def quick_choice(board, depth, estimate):
    """Sorts the children by the estimate."""
    children = {cell: board.play(cell) for cell in board.legal_moves()}
    choice, best = None, -2
    for cell in sorted(children, key=lambda cell: estimate(children[cell])):
        value = -alphabeta(children[cell], depth - 1, -1, -best, estimate)
        if value > best:
            choice, best = cell, value
    return choice
