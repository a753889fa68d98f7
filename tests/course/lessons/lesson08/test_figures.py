"""Lesson 8's figures, driven without a browser."""

from adjoin.course import figure


def test_html_in_a_name_is_escaped_in_a_chart():
    assert "<b>" not in figure("bars", {"<b>": 3}, "<b>").svg
