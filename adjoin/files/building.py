"""From a draft to a game: what each character means, who plays, and how it came to this."""

from itertools import product
from string import ascii_letters

from adjoin.board import Board
from adjoin.files.forms.draft import Draft, Settings, Text, read_settings, taken
from adjoin.game import Game
from adjoin.grid import EMPTY, FORBIDDEN, cell_name, to_one_based
from adjoin.rules import DEFAULT_PLAYERS, check_size, infer_players
from adjoin.words import join_words

_EMPTY_SIGNS = EMPTY + "._-"
_OTHERWISE = (
    "To say otherwise, put the size, such as '6 7', above the rows, and below them lines such as "
    "'players: xo', 'turn: o', 'connect: 3' or 'gravity: on'."
)
_CELLS_ARE = "A cell is a space (empty), * (forbidden) or a player's letter."
_NOT_ZERO = "Write the letter o for a piece, and one sign for all the empty cells."


def build(draft: Draft) -> Game:
    with draft.rows[-1].blamed():
        check_size(len(draft.rows), len(draft.rows[0].text))
    settings = read_settings(draft.settings)
    players = settings.players or _players(draft, settings)
    meanings = dict.fromkeys(_EMPTY_SIGNS, EMPTY) | {FORBIDDEN: FORBIDDEN}
    meanings |= {written: own for own in players for written in (own.lower(), own.upper())}
    # Beside letters or other signs for an empty cell, a 0 is more likely a mistyped o.
    signs = set("".join(x.text for x in draft.rows if not (draft.has_size and x.is_blank)))
    numbered = signs <= set("012*") or signs <= {*"12*", *_EMPTY_SIGNS}
    meanings |= dict(zip("012", EMPTY + players, strict=False)) if numbered else {}
    grid = [_cells(row, meanings, players) for row in draft.rows]
    turn = settings.turn and meanings.get(settings.turn)
    if settings.turn and not turn:
        fault = (
            f"It says that {settings.turn} is to move, but the players are {join_words(players)}."
        )
        raise settings.lines["turn"].error(fault)
    game = _history(grid, turn, players, settings)
    game.seats = {meanings.get(letter, letter): who for letter, who in settings.seats}
    if game.seats and (len(settings.seats), set(game.seats)) != (len(players), set(players)):
        raise settings.lines["seats"].error(f"Give one seat each to {join_words(players)}.")
    game.description, game.puzzle = settings.about, settings.puzzle
    said = f"1 is {players[0]} and 2 is {players[1]}. " if signs & set("012") else ""
    warning = draft.warning
    if said or not (draft.has_size and turn):
        used = {line.number for line in draft.settings}
        titles = [line for line in draft.title if not (line.is_blank or line.number in used)]
        said += f"{titles[-1].quoted} is a title. " if titles else ""
        warning += " " + taken(game.board, said + _OTHERWISE)
    game.warnings = [warning.strip()] if warning else []
    return game


def _players(draft: Draft, settings: Settings) -> str:
    """The players of a file that does not name them."""
    turn = (settings.turn or "").strip("12")
    rows = [{sign.upper() for sign in row.text if sign in ascii_letters} for row in draft.rows]
    letters = set[str]().union(*rows)
    if (set(turn.upper()) or letters) <= set(DEFAULT_PLAYERS.upper()):
        return DEFAULT_PLAYERS
    # Other letters in the top or the bottom row alone may be labels or a remark, and are refused.
    for pair, (edge, *rest) in product(() if turn else ("xo", "RY"), (rows, rows[::-1])):
        if set() < set[str]().union(*rest) <= set(pair.upper()) and not edge > set(pair.upper()):
            return pair
    with settings.lines.get("turn", draft.rows[0]).blamed():
        return infer_players([*letters, *turn.upper()])


def _cells(row: Text, meanings: dict[str, str], players: str) -> list[str]:
    for column, sign in enumerate(row.text):
        if sign in meanings:
            continue
        cure = _NOT_ZERO if sign == "0" else _CELLS_ARE
        if sign in ascii_letters:
            cure = f"Remove it, or if it plays too, add the line 'players: {players}{sign}'."
        raise row.error(f"Found {sign!r} in column {to_one_based((0, column))[1]}. {cure}")
    return [meanings[sign] for sign in row.text]


def _history(grid: list[list[str]], turn: str | None, players: str, settings: Settings) -> Game:
    """The game that ends in `grid`: take the listed moves back, then play them again."""
    line, pieces = settings.lines.get("moves", Text(0, "")), []
    cure = "Correct the moves, or remove this line to load the position alone."
    for number, (row, column) in enumerate(settings.moves, start=1):
        inside = 0 <= row < len(grid) and 0 <= column < len(grid[0])
        if not inside or grid[row][column] not in players:
            raise line.error(f"Move {number}, {cell_name((row, column))}, has no piece. {cure}")
        pieces.append(grid[row][column])
        grid[row][column] = EMPTY
    first, connect, gravity = pieces[0] if pieces else turn, settings.connect, settings.gravity
    start = Board.from_rows(grid, turn=first, connect=connect, gravity=gravity, players=players)
    game = Game(start)
    for number, (cell, piece) in enumerate(zip(settings.moves, pieces, strict=True), start=1):
        if piece != game.board.turn:
            raise line.error(f"Move {number} is {game.board.turn}'s, but shows {piece}. {cure}")
        with line.blamed(f"The moves do not lead to this position. {cure} Move {number}: "):
            game.play(cell)
    if turn not in (None, game.board.turn):
        raise line.error(f"After these moves it is {game.board.turn}'s turn, not {turn}'s. {cure}")
    for cell in settings.redo:
        with settings.lines["redo"].blamed("These moves cannot follow. Correct or remove them. "):
            game.play(cell)
    game.rewind(len(settings.moves))
    return game
