import ast
import json

import pytest
from support.submissions import notebook

from adjoin.files.notebooks import (
    cells_in,
    names_given_to,
    parse_cell,
    python_version,
    read_notebook,
    source_of,
)

TEXT = notebook("name = 'Zoë'", "check(f)").replace("\\u00eb", "ë")
OLD_CELLS = [{"cell_type": "code", "input": [source]} for source in ["name = 'Zoë'", "check(f)"]]


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        json.dumps({"worksheets": [{"cells": OLD_CELLS}], "nbformat": 3}).encode(),
    ],
)
def test_a_notebook_reads_the_same_however_it_was_saved(tmp_path, content):
    (path := tmp_path / "a.ipynb").write_bytes(content)
    cells = read_notebook(path)["cells"]
    assert [source_of(cell) for cell in cells] == ["name = 'Zoë'", "check(f)"]
    assert names_given_to("check", *cells) == ["f"]


@pytest.mark.parametrize(
    "text", ["", "<html>", "3", '{"cells": [3]}', '{"cells": [{}]}', "[" * 9999]
)
def test_what_is_no_notebook_is_refused_by_name(tmp_path, text):
    (path := tmp_path / "a.ipynb").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=r"a\.ipynb is not a notebook"):
        read_notebook(path)
    assert cells_in(path) == []


@pytest.mark.parametrize(
    "above", ["x = 1", "files = !ls", "%load_ext a", "%%time", "\n\n%%capture out\n!ls", "len?"]
)
def test_a_definition_is_found_on_its_own_line_under_any_magic(above):
    definition = parse_cell(f"{above}\ndef f():\n    pass").body[-1]
    assert isinstance(definition, ast.FunctionDef)
    assert definition.lineno == above.count("\n") + 2


@pytest.mark.parametrize("source", ["def f(:", "x = '''", "\0", "(" * 9999])
def test_a_cell_that_cannot_be_read_has_no_code(source):
    assert parse_cell(source).body == []


def test_the_version_of_python_is_read_if_the_notebook_gives_it():
    assert python_version({"metadata": {"language_info": {"version": "3.12.4"}}}) == (3, 12)
    assert python_version({"metadata": {}}) == ()
