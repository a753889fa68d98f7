"""A picture that shows itself in a notebook and prints as text in a terminal."""

from base64 import b64encode
from dataclasses import dataclass
from typing import Any

from adjoin.svg.markup import tag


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
