"""The exercises, figures and questions of lesson 8, "Minimax"."""
