"""One module a command. Its docstring is its help, `configure` adds its options, `run` does it."""
