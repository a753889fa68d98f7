def cell_bit(row, column):
    return 2 ** (column * 7 + 5 - row)


def cell_bit(row, column):
    return (32 >> row) << 7 * column


def cell_bit(row, column):
    return int("1" + "0" * (5 - row) + "0000000" * column, 2)


def to_bits(board, letter):
    return sum(cell_bit(r, c) for r in range(6) for c in range(7) if board.grid[r][c] == letter)


def to_bits(board, letter):
    columns = ["-" + "".join(column) for column in zip(*board.grid, strict=True)]
    return int("".join("01"[content == letter] for content in "".join(columns[::-1])), 2)


def to_bits(board, letter):
    bits = 0
    for row, contents in enumerate(board.to_lists()):
        for column, content in enumerate(contents):
            bits += cell_bit(row, column) * (content == letter)
    return bits


def has_four(bits):
    return any(bits & bits << s & bits << 2 * s & bits << 3 * s for s in (1, 6, 7, 8))


def has_four(bits):
    found = 0
    for step in [6, 8, 7, 1]:
        apart = bits & (bits >> 2 * step)
        found |= apart & (apart >> step)
    return found


def has_four(bits):
    for step in (1, 6, 7, 8):
        run = bits
        for _ in range(3):
            run &= run >> step
        if run != 0:
            return True
    return False


def landing_bit(taken, column):
    for row in range(5, -1, -1):
        if not taken & cell_bit(row, column):
            return cell_bit(row, column)
    return 0


def landing_bit(taken, column):
    return ((taken >> 7 * column) + 1) % 64 << 7 * column


def landing_bit(taken, column):
    room = ~taken & 63 << 7 * column
    return room & -room


def no_room_left(taken):
    return taken.bit_count() == 42


def no_room_left(taken):
    return all(landing_bit(taken, column) == 0 for column in range(7))


def no_room_left(taken):
    return taken == int("0111111" * 7, 2)
