import pytest
from support.widgets import press, shown

from adjoin.course.cards import Card
from adjoin.course.feedback_buttons import FeedbackButtons


def a_hint():
    return Card("advice", "A hint")


def test_where_to_look_is_worked_out_only_when_it_is_asked_for():
    cards = [Card("advice", "Line 3")]
    offers = FeedbackButtons(a_hint, None, cards.pop)
    assert cards
    press(offers, "Where should I look?")
    assert "Line 3" in shown(offers) and "Looking through" not in shown(offers)


def test_there_is_no_button_where_there_is_nowhere_to_look():
    with pytest.raises(ValueError):
        press(FeedbackButtons(a_hint, None), "Where should I look?")
