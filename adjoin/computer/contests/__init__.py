"""Measures of playing strength: matches, tournaments and accuracy, with their referee."""
