"""Replying to a question through its controls, as a student would."""

from adjoin.course.questions import Choice, Number, PickCell


def give(controls, reply):
    question = controls.question
    if isinstance(question, Choice):
        controls.buttons[reply].click()
    elif isinstance(question, Number):
        controls.box.value = str(reply)
        controls.check.click()
    elif isinstance(question, PickCell):
        controls.surface.buttons[(0, reply[1]) if question.moves_by_column else reply].click()
    else:
        for name in question.targets:
            if (name in controls.marked) != (name in reply):
                controls.buttons[name].click()
        controls.check.click()


def right_reply(question):
    return next(iter(question.answers), question.answer)


def wrong_reply(question):
    return next(iter(question.wrong))
