import math
from functools import cache

from adjoin import Board


def children(board):
    return [board.play(cell) for cell in board.legal_moves()]


def distinct_boards(board, moves):
    boards = {board}
    for _ in range(moves):
        boards = {child for before in boards for child in children(before)}
    return len(boards)


def distinct_boards(board, moves):
    def grids(board, left):
        return set().union(*(grids(c, left - 1) for c in children(board))) if left else {board.grid}

    return len(grids(board, moves))


def distinct_boards(board, moves):
    boards = [board]
    for _ in range(moves):
        boards = [child for before in boards for child in children(before)]
    return len(set(boards))


def remembered_value(board, table):
    if board in table:
        return table[board]
    values = [-remembered_value(child, table) for child in children(board)]
    table[board] = max(values, default=-bool(board.winner))
    return table[board]


def remembered_value(board, table):
    if board.is_over:
        return -1 if board.winner else 0
    if table.get(board) is None:
        table[board] = -min(remembered_value(child, table) for child in children(board))
    return table[board]


def remembered_value(board, table):
    try:
        return table[board]
    except KeyError:
        best = 0 if board.is_over and not board.winner else -1
        for child in children(board):
            if (best := max(best, -remembered_value(child, table))) == 1:
                break
        return table.setdefault(board, best)


def proven_range(value, alpha, beta):
    if value <= alpha:
        return (-1, value)
    if value >= beta:
        return (value, 1)
    return (value, value)


def proven_range(value, alpha, beta):
    return (value if value > alpha else -1), (value if value < beta else 1)


def proven_range(value, alpha, beta):
    if alpha < value < beta:
        return value, value
    return (value, 1) if value > alpha else (-1, value)


def game_value(board):
    """Uses a transposition table, but no pruning."""
    return remembered_value(board, {})


@cache
def game_value(board):
    return max((-game_value(child) for child in children(board)), default=-bool(board.winner))


def game_value(board):
    """Stores a flag with each value, as most textbooks do, and narrows the window by it."""
    table = {}

    def search(board, alpha, beta):
        if board.is_over:
            return -1 if board.winner else 0
        first_alpha = alpha
        if board in table:
            flag, value = table[board]
            alpha = max(alpha, value) if flag == "lower" else alpha
            beta = min(beta, value) if flag == "upper" else beta
            if flag == "exact" or alpha >= beta:
                return value
        best = -math.inf
        for child in children(board):
            best = max(best, -search(child, -beta, -alpha))
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        table[board] = (
            "upper" if best <= first_alpha else "lower" if best >= beta else "exact",
            best,
        )
        return best

    return search(board, -math.inf, math.inf)


def second_player_wins():
    return Board.from_rows(["   ", "*  ", "   "], connect=3, gravity=True)


def second_player_wins():
    return Board.empty(3, 3, connect=3, gravity=True, players="AB", forbidden=[(1, 1)])


def second_player_wins():
    for place in range(9):
        board = Board.empty(3, 3, connect=3, gravity=True, forbidden=[divmod(place, 3)])
        if game_value(board) == -1:
            return board


def mirrored(board):
    rows = [list(reversed(row)) for row in board.to_lists()]
    return Board.from_rows(rows, connect=board.connect, gravity=board.gravity).with_turn(board.turn)


def mirrored(board):
    rules = {name: getattr(board, name) for name in ("turn", "connect", "gravity", "players")}
    return Board.from_rows([row[::-1] for row in board.grid], **rules)


def mirrored(board):
    rows = []
    for row in board.grid:
        rows.append("".join(reversed(row)))
    return Board.from_rows(rows, turn=board.turn, gravity=board.gravity, connect=board.connect)


def remembered_value(board, table):
    """Makes the children before looking in the table."""
    following = children(board)
    if not following:
        return -1 if board.winner else 0
    if board not in table:
        table[board] = max(-remembered_value(child, table) for child in following)
    return table[board]


def game_value(board):
    """Looks for an immediate win before looking in the table."""
    table = {}

    def search(board, alpha, beta):
        following = children(board)
        if not following or any(child.winner for child in following):
            return 1 if following else -bool(board.winner)
        if (board, alpha, beta) not in table:
            best = alpha
            for child in following:
                best = max(best, -search(child, -beta, -best))
                if best >= beta:
                    break
            table[board, alpha, beta] = best
        return table[board, alpha, beta]

    return search(board, -1, 1)
