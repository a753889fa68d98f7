import math
from functools import cache


def children(board):
    return [board.play(cell) for cell in board.legal_moves()]


def count_games(board):
    return 1 if board.is_over else sum(map(count_games, children(board)))


def count_games(board):
    waiting, games = [board], 0
    while waiting:
        board = waiting.pop()
        games += board.is_over
        waiting += children(board)
    return games


@cache
def count_games(board):
    return sum(count_games(child) for child in children(board)) or 1


def minimax(board):
    if board.winner:
        return 1 if board.winner == "x" else -1
    pick = max if board.turn == "x" else min
    return pick(map(minimax, children(board)), default=0)


def minimax(board):
    return negamax(board) * (1 if board.turn == "x" else -1)


def minimax(board):
    if board.is_over:
        return (board.winner == "x") - (board.winner == "o")
    best = -math.inf if board.turn == "x" else math.inf
    for child in children(board):
        value = minimax(child)
        if (value > best) == (board.turn == "x"):
            best = value
    return best


def negamax(board):
    if board.winner:
        return -1
    return max((-negamax(child) for child in children(board)), default=0)


def negamax(board):
    if board.is_over:
        return {None: 0, board.turn: 1}.get(board.winner, -1)
    return -min(negamax(child) for child in children(board))


def negamax(board):
    if board.winning_moves():
        return 1.0
    if board.is_over:
        return -1.0 if board.winner else 0.0
    return max(-negamax(child) for child in children(board))


def look_ahead(board, depth):
    if board.winner:
        return -1
    if depth <= 0 or board.is_over:
        return 0
    return max(-look_ahead(child, depth - 1) for child in children(board))


def look_ahead(board, depth):
    if depth == 0 or board.is_over:
        return -1 if board.winner else 0
    return -min([look_ahead(child, depth - 1) for child in children(board)])


def look_ahead(board, depth):
    def search(board, made):
        if board.winner or made == depth:
            return -bool(board.winner)
        return max((-search(child, made + 1) for child in children(board)), default=0)

    return search(board, 0)


def best_move(board, depth):
    def score(board, depth):
        if board.winner:
            return -1 - depth
        if depth == 0 or board.is_over:
            return 0
        return max(-score(child, depth - 1) for child in children(board))

    return min(board.legal_moves(), key=lambda cell: score(board.play(cell), depth - 1))


def best_move(board, depth):
    for reach in range(depth):
        for cell in board.legal_moves():
            if look_ahead(board.play(cell), reach) == -1:
                return cell
    return min(board.legal_moves()[::-1], key=lambda cell: look_ahead(board.play(cell), depth - 1))


def best_move(board, depth):
    def merit(cell):
        values = [-look_ahead(board.play(cell), reach) for reach in range(depth)]
        return values[-1], values.count(1)

    return sorted(board.legal_moves(), key=merit)[-1]


def is_trap(board, cell):
    return all(child.winning_moves() for child in children(board.play(cell)))


def is_trap(board, cell):
    return look_ahead(board.play(cell), 2) == -1


def is_trap(board, cell):
    escapes = [child for child in children(board.play(cell)) if not child.winning_moves()]
    return len(escapes) == 0
