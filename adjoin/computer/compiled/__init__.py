"""Searches that numba compiles, and the code that compiles, caches and stops them."""
