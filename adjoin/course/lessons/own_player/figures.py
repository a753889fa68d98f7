"""The second project's figure: the steps that a player uses, beside the limit."""

from adjoin.board import Board
from adjoin.computer.contests.matches import seeded
from adjoin.computer.contests.referee import PlayerError, PlayerFunction, move_from_outcome
from adjoin.course.cards import Card
from adjoin.course.checker import stubs
from adjoin.course.checker.results import FAILED, NOT_ATTEMPTED
from adjoin.course.declarations import lesson_figure
from adjoin.course.lessons.own_player.exercises import MAX_SECONDS, MAX_STEPS, SEED
from adjoin.pictures.charts import bar_chart
from adjoin.pictures.markup import Picture
from adjoin.running.guard import RunLimits
from adjoin.running.runner import run

#: A game that ends in a draw, and so has an opening, a middle game and an endgame.
GAME = "455555656621244633622264442711111777773333"
MAX_COUNTED_STEPS = 10 * MAX_STEPS


@lesson_figure
def steps_used(player: PlayerFunction) -> Picture | Card:
    """Chart the steps that a player takes to choose a move, at several points of one game."""
    if stubs.is_stub(player):
        return Card(NOT_ATTEMPTED, "There is nothing to count yet", "Write your player first.")
    counts = {}
    for ply in range(0, 40, 5):
        board = Board.classic(GAME[:ply])
        with seeded(SEED):
            outcome = run(player, (board,), RunLimits(MAX_COUNTED_STEPS, seconds=MAX_SECONDS))
        try:
            if outcome.stopped != "steps":
                move_from_outcome(outcome, board, "It", MAX_SECONDS)
        except PlayerError as error:
            return Card(FAILED, f'No move on `Board.classic("{GAME[:ply]}")`', str(error))
        suffix = " (stopped)" if outcome.stopped else ""
        counts[f"move {ply + 1}{suffix}"] = min(outcome.steps, MAX_COUNTED_STEPS)
    return bar_chart({**counts, "the limit": MAX_STEPS}, title="Steps taken to choose a move")
