"""Lesson 16's generated questions, answered by running their code with real buttons."""

import re
from copy import deepcopy

import ipywidgets
from support.exercises import GENERATORS
from support.reading import over_seeds


def presses_of(question):
    return re.findall(r"`(\w+)`", re.search(r"in this order: ([^.]*)", question.prompt)[1])


def drop_piece(board, column, piece):
    [cells for cells in board if cells[column] == " "][-1][column] = piece


def after_each_press(question, look, code=None):
    """Run the code, press the prompt's buttons, and return `look(variables)` after each press."""
    errors = []

    def make_button(text, callback):
        def recording_errors(button):  # ipywidgets would only log them.
            try:
                callback(button)
            except Exception as error:
                errors.append(error)

        button = ipywidgets.Button(description=text)
        button.on_click(recording_errors)
        return button

    variables = {
        "widgets": ipywidgets,
        "make_button": make_button,
        "create_board": lambda rows, columns: [[" "] * columns for _ in range(rows)],
        "copy_board": deepcopy,
        "drop_piece": drop_piece,
    }
    exec(code or question.code, variables)
    seen = []
    for text in presses_of(question):
        (button,) = (each for each in variables["buttons"] if each.description == text)
        button.click()
        seen.append(deepcopy(look(variables)))
    for widget in filter(None, [*variables["buttons"], variables.get("message")]):
        for part in widget.layout, widget.style, widget:
            part.close()
    assert not errors
    return seen


@over_seeds
def test_callbacks_made_in_a_loop(seeds):
    def scores(question, code=None):
        return after_each_press(question, lambda variables: variables["scores"], code)[-1]

    edits = {
        "buttons' texts": ("add(button)", "add(button, points=points)"),
        "at every press": ("    for points", "    global points\n    for points"),
        "never gives": ("append(points)", "append(stop)"),
        "first value": ("append(points)", "append(start)"),
    }
    for question in map(GENERATORS["callbacks_made_in_a_loop"], seeds):
        added = scores(question)
        assert question.answer == sum(added)
        assert f"{' + '.join(map(str, added))} = {question.answer}." in question.why
        groups = re.findall(r"buttons (\d+), (\d+) and (\d+) all add (\d+)", question.why)
        adds = {text: int(group[3]) for group in groups for text in group[:3]}
        assert len(adds) == 6 and [adds[text] for text in presses_of(question)] == added
        assert sum(map(int, presses_of(question))) in question.wrong
        for reply, remark in question.wrong.items():
            (edit,) = (edit for claim, edit in edits.items() if claim in remark)
            assert reply == sum(scores(question, question.code.replace(*edit)))


@over_seeds
def test_what_a_message_shows(seeds):
    for question in map(GENERATORS["what_a_message_shows"], seeds):
        presses = presses_of(question)
        seen = after_each_press(question, lambda each: (each["scores"], each["message"].value))
        assert question.answer == int(seen[-1][1])
        (table,) = question.working.values()
        assert [re.split(r"  +", line) for line in table.splitlines()[2:]] == [
            [press, str(scores), shown]
            for press, (scores, shown) in zip(presses, seen, strict=True)
        ]
        counted = re.search(r"the list is `(.*?)`", question.why)[1]
        assert sum(map(int, re.findall(r"\d", counted))) == question.answer
        restart = presses.index("Restart")
        assert ("Restart works" in question.why) == (seen[restart][0] == [])
        assert ("still includes" in question.why) == (sum(seen[-1][0]) != question.answer)
        assert ("Restart works" in question.why) == ("still includes" in question.why)  # One bug.
        assert question.answer != sum(int(press) for press in presses if press.isdigit())
        amounts = {
            "last number": int(presses[-2]),
            "numbers from before": sum(map(int, presses[:restart])),
        }
        for reply, remark in question.wrong.items():
            claims = re.findall(rf"total (includes|leaves out) the ({'|'.join(amounts)})", remark)
            changes = (amounts[what] * (1 if verb == "includes" else -1) for verb, what in claims)
            assert reply == question.answer + sum(changes)


@over_seeds
def test_undo_with_a_history_of_boards(seeds):
    def pieces(variables):
        return sum(cell != " " for cells in variables["board"] for cell in cells)

    for question in map(GENERATORS["undo_with_a_history_of_boards"], seeds):
        counts = after_each_press(question, pieces)
        assert question.answer == counts[-1]
        listed = re.search(r"number of pieces is ([^.]*)", question.why)[1]
        assert list(map(int, re.findall(r"\d", listed))) == counts
        copier = re.search(r"def (\w+)\(button\):\n.*copy_board", question.code)[1]
        assert f"`{copier}` appends a deep copy" in question.why
        assert ("shallow" in question.why) == ("list(board)" in question.code)
        undos = presses_of(question).count("Undo")
        drops = len(counts) - undos
        assert set(question.wrong) == {drops, drops - undos}
        assert "no Undo works" in question.wrong[drops]
        assert "every Undo works" in question.wrong[drops - undos]
