"""The exercises, figures and questions of lesson 2, "Moves"."""
