"""The exercises, figures and questions of lesson 5, "The last move"."""
