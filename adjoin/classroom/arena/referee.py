"""Entering each player, and refereeing matches between their workers."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from random import Random

from adjoin.board import Board
from adjoin.classroom.arena.entries import (
    COMPILED,
    LOAD_SECONDS,
    LevelJob,
    StudentJob,
    play_as_level,
    play_as_student,
)
from adjoin.classroom.arena.finding import PROJECTS, candidates
from adjoin.classroom.arena.league import MOST_FORFEITS, Pair, Played
from adjoin.classroom.sandbox.confinement import Confinement
from adjoin.classroom.sandbox.workers import WAIT_SECONDS, Ending, Worker, WorkerError, Workers
from adjoin.classroom.submissions.files import Submission, files_in
from adjoin.classroom.submissions.loader import LONGEST_NOTE, Limits, Listener, Loader
from adjoin.computer import LEVELS
from adjoin.computer.compiled import runtime
from adjoin.computer.contests.matches import random_opening
from adjoin.computer.contests.referee import OVERTIME_FACTOR, STOPS, PlayerError, play_game
from adjoin.game import Game
from adjoin.grid import Cell
from adjoin.words import join_words

# A worker stops a late player itself, unless that is stuck in a built-in call. It does not charge
# for loading the kit's compiled code, so the referee allows so many seconds more.
GRACE = 8
LEVEL_SECONDS, LEVEL_MEGABYTES = 600, 4000  # A level limits itself, but may have to be compiled.
LONGEST_OPENING = 3


@dataclass(frozen=True)
class Rules:
    """`games` are for each match, `seconds` for each move, and `player` is a function's name."""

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
    """A student, or a level by its name. `player` is the name of the function that plays, if any.

    `digest` sums a student's files, and `job` says where in them the player is.
    """

    who: Submission | str
    notes: list[str] = field(default_factory=list)
    player: str = ""
    digest: str = ""
    job: StudentJob | None = None
    is_agent: bool = False

    @property
    def submission(self) -> Submission | None:
        return None if isinstance(self.who, str) else self.who


class Referee:
    """A level's worker lasts for the run, a student's for a match, and an agent's for a game."""

    def __init__(self, rules: Rules, submissions: Sequence[Submission], workers: Workers) -> None:
        self.rules, self.workers = rules, workers
        students = [Entry(each, [*each.notes]) for each in submissions]
        self.entries = [*students, *map(Entry, rules.levels)]
        self._loaders: dict[Entry, Loader] = {}
        self._playing: dict[Entry, Worker] = {}
        self._compiled = _compiled_folder()

    def __enter__(self) -> Referee:
        return self

    def __exit__(self, *_: object) -> None:
        for entry in list(self._playing):
            self._end(entry)

    def _end(self, entry: Entry) -> None:
        if worker := self._playing.pop(entry, None):
            worker.end()

    def enter(self, entry: Entry) -> None:
        """Find its player: the first that loads."""
        if isinstance(entry.who, str):
            entry.player = entry.who
            self._start_level(entry)
            return
        limits = Limits(LOAD_SECONDS, self.rules.megabytes, inf)
        loader = self._loaders[entry] = Loader(self.workers, entry.who, limits)
        digests = (hashlib.sha256(path.read_bytes()).digest() for path in files_in(loader.folder))
        entry.digest = hashlib.sha256(b"".join(digests)).hexdigest()
        entry.notes += loader.notes
        for program, name in candidates(loader.programs, self.rules.player):
            entry.job = StudentJob(program, name, self.rules.board, self.rules.seconds)
            if self._start_student(entry):
                self._end(entry)
                break
        else:
            kinds = join_words([PROJECTS, "Kaggle agent", "kept player"], "or")
            entry.notes.append(f"There is no finished {self.rules.player or kinds}.")
        loader.programs.clear()

    def _start_level(self, entry: Entry) -> None:
        """The kit's own code needs no confinement, and may add to the teacher's compiled code."""
        job, folder = (
            LevelJob(entry.player, self.rules.board, self._compiled),
            self.workers.new_folder(),
        )
        worker = self.workers.start(play_as_level, job, folder, LEVEL_MEGABYTES, Confinement.NONE)
        self._playing[entry] = worker
        worker.allow(LEVEL_SECONDS, LEVEL_SECONDS)
        try:
            worker.receive()
        except WorkerError as error:
            raise OSError(f"The level {entry.player} cannot be started: it {error}.") from None

    def _start_student(self, entry: Entry) -> bool:
        """Load it in a new worker. Gives whether it is ready to play."""
        assert entry.job
        listener, loader = Listener(), self._loaders[entry]
        extra = {Path(COMPILED, self._compiled.name): self._compiled} if self._compiled else {}
        loaded = loader.load(entry.job.program, play_as_student, entry.job, listener, extra)
        entry.notes = list(dict.fromkeys([*entry.notes, *listener.notes]))
        match loaded:
            case worker, ["ready", str(name), bool(is_agent)]:
                self._playing[entry] = worker
                entry.player, entry.is_agent = name[:LONGEST_NOTE], is_agent
            case worker, _:
                worker.end()
        return entry in self._playing

    def play(self, pair: Pair, rng: Random) -> list[Played]:
        """A match. Each opening is played twice, with the seats changed."""
        board = self.rules.board
        games: list[Played] = []
        for _ in range(0, self.rules.games, 2):
            opening = random_opening(board, opening_length(board), rng).moves
            games += [self._game(seats, opening, rng) for seats in (pair, pair[::-1])]
            forfeits = Counter(game.culprit for game in games)
            if max(forfeits[player] for player in pair) >= MOST_FORFEITS:
                break
        for entry in (self.entries[player] for player in pair):
            if entry.submission:
                self._end(entry)
        return games

    def _game(self, seats: Pair, opening: Sequence[Cell], rng: Random) -> Played:
        game, letters = Game(self.rules.board, opening), self.rules.board.players
        entries, borrowers = [self.entries[each] for each in seats], set()

        def move_of(board: Board) -> Cell:
            seat = letters.index(board.turn)
            cell, is_the_kits = self._move(entries[seat], game, rng.getrandbits(32))
            borrowers.update([seats[seat]] if is_the_kits else [])
            return cell

        forfeit = play_game(game, move_of)
        loser, winner = letters.index(game.board.turn), game.board.winner
        for seat, entry in enumerate(entries):
            # Kaggle loads an agent anew for each game. A player that failed starts afresh too.
            if entry.is_agent or (forfeit and seat == loser):
                self._end(entry)
        score = loser if forfeit else 0.5 if winner is None else int(winner == letters[0])
        return Played(seats, game.moves, score, str(forfeit or ""), sorted(borrowers))

    def _move(self, entry: Entry, game: Game, seed: int) -> tuple[Cell, bool]:
        """The cell, and whether the player has asked the kit for a move."""
        if entry not in self._playing and not self._start_student(entry):
            raise PlayerError(f"{entry.player} could not be loaded again.")
        worker, seconds = self._playing[entry], self.rules.seconds
        seconds *= 1 + OVERTIME_FACTOR * entry.is_agent
        if entry.submission:
            worker.allow(seconds + GRACE, max(seconds, WAIT_SECONDS))
        else:
            worker.allow(LEVEL_SECONDS, LEVEL_SECONDS)
        try:
            match worker.ask(game.moves, seed):
                case ["move", [int(row), int(column)], bool(is_the_kits)] if (
                    row,
                    column,
                ) in game.board.legal_moves():
                    return (row, column), is_the_kits
                case ["fault", str(why)] if entry.submission:
                    raise PlayerError(why[:LONGEST_NOTE])
            raise WorkerError(Ending.CRASHED)
        except WorkerError as error:
            if not entry.submission:
                raise OSError(f"The level {entry.player} cannot go on: it {error}.") from None
            words = {
                Ending.HUNG: f"had not moved after {seconds:g} s.",
                Ending.WAITING: STOPS["waiting"],
            }
            raise PlayerError(f"{entry.player} {words.get(error.ending, f'{error}.')}") from None


def _compiled_folder() -> Path | None:
    """Where the teacher's compiled searches are kept."""
    if not runtime.available():
        return None
    from adjoin.computer.compiled.cache import folder

    return folder()


def opening_length(board: Board) -> int:
    """How many random moves begin a game: few enough to leave it open."""
    return min(LONGEST_OPENING, board.rows * board.columns // 8)
