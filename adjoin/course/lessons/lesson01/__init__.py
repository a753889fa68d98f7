"""The exercises, figures and questions of lesson 1, "Boards"."""
