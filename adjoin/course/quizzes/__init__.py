"""Asking questions in a notebook, for `ask` and for `practice`.

reply_controls  the buttons, boxes and pictures with which a question is answered
quiz            the widget for one of a lesson's own questions
scheduling      chooses the questions for `practice`, and their order
practice_view   the widget for `practice`
"""
