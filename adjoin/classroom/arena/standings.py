"""The arena's ranking, best first: as rows, as CSV and as a table for the terminal."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random

from adjoin.classroom.arena.league import GameRecord, League
from adjoin.classroom.arena.ratings import Rating
from adjoin.classroom.arena.referee import Entry
from adjoin.classroom.grading.marks import escape_cell, escape_id, join_notes
from adjoin.classroom.outputs import read_head
from adjoin.files.reading import decode_text
from adjoin.words import pluralise

RANKED, LEVEL, WITHDRAWN, ABSENT = "ranked", "level", "withdrawn", "no player"
BORROWED = "uses the kit"  # Such a player gets a rating but no rank.
BORROWED_NOTE = (
    "It asks the kit's own levels, solver or learnt players for moves, so it has no rank."
)
COLUMNS = [
    *("rank", "submission", "id", "pseudonym", "status", "player", "rating", "low", "high"),
    *("games", "won", "drawn", "lost", "forfeits", "notes"),
]

_COLOURS = "Amber Azure Bronze Cobalt Copper Coral Crimson Golden Indigo Ivory Jade Lilac Olive "
_COLOURS += "Ruby Russet Saffron Scarlet Silver Teal Violet"
_ANIMALS = "Badger Bison Crane Dolphin Falcon Ferret Gecko Heron Ibex Kestrel Lemur Lynx Marten "
_ANIMALS += "Newt Otter Owl Panda Puffin Raven Seal Stoat Swift Tiger Wren"


@dataclass
class RankingRow:
    """One entry's results. `number` is its number in the league. Only `RANKED` has a `rank`."""

    number: int
    name: str
    id: str
    status: str
    player: str
    rating: Rating | None
    games: Sequence[GameRecord]
    notes: Sequence[str]
    rank: int | None = None
    pseudonym: str = ""

    @property
    def record(self) -> tuple[int, int, int]:
        """The numbers of games won, drawn and lost."""
        scores = Counter(game.score_of(self.number) for game in self.games)
        return scores[1], scores[0.5], scores[0]

    @property
    def forfeits(self) -> list[str]:
        return [game.forfeit for game in self.games if game.forfeiter == self.number]

    @property
    def reason(self) -> str:
        """A sentence on how often the player forfeited and the commonest cause, or "" if never."""
        if not (causes := Counter(self.forfeits)):
            return ""
        start = "Withdrawn after forfeiting" if self.status == WITHDRAWN else "Forfeited"
        games = pluralise(len(self.games), "game")
        return f"{start} {causes.total()} of {games}: {causes.most_common(1)[0][0]}"


def standings(entries: Sequence[Entry], league: League, pseudonyms: bool) -> list[RankingRow]:
    """Return a row for each entry, sorted by rating. Entries with no rating come last."""
    ratings, games = league.ratings(), league.games
    rows = []
    for number, entry in enumerate(entries):
        student, notes = entry.submission, entry.notes
        name, id_ = (student.name, student.id) if student else (entry.player, "")
        own = league.withdrawn.get(number) or [game for game in games if number in game.seats]
        status = RANKED if student else LEVEL
        if number not in ratings:
            status = WITHDRAWN if entry.player else ABSENT
        elif any(number in game.kit_users for game in own):
            status, notes = BORROWED, [BORROWED_NOTE, *notes]
        rows.append(
            RankingRow(number, name, id_, status, entry.player, ratings.get(number), own, notes)
        )
    if pseudonyms:
        for row, pseudonym in zip(rows, _pseudonyms(entries), strict=True):
            row.pseudonym = pseudonym
    rows.sort(key=lambda row: (-row.rating.value if row.rating else 1e9, row.status == ABSENT))
    values = [row.rating.value for row in rows if row.rating and row.status == RANKED]
    for row in rows:
        if row.rating and row.status == RANKED:
            row.rank = values.index(row.rating.value) + 1
    return rows


def _pseudonyms(entries: Sequence[Entry]) -> Iterator[str]:
    """Yield a unique pseudonym for each student's entry, and "" for each level.

    The student's files seed the choice, so a second run repeats it and classmates cannot guess it.
    """
    taken = {""}
    for entry in entries:
        name = ""
        if entry.submission:
            rng = Random(f"{entry.submission.name} {entry.digest}")
            for tries in count():
                name = f"{rng.choice(_COLOURS.split())} {rng.choice(_ANIMALS.split())}"
                if (name := f"{name} {tries}" if tries > 20 else name) not in taken:
                    break
        taken.add(name)
        yield name


def as_csv(rows: Sequence[RankingRow]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerow(COLUMNS)
    for row in rows:
        who = [
            escape_cell(row.name),
            escape_id(row.id),
            row.pseudonym,
            row.status,
            escape_cell(row.player),
        ]
        rating = [row.rating.value, row.rating.low, row.rating.high] if row.rating else [""] * 3
        games = [len(row.games), *row.record, len(row.forfeits)]
        notes = escape_cell(join_notes([row.reason, *row.notes]))
        cells = [row.rank or "", *who, *rating, *games, notes]
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def check_replaceable(path: Path) -> None:
    """Raise ValueError unless the file is missing, is empty, or has the columns of a ranking."""
    head = decode_text(read_head(path)) if path.is_file() else ""
    if head.strip() and re.findall(r"[^,;\t\"]+", re.split(r"[\r\n]", head)[0]) != COLUMNS:
        raise ValueError(
            f"{path} contains something other than this command's earlier results, so it is left "
            "as it is. Give --csv a new name."
        )


def as_table(rows: Sequence[RankingRow], max_rows: int) -> str:
    """Return a text table of the best rows, followed by a line on each student who has no rank."""
    rated = [(row, row.rating) for row in rows if row.rating and row.status != BORROWED]
    lines = ["    rating  95% interval  won  drawn  lost"]
    for row, rating in rated[:max_rows]:
        name = f"({row.name})" if row.status == LEVEL else row.name
        figures = "{:4}  {:5}  {:4}".format(*row.record)
        interval = f"{rating.low} to {rating.high}"
        lines.append(f"{row.rank or '':>3} {rating.value:6}  {interval:>12} {figures}  {name}")
    if len(rated) > max_rows:
        lines.append(f"    and {len(rated) - max_rows} more")
    out = (row for row in rows if not row.rating or row.status == BORROWED)
    return "\n".join(
        [*lines, *(f"{row.name}: {row.reason or join_notes(row.notes)}" for row in out)]
    )
