"""The exercises, figures and questions of lesson 6, "Files and the menu"."""
