"""What the coach knows, as marks on the board and as sentences below it."""

from adjoin.computer.fast.runtime import why_unavailable
from adjoin.computer.hints import threats
from adjoin.grid import Cell
from adjoin.svg import palette
from adjoin.svg.board import draw
from adjoin.svg.picture import Picture
from adjoin.widgets.coach import Coach
from adjoin.widgets.model import Note

TINTS = {"win": palette.GOOD_TINT, "draw": palette.EVEN_TINT, "loss": palette.BAD_TINT}


def coached_picture(coach: Coach) -> Picture:
    if coach.review is not None:
        return coach.review.picture(coach.cursor)
    board, hint = coach.table.game.board, coach.hint
    notes: dict[Cell, str] = {}
    tints: dict[Cell, str] = {}
    ghosts: dict[Cell, str] = {}
    if coach.shows_threats:
        for cell, letters in threats(board).items():
            ghosts[cell] = letters[0]
            if len(letters) > 1:
                notes[cell] = "+" + letters[1:]
    if coach.shows_values:
        notes |= {cell: f"≈{guess:+.1f}" for cell, guess in coach.estimates.items()}
    proved = {**(coach.values if coach.shows_values else {}), **(hint.values if hint else {})}
    for cell, value in proved.items():
        notes[cell], tints[cell] = str(value), TINTS[str(value.outcome)]
    if hint and hint.cell not in notes:
        ghosts[hint.cell], tints[hint.cell] = board.turn, palette.GOOD_TINT
    return draw(
        board,
        highlight=[hint.cell] if hint else (),
        lines=hint.lines if hint else (),
        notes=notes,
        tints=tints,
        ghosts=ghosts,
    )


def coached_notes(coach: Coach) -> list[Note]:
    board = coach.table.game.board
    if coach.review is not None:
        return []
    notes = [Note(coach.hint.reason)] if coach.hint else []
    if "hint" in coach.busy_with:
        notes.append(Note("Looking for the best move…"))
    if coach.shows_values and len(board.players) > 2:
        notes.append(Note("Moves have exact values only when there are two players."))
    return notes


def legend(coach: Coach) -> str:
    """How to read the overlays that are switched on."""
    board = coach.table.game.board
    sentences = []
    if coach.shows_threats:
        sentences.append("A dashed piece is a threat: that letter would complete a line there.")
    if coach.shows_values and len(board.players) == 2:
        sentences.append(
            "Coloured values are proved, and count the mover's own moves. "
            "≈ is only an estimate, from −1 (bad) to +1 (good)."
        )
        if coach.estimates and (reason := why_unavailable()):
            sentences.append(f"Few moves can be proved here, because {reason}.")
    return " ".join(sentences)
