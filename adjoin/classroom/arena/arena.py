"""From a download to the ranking and its page."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from pathlib import Path
from random import Random

import platformdirs

import adjoin
from adjoin.classroom.arena import entries
from adjoin.classroom.arena.league import League, Played
from adjoin.classroom.arena.referee import Referee, Rules
from adjoin.classroom.arena.report import PAGES, page
from adjoin.classroom.arena.standings import as_csv, as_table, holds_ranking, standings
from adjoin.classroom.outputs import (
    PAGE,
    check_csv,
    check_outside,
    check_replaceable,
    check_report,
    check_writable,
    nobodys,
)
from adjoin.classroom.sandbox.confinement import Confinement
from adjoin.classroom.sandbox.proof import prove
from adjoin.classroom.sandbox.workers import Workers
from adjoin.classroom.submissions.downloads import Layout, read_download
from adjoin.files.disk import save_bytes
from adjoin.pictures.progress import progress_bar
from adjoin.words import pluralise

SHOWN = 10  # Rows to print, when all of them are in a file.


@dataclass(frozen=True)
class Outputs:
    csv: Path | None = None
    report: Path | None = None
    pseudonyms: bool = False


class Journal:
    """The matches of an unfinished run, in the user's cache. Any change of terms starts another."""

    def __init__(self, referee: Referee) -> None:
        field = [
            (each.digest, each.player, each.job and each.job.program.name)
            for each in referee.entries
        ]
        board, rules = referee.rules.board, replace(referee.rules, rounds=0)
        terms = (adjoin.__version__, rules, board.connect, board.gravity, board.players, field)
        name = hashlib.sha256(repr(terms).encode()).hexdigest()[:20]
        self.path = Path(platformdirs.user_cache_dir("adjoin", False), "arena", f"{name}.jsonl")
        self.matches: dict[str, list[Played]] = {}
        with suppress(OSError):
            for line in self.path.read_bytes().splitlines():
                with suppress(ValueError):  # The run may have ended in the middle of a line.
                    key, games = json.loads(line)
                    self.matches[key] = [Played(*game) for game in games]

    def add(self, key: str, games: list[Played]) -> None:
        self.matches[key] = games
        with suppress(OSError):  # Without it, all that is lost is the chance to carry on.
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps([key, list(map(astuple, games))]))

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()


def run_arena(
    source: Path,
    rules: Rules,
    to: Outputs,
    layout: Layout | None = None,
    confinement: Confinement = Confinement.SANDBOX,
) -> Iterator[str]:
    """Play it all and write the outputs. It yields what to tell the teacher, as it goes."""
    if to.csv:
        check_csv(to.csv, source)
        check_replaceable(to.csv, holds_ranking)
    if to.report:
        check_report(to.report, source, PAGES.generator)
    places = [each for each in (to.csv, to.report) if each]
    with (
        read_download(source, layout, nobodys(places)) as download,
        Workers(confinement, entries.__name__) as workers,
        Referee(rules, download.submissions, workers) as referee,
    ):
        workers.prepare()
        prove(workers, [source])
        check_outside(places, download.submissions, source)
        for path in filter(None, [to.csv, to.report and to.report / PAGE]):
            check_writable(path)
        yield str(download)
        league = League(_entered(referee), rules.rounds, Random(rules.seed))
        journal = Journal(referee)
        if journal.matches:
            games = sum(map(len, journal.matches.values()))
            yield f"Carrying on, after {pluralise(games, 'game')}."
        try:
            _play(league, referee, journal)
        except KeyboardInterrupt:
            if journal.path.exists():
                yield "\nStopped. Give the same command again to carry on from here."
            raise

    rows = standings(referee.entries, league, to.pseudonyms)
    yield as_table(rows, SHOWN if places else len(rows))
    if to.csv:
        save_bytes(as_csv(rows), to.csv)
        yield f"Ranking: {to.csv}"
    if to.report:
        save_bytes(page(rows, league, rules, to.pseudonyms).encode(), to.report / PAGE)
        yield f"Page: {to.report / PAGE}"
    journal.discard()


def _entered(referee: Referee) -> list[int]:
    """The numbers of those who have a player."""
    levels = [entry for entry in referee.entries if not entry.submission]
    students = [entry for entry in referee.entries if entry.submission]
    with progress_bar(len(referee.entries), "Loading players", logged=True) as advance:
        for group in levels, students:  # What the levels compile is then ready for the students.
            for _ in referee.workers.map(referee.enter, group):
                advance()
    ready = [number for number, entry in enumerate(referee.entries) if entry.player]
    if not any(referee.entries[number].submission for number in ready):
        first = referee.entries[0]
        why = f"{first.submission and first.submission.name}, for one: {' '.join(first.notes)}"
        raise ValueError(f"Nobody has a player. {why}\nName the function with --player.")
    if len(ready) < 2:
        raise ValueError("There is only one player. Let some levels play too.")
    return ready


def _play(league: League, referee: Referee, journal: Journal) -> None:
    """Pairings follow from the seed and the results, so a journal's matches come up again."""

    def play(key: str) -> tuple[str, list[Played]]:
        return key, referee.play(pairs[key], Random(f"{referee.rules.seed} {key}"))

    number = 0
    with progress_bar(league.rounds, "Rounds", logged=True) as advance:
        while pairs := {f"{number} {pair}": pair for pair in league.next_round()}:
            for key, games in referee.workers.map(play, [*pairs.keys() - journal.matches.keys()]):
                journal.add(key, games)
            league.record(journal.matches[key] for key in pairs)
            number += 1
            if number <= league.rounds:  # Any after that only make up for byes and withdrawals.
                advance()
