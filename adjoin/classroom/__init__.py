"""For teachers.

`handed_in/` reads a download as students, and runs their files as Jupyter would.
`sandbox/` has the confined processes in which that happens.
`grading/` turns that into marks, a report and a gradebook. It starts in `grade`, and `record` keeps
the marks.
`arena/` ranks their players. It starts in `arena`.
`publishing/` makes other editions of the lessons, and the course as a web site.
`validation/` tests a course before students get it.
"""
