"""The shape of the package: what it promises, and what may import what."""

import ast
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = [
    *("grid", "lines", "rules", "svg", "board", "game", "files", "tracing", "computer"),
    *("assignments", "widgets", "interactive", "course", "classroom", "commands", "cli"),
]
PUBLIC = ["", ".computer", ".course", ".assignments.dna", ".assignments.lists"]


def test_importing_the_kit_loads_only_the_standard_library():
    script = (
        "import sys; before = set(sys.modules); import adjoin, adjoin.computer;"
        "print(*{name.partition('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=ROOT).split()
    others = set(loaded) - sys.stdlib_module_names
    assert {name for name in others if not name.startswith("_sysconfigdata")} == {"adjoin"}


def test_imports_at_the_top_of_a_module_point_only_to_earlier_layers():
    upward = []
    for path in (ROOT / "adjoin").rglob("*.py"):
        layer = path.relative_to(ROOT / "adjoin").parts[0].removesuffix(".py")
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ImportFrom) and not layer.startswith("__"):
                package, _, rest = node.module.partition(".")
                used = rest.partition(".")[0] or node.names[0].name
                if package == "adjoin" and used in LAYERS[LAYERS.index(layer) + 1 :]:
                    upward.append(f"{path.name} imports {node.module}")
    assert upward == []


@pytest.mark.parametrize("module", PUBLIC)
def test_every_public_name_exists_and_is_in_the_manual(module):
    manual = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    package = import_module(f"adjoin{module}")
    assert [name for name in package.__all__ if not hasattr(package, name)] == []
    assert [name for name in package.__all__ if not re.search(rf"`{name}\b", manual)] == []
