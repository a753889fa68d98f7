"""Jupyter's slide metadata for a teacher's edition, which nbconvert and RISE read.

A heading starts a slide. A slide holds one text, and the code cell that follows it.
"""

import ast
import copy
import re
from itertools import pairwise
from pathlib import Path

from adjoin.files.markdown import Markdown
from adjoin.files.notebooks import Cell, Notebook, calls_of, cell_code, has_tag, new_cell, source_of

HIDDEN = ("skip", "notes")
STUB = "stub"  # The tag of a Markdown cell that shows an exercise's code as students get it.
LONG_TEXT = 450  # A text of more characters leaves no room on its slide for a picture.
SHORT_TEXT = 250  # A shorter text is only a remark on the cell beside it.

# With these, RISE scales a slide to the screen, as nbconvert does.
_RISE_SIZE = {"width": 1240, "height": 700, "margin": 0.04, "minScale": 0.2}
_RISE_SIZE_CSS = "#main .reveal .slides { width: 1240px !important; height: 700px !important; }"

# A code cell that is a fragment shows its code at once, and only its output waits for the click.
_OUTPUT_LAST = """\
.reveal .slides .fragment:has(> .jp-CodeCell:first-child) {
  position: static; opacity: 1; visibility: inherit;
}
.reveal .slides .fragment:not(.visible) .jp-Cell-outputWrapper { visibility: hidden; }
"""
_END: Cell = {"cell_type": "raw"}
_OWN_STUDY = ("practice", "progress")
_SHOWN_AT_ONCE = ("ask", "figure", "play", "trace")
_BEFORE_BLOCK = re.compile(r"(?m)(?<=\n\n)(?=\S)|^(?=#)")
_APPLIES_TO_WHOLE_CELL = re.compile(r"(?m)^(<|\[.+\]:)")  # HTML, or the address of a link.


def slide_type(cell: Cell) -> str:
    """Return a cell's slide type, or "" if it has none. The type "-" continues the slide."""
    return str(cell["metadata"].get("slideshow", {}).get("slide_type") or "")


def with_slide_type(cell: Cell, kind: str) -> Cell:
    slideshow = cell["metadata"].get("slideshow", {}) | {"slide_type": kind}
    return cell | {"metadata": cell["metadata"] | {"slideshow": slideshow}}


def with_slides(notebook: Notebook, has_own_layout: bool) -> Notebook:
    """Return the notebook with a slide type for each cell that has none, and the slides' style.

    If its author has laid out the slides, only headings start new ones.
    """
    parts: list[Cell] = []
    for cell, following in pairwise([*notebook["cells"], _END]):
        parts += _split(cell, leads_to_code=following["cell_type"] == "code" and not has_own_layout)
    cells: list[Cell] = []
    for cell, following in pairwise([*parts, _END]):
        shown = [each for each in cells if slide_type(each) not in HIDDEN]
        kind = _choose_type(shown[-1], cell, following, has_own_layout) if shown else "slide"
        cells.append(with_slide_type(cell, slide_type(cell) or kind))
    css = Path(__file__).with_name("slides.css").read_text(encoding="utf-8")
    return _with_style(notebook | {"cells": cells}, css if has_own_layout else css + _OUTPUT_LAST)


def _with_style(notebook: Notebook, css: str) -> Notebook:
    # nbconvert reads no settings from a notebook, but it copies the HTML in a Markdown cell.
    source = f"<!-- The style of the slides. -->\n<style>\n{css}</style>"
    cell = with_slide_type(new_cell(notebook, "markdown", "slide-style", source), "-")
    rise = dict(notebook["metadata"].get("rise", {}))
    if rise.keys().isdisjoint(_RISE_SIZE):
        rise, css = rise | _RISE_SIZE, css + _RISE_SIZE_CSS
    # RISE removes a style from Markdown, but it copies the HTML of its overlay or footer.
    place = "overlay" if rise.get("overlay") else "footer"
    rise[place] = f"{rise.get(place) or ''}<style>{css}</style>"
    metadata = notebook["metadata"] | {"rise": rise}
    return notebook | {"cells": [*notebook["cells"], cell], "metadata": metadata}


def _choose_type(previous: Cell, cell: Cell, following: Cell, has_own_layout: bool) -> str:
    if levels := _heading_levels(cell):
        return "slide" if levels[0] <= 2 else "subslide"
    if has_own_layout or has_tag(cell, "check") or has_tag(cell, STUB):
        return "-"
    is_short_text = cell["cell_type"] == "markdown" and len(source_of(cell)) < SHORT_TEXT
    if _is_for_own_study(cell) or (is_short_text and _is_for_own_study(following)):
        return "skip"
    if cell["cell_type"] != "code":
        if _is_only_headings(previous):
            return "-"
        is_remark = is_short_text and previous.get("outputs") and _heading_levels(following)
        return "fragment" if is_remark else "subslide"
    if not _introduces_code(previous):
        return "subslide"
    is_shown_at_once = any(calls_of(name, cell) for name in _SHOWN_AT_ONCE)
    return "fragment" if cell["outputs"] and not is_shown_at_once else "-"


def _heading_levels(cell: Cell) -> list[int]:
    text = source_of(cell) if cell["cell_type"] == "markdown" else ""
    return [level for level, _ in Markdown(text).headings]


def _is_only_headings(cell: Cell) -> bool:
    return len(_heading_levels(cell)) == len(re.findall(r"\S.*", source_of(cell)))


def _introduces_code(cell: Cell) -> bool:
    is_text = cell["cell_type"] == "markdown" and not has_tag(cell, "teacher")
    return is_text and 1 not in _heading_levels(cell)


def _is_for_own_study(cell: Cell) -> bool:
    """Return whether a cell only imports names, or depends on one student's progress."""
    imports = [isinstance(node, ast.Import | ast.ImportFrom) for node in cell_code(cell).body]
    return bool(imports and all(imports)) or any(calls_of(name, cell) for name in _OWN_STUDY)


def _split(cell: Cell, leads_to_code: bool) -> list[Cell]:
    """Split a Markdown cell where a slide should start, since one can start only with a cell.

    That is before each heading, and before the last paragraph of a long text that leads to code.
    """
    text = source_of(cell)
    if cell["cell_type"] != "markdown" or slide_type(cell) or _APPLIES_TO_WHOLE_CELL.search(text):
        return [cell]
    parts, blocks = [""], _BEFORE_BLOCK.split(text)
    for number, block in enumerate(blocks, 1):
        is_overflow = leads_to_code and number == len(blocks) and len(parts[-1] + block) > LONG_TEXT
        starts_part = Markdown(block).headings or (is_overflow and re.match(r"\**[^\W\d]", block))
        if starts_part and _can_end(parts[-1]):
            parts.append("")
        parts[-1] += block
    cells = [copy.deepcopy(cell) | {"source": part.rstrip()} for part in parts]
    for number, part in enumerate(cells[1:] if "id" in cell else [], 1):
        part["id"] = f"{cell['id'][:56]}-{number}"
    return cells


def _can_end(text: str) -> bool:
    """Return whether a text is more than its headings, and does not end inside a code block."""
    headings = len(Markdown(text).headings)
    is_outside_code = len(Markdown(f"{text}# Heading").headings) > headings
    return is_outside_code and len(re.findall(r"\S.*", text)) > headings
