"""The parts from which the report's pages are made. Each page is one file that stands alone."""

from collections.abc import Iterable, Mapping, Sequence
from importlib import resources

from adjoin.classroom.marks import Mark
from adjoin.course.cards import TONES
from adjoin.course.catalogue import EXERCISES
from adjoin.course.results import NOT_ATTEMPTED
from adjoin.svg.markup import escaped, tag

GENERATOR = '<meta name="generator" content="adjoin grade">'

# Students' words are escaped. This is a second line of defence: a page may load and run nothing.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def page(kind: str, title: str, figures: Mapping[str, object], sections: Iterable[str]) -> str:
    """A whole page: a heading with some large figures, and then the sections."""
    head = tag(
        "head",
        '<meta charset="utf-8">',
        GENERATOR,
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        tag("title", escaped(f"{title}: {kind}")),
        tag("style", (resources.files(__package__) / "report.css").read_text(encoding="utf-8")),
    )
    shown = (tag("div", words("b", value), words("span", name)) for name, value in figures.items())
    heading = tag("div", words("p", kind), words("h1", title), tag("div", *shown, class_="figures"))
    body = tag("body", tag("header", heading), tag("main", "\n".join(sections)))
    return f"<!doctype html>\n{tag('html', head, body, lang='en')}\n"


def words(element: str, text: object, **attributes: object) -> str:
    """An element that holds anybody's words."""
    return tag(element, escaped(text), **attributes)


def quiet(text: str, element: str = "span") -> str:
    return words(element, text, class_="quiet")


def section(title: str, *parts: str) -> str:
    return tag("section", words("h2", title), *parts)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table of cells that are HTML already."""
    top = tag("tr", *(words("th", heading) for heading in headings))
    return tag("table", top, *(tag("tr", *(tag("td", cell) for cell in row)) for row in rows))


def disc(mark: Mark) -> str:
    """A piece in the colour of the verdict, with a sign for those who cannot tell the colours."""
    sign = "\u00a0" if mark.status == NOT_ATTEMPTED else TONES[mark.status][0]
    title = f"{mark.exercise}: {mark.mistake or mark.status}"
    return words("span", sign, class_=f"disc {_style(mark.status)}", title=title)


def bar(shares: Mapping[str, float], label: str) -> str:
    """A bar filled with a share of each status, and a figure after it."""
    parts = [
        tag("span", "", class_=_style(status), style=f"width:{share:.1%}")
        for status, share in shares.items()
    ]
    return tag("span", tag("span", *parts, class_="bar"), escaped(label), class_="number")


def _style(status: str) -> str:
    return status.replace(" ", "-")


def by_lesson(exercises: Iterable[str]) -> dict[str, list[str]]:
    """The exercises under their lessons' titles.

    >>> by_lesson(["findSolutions", "showSolutions"])
    {'3. Scanning lines': ['findSolutions', 'showSolutions']}
    """
    lessons: dict[str, list[str]] = {}
    for name in exercises:
        number, _, rest = EXERCISES[name].lesson.partition("_")
        title = f"{number} {rest}".replace("_", " ").strip().capitalize()
        if number.isdecimal() and rest:
            title = f"{int(number)}. {rest.replace('_', ' ').capitalize()}"
        elif number == "project" and rest:
            title = "The project"
        lessons.setdefault(title, []).append(name)
    return lessons
