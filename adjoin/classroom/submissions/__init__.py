"""Read a download as one submission per student, and run the files as Jupyter would."""
