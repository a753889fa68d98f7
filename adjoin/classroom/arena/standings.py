"""The ranking, best first: as rows, as CSV and as a table for the terminal."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random

from adjoin.classroom.arena.league import League, Played
from adjoin.classroom.arena.ratings import Rating
from adjoin.classroom.arena.referee import Entry
from adjoin.classroom.grading.marks import as_id, as_text, summary
from adjoin.files.reading import characters
from adjoin.words import pluralise

RANKED, LEVEL, WITHDRAWN, ABSENT = "ranked", "level", "withdrawn", "no player"
BORROWED = "uses the kit"  # It is rated, as a level is, but it has no rank.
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
class Row:
    """`number` is the league's for this player. Only students who stayed in have a `rank`."""

    number: int
    name: str
    id: str
    status: str
    player: str
    rating: Rating | None
    games: Sequence[Played]
    notes: Sequence[str]
    rank: int | None = None
    pseudonym: str = ""

    @property
    def record(self) -> tuple[int, int, int]:
        """Games won, drawn and lost."""
        scores = Counter(game.score_of(self.number) for game in self.games)
        return scores[1], scores[0.5], scores[0]

    @property
    def forfeits(self) -> list[str]:
        return [game.forfeit for game in self.games if game.culprit == self.number]

    @property
    def reason(self) -> str:
        """How often it forfeited, and the commonest cause."""
        if not (causes := Counter(self.forfeits)):
            return ""
        start = "Withdrawn after forfeiting" if self.status == WITHDRAWN else "Forfeited"
        games = pluralise(len(self.games), "game")
        return f"{start} {causes.total()} of {games}: {causes.most_common(1)[0][0]}"


def standings(entries: Sequence[Entry], league: League, pseudonyms: bool) -> list[Row]:
    ratings, games = league.ratings(), league.games
    rows = []
    for number, entry in enumerate(entries):
        student, notes = entry.submission, entry.notes
        name, id_ = (student.name, student.id) if student else (entry.player, "")
        own = league.withdrawn.get(number) or [game for game in games if number in game.seats]
        status = RANKED if student else LEVEL
        if number not in ratings:
            status = WITHDRAWN if entry.player else ABSENT
        elif any(number in game.borrowers for game in own):
            status, notes = BORROWED, [BORROWED_NOTE, *notes]
        rows.append(Row(number, name, id_, status, entry.player, ratings.get(number), own, notes))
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
    """They follow from a student's files, so a second run keeps them and nobody can guess them."""
    taken = {""}
    for entry in entries:
        name = ""
        if entry.submission:
            chance = Random(f"{entry.submission.name} {entry.digest}")
            for tries in count():
                name = f"{chance.choice(_COLOURS.split())} {chance.choice(_ANIMALS.split())}"
                if (name := f"{name} {tries}" if tries > 20 else name) not in taken:
                    break
        taken.add(name)
        yield name


def as_csv(rows: Sequence[Row]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerow(COLUMNS)
    for row in rows:
        who = [as_text(row.name), as_id(row.id), row.pseudonym, row.status, as_text(row.player)]
        rating = [row.rating.value, row.rating.low, row.rating.high] if row.rating else [""] * 3
        games = [len(row.games), *row.record, len(row.forfeits)]
        notes = as_text(summary([row.reason, *row.notes]))
        cells = [row.rank or "", *who, *rating, *games, notes]
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def holds_ranking(content: bytes) -> bool:
    """Whether it starts as `as_csv` does, with no column of a teacher's own."""
    return re.findall(r"[^,;\t\"]+", re.split(r"[\r\n]", characters(content))[0]) == COLUMNS


def as_table(rows: Sequence[Row], most: int) -> str:
    """The best few, and a line on each who is out."""
    rated = [(row, row.rating) for row in rows if row.rating and row.status != BORROWED]
    lines = ["    rating  95% interval  won  drawn  lost"]
    for row, rating in rated[:most]:
        name = f"({row.name})" if row.status == LEVEL else row.name
        figures = "{:4}  {:5}  {:4}".format(*row.record)
        interval = f"{rating.low} to {rating.high}"
        lines.append(f"{row.rank or '':>3} {rating.value:6}  {interval:>12} {figures}  {name}")
    if len(rated) > most:
        lines.append(f"    and {len(rated) - most} more")
    out = (row for row in rows if not row.rating or row.status == BORROWED)
    return "\n".join([*lines, *(f"{row.name}: {row.reason or summary(row.notes)}" for row in out)])
