"""Marking: check each submission's answers in a confined worker process."""
