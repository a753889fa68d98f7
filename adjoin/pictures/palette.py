"""The kit's colours. A board looks the same in both themes, while other figures turn dark."""

from collections.abc import Iterable
from itertools import cycle

BOARD = "#2458b3"
BOARD_DARK = "#183d80"
LABEL = "#d5e3fb"
HOLE = "white"
MARK = "#ffc93c"
WINDOW = "#5fe3ff"

# For charts, trees and other figures that are not boards.
PAPER = "#f7f9fc"
INK = "#1d2433"
MUTED = "#667085"
RULE = "#d0d7e2"
GOOD, GOOD_TINT = "#1a7f4b", "#b9ecca"
BAD, BAD_TINT = "#c62f2f", "#fbc9c4"
EVEN_TINT, MARK_TINT, BLUE_TINT, BLANK = "#dde3ec", "#ffeaa9", "#c9dbf8", "#fff"
BLUE, RUST, VIOLET = "#2a60bf", "#c2570c", "#7f3fbf"
OUTCOME_TINTS = {"win": GOOD_TINT, "draw": EVEN_TINT, "loss": BAD_TINT}

#: What each of the colours above becomes in a dark theme.
DARK_THEME = {PAPER: "#1e232d", INK: "#e6eaf2", MUTED: "#a0abbe", RULE: "#434c5e"}
DARK_THEME |= {GOOD: "#4cc488", GOOD_TINT: "#1b5236", BAD: "#f47b73", BAD_TINT: "#6e2a27"}
DARK_THEME |= {EVEN_TINT: "#3b4454", MARK_TINT: "#5c4810", BLUE_TINT: "#27416f", BLANK: "#12161d"}
DARK_THEME |= {BLUE: "#6ea3f5", RUST: "#f59a52", VIOLET: "#bd93ec"}

BLACK, _RED, _GREEN, _PURPLE = "#20242e", "#dc3a34", "#188550", "#8a45c6"
_YELLOW, _ORANGE, _SKY, _PINK = "#f6d84c", "#f59440", "#72d0ee", "#f7a6cb"
_BROWN, _LIME, _TEAL, _SILVER = "#85552f", "#b4dc5c", "#0d7f8c", "#aeb6c2"
PIECES = [_YELLOW, _GREEN, _PURPLE, _ORANGE, _SKY, _PINK, BLACK, _RED]
PIECES += [_BROWN, _LIME, _TEAL, _SILVER]
_LIGHT_PIECES = {_YELLOW, _ORANGE, _SKY, _PINK, _LIME, _SILVER}

# These letters look the same in every picture, whoever else is on the board.
_FIXED_COLOURS = {"x": BLACK, "o": _RED, "A": _GREEN, "C": _PURPLE, "G": _YELLOW, "T": _RED}


def piece_colours(letters: Iterable[str]) -> dict[str, str]:
    """Return a colour for each letter. With more than twelve letters, colours repeat."""
    letters = list(letters)
    colours: dict[str, str] = {}
    for letter in letters:
        if letter in _FIXED_COLOURS and _FIXED_COLOURS[letter] not in colours.values():
            colours[letter] = _FIXED_COLOURS[letter]
    spare = cycle(sorted(PIECES, key=lambda colour: colour in colours.values()))
    return {letter: colours.get(letter) or next(spare) for letter in letters}


def ink_on(colour: str) -> str:
    """Return a text colour that is readable on a piece of this colour."""
    return INK if colour in _LIGHT_PIECES else "white"
