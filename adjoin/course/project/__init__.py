"""The check of a whole Adjoin the Spheres program, by typing at it as a person would.

`scripts` runs a program, `expectations` says what a run must show, and `playing`, `endings` and
`opponent` hold the requirements. None of them reads the program's wording.
"""
