"""The exercises, figures and questions of lesson 9, "Alpha-beta"."""
