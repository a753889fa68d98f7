"""The functions and classes that the courses' assignments ask for, built on the engine."""
