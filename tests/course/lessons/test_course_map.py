"""The map of the course leads to every notebook."""

import math
import re
from itertools import combinations
from xml.dom.minidom import parseString

import pytest
from support.exercises import ROOT

from adjoin.course.courses import Course
from adjoin.course.lessons.course_map import course_map
from adjoin.course.syllabus import SYLLABUS


def test_the_map_and_the_first_lesson_lead_to_every_notebook():
    notebooks = {path.stem for path in ROOT.glob("notebooks/*.ipynb")}
    assert {stop.notebook for stop in SYLLABUS} == notebooks - {"play"}
    first = (ROOT / "notebooks/00_start_here.ipynb").read_text(encoding="utf-8")
    assert all(f"({name}.ipynb)" in first for name in notebooks - {"00_start_here"})


def test_the_map_in_the_docs_is_the_one_in_the_lesson():
    stored = (ROOT / "docs/course-map.svg").read_text(encoding="utf-8")
    assert stored.strip() == course_map().svg
    assert parseString(stored).documentElement.tagName == "svg"


@pytest.mark.parametrize("count", [1, 3, 8, 9, 16, 30])
@pytest.mark.parametrize("stride", [1, 5], ids=["in order", "to and fro"])
def test_any_course_fits_with_room_for_each_stop_and_its_words_stay_text(count, stride):
    kits = (SYLLABUS[place * stride % len(SYLLABUS)] for place in range(count))
    lessons = tuple(each._replace(title=f"<b> & {'long ' * 30}") for each in kits)
    svg = parseString(course_map(Course("R&D <1>", lessons)).svg).documentElement
    moves = (each.getAttribute("transform") for each in svg.getElementsByTagName("g"))
    spots = [tuple(map(int, re.findall(r"\d+", move))) for move in moves if move]
    width, height = (int(svg.getAttribute(side)) for side in ("width", "height"))
    assert len(spots) == count and not svg.getElementsByTagName("b")
    assert all(70 <= x <= width - 70 and y <= height - 100 for x, y in spots)
    assert all(math.dist(one, other) > 100 for one, other in combinations(spots, 2))
