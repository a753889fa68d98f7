"""The third project's question generators: moves that lose at once, and null windows."""

from random import Random

from adjoin.board import Board
from adjoin.course.lessons.generating import written, wrong_replies
from adjoin.course.lessons.own_solver.charts import draw_ranges
from adjoin.course.lessons.own_solver.supplied import COLUMN_MASKS
from adjoin.course.lessons.own_solver.typed import (
    cell_of,
    gap_cells,
    narrow_down,
    non_losing_moves,
    playable_cells,
)
from adjoin.course.questions import Number, PickSeveral, Question, Target
from adjoin.course.swapping import swapped
from adjoin.grid import Cell, cell_name
from adjoin.pictures.board import Geometry, draw

PIECES = range(16, 22)
#: How many moves lose at once. It varies, so that a student must look at every move.
LOSING = (1, 2, 2)


def _cells_in(bits: int) -> list[Cell]:
    return [cell_of(1 << place) for place in range(bits.bit_length()) if bits >> place & 1]


def _position_with_gaps(rng: Random) -> tuple[Board, int, int]:
    """Return a board with seven moves, and its two bitboards. Nobody has a threat.

    Some moves are directly below a gap of the opponent, and some other gap forbids no move.
    """
    losing = rng.choice(LOSING)
    while True:
        mine, taken, columns = 0, 0, ""
        while len(columns) <= PIECES[-1]:
            playable, safe = playable_cells(taken), non_losing_moves(mine, taken)
            my_gaps, their_gaps = gap_cells(mine, taken), gap_cells(mine ^ taken, taken)
            if playable.bit_count() < 7 or not safe or playable & my_gaps:
                break
            if (
                len(columns) in PIECES
                and safe.bit_count() == 7 - losing
                and (my_gaps | their_gaps).bit_count() > losing
            ):
                return Board.classic(columns), mine, taken
            # Random play makes few gaps, so take the best of three random moves.
            moves = rng.choices([safe & mask for mask in COLUMN_MASKS if safe & mask], k=3)
            move = _most_gaps_above(moves, mine, taken)
            mine, taken = mine ^ taken, taken | move
            columns += str(cell_of(move)[1] + 1)


def _most_gaps_above(moves: list[int], mine: int, taken: int) -> int:
    """Return the move that leaves the most gaps that the opponent cannot fill at once."""

    def count(move: int) -> int:
        return (gap_cells(mine | move, taken | move) & ~playable_cells(taken | move)).bit_count()

    return max(moves, key=count)


def _column_names(moves: int) -> tuple[str, ...]:
    return tuple(f"column {column + 1}" for _, column in _cells_in(moves))


@Question.generator
def moves_that_lose_at_once(seed: int) -> Question:
    """Ask which moves `non_losing_moves` leaves out."""
    board, mine, taken = _position_with_gaps(Random(seed))
    mover, other = board.turn, swapped(board.turn)
    playable, safe = playable_cells(taken), non_losing_moves(mine, taken)
    their_gaps, losing = gap_cells(mine ^ taken, taken), playable & ~safe
    lines = [board.play(cell).drop(cell[1]).winning_lines()[0] for cell in _cells_in(losing)]
    geometry, targets = Geometry(board.rows, board.columns), {}
    for name, cell in zip(_column_names(playable), _cells_in(playable), strict=True):
        x, y = geometry.centre(cell)
        targets[name] = Target(x / geometry.width, y / geometry.height)

    gap_columns = sum(mask for mask in COLUMN_MASKS if mask & their_gaps)
    answer = _column_names(losing)
    reasons = [
        f"A move in {name} is directly below {other}'s gap at {cell_name(gap)}."
        for name, gap in zip(answer, _cells_in(losing << 1), strict=True)
    ]
    return PickSeveral(
        prompt=f"This board has gravity, four in a line wins, and {mover} is to move. A move loses "
        f"at once if {other} can win with the next move. The solver leaves out such moves.\n\n"
        "Which moves lose at once? There may be more than one.",
        diagram=draw(board.grid),
        plural="columns",
        targets=targets,
        answer=answer,
        wrong=wrong_replies(
            answer,
            (_column_names(safe), "Those are the moves that the solver tries."),
            (
                _column_names(playable & gap_columns),
                f"That is every column with one of {other}'s gaps. But a move loses at once only "
                "if it is *directly* below the gap.",
            ),
            (
                _column_names(losing | playable & gap_cells(mine, taken) >> 1),
                f"That includes a move below {mover}'s own gap. {other} can then fill the gap, but "
                "does not win.",
            ),
        ),
        why=f"A gap is an empty cell that would complete a line for a player. None of {other}'s "
        f"gaps is playable now, so {mover} has no threat to block.\n\n{' '.join(reasons)} After "
        f"such a move, {other} plays on top of it and wins. No other move is directly below one of "
        f"{other}'s gaps.",
        working={
            f"The dashed pieces are {other}'s gaps. Moves with **!** lose at once.": draw(
                board.grid,
                ghosts=dict.fromkeys(_cells_in(their_gaps), other),
                lines=lines,
                notes=dict.fromkeys(_cells_in(losing), "!"),
            )
        },
    )


def _null_window_searches(rng: Random, empty: int) -> list[tuple[int, int]]:
    """Return the (alpha, result) of each search by `narrow_down`, for a random true value."""
    value, searches = rng.randint(-empty, empty), []

    def search(alpha: int, beta: int) -> int:
        """Return a true bound that is at most 5 beyond the search window."""
        if value <= alpha:
            result = rng.randint(max(value, alpha - 5), alpha)
        else:
            result = rng.randint(beta, min(value, beta + 5))
        searches.append((alpha, result))
        return result

    narrow_down(search, -empty, empty)
    return searches


@Question.generator
def the_next_null_window(seed: int) -> Question:
    """Ask for the alpha of a binary search's third null window, given the first two results."""
    rng, show = Random(seed), written
    while True:
        empty = rng.randint(18, 32)
        searches = _null_window_searches(rng, empty)
        # The second result must be beyond its search window, so that it matters which is used.
        if len(searches) > 3 and searches[1][1] - searches[1][0] not in (0, 1):
            break

    least, most, ranges, reasons = -empty, empty, list[tuple[int, int, int | None]](), []
    for alpha, result in searches[:2]:
        ranges.append((least, most, alpha))
        reasons.append(
            f"The middle of {show(least)} to {show(most)} gives alpha = {show(alpha)}. The result "
            f"{show(result)} is {'not above' if result <= alpha else 'above'} alpha, so the value "
            f"is at {'most' if result <= alpha else 'least'} {show(result)}."
        )
        # One end of the range is kept, and the result replaces the other.
        kept, dropped, edge = (least, most, alpha) if result <= alpha else (most, least, alpha + 1)
        least, most = sorted([kept, result])

    answer = searches[2][0]
    return Number(
        prompt=f"A position's value is a whole number from {show(-empty)} to {empty}. A solver "
        "finds it by binary search with null windows. In each search, alpha is the middle of the "
        "range that is still possible, rounded down (−2.5 becomes −3), and beta is alpha + 1. If "
        "the result is above alpha, the value is at least that result. Otherwise the value is at "
        "most that result.\n\n"
        f"The first search returns {show(searches[0][1])}, and the second returns "
        f"{show(result)}. What is **alpha** in the third search?",
        answer=answer,
        wrong=wrong_replies(
            answer,
            (
                -(-(least + most) // 2),
                f"That rounds {show((least + most) / 2)} up. Alpha is the lower whole number.",
            ),
            (answer + 1, "That is beta in the third search."),
            (
                (kept + edge) // 2,
                f"That ends the range at {show(edge)}, an edge of the second null window. But the "
                f"result {show(result)} is a bound too, and it removes more.",
            ),
            (
                (dropped + result) // 2,
                f"That keeps the values on the wrong side of {show(result)}. The value is at "
                f"{'most' if result <= alpha else 'least'} {show(result)}.",
            ),
        ),
        why="\n\n".join(reasons) + f"\n\nThe middle of {show(least)} to {show(most)} is "
        f"{show((least + most) / 2)}, so the third search has alpha = {show(answer)} and beta = "
        f"{show(answer + 1)}.",
        working={
            "The range before each search. The thick line is between its alpha and its beta.": (
                draw_ranges([*ranges, (least, most, answer)], rows=3)
            )
        },
    )
