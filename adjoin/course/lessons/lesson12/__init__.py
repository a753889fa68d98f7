"""The exercises, figures and questions of lesson 12, "Perfect play"."""
