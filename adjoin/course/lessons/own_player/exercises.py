"""The second project: requirements that rise, judged on counted steps and seeded games."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, wraps
from math import ceil
from pathlib import Path
from random import Random

from adjoin import computer
from adjoin.board import Board
from adjoin.computer.contests.accuracy import measure_accuracy, shipped_positions
from adjoin.computer.contests.matches import MatchSettings, play_match, seeded
from adjoin.computer.contests.referee import PATIENCE, PlayerError, PlayerFunction, move_in
from adjoin.computer.levels import Player
from adjoin.course.cards import Illustration
from adjoin.course.checker.exercise import Exercise, Mistake, Verdict
from adjoin.course.checker.messages import CELL_SIZE, exhibit
from adjoin.course.checker.results import Complaint, Finding
from adjoin.course.checker.values import sanitised
from adjoin.course.lessons.own_player import answer
from adjoin.course.lessons.positions import played_down_to, single_threats
from adjoin.grid import FORBIDDEN, Cell
from adjoin.pictures.board import draw
from adjoin.running.guard import RunLimits
from adjoin.running.libraries import restore_libraries_of
from adjoin.running.runner import run

MOST_STEPS = 100_000
MOST_SECONDS = 30  # Of processor time. Only a player that works in built-in calls comes to this.
POSITIONS, LEAST_ACCURACY = 150, 0.75
GAMES, OPENING, SEED = 20, 2, 1
EFFORT = 100_000  # More than a level's depth ever takes, so that no clock cuts it short.
KITS_PLAYERS = str(Path(computer.__file__).parent)


class BrokenRule(Exception):
    """Ends a requirement at once: a move was not legal, not in time or not the player's own."""

    def __init__(self, sentence: str, board: Board, mistake: str | None = None) -> None:
        shown = exhibit(f"It was {board.turn}'s move on this board", board)
        self.complaint = Complaint(sentence, mistake, exhibits=[shown])


def counted_move(player: PlayerFunction, board: Board) -> Cell:
    """The player's move, under the project's rules."""
    outcome = run(player, (board,), RunLimits(MOST_STEPS, MOST_SECONDS))
    restore_libraries_of(player)
    if any(file.startswith(KITS_PLAYERS) for file in outcome.files):
        sentence = "my_player asked one of the kit's players or searches."
        raise BrokenRule(sentence, board, "borrows the kit's thinking")
    if outcome.stopped == "steps":
        sentence = f"my_player had not moved after {MOST_STEPS:,} steps."
        raise BrokenRule(sentence, board, "too many steps")
    try:
        return move_in(
            replace(outcome, value=sanitised(outcome.value)), board, "my_player", MOST_SECONDS
        )
    except PlayerError as error:
        raise BrokenRule(str(error), board) from error


class CountedTerms(MatchSettings):
    """A match in which whoever is not a level plays under the project's rules."""

    def move_of(self, mover: PlayerFunction, board: Board) -> Cell:
        return mover(board) if isinstance(mover, Player) else counted_move(mover, board)


def requirement(test: Callable[..., Verdict]) -> Callable[..., Verdict]:
    """A test that a broken rule fails, and whose luck is always the same."""

    @wraps(test)
    def ruled(player: PlayerFunction, **terms: object) -> Verdict:
        try:
            with seeded(SEED):
                return test(player, **terms)
        except BrokenRule as broken:
            return broken.complaint

    return ruled


def sample_boards() -> list[Board]:
    """From the empty board to the last free cell, with full columns and lost games among them."""
    chosen = [
        Board.classic(moves) for moves in ("", "4", "444444", "4444443", "44556", "111111777777")
    ]
    return [*chosen, *played_down_to(Board.classic(), [*range(36, 0, -3), 2, 1])]


@requirement
def moves_legally(player: PlayerFunction) -> Verdict:
    for board in sample_boards():
        counted_move(player, board)
    return None


@requirement
def wins_and_blocks(player: PlayerFunction) -> Verdict:
    classic = [board for board in single_threats() if FORBIDDEN not in "".join(board.grid)]
    for board in classic[::5]:
        [urgent] = board.winning_moves("x") + board.winning_moves("o")
        wins = bool(board.winning_moves())
        # If the opponent wins whatever is done, then any move is as good as the block.
        if (cell := counted_move(player, board)) != urgent and (
            wins or not board.play(urgent).winning_moves()
        ):
            what = "wins at once" if wins else "is the only way to stop a line"
            return Complaint(
                f"With {board.turn} to move, it chose {board.move_name(cell)}, but "
                f"{board.move_name(urgent)} {what}.",
                picture=draw(
                    board, highlight=[urgent], ghosts={cell: board.turn}, cell_size=CELL_SIZE
                ),
            )
    return None


@requirement
def beats(player: PlayerFunction, level: str, least: float) -> Verdict:
    terms = CountedTerms(Board.classic(), GAMES, 1.0, EFFORT, OPENING, PATIENCE)
    players = player, terms.seat(level)
    result = play_match(players, ("my_player", level), terms, Random(SEED), lambda: None)
    tally = f"It won {result.wins}, drew {result.draws} and lost {result.losses}"
    if result.score * GAMES >= least:
        return Finding(f"{tally}.")
    worst = result.points.index(min(result.points))
    again = f'match(my_player, "{level}", seed={SEED}, opening={OPENING}, effort={EFFORT:_})'
    return Complaint(
        f"{tally}. That is {sum(result.points):g} points, and it needs {least:g}. "
        f"`{again}` plays the same games, for you to step through.",
        exhibits=[
            exhibit(f"The end of game {worst + 1}, as {'xo'[worst % 2]}", result.games[worst].board)
        ],
    )


@requirement
def is_accurate(player: PlayerFunction) -> Verdict:
    result = measure_accuracy(
        player, shipped_positions()[:POSITIONS], Random(SEED), ask=counted_move
    )
    phases = ", ".join(f"{name} {part.share:.0%}" for name, part in result.phases.items())
    said = f"It kept the outcome in {POSITIONS - len(result.mistakes)} of {POSITIONS}: {phases}."
    if result.share >= LEAST_ACCURACY:
        return Finding(said)
    latest = min(result.mistakes, key=lambda mistake: "".join(mistake.board.grid).count(" "))
    return Complaint(
        f"{said} It needs {ceil(LEAST_ACCURACY * POSITIONS)}. "
        f"`accuracy(my_player, positions={POSITIONS}, seed={SEED})` shows more of its mistakes.",
        exhibits=[Illustration(latest.sentence, latest.picture(CELL_SIZE))],
    )


LEGAL = f"Makes a legal move of its own within {MOST_STEPS:,} steps"
RISING: dict[str, Callable[..., Verdict]] = {
    "Takes a win, and stops one": wins_and_blocks,
    f"Beats easy: 15 points from {GAMES} games": partial(beats, level="easy", least=15),
    f"Has an accuracy of {LEAST_ACCURACY:.0%}": is_accurate,
    f"Beats medium: more than 10 points from {GAMES} games": partial(
        beats, level="medium", least=10.5
    ),
}

Exercise(
    answer.my_player,
    helpers=[answer.as_bits, answer.threat_bits, answer.promise, answer.search_bits],
    requirements={LEGAL: moves_legally, **RISING},
    needs=dict.fromkeys(RISING, (LEGAL,)),
    hints=[
        "Start from the best player that you have kept, and make it look less far until it is in "
        'time. `figure("steps_used", my_player)` shows how near it is.',
        "When there is a win, take it and search nothing else. When there is one to stop, that is "
        "the only move worth searching. Both save steps that you can spend on depth.",
        "An estimate that visits all 69 lines costs hundreds of steps. On a bitboard, a few shifts "
        "find every empty cell that would complete a line.",
        "When the board fills up, whoever started tends to get the cells in the odd rows from the "
        "bottom, and the other player the even ones. A threat is worth most on your own rows.",
    ],
    why="It goes deeper while it has steps to spare. It wastes none on a move that loses at once, "
    "and it follows forced moves to their end. Its estimate knows which threats will count.",
    mistakes=[
        Mistake(
            "too many steps",
            "Look less far ahead, or make each board cheaper. "
            '`figure("steps_used", my_player)` shows how far over the limit it is.',
            {"> 250": "> 25_000"},
        ),
        Mistake(
            "borrows the kit's thinking",
            "The kit's players are there to be played against. Yours may use all that a `Board` "
            "offers, but nothing from `adjoin.computer`.",
            "def my_player(board):\n"
            "    from adjoin.computer import player\n"
            '    return player("medium")(board)',
        ),
    ],
)
