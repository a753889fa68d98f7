"""Parsers for the forms in which people save a board: typed, drawn, or as data."""
