"""The figures, in one or more modules a lesson. `figure(name)` finds them."""
