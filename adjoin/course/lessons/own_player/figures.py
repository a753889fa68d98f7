"""The second project: how much of its allowance a player uses."""

from adjoin.board import Board
from adjoin.computer.contests.matches import seeded
from adjoin.computer.contests.referee import PlayerError, PlayerFunction, move_in
from adjoin.course.cards import Card
from adjoin.course.checker import stubs
from adjoin.course.checker.results import FAILED, NOT_ATTEMPTED
from adjoin.course.declarations import lesson_figure
from adjoin.course.lessons.own_player.exercises import MOST_SECONDS, MOST_STEPS, SEED
from adjoin.pictures.charts import bar_chart
from adjoin.pictures.markup import Picture
from adjoin.running.guard import RunLimits
from adjoin.running.runner import run

#: A drawn game, so that it has every phase.
GAME = "455555656621244633622264442711111777773333"
MOST_COUNTED = 10 * MOST_STEPS


@lesson_figure
def steps_used(player: PlayerFunction) -> Picture | Card:
    """The steps that a player takes over a move, at several points of one game."""
    if stubs.is_stub(player):
        return Card(NOT_ATTEMPTED, "There is nothing to count yet", "Write your player first.")
    counts = {}
    for played in range(0, 40, 5):
        board = Board.classic(GAME[:played])
        with seeded(SEED):
            outcome = run(player, (board,), RunLimits(MOST_COUNTED, seconds=MOST_SECONDS))
        try:
            if outcome.stopped != "steps":
                move_in(outcome, board, "It", MOST_SECONDS)
        except PlayerError as error:
            return Card(FAILED, f'No move on `Board.classic("{GAME[:played]}")`', str(error))
        gave_up = " (stopped)" if outcome.stopped else ""
        counts[f"move {played + 1}{gave_up}"] = min(outcome.steps, MOST_COUNTED)
    return bar_chart({**counts, "the limit": MOST_STEPS}, title="Steps taken to choose a move")
