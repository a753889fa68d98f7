"""The deepest call of a recursive answer that goes wrong although its own calls were right."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from adjoin.board import Board
from adjoin.course.cards import Illustration
from adjoin.course.checker.budget import Budget
from adjoin.course.checker.evidence import Evidence
from adjoin.course.checker.findings.recorder import Frame
from adjoin.course.checker.findings.wording import Fact
from adjoin.course.checker.messages import brief, call_text, short
from adjoin.course.checker.trials import Trial
from adjoin.course.checker.values import is_plain, same
from adjoin.pictures import palette
from adjoin.pictures.tree import Branch, draw_tree
from adjoin.words import join_words

MOST_DRAWN = 7


@dataclass(frozen=True)
class Fork:
    """A wrong call, and its own calls, which are all right."""

    frame: Frame
    trial: Trial
    children: list[Trial]

    def facts(self, evidence: Evidence) -> Iterator[Fact]:
        """What the call made of its children's values."""
        mine, right = brief(self.trial.got.value), brief(evidence.model(self.trial).value)
        if self.trial is not evidence.example:
            yield "The fault starts in a deeper call, which is at the top of the tree below.", []
        if values := [brief(each.got.value) for each in self.children]:
            often = f"{len(values)} times" if values[1:] else "once"
            gave = (
                f"It called itself {often}, and got {join_words(values)}, which is right for the "
            )
            yield f"{gave}arguments that it passed. It then returned {mine}, and not {right}.", []
        if values and isinstance(self.trial.probe[0], Board) and self._lacks_a_minus(evidence):
            yield "The next board's value is the opponent's. Yours uses it without a minus.", []

    def _lacks_a_minus(self, evidence: Evidence) -> bool:
        """Whether values are for the player to move, and it returned a child's and negated none."""
        won = [x for x in evidence.trials if x.probe[0].winner]
        is_for_mover = all(same(evidence.model(each).value, -1) for each in won)
        bounds, mine = {*self.frame.arguments, "math.inf", "float('inf')"}, self.trial.got.value
        for node in (node for step in self.frame.steps for node, _ in step.values):
            match node:
                case ast.UnaryOp(ast.USub(), value) if not isinstance(value, ast.Constant):
                    is_for_mover &= ast.unparse(value) in bounds
                case ast.BinOp(_, ast.Mult(), _) | ast.BinOp(ast.Constant(), ast.Sub(), _):
                    return False
        is_used = not same(mine, 0) and any(same(each.got.value, mine) for each in self.children)
        return is_for_mover and is_used and len({each.probe[0].winner for each in won}) > 1

    def tree(self, evidence: Evidence) -> list[Illustration]:
        """The call above its own calls: as boards if they take one, and else as text."""
        trials = [self.trial, *self.children[:MOST_DRAWN]]
        if trials == [evidence.example]:
            return []
        name = partial(call_text, evidence.exercise)
        calls = (f"{name(each.probe)} gave {short(each.got.value)}" for each in trials)
        label, boards = "\n    ".join(calls), [each.probe[0] for each in trials]
        if not isinstance(boards[0], Board) or boards[0].rows * boards[0].columns > 100:
            return [Illustration("", label)]
        root, *children = (
            Branch(board, state="visited", badge=short(each.got.value, 6), tint=palette.GOOD_TINT)
            for board, each in zip(boards, trials, strict=True)
        )
        root.children, root.tint = children, palette.BAD_TINT
        levels = [["wrong", f"{boards[0].turn} to move"], ["right", f"{boards[-1].turn} to move"]]
        return [Illustration("", draw_tree(root, levels=levels, label=label))]


def deepest_wrong_call(evidence: Evidence, frame: Frame, budget: Budget) -> Fork | None:
    """Each of a call's own calls is made again and judged. None if one of them cannot be."""
    trial, size = evidence.example, len(evidence.example.probe)
    while True:
        children: list[Trial] = []
        for child in (each for each in frame.calls if each.node is frame.node):
            arguments = tuple(child.arguments[each.arg] for each in frame.node.args.args)
            is_fair = len(arguments) == size and is_plain(child.value)
            again = evidence.try_on(arguments, budget) if is_fair else None
            if not again or again.got.error or not same(again.got.value, child.value):
                return None
            if again.is_wrong:
                frame, trial = child, again
                break
            children.append(again)
        else:
            return Fork(frame, trial, children)
