"""A student's own state: their progress, and updates to their copies of the notebooks."""
