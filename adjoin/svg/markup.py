"""Small builders for SVG elements. All text and every attribute is escaped here."""

import re
from html import escape

FONT = "system-ui,Segoe UI,Helvetica,Arial,sans-serif"

# Characters that XML forbids even when escaped.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escaped(words: object) -> str:
    """Anybody's words, made safe to put into SVG or HTML."""
    return escape(_UNWRITABLE.sub("\ufffd", str(words)))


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
