"""The exercises and figures of the project "Your own player"."""
