"""The static pages for teachers. `templates` has their common frame, and each subject its own."""

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from adjoin.pictures.markup import writable
from adjoin.pictures.prose import prose
from adjoin.words import join_words, pluralise


class Pages:
    """The pages of one command, whose templates are in the folder of a `subject`.

    Each carries the tag `generator`, by which the command knows a page that it may replace.
    """

    def __init__(self, subject: str, command: str) -> None:
        self.generator = f'<meta name="generator" content="adjoin {command}">'
        folders = [f"{subject}/templates", "templates"]
        self.environment = Environment(
            loader=ChoiceLoader([PackageLoader("adjoin.classroom", each) for each in folders]),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.environment.filters.update(counted=pluralise, listed=join_words, prose=prose)
        self.environment.globals.update(GENERATOR=self.generator)

    def render(self, template: str, **values: object) -> str:
        return writable(self.environment.get_template(template).render(values)) + "\n"
