"""The compiled solver for two-player boards with gravity that fit in 64 bits."""
