"""Other programs' positions: move strings, and Kaggle's ConnectX observations and replays."""

import re
from itertools import pairwise
from typing import Any

from adjoin.board import Board
from adjoin.files.draft import Text
from adjoin.files.typed import size_in
from adjoin.game import Game
from adjoin.grid import BoardError, IllegalMoveError
from adjoin.rules import MAX_SIDE, Rules

_MOVE_STRING = re.compile(r"([0-9]++)(?:\s++[-+]?[0-9]{1,2})?")
_MARKS = " xo"


def move_string(line: Text) -> Game | None:
    """The classic game that a line such as '4453' or '4453 -2' spells, if it is one."""
    match, size = _MOVE_STRING.fullmatch(line.text.strip()), size_in(line)
    if not match or (size and all(1 <= side <= MAX_SIDE for side in size)):
        return None
    with line.blamed():
        Board.classic(match[1])  # says which move is wrong, if one is
    boards = (Board.classic(match[1][: count + 1]) for count in range(len(match[1])))
    return Game(Board.classic(), [board.last_move for board in boards if board.last_move])


def kaggle(value: dict[Any, Any]) -> Game:
    """The game in a ConnectX observation or replay."""
    rules = _rules(value.get("configuration", value))
    if "steps" in value:
        return _replay(value["steps"], rules)
    observation = value.get("observation", value)
    if not isinstance(observation, dict) or "board" not in observation:
        kind = "a Jupyter notebook" if "cells" in value else "JSON without a 'board' or 'steps'"
        raise BoardError(f"It is {kind}, not a board or a Kaggle ConnectX game.")
    return Game(_board(_cells(observation["board"], rules), rules, observation.get("mark")))


def _rules(configuration: object) -> Rules:
    if not isinstance(configuration, dict):
        raise BoardError("'configuration' should hold 'rows', 'columns' and 'inarow'.")
    defaults = {"rows": 6, "columns": 7, "inarow": 4}
    rows, columns, connect = (configuration.get(*item) for item in defaults.items())
    if not all(type(number) is int for number in (rows, columns, connect)):
        raise BoardError("'rows', 'columns' and 'inarow' must be whole numbers.")
    return Rules(rows, columns, connect, gravity=True, players=_MARKS[1:])


def _cells(numbers: object, rules: Rules) -> str:
    size = rules.rows * rules.columns
    if not isinstance(numbers, list) or not all(type(n) is int and 0 <= n <= 2 for n in numbers):
        raise BoardError("A ConnectX 'board' is one flat list of the numbers 0, 1 and 2.")
    if len(numbers) != size:
        raise BoardError(
            f"The 'board' has {len(numbers)} cells, but {rules.rows} rows of {rules.columns} make "
            f"{size}. Give 'rows' and 'columns' in its 'configuration'."
        )
    return "".join(_MARKS[number] for number in numbers)


def _board(cells: str, rules: Rules, mark: object = None) -> Board:
    if mark is None:  # ConnectX players alternate from an empty board, so here counting is proof
        mark = 1 + cells.count("x") - cells.count("o")
    if type(mark) is not int or mark not in (1, 2):
        raise BoardError("It does not say whose turn it is: 'mark' must be 1 or 2.")
    rows = [cells[start : start + rules.columns] for start in range(0, len(cells), rules.columns)]
    return Board.from_rows(rows, turn=_MARKS[mark], connect=rules.connect, gravity=True)


def _replay(steps: Any, rules: Rules) -> Game:
    """Moves are read from the boards: the idle agent's 'action' is a dummy."""
    try:
        positions = [_cells(step[0]["observation"]["board"], rules) for step in steps]
        game = Game(_board(positions[0], rules))
    except (LookupError, TypeError):
        raise BoardError("Each of a replay's 'steps' needs an observation with a board.") from None
    for number, (before, after) in enumerate(pairwise(positions), start=1):
        changed = [place for place in range(len(after)) if before[place] != after[place]]
        if not changed:  # an agent failed, which ends a Kaggle game without a move
            game.warnings.append(f"Step {number} of the replay made no move.")
        elif len(changed) > 1 or after[changed[0]] != game.board.turn:
            raise BoardError(f"Step {number} of the replay is not one move by {game.board.turn}.")
        else:
            try:
                game.play(divmod(changed[0], rules.columns))
            except IllegalMoveError as error:
                raise BoardError(f"Step {number} of the replay: {error}") from None
    return game
