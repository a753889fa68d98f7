"""The notebook widgets, made of core ipywidgets. A view shows a model, which tests can use alone.

play/    the play widget: its model, seats, coach, autosave and view
editor/  the board editor: its model and view
"""
