"""The checker: tests an answer, shrinks the input on which it fails, and explains why."""
