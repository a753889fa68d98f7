"""Builds SVG and HTML elements with all text escaped, and defines `Picture`."""

import re
from base64 import b64encode
from dataclasses import dataclass
from html import escape
from typing import Any

from adjoin.pictures import palette

FONT = "system-ui,Segoe UI,Helvetica,Arial,sans-serif"

# Characters that XML forbids even when escaped.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def replace_invalid_characters(text: str) -> str:
    """Replace each character that XML forbids with the replacement character U+FFFD."""
    return _UNWRITABLE.sub("\ufffd", text)


def escaped(words: object) -> str:
    """Convert any value to text that is safe to put into SVG or HTML."""
    return escape(replace_invalid_characters(str(words)))


def number(value: float) -> str:
    """Format a coordinate with at most two decimals, identically on every machine.

    >>> number(24.0), number(1 / 3)
    ('24', '0.33')
    """
    return f"{round(value, 2) + 0:.10g}"


def tag(name: str, /, *children: str, **attributes: object) -> str:
    """Return an element around `children`. `stroke_width` becomes stroke-width; None is omitted.

    >>> tag("g", tag("circle", r=2.50), stroke_width=1, class_="a", fill=None)
    '<g stroke-width="1" class="a"><circle r="2.5"/></g>'
    """
    attribute_text = "".join(
        f" {key.rstrip('_').replace('_', '-')}="
        f'"{number(value) if isinstance(value, int | float) else escaped(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return (
        f"<{name}{attribute_text}>{''.join(children)}</{name}>"
        if children
        else f"<{name}{attribute_text}/>"
    )


def group(*children: str, **attributes: object) -> str:
    """Return an SVG group with these attributes, or "" if all the children are empty."""
    return tag("g", *children, **attributes) if any(children) else ""


def text(words: object, x: float, y: float, **attributes: object) -> str:
    """Return SVG text with its baseline at `y`, centred on `x` unless `text_anchor` is given.

    >>> text("a < b", 1, 2)
    '<text x="1" y="2">a &lt; b</text>'
    """
    return tag("text", escaped(words), x=x, y=y, **attributes)


def document(width: float, height: float, *children: str, label: str, scale: float = 1) -> str:
    """Return a complete SVG document, shown `scale` times its size. `label` is its alt text."""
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
    """Return an <img> tag that holds the SVG, since an untrusted notebook shows no inline SVG."""
    source = "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()
    return tag("img", src=source, alt=alternative, style="max-width:100%")


@dataclass(frozen=True, repr=False)
class Picture:
    """An SVG picture that a notebook can display, with a plain text version of it."""

    svg: str
    text: str

    @property
    def html(self) -> str:
        return image_tag(self.svg, self.text)

    def __repr__(self) -> str:
        return self.text

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/html": self.html, "image/svg+xml": self.svg, "text/plain": self.text}


def with_background(
    width: float, height: float, *parts: str, label: str, corner: int = 10, scale: float = 1
) -> Picture:
    """Return a picture of the parts on a background that follows the light or dark theme."""
    paper = tag("rect", width=width, height=height, rx=corner, fill=palette.PAPER)
    sheet = group(paper, *parts, class_="adjoin-paper")
    return Picture(
        document(width, height, _dark_theme_style(sheet), sheet, label=label, scale=scale), label
    )


def unthemed(*parts: str, **attributes: object) -> str:
    """Group parts that keep their colours in a dark theme, as boards and pieces do."""
    return group(*parts, class_="unthemed", **attributes)


def _dark_theme_style(sheet: str) -> str:
    """Return CSS that gives each colour in `sheet` its dark version in a dark theme.

    A viewer that ignores the CSS shows the light colours. All pictures on a page share their CSS,
    so a rule must mean the same in every picture.
    """
    rules = (
        f".adjoin-paper [{paint}='{light}']:not(.unthemed *){{{paint}:light-dark({light},{dark})}}"
        for light, dark in palette.DARK_THEME.items()
        for paint in ("fill", "stroke")
        if f' {paint}="{light}"' in sheet
    )
    return tag("style", "svg:root{color-scheme:light dark}", *rules)
