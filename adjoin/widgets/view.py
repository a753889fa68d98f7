"""What all of the kit's widgets share: a style sheet, the keyboard, a picture for when the kernel
has gone, and visible errors."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import ipywidgets
from IPython.display import display

from adjoin.pictures.markup import Picture, escaped, tag
from adjoin.pictures.prose import prose
from adjoin.widgets import front_end
from adjoin.widgets.lifetime import end_with_cell

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

_SCRIPT = Path(__file__).with_name("view.js").read_text(encoding="utf-8")

# JupyterLab prefers a widget to the picture in the same output, even a widget whose kernel has
# gone. So the picture follows once more, hidden, and these rules swap it for an output that holds
# neither a live view nor HTML. It waits a moment, since a view that is loading looks the same.
_DEAD = (
    ".jp-OutputArea-child:not(:has(.adjoin:not(.jupyter-widgets-disconnected),.jp-RenderedHTML))"
)
_SWAP = (
    f"<style>{_DEAD}:has(+* .adjoin-understudy){{display:none}}"
    f"{_DEAD}+* .adjoin-understudy{{display:block;animation:adjoin-wait 1s}}"
    "@keyframes adjoin-wait{0%,80%{opacity:0}}</style>"
)


@cache
def style_sheet(name: str) -> str:
    """The rules in the file `name`.css of this folder."""
    return Path(__file__).with_name(f"{name}.css").read_text(encoding="utf-8")


class View(ipywidgets.VBox):
    """A column of widgets. A subclass calls `arrange`, and says what its `still` picture is.

    Jupyter shows nothing of an exception in a callback, so callbacks go through `guarded`, which
    shows it here and keeps it in `errors`. A view is closed when its cell is run again: one that
    holds more than widgets extends `close`.
    """

    def __init__(self, css: str = "") -> None:
        self._arranged: set[ipywidgets.Widget] = set()
        super().__init__()
        self.errors: list[Exception] = []
        # An HTML widget runs no <script>, but it does run an element's handlers.
        sheet = tag("style", style_sheet("view"), css, onload=_SCRIPT)
        self._unseen = [html(sheet, "adjoin-sheet")]
        self._problem = html("", "adjoin-problem")
        self.add_class("adjoin")
        end_with_cell(self)

    def arrange(self, *children: ipywidgets.Widget) -> None:
        self.children = (*self._unseen, *children, self._problem)
        self._arranged.update(self.children)

    def still(self) -> Picture:
        """What a stored notebook shows in place of the widget, and what its tests compare."""
        raise NotImplementedError

    def stand_in(self) -> dict[str, str]:
        """What is shown where the widget cannot be, by MIME type. It says how to wake it."""
        bundle = self.still()._repr_mimebundle_()
        return bundle | {"text/html": bundle["text/html"] + inactive_notice("bring it to life")}

    def close(self) -> None:
        """Free all that was ever arranged. This may be called twice, and on a half-built view."""
        arranged = vars(self).get("_arranged", set())
        while arranged:
            discard(arranged.pop())
        if self.comm is not None:
            super().close()
            self.layout.close()

    def relay(self, is_busy: Callable[[], bool]) -> Callable[[Callable[[], object]], object]:
        """The way for threads to change this view: `relay(action)`. Ask for it before `arrange`.

        `is_busy` says whether any thread is still at work.
        """
        if front_end.HEARS_THREADS:
            return lambda action: action()
        relay = front_end.Relay(is_busy, self.report)
        self._unseen.append(relay.clock)
        return relay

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

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        if self.comm is None:
            return self.stand_in()
        live = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return {WIDGET_VIEW: live, **self.stand_in()}

    def _ipython_display_(self, **_: Any) -> None:
        show: Any = display
        if self.comm is None:
            show(self.stand_in(), raw=True)
            return
        bundle = self._repr_mimebundle_()
        show(bundle, raw=True)
        understudy = tag("div", bundle["text/html"], class_="adjoin-understudy", hidden="hidden")
        show({"text/html": _SWAP + understudy}, raw=True)


def discard(widget: ipywidgets.Widget) -> None:
    """Close a widget and all that is inside it. Closing a box alone frees none of that."""
    widget.close()
    if not isinstance(widget, View):
        looks = [getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name)]
        for part in (*looks, *getattr(widget, "children", ())):
            discard(part)


def html(value: str = "", *classes: str) -> ipywidgets.HTML:
    return ipywidgets.HTML(value, _dom_classes=classes)


def note(sentence: str, tone: str = "plain", role: str = "status") -> str:
    """A sentence on a plate, as HTML. Its `tone` may also be "good", "warning" or "bad"."""
    return tag("div", prose(sentence), class_=f"adjoin-note adjoin-{tone}", role=role)


def inactive_notice(purpose: str) -> str:
    """The sentence under a view that is not alive, as HTML."""
    return tag("p", tag("em", f"Run this cell (Shift+Enter) to {purpose}."), style="opacity:.7")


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
