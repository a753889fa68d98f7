"""The questions that are not code, in one module a lesson. `ask(name)` finds them."""
