"""SVG and HTML elements, with all text escaped, and the `Picture` that shows itself."""

import re
from base64 import b64encode
from dataclasses import dataclass
from html import escape
from typing import Any

from adjoin.pictures import palette

FONT = "system-ui,Segoe UI,Helvetica,Arial,sans-serif"

# Characters that XML forbids even when escaped.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def writable(text: str) -> str:
    """The text with a mark in place of each character that no page can hold."""
    return _UNWRITABLE.sub("\ufffd", text)


def escaped(words: object) -> str:
    """Anybody's words, made safe to put into SVG or HTML."""
    return escape(writable(str(words)))


def number(value: float) -> str:
    """A coordinate, short and the same on every machine.

    >>> number(24.0), number(1 / 3)
    ('24', '0.33')
    """
    return f"{round(value, 2) + 0:.10g}"


def tag(name: str, /, *children: str, **attributes: object) -> str:
    """An element round other elements. `stroke_width` is written stroke-width; None is left out.

    >>> tag("g", tag("circle", r=2.50), stroke_width=1, class_="a", fill=None)
    '<g stroke-width="1" class="a"><circle r="2.5"/></g>'
    """
    written = "".join(
        f" {key.rstrip('_').replace('_', '-')}="
        f'"{number(value) if isinstance(value, int | float) else escaped(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def group(*children: str, **attributes: object) -> str:
    """Elements that share attributes, or nothing at all if there are none."""
    return tag("g", *children, **attributes) if any(children) else ""


def text(words: object, x: float, y: float, **attributes: object) -> str:
    """Words whose baseline is at `y`, centred on `x` unless `text_anchor` says otherwise.

    >>> text("a < b", 1, 2)
    '<text x="1" y="2">a &lt; b</text>'
    """
    return tag("text", escaped(words), x=x, y=y, **attributes)


def document(width: float, height: float, *children: str, label: str, scale: float = 1) -> str:
    """A whole picture, drawn `scale` times its size. `label` is its text alternative."""
    return tag(
        "svg",
        *children,
        xmlns="http://www.w3.org/2000/svg",
        width=width * scale,
        height=height * scale,
        viewBox=f"0 0 {number(width)} {number(height)}",
        role="img",
        aria_label=label,
        font_family=FONT,
        text_anchor="middle",
    )


def image_tag(svg: str, alternative: str) -> str:
    """SVG inside an image tag: the one form that an untrusted notebook still shows."""
    source = "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()
    return tag("img", src=source, alt=alternative, style="max-width:100%")


@dataclass(frozen=True, repr=False)
class Picture:
    """SVG source, and the same thing in plain text."""

    svg: str
    text: str

    @property
    def html(self) -> str:
        return image_tag(self.svg, self.text)

    def __repr__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/html": self.html, "image/svg+xml": self.svg, "text/plain": self.text}


def with_background(
    width: float, height: float, *parts: str, label: str, corner: int = 10, scale: float = 1
) -> Picture:
    """The parts on a sheet, which is pale on a light page and dark on a dark one."""
    paper = tag("rect", width=width, height=height, rx=corner, fill=palette.PAPER)
    sheet = group(paper, *parts, class_="adjoin-paper")
    return Picture(document(width, height, _theme(sheet), sheet, label=label, scale=scale), label)


def unthemed(*parts: str, **attributes: object) -> str:
    """Parts that keep their colours on dark paper, as boards and pieces do."""
    return group(*parts, class_="unthemed", **attributes)


def _theme(sheet: str) -> str:
    """A rule for each colour in use. Whatever cannot read them draws the pale picture.

    Pictures on one page share their rules, so these must mean the same in all of them.
    """
    rules = (
        f".adjoin-paper [{paint}='{pale}']:not(.unthemed *){{{paint}:light-dark({pale},{dark})}}"
        for pale, dark in palette.IN_THE_DARK.items()
        for paint in ("fill", "stroke")
        if f' {paint}="{pale}"' in sheet
    )
    return tag("style", "svg:root{color-scheme:light dark}", *rules)
