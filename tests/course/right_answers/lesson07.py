import random
from functools import reduce


def after_drops(board, columns):
    return reduce(lambda before, column: before.drop(column), columns, board)


def after_drops(board, columns):
    return after_drops(board.drop(columns[0]), columns[1:]) if columns else board


def after_drops(board, columns):
    now = board
    for i in range(len(columns)):
        now = now.play(now.landing(columns[i]))
    return now


def winning_cells(board):
    return [cell for cell in board.legal_moves() if board.play(cell).winner]


def winning_cells(board):
    return set(board.winning_moves())


def winning_cells(board):
    found = ()
    for row, column in reversed(board.legal_moves()):
        if board.play((row, column)).winning_lines():
            found += ([row, column],)
    return found


def threatened_cells(board):
    return winning_cells(board.with_turn("o" if board.turn == "x" else "x"))


def threatened_cells(board):
    return board.winning_moves(board.players.replace(board.turn, ""))


def threatened_cells(board):
    cells = []
    for letter in board.players:
        if letter != board.turn:
            cells += [c for c in board.legal_moves() if board.with_turn(letter).play(c).winner]
    return cells


def win_or_block(board):
    return (winning_cells(board) + threatened_cells(board) + board.legal_moves())[0]


def win_or_block(board):
    for letter in (board.turn, "xo".replace(board.turn, "")):
        for cell in reversed(board.legal_moves()):
            if board.with_turn(letter).play(cell).winner == letter:
                return cell
    return board.legal_moves()[-1]


def win_or_block(board):
    return random.choice(board.winning_moves() or threatened_cells(board) or board.legal_moves())


def safe_moves(board):
    return [cell for cell in board.legal_moves() if winning_cells(board.play(cell)) == []]


def safe_moves(board):
    cells = board.legal_moves()
    for cell in board.legal_moves():
        after = board.play(cell)
        if any(after.play(reply).winner for reply in after.legal_moves()):
            cells.remove(cell)
    return cells


def safe_moves(board):
    return set(filter(lambda cell: not board.play(cell).winning_moves(), board.legal_moves()))


def careful_player(board):
    for choices in (winning_cells(board), safe_moves(board), board.legal_moves()):
        if len(choices) > 0:
            return choices[-1]


def careful_player(board):
    cell = win_or_block(board)
    if cell in winning_cells(board) or not safe_moves(board):
        return cell
    return random.choice(safe_moves(board))


def careful_player(board):
    return max(
        board.legal_moves(),
        key=lambda cell: (bool(board.play(cell).winner), not board.play(cell).winning_moves()),
    )


def most_central(board):
    return min(board.legal_moves(), key=lambda cell: abs(2 * cell[1] + 1 - board.columns))


def most_central(board):
    best = None
    for cell in board.legal_moves():
        score = -abs(cell[1] - (board.columns - 1) / 2)
        if best is None or score > best[0]:
            best = score, cell
    return best[1]


def most_central(board):
    best_score = -board.columns
    for cell in board.legal_moves():
        if -abs(cell[1] - (board.columns - 1) / 2) >= best_score:
            best_score, best_cell = -abs(cell[1] - (board.columns - 1) / 2), cell
    return best_cell
