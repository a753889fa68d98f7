"""The coach: hints, estimates of moves, and the review of a game."""
