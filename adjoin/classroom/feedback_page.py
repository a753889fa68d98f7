"""One student's page: the verdict on each answer, and the board on which it went wrong."""

from adjoin.classroom.marks import Mark, Sheet
from adjoin.classroom.pages import by_lesson, disc, page, quiet, section, words
from adjoin.course.results import FAILED, NOT_ATTEMPTED, PASSED
from adjoin.svg.markup import tag


def feedback_page(sheet: Sheet) -> str:
    statuses = [mark.status for mark in sheet.marks.values()]
    figures = {
        "passed": f"{statuses.count(PASSED)} of {len(statuses)}",
        "not right yet": statuses.count(FAILED),
        "not attempted": statuses.count(NOT_ATTEMPTED),
    }
    sections = [
        section(title, *(_answer(sheet.marks[name]) for name in names))
        for title, names in by_lesson(sheet.marks).items()
    ]
    if sheet.notes:
        notes = tag("ul", *(words("li", note) for note in sheet.notes))
        sections.insert(0, section("While your work was being run", notes))
    return page("Feedback", sheet.name, figures, sections)


def _answer(mark: Mark) -> str:
    remarks = ["Not attempted."] if mark.status == NOT_ATTEMPTED else []
    if mark.is_model:
        remarks.append("It matches the model answer word for word.")
    if mark.borrows:
        remarks.append(f"The kit's {mark.borrows} does part of the work.")
    line = [disc(mark), words("code", mark.exercise), quiet(" ".join(remarks))]
    line.append(words("span", mark.place, class_="quiet place"))
    return tag("div", tag("div", *line, class_="line"), mark.html, class_="answer")
