"""`adjoin exam`: a paper for each student, its key, and question banks for Moodle and Canvas."""
