"""Checks each figure that a notebook makes. `test_release.py` runs this in the notebook's process.

A cell can run without an error while its figure is broken: IPython catches errors in displaying a
value, a widget catches errors in its callbacks, and a step is drawn only when it is shown.
"""

from xml.etree import ElementTree

import ipywidgets

import adjoin.course

MAX_STEPS = 30  # Of a longer animation, only about this many evenly spaced steps are shown.


def check_all_figures():
    """Make `adjoin.course.figure` check each figure. Return a set that collects their names."""
    original, checked = adjoin.course.figure, set()

    def figure(name, *arguments, **options):
        result = original(name, *arguments, **options)
        check_figure(result)
        checked.add(name)
        return result

    adjoin.course.figure = figure
    return checked


def check_figure(figure):
    """Raise an error unless the figure can be displayed, and its sliders can be moved."""
    if hasattr(figure, "_repr_mimebundle_"):
        bundle = figure._repr_mimebundle_()
    else:
        bundle = {"text/html": figure._repr_html_()}
    assert bundle["text/html"].strip(), "The figure shows nothing."
    if "image/svg+xml" in bundle:
        assert len(ElementTree.fromstring(bundle["image/svg+xml"])), "The picture is empty."
    widgets = list(widgets_in(figure))
    for slider in widgets:
        if isinstance(slider, ipywidgets.IntSlider):
            values = range(slider.min, slider.max + 1, slider.step)
            for value in [*values[:: 1 + len(values) // MAX_STEPS], slider.max, slider.value]:
                slider.value = value
    for widget in widgets:
        for error in getattr(widget, "errors", ()):
            raise error


def widgets_in(figure):
    if isinstance(figure, ipywidgets.Widget):
        yield figure
        for child in getattr(figure, "children", ()):
            yield from widgets_in(child)
