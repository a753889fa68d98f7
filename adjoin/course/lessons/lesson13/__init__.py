"""The exercises, figures and questions of lesson 13, "Learning"."""
