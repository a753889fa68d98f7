"""Findings: explanations of a wrong answer, made by running it and recording what it does."""
