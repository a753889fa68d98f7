"""Views made of core ipywidgets. Each shows a plain object, which tests can drive without it."""
