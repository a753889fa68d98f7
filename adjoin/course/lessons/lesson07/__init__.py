"""The exercises, figures and questions of lesson 7, "A first opponent"."""
