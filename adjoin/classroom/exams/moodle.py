"""Writes questions as a Moodle XML file, with a category for each kind of question."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element

from adjoin.classroom.exams.bank_items import Item, add, bank_items, xml_file
from adjoin.course.questions import Question

_TYPES = {
    "number": "numerical",
    "text": "shortanswer",
    "one option": "multichoice",
    "several options": "multichoice",
}
# Outside this or a <pre>, Moodle replaces text with emoticons, such as the (n) in range(n).
_UNFILTERED = '<span class="nolink">{}</span>'


def moodle_bank(title: str, categories: Mapping[str, Sequence[Question]]) -> bytes:
    """Return the file to import. Its categories are inside one that is called `title`."""
    quiz = Element("quiz")
    for kind, questions in categories.items():
        path = ["top", *(_name(each).replace("/", "//") for each in (title, kind))]
        add(add(quiz, "question", type="category"), "category/text", " / ".join(path))
        for number, item in enumerate(bank_items(questions, "@@PLUGINFILE@@"), 1):
            _add_question(quiz, _name(f"{kind} ({number})"), item)
    return xml_file(quiz)


def _name(words: str) -> str:
    """Escape a name, since Moodle removes from it whatever looks like a tag."""
    return words.replace("<", "&lt;")


def _unfiltered(html: str) -> str:
    return re.sub("(?s)(?<=<p>).*?(?=</p>)", lambda match: _UNFILTERED.format(match[0]), html)


def _add_question(quiz: Element, name: str, item: Item) -> None:
    question = add(quiz, "question", type=_TYPES[item.control])

    def add_html(field: str, html: str) -> None:
        element = add(question, field, format="html")
        add(element, "text", _unfiltered(html))
        for file, svg in item.pictures.items():
            if file in html:
                add(element, "file", b64encode(svg).decode(), name=file, encoding="base64")

    add(question, "name/text", name)
    # Moodle puts the box for the reply in place of five underscores, unless they are separated.
    add_html("questiontext", re.sub("____(?=_)", "____\N{WORD JOINER}", item.text))
    add_html("generalfeedback", item.explanation)
    add(question, "defaultgrade", 1)
    if item.control == "several options":
        add_html("partiallycorrectfeedback", item.all_remarks)
        add_html("incorrectfeedback", item.all_remarks)
    if has_options := _TYPES[item.control] == "multichoice":
        add(question, "single", str(item.control == "one option").lower())
        add(question, "answernumbering", "none")
        add(question, "showstandardinstruction", 0)
    for text, percentage, remark in _answers(item):
        answer = add(question, "answer", fraction=f"{percentage:.7g}")
        add(answer, "text", _UNFILTERED.format(text) if has_options else text)
        add(answer, "feedback/text", _unfiltered(remark), format="html")


def _answers(item: Item) -> Iterator[tuple[str, float, str]]:
    """Yield each reply that Moodle is to know, with its percentage of the marks and its remark."""
    if item.control == "several options":
        count = sum(reply.is_right for reply in item.replies)
        # Moodle refuses a percentage between 5 and 10.
        mixed = [10.0] * (20 - count) + [5.0] * (2 * count - 20)
        shares = mixed if count > 10 else [100 / count] * count
        unused = iter(shares)
        for reply in item.replies:
            yield reply.forms[0], next(unused) if reply.is_right else -shares[0], ""
        return
    # In a typed reply, a star matches anything unless it is escaped.
    for reply in item.replies:
        for form in reply.forms:
            text = form.replace("*", r"\*") if item.control == "text" else form
            yield text, 100 * reply.is_right, reply.remark
    if item.nudge and item.control != "one option":
        yield "*", 0, item.nudge
