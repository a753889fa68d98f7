"""Finding the result of a game in the text that a student's program prints at the end."""

import re
from dataclasses import replace

from adjoin.course.lessons.project.expectations import (
    FIRST_MOVE,
    SPARE_MOVE,
    START,
    failure_with_position,
    game_ends,
)
from adjoin.course.lessons.project.scripted_runs import (
    AGAINST_COMPUTER,
    ProjectProgram,
    Script,
    run_script,
    type_lines,
)

RESULTS = {"x": "a win for x", "o": "a win for o", "tie": "a tie"}

# Regular expressions, matched against normalised text.
PLAYER_NAMES = {"x": "player (1|one)|first player|p 1", "o": "player (2|two)|second player|p 2"}
COMPUTER, PERSON = "computer|cpu|ai|bot|robot|i", "human|user|player(?= (wins|won|has|loses))"

TIE = (
    "tie[ds]?|drawn?|stalemate|cat ?s game|neither|no winners?|winner( is)? (nobody|no one)"
    "|(nobody|no ?one|no player|both( players)?)( has| have| is the)? (win|wins|won|winner|los[et])"
)
LOSS = "loo?ses?|lost|loser|(is|was|are|were|been|got) (beaten|defeated)"
WIN = (
    "wins?|won|winner|victor|victory|victorious|champion|beats?|defeats|defeated|takes it|result"
    "|(has|have|got|made|connected|connects)( a line of)? (four|4)"
)
NAMED_AFTER = (
    "(winner|loser|victor|victory|champion|result|win|won)"
    "( (of (the|this) game|is|was|for|by|goes to|the))* (?P<who>x|o|you)"
)
PRAISE = "(congratulations|congrats|well done|good job)( to)?( the)?"
FULL = "full|no (more )?(room|moves|spaces?|(empty|free) cells)"
SCORE = r"(wins?|won|lost|tie[ds]?|draw) \d+(?! in a)|\d+ (wins?|ties?|draw)|(by|for) [xo] \d+"
NEGATION = "not|never|t|if|to win"  # The "t" comes from "didn't".
USUAL_GAME = START.play(FIRST_MOVE).play(SPARE_MOVE).play((4, 2))


def expect_announced(program: ProjectProgram, script: Script, winner: str | None) -> None:
    """If the script's last move ends the game, fail unless the output then names `winner`.

    A `winner` of None means a tie.
    """
    unfinished = replace(script, lines=script.lines[:-1])
    if not game_ends(program, script) or game_ends(program, unfinished):
        return
    right, lines = winner or "tie", _new_lines(program, script)
    against_computer = script.lines[0] == AGAINST_COMPUTER
    clauses = _split_into_clauses("\n".join(lines), _names_in_questions(program), against_computer)
    said = {_result_in(clauses, index, against_computer) for index in range(len(clauses))} - {""}
    # These words are enough to confirm a result, but not to show that it is wrong.
    weak_words = f"{PRAISE} {winner}" if winner else FULL
    if said == {right} or (not said and any(_find_words(weak_words, each) for each in clauses)):
        return
    advice = f"Print just one result, such as `{f'{winner} wins' if winner else 'Tie'}`."
    mistake, found = None, f"The check cannot tell the result from what was printed. {advice}"
    if not lines:
        mistake, found = "result not announced", f"Nothing new is printed at its end. {advice}"
    elif len(said) == 1:
        is_full = said == {"tie"} and not any(" " in row for row in script.board.grid)
        mistake = "a win on the last cell is called a tie" if is_full else "wrong result announced"
        found = f"Your program announces {RESULTS[said.pop()]}."
    message = f"This game is {RESULTS[right]}. {found}"
    raise failure_with_position(program, script, message, mistake=mistake)


def _new_lines(program: ProjectProgram, script: Script) -> list[str]:
    """Return the lines printed after the last move, except those that resemble ordinary output.

    A line resembles ordinary output if each of its characters also occurs in a line of the same
    length, printed earlier or in `USUAL_GAME`. This removes the board's rows, in any style.
    """
    run, usual = (
        run_script(program, script),
        type_lines(program, USUAL_GAME.lines, USUAL_GAME.files),
    )
    before = run.screens[len(script.lines) - 1]
    characters: dict[int, set[str]] = {}
    for line in "\n".join([*usual.screens, before]).splitlines():
        characters.setdefault(len(line), set()).update(line)
    _, *lines = run.call.printed[len(before) :].splitlines() or [""]  # The typed move is first.
    return [line for line in lines if not set(line) - {" "} <= characters.get(len(line), set())]


def _names_in_questions(program: ProjectProgram) -> dict[str, str]:
    """Return `{name: letter}` for what the prompts call x and o, such as "red" or "player 0"."""
    run = type_lines(program, USUAL_GAME.lines, USUAL_GAME.files)
    if not run.is_waiting:
        return {}
    asked = [set(re.findall(r"player \w+|\w+", _normalise(run.question(n)))) for n in (2, 3, 4, 5)]
    letters = {"x", "o", "player x", "player o"}
    x, o = ((asked[n] & asked[n + 2]) - asked[1 - n] - letters for n in (0, 1))
    return {x.pop(): "x", o.pop(): "o"} if len(x) == len(o) == 1 else {}


def _normalise(text: str) -> str:
    """Return the words and numbers of the text in lower case, without terminal colour codes."""
    plain = re.sub(r"\x1b\[[\d;]*m", "", text).lower()
    return " ".join(re.findall(r"player(?=[xo]\b)|[^\W\d_]+|\d+", plain))


def _split_into_clauses(text: str, own_names: dict[str, str], against_computer: bool) -> list[str]:
    """Split the text at its punctuation, and replace each player's name with x, o or "you"."""
    names = [*own_names.items(), *((name, letter) for letter, name in PLAYER_NAMES.items())]
    names += [(COMPUTER, "o"), (PERSON, "you")] if against_computer else []
    names += [("(player )?xs?", "x"), ("(player )?os?", "o")]
    clauses = [_normalise(each) for each in re.split(r"[.,;!?\n]", text)]
    for name, letter in names:
        clauses = [re.sub(rf"\b({name})\b", letter, each) for each in clauses if each]
    return clauses


def _find_words(pattern: str, clause: str) -> re.Match[str] | None:
    return re.search(rf"\b(?:{pattern})\b", clause)


def _result_in(clauses: list[str], index: int, against_computer: bool) -> str:
    """Return the result that `clauses[index]` states: "x", "o", "tie", or "" for none."""
    clause = clauses[index]
    if _find_words(f"{SCORE}|{NEGATION}", clause):
        return ""
    if _find_words(TIE, clause):
        return "tie"
    if not (verb := _find_words(f"(?P<loss>{LOSS})|{WIN}", clause)):
        return ""
    before = re.findall(r"\b(x|o|you)\b(?: you\b)?", clause[: verb.start()])
    after = re.match(rf"{NAMED_AFTER}\b", clause[verb.start() :])
    is_last = after and clause.endswith(after[0])
    who = after["who"] if after and (is_last or not before) else "".join(before[-1:])
    if who == "you" or (not who and re.fullmatch("(and )?(the )?(winner|loser)( is)?", clause)):
        # In "Well done x, you win" and "The winner is... x", the name is a clause of its own.
        near = clauses[max(index - 1, 0) : index + 2]
        names = [each[-1] for each in near if re.fullmatch(f"(({PRAISE}|sorry) )?[xo]", each)]
        fallback = "x" if who == "you" and against_computer else ""
        who = names[0] if names else fallback
    return {"x": "o", "o": "x"}.get(who, "") if verb["loss"] else who
