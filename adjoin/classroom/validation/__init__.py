"""The work of `adjoin validate`: finding the problems in a course before students get it."""
