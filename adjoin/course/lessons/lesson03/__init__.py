"""The exercises, figures and questions of lesson 3, "Scanning lines"."""
