"""For teachers: marking a class, other editions of the lessons, and the course as a web site."""
