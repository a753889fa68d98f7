"""The one way to run a student's code: for checks, traces, matches, seats and kept players.

runner      `run`: calls a function within an allowance, and reports whatever happens
guard       counts its steps, watches the clock and the memory, and stops it
console     stands in for the keyboard, the screen, `exit` and `sleep` meanwhile
recording   keeps the steps of a run, for a stepper to show
source      what can be told without running: whose code it is, its text, the names that it uses
history     how a notebook's names came by their values, and which have been overwritten
libraries   puts back the names in Python's own modules that a notebook has overwritten
literals    values written as Python, for a kept player's file or a students' edition
tracebacks  how an error shows in a notebook
"""
