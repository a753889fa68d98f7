"""Which global names compiled code reads and sets."""

import dis
from dataclasses import dataclass, field
from types import CodeType

_READS = {"LOAD_NAME", "LOAD_GLOBAL", "LOAD_FROM_DICT_OR_GLOBALS"}
_SETS = {"STORE_NAME", "STORE_GLOBAL"}


@dataclass
class Names:
    reads: set[str] = field(default_factory=set)
    sets: set[str] = field(default_factory=set)


def names_in(code: CodeType, *, is_top: bool = True) -> Names:
    """The global names in this code and in the functions that it defines.

    >>> names = names_in(compile("def f(row): return row * SIZE", "", "exec"))
    >>> names.reads, names.sets
    ({'SIZE'}, {'f'})
    """
    names = Names()
    for step in dis.get_instructions(code):
        if step.opname in _READS:
            names.reads.add(step.argval)
        elif step.opname in _SETS and (is_top or step.opname == "STORE_GLOBAL"):
            names.sets.add(step.argval)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            inner = names_in(constant, is_top=False)
            names.reads |= inner.reads
            names.sets |= inner.sets
    return names
