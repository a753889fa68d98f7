"""Load each entry's player in a worker, and play matches between the workers."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random

from adjoin.board import Board
from adjoin.classroom.arena.candidates import PROJECT_PLAYER, candidates
from adjoin.classroom.arena.league import MAX_FORFEITS, GameRecord, Pair
from adjoin.classroom.arena.worker import (
    COMPILED_FOLDER,
    LOAD_SECONDS,
    play_as_level,
    play_as_student,
)
from adjoin.classroom.sandbox.confinement import Confinement
from adjoin.classroom.sandbox.workers import WAIT_SECONDS, Worker, WorkerError, Workers
from adjoin.classroom.submissions.files import Submission, files_in
from adjoin.classroom.submissions.loader import MAX_NOTE_LENGTH, Limits, Listener, Loader
from adjoin.classroom.submissions.programs import SubmittedFile
from adjoin.computer import LEVELS
from adjoin.computer.compiled import runtime
from adjoin.computer.contests.referee import OVERTIME_FACTOR, GameResult, PlayerError, play_games
from adjoin.game import Game
from adjoin.grid import Cell
from adjoin.running.stop_reasons import PLAYER_ADVICE
from adjoin.words import join_words

# A worker stops a slow player itself, unless the player is stuck in a built-in call. The worker
# does not count the time to load compiled code, so the referee allows these extra seconds.
GRACE_SECONDS = 8
LEVEL_SECONDS, LEVEL_MEGABYTES = 600, 4000  # A level limits its search, but may need compiling.
MAX_OPENING = 3


@dataclass(frozen=True)
class ArenaSettings:
    """The arena's settings. `games` is the even number of games in a match.

    `seconds` is the limit for a move. `player` is the name of the function to enter, if given.
    """

    board: Board
    games: int = 2
    rounds: int = 12
    seconds: float = 2
    megabytes: int = 1000
    levels: Sequence[str] = LEVELS
    player: str | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        if len(self.board.players) != 2:
            count = len(self.board.players)
            raise ValueError(f"The arena needs a board for two players, and this is for {count}.")
        if self.board.is_over:
            raise ValueError("The game on this board is already over. Choose another.")


@dataclass(eq=False)
class Entry:
    """A student's player, or a level, which has no `submission`.

    `player` is the name of the function that plays, or "" if there is none. `digest` is a hash of
    the student's files, and `candidate` is the player's file and name, from `candidates`.
    """

    submission: Submission | None
    notes: list[str] = field(default_factory=list)
    player: str = ""
    digest: str = ""
    candidate: tuple[SubmittedFile, str | None] | None = None
    is_agent: bool = False


class Referee:
    """Runs the players' workers. Use it in a `with` statement.

    A level's worker lasts for the whole run, a student's for one match, and a Kaggle agent's for
    one game.
    """

    def __init__(
        self, rules: ArenaSettings, submissions: Sequence[Submission], workers: Workers
    ) -> None:
        self.rules, self.workers = rules, workers
        students = [Entry(each, [*each.notes]) for each in submissions]
        self.entries = [*students, *(Entry(None, player=level) for level in rules.levels)]
        self._loaders: dict[Entry, Loader] = {}
        self._running: dict[Entry, Worker] = {}
        self._compiled = _compiled_folder()

    def __enter__(self) -> Referee:
        return self

    def __exit__(self, *_: object) -> None:
        for entry in list(self._running):
            self._end_worker(entry)

    def _end_worker(self, entry: Entry) -> None:
        if worker := self._running.pop(entry, None):
            worker.end()

    def enter(self, entry: Entry) -> None:
        """Set the entry's `player` to the first candidate that loads, or else add a note."""
        if entry.submission is None:
            self._start_level(entry)
            return
        limits = Limits(LOAD_SECONDS, self.rules.megabytes)
        loader = self._loaders[entry] = Loader(self.workers, entry.submission, limits)
        digests = (hashlib.sha256(path.read_bytes()).digest() for path in files_in(loader.folder))
        entry.digest = hashlib.sha256(b"".join(digests)).hexdigest()
        entry.notes += loader.notes
        for candidate in candidates(loader.programs, self.rules.player):
            entry.candidate = candidate
            if self._start_student(entry):
                self._end_worker(entry)
                break
        else:
            kinds = join_words([PROJECT_PLAYER, "Kaggle agent", "kept player"], "or")
            entry.notes.append(f"There is no finished {self.rules.player or kinds}.")
        loader.programs.clear()

    def _start_level(self, entry: Entry) -> None:
        """Start a level's worker, unconfined so that it can add to the cache of compiled code."""
        work = partial(play_as_level, entry.player, self.rules.board, self._compiled)
        folder = self.workers.new_folder()
        worker = self.workers.start(work, folder, LEVEL_MEGABYTES, Confinement.NONE)
        self._running[entry] = worker
        worker.allow(LEVEL_SECONDS, LEVEL_SECONDS)
        try:
            worker.receive()
        except WorkerError as error:
            raise OSError(f"The level {entry.player} cannot be started: it {error}.") from None

    def _start_student(self, entry: Entry) -> bool:
        """Load a student's player in a new worker. Return whether it is ready to play."""
        assert entry.candidate
        program, wanted = entry.candidate
        work = partial(play_as_student, program, wanted, self.rules.board, self.rules.seconds)
        compiled = self._compiled
        extra = {Path(COMPILED_FOLDER, compiled.name): compiled} if compiled else {}
        match self._loaders[entry].load(program, work, Listener(entry.notes), extra):
            case worker, ["ready", str(name), bool(is_agent)]:
                self._running[entry] = worker
                entry.player, entry.is_agent = name[:MAX_NOTE_LENGTH], is_agent
            case worker, _:
                worker.end()
        return entry in self._running

    def play(self, pair: Pair, rng: Random) -> list[GameRecord]:
        """Play a match. Each opening is played twice, with the players' letters swapped."""
        board, entries = self.rules.board, [self.entries[number] for number in pair]
        games: list[GameRecord] = []
        kit_users: set[int] = set()

        def get_move(index: int, game: Game) -> Cell:
            cell, used_the_kit = self._ask_for_move(entries[index], game, rng.getrandbits(32))
            if used_the_kit:
                kit_users.add(pair[index])
            return cell

        for result in play_games(board, self.rules.games, opening_length(board), rng, get_move):
            games.append(played := _as_record(result, pair, sorted(kit_users)))
            kit_users.clear()
            for number, entry in zip(pair, entries, strict=True):
                # Kaggle loads an agent again for each game. A player that failed is reloaded too.
                if entry.is_agent or number == played.forfeiter:
                    self._end_worker(entry)
            forfeits = Counter(game.forfeiter for game in games)
            if len(games) % 2 == 0 and max(forfeits[number] for number in pair) >= MAX_FORFEITS:
                break
        for entry in entries:
            if entry.submission:
                self._end_worker(entry)
        return games

    def _ask_for_move(self, entry: Entry, game: Game, seed: int) -> tuple[Cell, bool]:
        """Return a player's move and whether it has used the kit, or raise `PlayerError`."""
        if entry not in self._running and not self._start_student(entry):
            raise PlayerError(f"{entry.player} could not be loaded again.")
        worker, seconds = self._running[entry], self.rules.seconds
        if entry.is_agent:
            seconds *= 1 + OVERTIME_FACTOR
        if entry.submission:
            worker.allow(seconds + GRACE_SECONDS, max(seconds, WAIT_SECONDS))
        else:
            worker.allow(LEVEL_SECONDS, LEVEL_SECONDS)
        try:
            match worker.ask(game.moves, seed):
                case ["move", [int(row), int(column)], bool(used_the_kit)]:
                    if (row, column) in game.board.legal_moves():
                        return (row, column), used_the_kit
                case ["fault", str(why)] if entry.submission:
                    raise PlayerError(why[:MAX_NOTE_LENGTH])
            raise WorkerError("crash")
        except WorkerError as error:
            if not entry.submission:
                raise OSError(f"The level {entry.player} cannot continue: it {error}.") from None
            if error.reason in ("hang", "waiting"):
                advice = PLAYER_ADVICE["time" if error.reason == "hang" else "waiting"]
                raise PlayerError(f"{entry.player} {advice.format(seconds=seconds)}") from None
            raise PlayerError(f"{entry.player} {error}.") from None


def _as_record(result: GameResult, pair: Pair, kit_users: Sequence[int]) -> GameRecord:
    """Convert a game of this pair's match to a record, whose seats follow the board's letters."""
    moves, forfeit = result.game.moves, str(result.error or "")
    if result.letter == result.game.board.players[0]:
        return GameRecord(pair, moves, result.points, forfeit, kit_users)
    return GameRecord(pair[::-1], moves, 1 - result.points, forfeit, kit_users)


def _compiled_folder() -> Path | None:
    """Return the teacher's cache folder of compiled searches, or None without numba."""
    if not runtime.available():
        return None
    from adjoin.computer.compiled.cache import cache_folder

    return cache_folder()


def opening_length(board: Board) -> int:
    """Return how many random moves begin a game on this board. A small board gets fewer."""
    return min(MAX_OPENING, board.rows * board.columns // 8)
