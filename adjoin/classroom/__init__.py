"""Tools for teachers: handing out a course, marking it, and ranking a class's players.

submissions/  reads a download as one entry a student, and runs their files as Jupyter would
sandbox/      the confined processes in which students' code runs
grading/      gives each submission its marks
results/      keeps a class's marks, and writes the report and the gradebook
arena/        plays a tournament between the students' players
exams/        writes exam papers, their key, and question banks
publishing/   writes the editions of a course, and its static site
validation/   tests a course before students get it
"""
