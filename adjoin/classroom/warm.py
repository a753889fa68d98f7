"""Imported once by the process from which workers are forked, so that each starts ready."""

import gc

from adjoin.classroom import replay, worker  # noqa: F401
from adjoin.course.catalogue import EXERCISES
from adjoin.svg.prose import code_block

EXERCISES.all()
replay.supplied_statements()
code_block("pass")  # The first use compiles the highlighter.
gc.freeze()
