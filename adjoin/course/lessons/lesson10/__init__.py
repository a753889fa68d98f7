"""The exercises, figures and questions of lesson 10, "Monte Carlo"."""
