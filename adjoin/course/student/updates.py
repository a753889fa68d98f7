"""Carrying a student's work from their copy of a lesson into its newer text.

A notebook is handed out with a stamp: a digest of each cell, by its id. So each cell of a copy can
be seen to be as it was handed out, changed by the student, or the student's own. Release 40b6f14
had no stamps, and its ids were positions. `released.json` has the stamps that it would have had.
"""

import ast
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from hashlib import sha256
from pathlib import Path

from adjoin.files.notebooks import Cell, Notebook, code_in, definitions_in, has_tag, source_of
from adjoin.running.syntax import first_line

OWN_VERSION = "Your version of the cell above, from before the lesson was updated."


def digest(cell: Cell) -> str:
    """It is the same whatever an editor does to the ends of lines."""
    lines = [line.rstrip() for line in source_of(cell).strip().splitlines()]
    return sha256(ascii(lines).encode()).hexdigest()[:8]


def _by_id(notebook: Notebook) -> dict[str, Cell]:
    """Where cells have no ids, as in an old notebook of a teacher's, their text must serve."""
    cells: dict[str, Cell] = {}
    for cell in notebook["cells"]:
        key = cell.get("id") or digest(cell)
        while key in cells:
            key += "-"
        cells[key] = cell
    return cells


def _stamp_of(notebook: Notebook) -> dict[str, str]:
    return {key: digest(cell) for key, cell in _by_id(notebook).items()}


def stamped(notebook: Notebook) -> Notebook:
    """A copy that says what its cells hold now. In text, since Jupyter sorts a mapping's keys."""
    stamp = " ".join(f"{key}:{value}" for key, value in _stamp_of(notebook).items())
    own = notebook["metadata"].get("adjoin", {}) | {"handed_out": stamp}
    return notebook | {"metadata": notebook["metadata"] | {"adjoin": own}}


def stamp_in(notebook: Notebook) -> dict[str, str]:
    """The stamp with which it was handed out, if it has one."""
    match notebook["metadata"]:
        case {"adjoin": {"handed_out": str(text)}}:
            return _read(text)
    return {}


def _read(stamp: str) -> dict[str, str]:
    return dict(entry.rpartition(":")[::2] for entry in stamp.split())


class Copy:
    """A student's copy of the notebook called `name`, beside its `newest` text."""

    def __init__(self, name: str, notebook: Notebook, newest: Notebook) -> None:
        self._notebook, self._newest = notebook, newest
        self._cells = [cell for cell in notebook["cells"] if source_of(cell).strip()]
        self._new = _by_id(newest)
        self._old_ids: dict[str, str] = {}
        self._stamp = self._find_stamp(name)
        self._keys = self._match()

    def _find_stamp(self, name: str) -> dict[str, str]:
        if stamp := stamp_in(self._notebook):
            return stamp
        if not any(cell.get("id") in self._new for cell in self._cells):
            released = json.loads(Path(__file__).with_name("released.json").read_bytes())
            if stamp := _read(released.get(name, "")):
                self._old_ids = {f"cell-{place}": key for place, key in enumerate(stamp, start=1)}
                return stamp
        return _stamp_of(self._newest)  # With nothing to go by, whatever differs counts as work.

    def _match(self) -> dict[int, str]:
        """For each of the copy's cells that came with the lesson, by its place, the id it had.

        The surest signs go first, since cutting and pasting, or another editor, may change an id.
        """

        def same_id(cell: Cell, key: str) -> bool:
            return key == self._old_ids.get(cell.get("id", ""), cell.get("id"))

        def same_text(cell: Cell, key: str) -> bool:
            return digests[id(cell)] == self._stamp[key]

        def same_exercise(cell: Cell, key: str) -> bool:
            return key in answers and answers[key] in defined[id(cell)]

        def tagged(cell: Cell, _: str) -> bool:
            return has_tag(cell, "answer")

        digests = {id(cell): digest(cell) for cell in self._cells}
        defined = {id(cell): [each.name for each in definitions_in(cell)] for cell in self._cells}
        answers = {
            key: definitions[-1].name
            for key, cell in self._new.items()
            if has_tag(cell, "answer") and (definitions := definitions_in(cell))
        }
        signs: list[list[Callable[[Cell, str], bool]]] = [
            [same_id, same_text],
            [same_id, same_exercise],
            [same_text],
            [tagged, same_exercise],
            [same_id],
            [same_exercise],
        ]
        keys: dict[int, str] = {}
        for tests in signs:
            for key in [key for key in self._stamp if key not in keys.values()]:
                for place, cell in enumerate(self._cells):
                    if place not in keys and all(test(cell, key) for test in tests):
                        keys[place] = key
                        break
        return keys

    def _is_work(self, place: int) -> bool:
        return digest(self._cells[place]) != self._stamp.get(self._keys.get(place, ""))

    @property
    def holds_work(self) -> bool:
        """Whether any cell was changed or added. Running a lesson is not work that can be lost."""
        return any(map(self._is_work, range(len(self._cells))))

    @property
    def is_outdated(self) -> bool:
        return [*self._stamp.values()] != [*_stamp_of(self._newest).values()]

    def updated(self) -> Notebook:
        """The newest text with all of the student's work in it."""
        theirs = {key: self._cells[place] for place, key in self._keys.items()}
        above, below = self._own_cells()
        cells = [*above[""]]
        for key, new in self._new.items():
            cells += [*above[key], *self._merged(key, new, theirs.get(key)), *below[key]]
        newest = stamped(self._newest)
        metadata = newest["metadata"] | self._notebook["metadata"]
        metadata["adjoin"] = newest["metadata"]["adjoin"]
        return newest | {"cells": _with_ids(cells), "metadata": metadata, "nbformat_minor": 5}

    def _own_cells(self) -> tuple[Mapping[str, list[Cell]], Mapping[str, list[Cell]]]:
        """Those to stand above each of the lesson's cells, and those to stand below it.

        They stay under the cell that they followed, unless they lead up to an answer. One that
        came with the lesson, was changed, and has since been dropped from it is now their own too.
        """
        above: dict[str, list[Cell]] = defaultdict(list)
        below: dict[str, list[Cell]] = defaultdict(list)
        previous, run = "", []
        for place, cell in enumerate(self._cells):
            key = self._keys.get(place)
            if key not in self._new:
                run += [_as_own(cell)] if self._is_work(place) else []
                continue
            if has_tag(self._new[key], "answer"):
                above[key] += run
            else:
                (below if previous else above)[previous] += run
            previous, run = key, []
        (below if previous else above)[previous] += run
        return above, below

    def _merged(self, key: str, new: Cell, theirs: Cell | None) -> list[Cell]:
        if theirs is None:
            return [new]
        is_same = digest(theirs) == digest(new)
        if not is_same and digest(theirs) == self._stamp[key]:
            return [new]
        kept = theirs | {"id": key, "metadata": theirs["metadata"] | new["metadata"]}
        if is_same:
            return [kept if theirs["cell_type"] == new["cell_type"] else new]
        if digest(new) == self._stamp[key]:
            return [kept]
        if has_tag(new, "answer"):
            return [kept | {"source": _lacking(new, theirs) + source_of(theirs)}]
        note = f"# {OWN_VERSION}\n" if theirs["cell_type"] == "code" else f"*{OWN_VERSION}*\n\n"
        return [new, _as_own(theirs) | {"source": note + source_of(theirs)}]


def _lacking(new: Cell, theirs: Cell) -> str:
    """What an answer cell now supplies above its stub, and the student's does not have."""

    def label(node: ast.stmt) -> str:
        made = node.targets[0] if isinstance(node, ast.Assign) else node
        return getattr(node, "name", None) or ast.unparse(made)

    held, lines = set(map(label, code_in(theirs).body)), source_of(new).splitlines()
    supplied = [node for node in code_in(new).body[:-1] if held and label(node) not in held]
    spans = [(first_line(node), node.end_lineno) for node in supplied]
    return "".join("\n".join(lines[first - 1 : last]) + "\n\n\n" for first, last in spans)


def _as_own(cell: Cell) -> Cell:
    """Its id is made anew, so that it is never taken for a cell of the lesson."""
    metadata = {key: value for key, value in cell["metadata"].items() if key != "deletable"}
    return cell | {"id": f"own-{digest(cell)}", "metadata": metadata}


def _with_ids(cells: Iterable[Cell]) -> list[Cell]:
    return [cell | {"id": key} for key, cell in _by_id({"cells": cells}).items()]
