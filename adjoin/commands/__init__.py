"""The commands that `cli.py` lists. Each is a function, and its docstring is its `--help` text.

A command imports slow modules only when it runs, so that the other commands start quickly.
"""
