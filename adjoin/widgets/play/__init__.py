"""The widget for playing a game, with its coach, its seats and its autosave."""
