"""What all of the kit's widgets share: a style sheet, a still picture, and visible errors."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import ipywidgets

from adjoin.svg.markup import escaped
from adjoin.svg.picture import Picture

_WAKE_UP = '<p style="opacity:.7"><em>Run this cell (Shift+Enter) to bring it to life.</em></p>'


@cache
def style_sheet(name: str) -> str:
    """The rules in the file `name`.css of this folder."""
    return Path(__file__).with_name(f"{name}.css").read_text(encoding="utf-8")


class View(ipywidgets.VBox):
    """A column of widgets. A subclass calls `arrange`, and says what its `still` picture is.

    Jupyter shows nothing of an exception in a callback, so callbacks go through `guarded`, which
    shows it here and keeps it in `errors`.
    """

    def __init__(self, css: str = "") -> None:
        super().__init__()
        self.errors: list[Exception] = []
        self._sheet = html(f"<style>{style_sheet('view')}{css}</style>", "adjoin-sheet")
        self._problem = html("", "adjoin-problem")
        self.add_class("adjoin")

    def arrange(self, *children: ipywidgets.Widget) -> None:
        self.children = (self._sheet, *children, self._problem)

    def still(self) -> Picture:
        """What a stored notebook shows in place of the widget, and what its tests compare."""
        raise NotImplementedError

    def guarded(self, action: Callable[[], object]) -> Callable[..., None]:
        """A callback for `on_click` or `observe` that calls `action` without arguments."""

        def callback(*_: object) -> None:
            self._problem.value = ""
            try:
                action()
            except Exception as error:
                self.report(error)

        return callback

    def report(self, error: Exception) -> None:
        """Show an error that nobody expected."""
        self.errors.append(error)
        words = escaped(f"Something went wrong ({type(error).__name__}): {error}")
        self._problem.value = f'<div class="adjoin-note adjoin-bad" role="alert">{words}</div>'

    def button(self, label: str, action: Callable[[], object], **traits: Any) -> ipywidgets.Button:
        button = ipywidgets.Button(description=label, **traits)
        button.add_class("adjoin-button")
        button.on_click(self.guarded(action))
        return button

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle = {**super()._repr_mimebundle_(**options), **self.still()._repr_mimebundle_()}
        bundle["text/html"] += _WAKE_UP
        return bundle


def html(value: str = "", *classes: str) -> ipywidgets.HTML:
    return ipywidgets.HTML(value, _dom_classes=classes)


def row(*children: ipywidgets.Widget) -> ipywidgets.Box:
    """Widgets side by side, which wrap in a narrow window."""
    return ipywidgets.Box(children, _dom_classes=["adjoin-row"])


def set_class(widget: ipywidgets.DOMWidget, name: str, present: bool) -> None:
    if present:
        widget.add_class(name)
    elif name in widget._dom_classes:
        widget.remove_class(name)


def set_shown(widget: ipywidgets.DOMWidget, shown: bool) -> None:
    set_class(widget, "adjoin-hidden", not shown)


def set_idle(button: ipywidgets.Button, idle: bool) -> None:
    """Grey a button out. It is not disabled, because that would take the keyboard's focus away."""
    set_class(button, "adjoin-idle", idle)
