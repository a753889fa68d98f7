"""A game in progress and who sits at it: the plain object behind the play widget."""

from collections.abc import Iterable, Mapping
from functools import partial
from threading import Event

from adjoin.board import Board
from adjoin.computer.contests.referee import PlayerError, PlayerFunction, ask_for_move
from adjoin.computer.levels import Player
from adjoin.game import Game
from adjoin.grid import BoardError, Cell, IllegalMoveError, is_piece
from adjoin.widgets.model import Background, Model, Note, Sliced, check_fits
from adjoin.widgets.play.seats import (
    DEFAULT_LEVEL,
    Absent,
    PuzzleDefender,
    Roster,
    Seat,
    as_player,
    first_seats,
)
from adjoin.words import join_words, pluralise

PAUSE = 0.45  # seconds for a dropped piece to land before the reply redraws the board
WATCHING_PAUSE = 0.8
PATIENCE = 10  # seconds for a student's function, which is traced here and so runs slowly


class Table(Model):
    """The game, a person or a player for each letter, and the computer's thinking."""

    def __init__(
        self,
        game: Game,
        computer: Mapping[str, Seat] | None = None,
        background: Background | None = None,
    ) -> None:
        super().__init__(background)
        self.paused = False
        self.roster = Roster()
        #: The games that gave way to another, the latest last.
        self.earlier: list[Game] = []
        self._thinking: Event | None = None
        self._puzzle_seats: dict[str, PlayerFunction | None] = {}
        self._unconfirmed = self._closed = False
        self.game = game
        # Seats are kept by their number, so that they carry over to a board with other letters.
        self._seats = first_seats(game.board.players, computer)
        for seat in self._seats:
            self.roster.word_for(seat)  # so that a saved game finds it by name
        if computer is not None:
            game.seats = None
        try:
            self._begin(game)
        except BoardError as too_large:
            self._begin(Game.bundled("classic"))
            self.notes = [Note(f"{too_large} Here is the classic board instead.", "bad")]
        if computer is not None:
            self._puzzle_seats.clear()

    @property
    def seats(self) -> dict[str, PlayerFunction | None]:
        """Who plays each letter. None is a person."""
        seated = zip(self.game.board.players, self._seats, strict=False)
        return {**dict(seated), **self._puzzle_seats}

    @property
    def question(self) -> str:
        """What the person has to settle before the computer may move, if anything."""
        if self.game.board.is_over:
            return ""
        computers = {letter: seat for letter, seat in self.seats.items() if seat is not None}
        for letter, seat in computers.items():
            if isinstance(seat, Absent):
                return (
                    f"{letter} was played by `{seat.name}`, and no function has that name now. Run "
                    f"the cell that defines it and press Resume, or choose a player for {letter}."
                )
        if self._unconfirmed and computers:
            return (
                "The file does not say who plays, so the computer waits. Press Resume to let it "
                f"play {join_words(computers)}, or choose a person in the Player list."
            )
        return ""

    @property
    def is_thinking(self) -> bool:
        return self._thinking is not None

    @property
    def is_watched(self) -> bool:
        """Whether no person is playing."""
        return None not in self.seats.values()

    @property
    def computers_turn(self) -> bool:
        return not self.game.board.is_over and self.seats[self.game.board.turn] is not None

    @property
    def can_undo(self) -> bool:
        return self._moves_to_undo() > 0 or self._is_new_in_place_of_another

    @property
    def is_begun(self) -> bool:
        """Whether the game holds anything to undo or redo."""
        return bool(self._moves_to_undo() or self.game.undone)

    @property
    def solved(self) -> bool | None:
        """Whether the puzzle was solved or failed. None until then, and in any other game."""
        if not self.game.puzzle:
            return None
        if self.game.board.winner == self.game.start.turn and self._moves_left >= 0:
            return True
        return False if self.game.board.is_over or self._moves_left <= 0 else None

    @property
    def status(self) -> str:
        """Whose turn it is, or how the game ended."""
        board, seat = self.game.board, self.seats[self.game.board.turn]
        if puzzle := self._puzzle_status():
            return puzzle
        if board.is_over or seat is None:
            return board.status
        doing = "is thinking…" if self.is_thinking else "is paused."
        return f"{board.turn} ({self.roster.word_for(seat)}) {doing}"

    def start(self) -> None:
        """Let the computer begin, if the first move is its own."""
        with self.background.lock:
            self._resume(self.paused)
            self.changed()

    def play(self, cell: Cell) -> None:
        """A person's click on a cell. Under gravity only its column counts."""
        with self.changing():
            board = self.game.board
            if self.computers_turn:
                refusal = f"It is {board.turn}'s turn, and the computer plays that."
                self.notes = [Note(refusal, "bad", until_next_move=True)]
                return
            self.game.play(board.landing(cell[1]) if board.gravity else cell)
            self._resume()

    def undo(self) -> None:
        """Go back to a person's last turn; when no person plays, one move, and pause.

        In a game that has not begun, it brings back the game that this one replaced.
        """
        with self.changing():
            if self._is_new_in_place_of_another:
                self.bring_back()
                return
            if not (count := self._moves_to_undo()):
                raise IllegalMoveError("There is no move of yours to undo.")
            self.game.rewind(len(self.game.moves) - count)
            self._resume(paused=self.is_watched)

    def redo(self) -> None:
        with self.changing():
            if not self.game.redo():
                raise IllegalMoveError("There is no undone move to redo.")
            while self.computers_turn and not self.is_watched and self.game.redo():
                pass
            self._resume(paused=self.is_watched)

    def rewind(self, moves: int) -> None:
        """Play on from the position after so many moves. Redo brings the later ones back."""
        with self.changing():
            self.game.rewind(moves)
            self._resume()

    def new_game(self) -> None:
        with self.changing():
            if self.game.moves or self.game.undone:
                self._set_aside(self.game)
            self.game, self._unconfirmed = self.game.copy(moves=0), False
            self._resume()

    def open(self, game: Game, message: str = "", earlier: Iterable[Game] = ()) -> None:
        """Carry on with another game, unless it is too large. `earlier` games came before it."""
        with self.changing():
            old = self.game
            self._begin(game)
            self._set_aside(old)
            self.earlier = [other for other in (*earlier, *self.earlier) if other is not game]
            self.notes[:0] = [Note(message, "good")] if message else []
            self._resume(self.paused)

    def bring_back(self) -> None:
        """Return to the game before. This one joins the end of the queue, so none is ever lost."""
        with self.changing():
            if not self.earlier:
                raise IllegalMoveError("There is no earlier game to bring back.")
            if self.is_begun:
                self.earlier.insert(0, self.game)
            self._begin(self.earlier.pop())
            self.notes = [Note("The previous game is back.", "good", until_next_move=True)]
            self._resume(self.paused)

    def seat(self, letter: str, seat: Seat) -> None:
        """Give a letter to a level, a player, or (None) a person."""
        with self.changing():
            self._sit(letter, as_player(seat))
            self._unconfirmed = False
            self._resume(paused=self.paused and self.is_watched)

    def pause(self, paused: bool = True) -> None:
        with self.changing():
            if not paused:
                self._confirm()
            self._resume(paused)

    def step(self) -> None:
        """Let the computer make one move, and then pause."""
        with self.changing():
            self._confirm()
            self._resume(paused=True)
            if not self.question:
                self._think(pause=0.0)

    def close(self) -> None:
        """End the thinking, and let go of the players with their tables. The game stays."""
        with self.background.lock:
            self._resume(paused=True)
            self._seats, self._puzzle_seats = [None] * len(self._seats), {}
            self.roster, self._closed = Roster(), True
            self.watchers.clear()

    @property
    def _is_new_in_place_of_another(self) -> bool:
        return bool(self.earlier) and not self.is_begun

    @property
    def _moves_left(self) -> int:
        """How many more moves a puzzle allows."""
        return (self.game.puzzle or 0) - len(self.game.moves[:: len(self.game.board.players)])

    def _begin(self, game: Game) -> None:
        """Put the game on the table, with the seats that it names."""
        check_fits(game.board)
        self.game, players = game, game.board.players
        self.notes = [Note(warning, "warning") for warning in game.warnings]
        # A function that is gone belongs to the game that named it, and does not carry over.
        usual = as_player(DEFAULT_LEVEL)
        self._seats = [usual if isinstance(seat, Absent) else seat for seat in self._seats]
        self._seats += self._seats[-1:] * (len(players) - len(self._seats))
        self._puzzle_seats = {}
        if game.puzzle:
            self._puzzle_seats = dict.fromkeys(players, self.roster.defender)
            self._puzzle_seats[game.start.turn] = None
        for letter, word in (game.seats or {}).items():
            if word != self.roster.word_for(self.seats[letter]):
                self._sit(letter, self.roster.named(word))
        # An empty board on which a person begins is nobody's game yet.
        is_under_way = self.computers_turn or any(map(is_piece, "".join(game.board.grid)))
        self._unconfirmed = game.seats == {} and is_under_way and not game.puzzle
        self.paused = bool(game.undone and self.computers_turn) or (
            bool(game.seats) and self.is_watched
        )

    def _set_aside(self, game: Game) -> None:
        # Of boards that were only looked at, the last is enough.
        self.earlier = [*(old for old in self.earlier if old.moves or old.undone), game]

    def _sit(self, letter: str, seat: PlayerFunction | None) -> None:
        self._seats[self.game.board.players.index(letter)] = seat
        self._puzzle_seats.pop(letter, None)

    def _confirm(self) -> None:
        """The person lets the computer play. A function that was gone may be defined by now."""
        self._unconfirmed = False
        for letter, seat in self.seats.items():
            if isinstance(seat, Absent):
                self._sit(letter, self.roster.named(seat.name))

    def _resume(self, paused: bool = False) -> None:
        """Cancel the search for the position that was, and begin one for the position that is."""
        if self._thinking:
            self._thinking.set()
        self._thinking, self.paused = None, paused or bool(self.question)
        if self._closed:
            return
        if not (self._unconfirmed and any(self.seats.values())):
            words = map(self.roster.word_for, self.seats.values())
            self.game.seats = dict(zip(self.seats, words, strict=True))
        if not self.paused:
            self._think(WATCHING_PAUSE if self.is_watched else PAUSE)

    def _think(self, pause: float) -> None:
        board, seat = self.game.board, self.seats[self.game.board.turn]
        if seat is None or board.is_over:
            return
        land = partial(self._land, board)
        if not self.background.threads and isinstance(seat, Player | PuzzleDefender):
            self._thinking = self.background.start_sliced(_sliced(seat, board), land, pause=pause)
            return

        def choose(stop: Event) -> Cell | PlayerError:
            try:
                return ask_for_move(seat, board, stop=stop, patience=PATIENCE)
            except PlayerError as error:
                return error

        self._thinking = self.background.start(choose, land, pause=pause)

    def _land(self, board: Board, choice: Cell | PlayerError) -> None:
        if isinstance(choice, PlayerError):
            cure = f"Choose another player for {board.turn}, or press Resume to ask again."
            self.notes = [Note(f"{choice} {cure}", "bad")]
            self._resume(paused=True)
        else:
            self.notes = [note for note in self.notes if not note.until_next_move]
            self.game.play(choice)
            self._resume(self.paused)
        self.changed()

    def _moves_to_undo(self) -> int:
        grid, seats = self.game.board.grid, self.seats
        for count, (row, column) in enumerate(reversed(self.game.moves), start=1):
            if self.is_watched or seats[grid[row][column]] is None:
                return count
        return 0

    def _puzzle_status(self) -> str:
        game, hero = self.game, self.game.start.turn
        if self.solved:
            return f"Solved: {hero} wins!"
        if self.solved is False and not self.computers_turn:
            return f"Not solved: that was not the win in {game.puzzle}. Undo, and try again."
        if not game.puzzle or game.board.turn != hero or self.computers_turn:
            return ""
        return f"{hero} to move, and win in {pluralise(self._moves_left, 'move')}."


def _sliced(seat: Player | PuzzleDefender, board: Board) -> Sliced[Cell]:
    """The seat's thinking, whose clock starts at the first slice and not before the pause."""
    return (yield from seat.thinking(board))
