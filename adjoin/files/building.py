"""From a draft to a game: what each character means, who plays, and how it came to this."""

from string import ascii_letters

from adjoin.board import Board
from adjoin.files.draft import Draft, Text
from adjoin.files.settings import Settings, read_settings
from adjoin.game import Game
from adjoin.grid import EMPTY, FORBIDDEN, cell_name, from_one, listed
from adjoin.rules import DEFAULT_PLAYERS, check_size, infer_players

_EMPTY_SIGNS = EMPTY + "._-"
_CURES = {
    "0": "Write the letter o for a piece, or a space for an empty cell.",
    "#": "A forbidden cell is written *.",
}


def build(draft: Draft) -> Game:
    with draft.rows[-1].blamed():
        check_size(len(draft.rows), len(draft.rows[0].text))
    settings = read_settings(draft.settings)
    players = settings.players or _players(draft)
    meanings = dict.fromkeys(_EMPTY_SIGNS, EMPTY) | {FORBIDDEN: FORBIDDEN}
    meanings |= {written: own for own in players for written in (own.lower(), own.upper())}
    grid = [_cells(row, meanings, players) for row in draft.rows]
    turn = None
    if draft.turn and not (turn := meanings.get(draft.turn.text)):
        raise draft.turn.error(
            f"It says that {draft.turn.text} is to move, but the players are {listed(players)}."
        )
    game = _history(grid, turn, players, settings)
    game.description, game.puzzle, game.warnings = settings.about, settings.puzzle, draft.warnings
    return game


def _players(draft: Draft) -> str:
    """The players of a file that does not name them."""
    turn = draft.turn.text if draft.turn else ""
    letters = {sign.upper() for row in draft.rows for sign in row.text if sign in ascii_letters}
    pair = set(DEFAULT_PLAYERS.upper())
    if (set(turn.upper()) or letters) <= pair:
        return DEFAULT_PLAYERS
    with (draft.turn or draft.rows[0]).blamed():
        return infer_players([*letters, *turn.upper()])


def _cells(row: Text, meanings: dict[str, str], players: str) -> list[str]:
    for column, sign in enumerate(row.text):
        if sign in meanings:
            continue
        cure = _CURES.get(sign, "A cell is a space (empty), * (forbidden) or a player's letter.")
        if sign in ascii_letters:
            cure = (
                f"The players are {listed(players)}. If {sign} plays too, add the line "
                f"'players: {players}{sign}' below the rows."
            )
        raise row.error(f"Found {sign!r} in column {from_one((0, column))[1]}. {cure}")
    return [meanings[sign] for sign in row.text]


def _history(grid: list[list[str]], turn: str | None, players: str, settings: Settings) -> Game:
    """The game that ends in `grid`: take the listed moves back, then play them again."""
    line = settings.lines.get("moves", Text(0, ""))
    cure = "Correct the moves, or remove this line to load the position alone."
    pieces = []
    for number, (row, column) in enumerate(settings.moves, start=1):
        inside = 0 <= row < len(grid) and 0 <= column < len(grid[0])
        if not inside or grid[row][column] not in players:
            raise line.error(
                f"Move {number} is {cell_name((row, column))}, "
                f"but the rows show no piece for it there. {cure}"
            )
        pieces.append(grid[row][column])
        grid[row][column] = EMPTY
    start = Board.from_rows(
        grid,
        turn=pieces[0] if pieces else turn,
        connect=settings.connect,
        gravity=settings.gravity,
        players=players,
    )
    game = Game(start)
    for number, (cell, piece) in enumerate(zip(settings.moves, pieces, strict=True), start=1):
        if piece != game.board.turn:
            raise line.error(
                f"Move {number} is {game.board.turn}'s, but the rows show {piece} at "
                f"{cell_name(cell)}. {cure}"
            )
        with line.blamed(f"The moves do not lead to this position. {cure} Move {number}: "):
            game.play(cell)
    if turn not in (None, game.board.turn):
        raise line.error(f"After these moves it is {game.board.turn}'s turn, not {turn}'s. {cure}")
    return game
