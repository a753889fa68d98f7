"""The lessons: the syllabus, the code that lessons share, and a folder for each lesson."""
