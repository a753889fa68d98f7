"""Marking: checks each submission's answers in a confined worker process."""
