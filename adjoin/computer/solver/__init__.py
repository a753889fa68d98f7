"""The solver, which finds the value of a board under perfect play, and its opening book."""
