"""Writes questions as a QTI 1.2 zip for Canvas: a quiz that draws one question of each kind."""

from collections.abc import Iterable, Mapping, Sequence
from xml.etree.ElementTree import Element

from adjoin.classroom.exams.bank_items import Item, add, bank_items, digest, xml_file
from adjoin.classroom.publishing.wheels import zipped
from adjoin.course.questions import Question

_TYPES = {
    "number": "numerical_question",
    "text": "short_answer_question",
    "one option": "multiple_choice_question",
    "several options": "multiple_answers_question",
}
_RESPONSE = "response1"


def canvas_bank(title: str, categories: Mapping[str, Sequence[Question]]) -> bytes:
    """Return the zip to import. Each kind is a group in the quiz, and also a question bank."""
    folder = f"pictures{digest(title)}"
    kinds = {
        kind: list(bank_items(questions, f"%24IMS-CC-FILEBASE%24/{folder}"))
        for kind, questions in categories.items()
    }
    # Canvas overwrites whatever has the same identifier in the course.
    exam = "adjoin" + digest(title, kinds)
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    quiz = add(add(root, "assessment", ident=exam, title=title), "section", ident="root_section")
    pictures: dict[str, bytes] = {}
    for place, (kind, items) in enumerate(kinds.items(), 1):
        group = add(quiz, "section", ident=f"{exam}_{place}", title=kind)
        selection = add(group, "selection_ordering/selection")
        add(selection, "selection_number", 1)
        add(selection, "selection_extension/points_per_item", 1)
        for number, item in enumerate(items, 1):
            element = add(group, "item", ident=f"{exam}_{place}_{number}", title=kind)
            _add_metadata(element, item, bank=f"{title}: {kind}")
            _add_presentation(element, item)
            _add_marking(element, item)
            pictures |= {f"{folder}/{name}": svg for name, svg in item.pictures.items()}
    manifest = _manifest(exam, pictures)
    return zipped({"imsmanifest.xml": manifest, f"{exam}.xml": xml_file(root), **pictures})


def _manifest(exam: str, pictures: Iterable[str]) -> bytes:
    namespace = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
    manifest = Element("manifest", identifier=f"{exam}_manifest", xmlns=namespace)
    add(manifest, "metadata/schema", "IMS Content")
    add(manifest, "organizations")
    resources = add(manifest, "resources")
    quiz = add(resources, "resource", identifier=exam, type="imsqti_xmlv1p2")
    add(quiz, "file", href=f"{exam}.xml")
    for number, path in enumerate(pictures, 1):
        name = f"{exam}_picture{number}"
        resource = add(resources, "resource", identifier=name, type="webcontent", href=path)
        add(resource, "file", href=path)
    return xml_file(manifest)


def _add_html(parent: Element, html: str) -> None:
    add(add(parent, "material"), "mattext", html, texttype="text/html")


def _add_metadata(element: Element, item: Item, bank: str) -> None:
    metadata = add(element, "itemmetadata/qtimetadata")
    # WebCT's name for a category is the only field from which Canvas takes a quiz question's bank.
    fields = {"question_type": _TYPES[item.control], "wct_questioncategory": bank}
    for label, entry in fields.items():
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)


def _add_presentation(element: Element, item: Item) -> None:
    presentation = add(element, "presentation")
    _add_html(presentation, item.text)
    if item.control in ("number", "text"):
        response = add(presentation, "response_str", ident=_RESPONSE, rcardinality="Single")
        box = add(response, "render_fib", fibtype="String" if item.control == "text" else "Decimal")
        add(box, "response_label", ident="answer1")
        return
    count = "Single" if item.control == "one option" else "Multiple"
    options = add(presentation, "response_lid/render_choice", ident=_RESPONSE, rcardinality=count)
    for number, reply in enumerate(item.replies):
        _add_html(add(options, "response_label", ident=f"option{number}"), reply.forms[0])


def _add_marking(element: Element, item: Item) -> None:
    rules = add(element, "resprocessing")
    add(add(rules, "outcomes"), "decvar", varname="SCORE", vartype="Decimal", maxvalue="100")

    def add_rule(goes_on: str) -> tuple[Element, Element]:
        rule = add(rules, "respcondition", **{"continue": goes_on})
        return rule, add(rule, "conditionvar")

    def add_feedback(name: str, html: str, option: str = "") -> None:
        if html:
            rule, condition = add_rule("Yes")
            if option:
                _add_equal(condition, option)
            else:
                add(condition, "other")
            add(rule, "displayfeedback", feedbacktype="Response", linkrefid=name)
            _add_html(add(element, "itemfeedback/flow_mat", ident=name), html)

    def add_right_reply() -> Element:
        rule, condition = add_rule("No")
        add(rule, "setvar", 100, action="Set", varname="SCORE")
        return condition

    add_feedback("general_fb", item.explanation)
    options = {f"option{number}": reply for number, reply in enumerate(item.replies)}
    # Canvas takes every typed reply in the file as right, so the wrong ones are left out.
    right_forms = [form for reply in item.replies if reply.is_right for form in reply.forms]
    if item.control == "one option":
        for option, reply in options.items():
            add_feedback(f"{option}_fb", reply.remark, option)
        _add_equal(add_right_reply(), next(each for each in options if options[each].is_right))
        return
    if item.control == "several options":
        every = add(add_right_reply(), "and")
        for option, reply in options.items():
            _add_equal(every if reply.is_right else add(every, "not"), option)
    elif item.control == "text":
        for form in right_forms:
            _add_equal(add_right_reply(), form)
    else:
        for form in right_forms:
            either = add(add_right_reply(), "or")
            _add_equal(either, form)
            between = add(either, "and")
            add(between, "vargte", form, respident=_RESPONSE)
            add(between, "varlte", form, respident=_RESPONSE)
    add_feedback("general_incorrect_fb", item.all_remarks)


def _add_equal(condition: Element, value: str) -> None:
    add(condition, "varequal", value, respident=_RESPONSE)
