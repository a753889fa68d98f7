"""Rendering the HTML pages of reports with Jinja. `templates/` has the layout that they share."""

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from adjoin.pictures.markup import replace_invalid_characters
from adjoin.pictures.prose import prose
from adjoin.words import join_words, pluralise


class PageRenderer:
    """Renders the pages of one `command`, from the `templates` folder of one classroom `package`.

    Each page contains the HTML tag `generator`, which shows that the command may replace the page.
    """

    def __init__(self, package: str, command: str) -> None:
        self.generator = f'<meta name="generator" content="adjoin {command}">'
        folders = [f"{package}/templates", "templates"]
        self.environment = Environment(
            loader=ChoiceLoader([PackageLoader("adjoin.classroom", name) for name in folders]),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.environment.filters.update(pluralise=pluralise, join_words=join_words, prose=prose)
        self.environment.globals.update(GENERATOR=self.generator)

    def render(self, template: str, **values: object) -> str:
        """Fill in the template of this name with the values, and return the text."""
        return (
            replace_invalid_characters(self.environment.get_template(template).render(values))
            + "\n"
        )
