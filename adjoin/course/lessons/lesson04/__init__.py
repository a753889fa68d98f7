"""The exercises, figures and questions of lesson 4, "Diagonals"."""
