"""Submissions: reads a download as one entry a student, and runs their files as Jupyter would."""
