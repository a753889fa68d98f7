"""A written module makes the same functions again, and holds nothing that they do not use."""

import sys

import pytest

from adjoin.course.declarations import import_file
from adjoin.running.literals import CannotWrite
from adjoin.running.module_writer import ModuleWriter

# Each defines `wanted`, which returns 3 only if all of it was written.
SOURCES = {
    "a table that holds its user": """
def wanted(again=True):
    return WAYS["usual"](False) if again else 3
WAYS = {"usual": wanted}
""",
    "a function that is wrapped later": """
import functools
def shifted(function):
    @functools.wraps(function)
    def wrapper():
        return function() + 2
    return wrapper
def wanted():
    return 1
wanted = shifted(wanted)
""",
    "a cache that is added later": """
import functools
def wanted():
    return 3
wanted = functools.cache(wanted)
""",
    "a string with blank lines": """
def wanted():
    return '''a



b'''.count(chr(10)) - 1
""",
    "a decorator": """
import functools
def shifted(function):
    @functools.wraps(function)
    def wrapper():
        return function() + 1
    return wrapper
@shifted
def wanted():
    return 2
""",
    "a closure with a default": """
def adder(first):
    return lambda second=1: first + second
wanted = adder(2)
""",
}


@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_a_function_gives_the_same_result_from_the_written_module(source, tmp_path):
    (tmp_path / "written.py").write_text(f"{source}\nUNUSED = 'secret'", encoding="utf-8")
    try:
        writer = ModuleWriter()
        writer.define("wanted", import_file(tmp_path / "written.py").wanted)
    finally:
        sys.modules.pop("written", None)
    exec(writer.text, names := {})
    assert names["wanted"]() == 3, writer.text
    assert "secret" not in writer.text


def test_equal_values_share_a_name_and_different_ones_are_refused():
    writer = ModuleWriter()
    writer.define("STEPS", [1, 2])
    writer.define("STEPS", [1, 2])
    assert writer.text == "STEPS = [1, 2]"
    with pytest.raises(CannotWrite, match="two different things called `STEPS`"):
        writer.define("STEPS", [1, 3])
