"""Results of marking: the marks' CSV, the HTML report, and the services' gradebooks."""
