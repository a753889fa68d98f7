"""The exercises, figures and questions of lesson 11, "Bitboards"."""
