"""The package's public names, its folders, and what importing it loads."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PUBLIC = ["", ".computer", ".course", ".assignments.dna", ".assignments.lists"]


def test_importing_the_kit_loads_only_the_standard_library():
    script = (
        "import sys; before = set(sys.modules); import adjoin, adjoin.computer;"
        "print(*{name.partition('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=ROOT).split()
    others = set(loaded) - sys.stdlib_module_names
    assert {name for name in others if not name.startswith("_sysconfigdata")} == {"adjoin"}


def test_every_folder_says_what_it_holds():
    """import-linter also skips a folder that has no `__init__.py`."""
    folders = {path.parent for path in (ROOT / "adjoin").rglob("*.py")}
    modules = [import_module(".".join(each.relative_to(ROOT).parts)) for each in folders]
    assert [module.__name__ for module in modules if not module.__doc__] == []


@pytest.mark.parametrize("module", PUBLIC)
def test_every_public_name_exists_and_is_in_the_manual(module):
    manual = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    package = import_module(f"adjoin{module}")
    assert [name for name in package.__all__ if not hasattr(package, name)] == []
    assert [name for name in package.__all__ if not re.search(rf"`{name}\b", manual)] == []
