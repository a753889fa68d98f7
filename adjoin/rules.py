"""What stays the same all through a game: the size, the line length, gravity and the players."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from numbers import Integral
from string import ascii_letters

from adjoin.grid import BoardError
from adjoin.lines import slices_through_cells

MAX_SIDE = 100
DEFAULT_PLAYERS = "xo"


@dataclass(frozen=True, slots=True)
class Rules:
    """The rules of one game. Creating invalid rules raises a BoardError."""

    rows: int
    columns: int
    connect: int
    gravity: bool
    players: str
    # Computed once, since every move needs them: the next player, and where lines can be.
    next_player: dict[str, str] = field(init=False, compare=False, repr=False)
    slices: tuple[tuple[slice, ...], ...] = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        check_size(self.rows, self.columns)
        check_connect(self.connect)
        check_players(self.players)
        following = self.players[1:] + self.players[0]
        object.__setattr__(self, "next_player", dict(zip(self.players, following, strict=True)))
        slices = slices_through_cells(self.rows, self.columns, self.connect)
        object.__setattr__(self, "slices", slices)


def check_size(rows: int, columns: int) -> None:
    """Raise a BoardError unless a board can have this size."""
    for name, number in (("rows", rows), ("columns", columns)):
        if not isinstance(number, Integral) or not 1 <= number <= MAX_SIDE:
            raise BoardError(f"A board has from 1 to {MAX_SIDE} {name}, not {number!r}.")


def check_connect(connect: int) -> None:
    """Raise a BoardError unless a line can have this length."""
    if not isinstance(connect, Integral) or not 2 <= connect <= MAX_SIDE:
        raise BoardError(
            f"The length of a line (connect) is a whole number from 2 to {MAX_SIDE}, "
            f"not {connect!r}."
        )


def check_players(players: str) -> None:
    """Raise a BoardError unless `players` is two or more different letters from a to z."""
    if not isinstance(players, str) or not set(players) <= set(ascii_letters):
        raise BoardError(f"Players are letters from a to z, such as 'xo', not {players!r:.60}.")
    if len(players) < 2:
        raise BoardError(f"A game needs at least two players, such as 'xo', not {players!r}.")
    if len(set(players.lower())) < len(players):
        raise BoardError(
            f"The players {players!r:.60} share a letter. Each needs its own, "
            "and a capital counts as the same letter."
        )


def infer_players(contents: Iterable[str]) -> str:
    """Return the players for a board that does not name them: x and o, or else its letters.

    >>> infer_players("x  *"), infer_players("GATTACA")
    ('xo', 'ACGT')
    """
    letters = set(contents) & set(ascii_letters)
    if letters <= set(DEFAULT_PLAYERS):
        return DEFAULT_PLAYERS
    if len(letters) < 2:
        raise BoardError(
            f"The only letter on the board is {min(letters)}, so the other players are unknown. "
            "Name all the players."
        )
    return "".join(sorted(letters, key=lambda letter: (letter.lower(), letter)))
