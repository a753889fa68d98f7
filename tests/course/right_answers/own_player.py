def my_player(board):
    """Evaluates a board by counting patterns in one string of its rows and diagonals."""
    lines = [slice(row * 7, row * 7 + 7) for row in range(6)]
    lines += [slice(0, None, 8), slice(1, None, 8), slice(2, 35, 8), slice(3, 28, 8)]
    lines += [slice(7, None, 8), slice(14, None, 8), slice(13, 38, 6), slice(20, 39, 6)]
    lines += [slice(3, 22, 6), slice(4, 29, 6), slice(5, 36, 6), slice(6, 37, 6)]
    threes = {piece: [f"{piece * n} {piece * (3 - n)}" for n in range(4)] for piece in "xo"}

    def evaluate(cells, text, letter):
        middle = (cells[3::7] * 2 + cells[2::7] + cells[4::7] + cells[14:28]).count(letter)
        return middle + 6 * sum(map(text.count, threes[letter]))

    def search(position, depth, alpha, beta):
        mover, other = position.turn, "xo".replace(position.turn, "")
        if wins := position.winning_moves():
            return 900 + depth, wins[0]
        if position.is_over:
            return 0, None
        moves = position.winning_moves(other)[:1]
        if depth <= 0 and not moves:
            cells = "".join(position.grid)
            text = "|".join(map(cells.__getitem__, lines))
            return evaluate(cells, text, mover) - evaluate(cells, text, other), None
        choice = None
        for cell in moves or sorted(position.legal_moves(), key=lambda cell: abs(cell[1] - 3)):
            value = -search(position.play(cell), depth - 1, -beta, -alpha)[0]
            if value > alpha:
                alpha, choice = value, cell
                if alpha >= beta:
                    break
        return alpha, choice

    return search(board, 4, -9999, 9999)[1]


def my_player(board):
    """Uses bitboards numbered from the top and a cache, and ignores odd and even rows."""
    cells = " ".join(board.grid)
    bits = {
        letter: sum(1 << n for n, piece in enumerate(cells) if piece == letter) for letter in "xo"
    }
    inside = sum(127 << 8 * row for row in range(6))
    middle_bits = sum(8 << 8 * row for row in range(6))
    table = {}

    def threat_cells(own, free):
        found = 0
        for a in (1, 7, 8, 9):
            left, right = own << a & own << 2 * a, own >> a & own >> 2 * a
            found |= left & (own << 3 * a | own >> a) | right & (own >> 3 * a | own << a)
        return found & free

    def value(own, other, depth, low, high):
        free = inside & ~(own | other)
        landing = free & ~(free >> 8)
        if (own, other) not in table:
            table[own, other] = threat_cells(own, free), threat_cells(other, free)
        mine, theirs = table[own, other]
        if mine & landing:
            return 100 + depth, mine & landing
        if not landing or not (depth > 0 or theirs & landing):
            threats = mine.bit_count() - theirs.bit_count()
            lead = (own & middle_bits).bit_count() - (other & middle_bits).bit_count()
            return 3 * threats + lead, 0
        best = 0
        for column in (3, 4, 2, 5, 1, 6, 0):
            if move := (theirs & landing or landing) & middle_bits >> 3 << column:
                score = -value(other, own | move, depth - 1, -high, -low)[0]
                if score > low:
                    low, best = score, move
                if low >= high:
                    break
        return low, best

    own = bits.pop(board.turn)
    return divmod(value(own, *bits.values(), 5, -999, 999)[1].bit_length() - 1, 8)


def my_player(board):
    """Uses only the methods of Board, with iterative deepening up to 1,500 boards."""
    seen = []

    def search(position, depth, alpha, beta):
        seen.append(position)
        if len(seen) > 1500:
            raise TimeoutError
        if position.winning_moves():
            return 500 + depth
        if position.is_over:
            return 0
        other = "o" if position.turn == "x" else "x"
        blocks = position.winning_moves(other)
        if depth <= 0 and not blocks:
            return evaluate_cells("".join(position.grid), position.turn, other)
        for cell in blocks[:1] or ordered(position):
            alpha = max(alpha, -search(position.play(cell), depth - 1, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha

    def ordered(position):
        return sorted(position.legal_moves(), key=lambda cell: abs(cell[1] - 3))

    def evaluate_cells(cells, me, other):
        good = cells[3::7] * 3 + (cells[2::7] + cells[4::7] + cells[14:28]) * 2 + cells[28:35]
        good += cells[1::7] + cells[5::7]
        return good.count(me) - good.count(other)

    if board.winning_moves():
        return board.winning_moves()[0]
    try:
        for depth in range(1, 20):
            best = -9999
            for cell in ordered(board):
                value = -search(board.play(cell), depth, -9999, -best)
                if value > best:
                    best, leader = value, cell
            choice = leader
    except TimeoutError:
        pass
    return choice
