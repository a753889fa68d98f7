"""The teacher's page: how the class did on each exercise, and which mistakes it made."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import mean, median

from adjoin.classroom.marks import KITS_OWN, Mark, Sheet
from adjoin.classroom.pages import bar, by_lesson, disc, page, quiet, section, table, words
from adjoin.classroom.spreadsheet import summary
from adjoin.course.catalogue import EXERCISES
from adjoin.course.results import FAILED, PASSED
from adjoin.grid import counted
from adjoin.svg.markup import tag
from adjoin.svg.prose import prose

COMMONEST = 12
MOST_COLUMNS = 16
TALLEST_COLUMN = 90

COPIES = (
    "A short answer, a filled-in blank or a mended bug often matches the model by itself, so "
    "compare with the numbers under “Same as the model”. Only an answer that is no more than the "
    "kit's own function has lost its mark."
)


def class_page(exercises: Sequence[str], sheets: Mapping[str, Sheet]) -> str:
    """`sheets` has each submission under the address of its feedback page."""
    everyone = list(sheets.values())
    totals = [sheet.total for sheet in everyone]
    figures = {
        "mean": f"{mean(totals):.1f} of {len(exercises)}",
        "median": f"{median(totals):g}",
        "with full marks": totals.count(len(exercises)),
        "with notes": sum(bool(sheet.notes) for sheet in everyone),
    }
    sections = [
        *(_pass_rates(title, names, everyone) for title, names in by_lesson(exercises).items()),
        _mistakes(everyone),
        _spread(totals, len(exercises)),
        _flags(sheets),
        _everyone(sheets),
    ]
    return page("Class report", counted(len(sheets), "submission"), figures, sections)


def _pass_rates(title: str, names: Sequence[str], sheets: Sequence[Sheet]) -> str:
    rows = []
    for name in names:
        marks = [sheet.marks[name] for sheet in sheets]
        statuses = Counter(mark.status for mark in marks)
        passed, failed = statuses[PASSED], statuses[FAILED]
        shares = {PASSED: passed / len(marks), FAILED: failed / len(marks)}
        counts = [passed, failed, len(marks) - passed - failed, sum(m.is_model for m in marks)]
        rows.append([words("code", name), bar(shares, f"{shares[PASSED]:.0%}"), *map(str, counts)])
    headings = ["Exercise", "Pass rate", "Passed", "Failed", "Not attempted", "Same as the model"]
    return section(title, table(headings, rows))


def _mistakes(sheets: Sequence[Sheet]) -> str:
    failures = [mark for sheet in sheets for mark in sheet.marks.values() if mark.status == FAILED]
    named = Counter((mark.mistake, mark.exercise) for mark in failures if mark.mistake)
    rows = []
    for (mistake, exercise), count in named.most_common(COMMONEST):
        known = (each.message for each in EXERCISES[exercise].mistakes if each.name == mistake)
        advice = tag("div", prose(next(known, "")), class_="quiet")
        share = bar({FAILED: count / max(named.values())}, str(count))
        rows.append([words("b", mistake) + advice, words("code", exercise), share])
    remark = f"The checker named the mistake in {named.total()} of the "
    remark += f"{counted(len(failures), 'wrong answer')}."
    listed = table(["Mistake", "Exercise", "Submissions"], rows) if rows else ""
    return section("The most common mistakes", quiet(remark, "p"), listed)


def _spread(totals: Sequence[int], most: int) -> str:
    width = most // MOST_COLUMNS + 1
    counts = Counter(total // width for total in totals)
    columns = []
    for number, low in enumerate(range(0, most + 1, width)):
        high = min(most, low + width - 1)
        height = TALLEST_COLUMN * counts[number] / max(counts.values())
        column = tag("i", "", style=f"height:{height:.0f}px")
        label = quiet(f"{low}–{high}" if high > low else str(low))
        columns.append(tag("div", str(counts[number] or ""), column, label))
    return section("How many had each total", tag("div", *columns, class_="spread"))


def _link(address: str, sheet: Sheet) -> str:
    return words("a", sheet.name, href=address, class_="name")


def _flags(sheets: Mapping[str, Sheet]) -> str:
    """Those whose work is the kit's, with the most such work first."""

    def size(sheet: Sheet) -> int:
        flagged = (m for m in sheet.marks.values() if m.is_model or _loan(m))
        return sum(len(EXERCISES[mark.exercise].source) for mark in flagged)

    rows = []
    for address, sheet in sorted(sheets.items(), key=lambda item: -size(item[1])):
        copies = [f"`{mark.exercise}`" for mark in sheet.marks.values() if mark.is_model]
        loans = list(filter(None, map(_loan, sheet.marks.values())))
        if copies or loans:
            rows.append([_link(address, sheet), prose(" ".join(copies)), prose(", ".join(loans))])
    if not rows:
        return ""
    listed = table(["Submission", "The model answer word for word", "Leans on the kit"], rows)
    return section("Worth a look", quiet(COPIES, "p"), _folded(listed, len(rows)))


def _folded(listed: str, count: int) -> str:
    """A long list starts closed."""
    label = words("summary", counted(count, "submission"))
    return tag("details", label, listed) if count > COMMONEST else listed


def _loan(mark: Mark) -> str | None:
    if mark.mistake == KITS_OWN:
        return f"`{mark.exercise}` is {KITS_OWN}"
    return mark.borrows and f"`{mark.exercise}` calls `{mark.borrows}`"


def _everyone(sheets: Mapping[str, Sheet]) -> str:
    rows = [
        [
            _link(address, sheet),
            str(sheet.total),
            tag("div", *map(disc, sheet.marks.values()), class_="discs"),
            quiet(summary(sheet.notes)),
        ]
        for address, sheet in sheets.items()
    ]
    return section("Everyone", table(["Submission", "Total", "Exercises", "Notes"], rows))
