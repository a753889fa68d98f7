"""The exercises, figures and questions of lesson 0, "Start here"."""
