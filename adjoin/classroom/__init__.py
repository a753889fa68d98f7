"""For teachers.

`handed_in/` reads a download as students, and runs their files as Jupyter would.
`sandbox/` has the confined processes in which that happens.
`grading/` gives each submission its marks. It starts in `marking`.
`results/` keeps a class's marks, and writes the report and the gradebook. It starts in `grade`.
`arena/` ranks their players. It starts in `arena`.
`publishing/` makes other editions of the lessons, and the course as a web site.
`validation/` tests a course before students get it.
"""
