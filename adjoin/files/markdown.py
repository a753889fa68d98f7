"""The links and headings in a notebook's Markdown, found by rendering it as Jupyter does."""

from html.parser import HTMLParser

HEADING_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6")


class Markdown(HTMLParser):
    """A Markdown text's `links` (pictures too), `headings` as (level, text), and HTML `anchors`.

    >>> page = Markdown("# The *scan*\\n[Next](b.ipynb), but not `[this](c.ipynb)`")
    >>> page.headings, page.links
    ([(1, 'The scan')], ['b.ipynb'])
    """

    def __init__(self, text: str) -> None:
        import mistune

        super().__init__()
        self.links: list[str] = []
        self.headings: list[tuple[int, str]] = []
        self.anchors: list[str] = []
        self._words: list[str] = []
        self.feed(str(mistune.create_markdown(escape=False, plugins=["math", "table"])(text)))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.links += [value for key, value in attrs if value and key in ("href", "src")]
        self.anchors += [value for key, value in attrs if value and key in ("id", "name")]
        if tag in HEADING_TAGS:
            self._words = []

    def handle_data(self, data: str) -> None:
        self._words.append(data)

    def handle_endtag(self, tag: str) -> None:
        if tag in HEADING_TAGS:
            self.headings.append((int(tag[1]), "".join(self._words).strip()))
