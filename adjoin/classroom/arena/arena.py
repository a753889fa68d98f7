"""The `arena` command: read a download, play the matches, and write the ranking and its page."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import astuple, replace
from pathlib import Path
from random import Random

import platformdirs

import adjoin
from adjoin.classroom.arena import worker
from adjoin.classroom.arena.league import GameRecord, League
from adjoin.classroom.arena.referee import ArenaSettings, Referee
from adjoin.classroom.arena.report import PAGES, page
from adjoin.classroom.arena.standings import as_csv, as_table, check_replaceable, standings
from adjoin.classroom.outputs import INDEX_PAGE, check_outputs, check_writable
from adjoin.classroom.sandbox.confinement import Confinement
from adjoin.classroom.sandbox.self_test import verify_confinement
from adjoin.classroom.sandbox.workers import Workers
from adjoin.classroom.submissions.downloads import Layout, read_download
from adjoin.files.disk import save_bytes
from adjoin.pictures.progress import progress_bar
from adjoin.words import pluralise

ROWS_PRINTED = 10  # The number of rows to print when the full ranking goes to a file.


class Checkpoint:
    """The finished matches of a run, saved in the user's cache so that the run can be resumed.

    A change in the players, the kit's version or any rule except `rounds` starts a new journal.
    """

    def __init__(self, referee: Referee) -> None:
        players = [
            (each.digest, each.player, each.candidate and each.candidate[0].name)
            for each in referee.entries
        ]
        board, rules = referee.rules.board, replace(referee.rules, rounds=0)
        settings = (adjoin.__version__, rules, board.connect, board.gravity, board.players, players)
        name = hashlib.sha256(repr(settings).encode()).hexdigest()[:20]
        self.path = Path(platformdirs.user_cache_dir("adjoin", False), "arena", f"{name}.jsonl")
        self.matches: dict[str, list[GameRecord]] = {}
        with suppress(OSError):
            for line in self.path.read_bytes().splitlines():
                with suppress(ValueError):  # The run may have ended in the middle of a line.
                    key, games = json.loads(line)
                    self.matches[key] = [GameRecord(*game) for game in games]

    def add(self, key: str, games: list[GameRecord]) -> None:
        self.matches[key] = games
        with suppress(OSError):  # Without a journal the run still works, but cannot be resumed.
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps([key, list(map(astuple, games))]))

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()


def run_arena(
    source: Path,
    rules: ArenaSettings,
    layout: Layout | None,
    confinement: Confinement,
    csv: Path | None,
    report: Path | None,
    pseudonyms: bool,
) -> Iterator[str]:
    """Rank the players in the download at `source`. Yield messages for the teacher meanwhile."""
    check_outputs(source, csv, report, PAGES.generator)
    if csv:
        check_replaceable(csv)
    places = [each for each in (csv, report) if each]
    with (
        read_download(source, layout, places) as download,
        Workers(confinement, worker.__name__) as workers,
        Referee(rules, download.submissions, workers) as referee,
    ):
        workers.prepare()
        verify_confinement(workers, [source])
        for path in filter(None, [csv, report and report / INDEX_PAGE]):
            check_writable(path)
        yield str(download)
        league = League(_enter_players(referee), rules.rounds, Random(rules.seed))
        journal = Checkpoint(referee)
        if journal.matches:
            games = sum(map(len, journal.matches.values()))
            yield f"Continuing after {pluralise(games, 'game')}."
        try:
            _play_rounds(league, referee, journal)
        except KeyboardInterrupt:
            if journal.path.exists():
                yield "\nStopped. Run the same command again to continue from here."
            raise

    rows = standings(referee.entries, league, pseudonyms)
    yield as_table(rows, ROWS_PRINTED if places else len(rows))
    if csv:
        save_bytes(as_csv(rows), csv)
        yield f"Ranking: {csv}"
    if report:
        save_bytes(page(rows, league, rules, pseudonyms).encode(), report / INDEX_PAGE)
        yield f"Page: {report / INDEX_PAGE}"
    journal.discard()


def _enter_players(referee: Referee) -> list[int]:
    """Load every entry's player, and return the numbers of the entries that have one."""
    levels = [entry for entry in referee.entries if not entry.submission]
    students = [entry for entry in referee.entries if entry.submission]
    with progress_bar(len(referee.entries), "Loading players", logged=True) as advance:
        for group in levels, students:  # The students can then use the levels' compiled code.
            for _ in referee.workers.map(referee.enter, group):
                advance()
    ready = [number for number, entry in enumerate(referee.entries) if entry.player]
    if not any(referee.entries[number].submission for number in ready):
        first = referee.entries[0]
        name = first.submission and first.submission.name
        raise ValueError(
            f"Nobody has a player. For example, {name}: {' '.join(first.notes)}\n"
            "Name the function with --player."
        )
    if len(ready) < 2:
        raise ValueError("There is only one player. Let some levels play too.")
    return ready


def _play_rounds(league: League, referee: Referee, journal: Checkpoint) -> None:
    """Play all the rounds, except for the matches that the journal already has.

    Pairings depend only on the seed and the results, so a resumed run makes the same pairings.
    """

    def play(key: str) -> tuple[str, list[GameRecord]]:
        return key, referee.play(pairs[key], Random(f"{referee.rules.seed} {key}"))

    number = 0
    with progress_bar(league.rounds, "Rounds", logged=True) as advance:
        while pairs := {f"{number} {pair}": pair for pair in league.next_round()}:
            for key, games in referee.workers.map(play, [*pairs.keys() - journal.matches.keys()]):
                journal.add(key, games)
            league.record(journal.matches[key] for key in pairs)
            number += 1
            if number <= league.rounds:  # Later rounds only replace byes and withdrawn games.
                advance()
