"""Using a widget without a browser."""

import ipywidgets


def visible(widget):
    """Yield the widget and every widget inside it, except hidden ones."""
    if "adjoin-hidden" not in widget._dom_classes:
        yield widget
        for child in getattr(widget, "children", ()):
            yield from visible(child)


def press(view, label):
    buttons = (widget for widget in visible(view) if isinstance(widget, ipywidgets.Button))
    [button] = [button for button in buttons if button.description == label]
    button.click()


def shown(view):
    """Return the HTML of all visible widgets."""
    return "".join(each.value for each in visible(view) if isinstance(each, ipywidgets.HTML))
