import copy


def board_shape(board):
    return len(board), len(board[-1])


def board_shape(board):
    rows = 0
    for row in board:
        rows += 1
    return (rows, len(row))


def board_shape(grid):
    return len(grid), len(list(zip(*grid)))


def column_of(board, column):
    return [row[column] for row in board]


def column_of(board, column):
    return list(list(zip(*board))[column])


def column_of(board, column):
    found = []
    while len(found) < len(board):
        found = found + [board[len(found)][column]]
    return found


def print_board(board):
    for row in board:
        for cell in row:
            print("|" + cell, end="")
        print("|")


def print_board(board):
    print("\n".join(f"|{'|'.join(row)}|" for row in board))


def print_board(board):
    for i in range(len(board)):
        print("", *board[i], "", sep="|")


def create_board(rows=6, columns=7):
    return [[" " for _ in range(columns)] for _ in range(rows)]


def create_board(rows=6, columns=7):
    board = []
    for r in range(rows):
        board.append([])
        for c in range(columns):
            board[r].append(" ")
    return board


def create_board(rows=6, columns=7):
    return list(map(list, [" " * columns] * rows))


def copy_board(board):
    return copy.deepcopy(board)


def copy_board(board):
    return [row[:] for row in board]


def copy_board(board):
    new = [[None] * len(board[0]) for _ in board]
    for r in range(len(board)):
        for c in range(len(board[0])):
            new[r][c] = board[r][c]
    return new


def count_pieces(board, piece):
    return sum(row.count(piece) for row in board)


def count_pieces(board, piece):
    count = 0
    for row in range(len(board)):
        for column in range(len(board[row])):
            if board[row][column] == piece:
                count += 1
    return count


def count_pieces(board, piece):
    return len([cell for row in board for cell in row if cell == piece])
