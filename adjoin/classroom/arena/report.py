"""The arena's page: one HTML file with the ratings, who beat whom, and a replay of every game."""

import base64
import hashlib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from adjoin.board import Board
from adjoin.classroom.arena.league import GameRecord, League
from adjoin.classroom.arena.ratings import MEAN
from adjoin.classroom.arena.referee import ArenaSettings, opening_length
from adjoin.classroom.arena.standings import ABSENT, BORROWED, LEVEL, RANKED, WITHDRAWN, RankingRow
from adjoin.classroom.pages import PageRenderer
from adjoin.game import Game
from adjoin.pictures import palette
from adjoin.pictures.board import UNIT, Geometry, draw, pieces

PAGES = PageRenderer("arena", "arena")
PAGES.environment.globals.update(RANKED=RANKED, LEVEL=LEVEL, WITHDRAWN=WITHDRAWN, ABSENT=ABSENT)
PAGES.environment.globals.update(BORROWED=BORROWED)


def page(rows: Sequence[RankingRow], league: League, rules: ArenaSettings, pseudonyms: bool) -> str:
    """Return the page's HTML.

    With `pseudonyms` the page has no text from students: even a file name can identify one.
    """
    name_counts = Counter(row.name for row in rows)
    names = {
        row.number: row.pseudonym
        or (f"{row.name} ({row.id})" if row.id and name_counts[row.name] > 1 else row.name)
        for row in rows
    }
    rated = sorted((row for row in rows if row.rating), key=lambda row: row.status == BORROWED)
    places = {row.number: place for place, row in enumerate(rated)}
    ends = [end for row in rows if row.rating for end in (row.rating.low, row.rating.high)]
    low, high = min(ends, default=MEAN), max(ends, default=MEAN)
    step = 200 if high - low < 1500 else 400
    script = PAGES.render("replay.js")
    games = sorted(league.games, key=lambda game: sorted(places[each] for each in game.seats))
    return PAGES.render(
        "arena.html",
        rules=rules,
        names=names,
        rated=rated,
        out=sorted((row for row in rows if not row.rating), key=lambda r: names[r.number]),
        pseudonyms=pseudonyms,
        along=lambda rating: f"{(rating - low) / (high - low or 1):.1%}",
        ticks=range(low + -low % step, high + 1, step),
        meetings=_meetings(games, places),
        picture=draw(rules.board.grid, colours=palette.piece_colours(rules.board.players)).svg,
        pieces=_pieces(rules.board),
        data={
            "names": [names[row.number] for row in rated],
            "letters": rules.board.players,
            "starter": rules.board.players.index(rules.board.turn),
            "opening": opening_length(rules.board),
            "unit": UNIT,
            "games": [_game(game, rules.board, places, pseudonyms) for game in games],
        },
        corner=Geometry(rules.board.rows, rules.board.columns).centre((0, 0)),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _meetings(
    games: Sequence[GameRecord], places: Mapping[int, int]
) -> dict[tuple[int, int], list[float]]:
    """Return each player's scores against each opponent, keyed by their places in the ranking."""
    scores = defaultdict(list)
    for game in games:
        for own, other in (game.seats, game.seats[::-1]):
            scores[places[own], places[other]].append(game.score_of(own))
    return scores


def _pieces(board: Board) -> list[str]:
    """Return the SVG of each player's piece, drawn in the top left cell."""
    at, colours = Geometry(board.rows, board.columns), palette.piece_colours(board.players)
    return [pieces(at, [(0, 0)], letter, colours[letter]) for letter in board.players]


def _game(game: GameRecord, board: Board, places: Mapping[int, int], pseudonyms: bool) -> object:
    """Return the data that `replay.js` needs for one game."""
    lines = Game(board, game.moves).board.winning_lines()
    return {
        "seats": [places[each] for each in game.seats],
        "moves": game.moves,
        "score": game.score,
        "forfeit": bool(game.forfeit) and (pseudonyms or game.forfeit),
        "line": sorted({cell for line in lines for cell in line}),
    }
