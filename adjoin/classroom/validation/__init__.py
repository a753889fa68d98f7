"""Validation: finds the faults in a course before students get it."""
