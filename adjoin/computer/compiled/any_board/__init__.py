"""Compiled searches for boards of any size, rules and number of players."""
