def is_on_board(board, row, column):
    return row in range(len(board)) and column in range(len(board[0]))


def is_on_board(board, row, column):
    if row < 0 or column < 0:
        return False
    if row > len(board) - 1 or column > len(board[0]) - 1:
        return False
    return True


def is_on_board(board, row, column):
    try:
        board[row][column]
    except IndexError:
        return False
    return min(row, column) >= 0


def empty_cells(board):
    return [(r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if cell == " "]


def empty_cells(board):
    found = []
    for column in range(len(board[0])):
        for row in range(len(board)):
            if board[row][column] not in "xo*":
                found += [(row, column)]
    return found


def empty_cells(board):
    flat = "".join(map("".join, board))
    return [divmod(place, len(board[0])) for place in range(len(flat)) if flat[place].isspace()]


def landing_row(board, column):
    lowest = None
    for row in range(len(board)):
        if board[row][column] == " ":
            lowest = row
    return lowest


def landing_row(board, column):
    row = len(board) - 1
    while row >= 0 and board[row][column] != " ":
        row -= 1
    if row >= 0:
        return row


def landing_row(board, column):
    return max((n for n, row in enumerate(board) if row[column] == " "), default=None)


def drop_piece(board, column, piece):
    for row in reversed(board):
        if row[column] == " ":
            row[column] = piece
            return True
    return False


def drop_piece(board, column, piece):
    row = landing_row(board, column)
    if row != None:
        board[row][column] = piece
    return row != None


def drop_piece(board, column, piece):
    row = "".join(cells[column] for cells in board).rfind(" ")
    if row == -1:
        print("That column is full.")
        return False
    board[row] = board[row][:column] + [piece] + board[row][column + 1 :]
    return True


def next_player(players, piece):
    if piece == players[-1]:
        return players[0]
    return players[players.index(piece) + 1]


def next_player(players, piece):
    return dict(zip(players, players[1:] + players))[piece]


def next_player(players, piece):
    for place in range(len(players)):
        if players[place - 1] == piece:
            return players[place]


def play_columns(board, columns):
    piece = "x"
    for column in columns:
        worked = drop_piece(board, column, piece)
        if worked == True:
            piece = next_player("xo", piece)
    return piece


def play_columns(board, columns):
    played = 0
    for column in columns:
        played += drop_piece(board, column, "xo"[played % 2])
    return "xo"[played % 2]


def play_columns(board, columns):
    piece = "x"
    for column in columns:
        if landing_row(board, column) is None:
            continue
        drop_piece(board, column, piece)
        piece = "o" if piece == "x" else "x"
    return piece
