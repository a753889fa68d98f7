"""The arena: a tournament between the players that a class handed in."""
