"""Commands with which a teacher tests and publishes a course: validate, export and site."""

from argparse import ArgumentParser, Namespace

from adjoin.files.disk import full_path
from adjoin.words import join_words, pluralise

EDITIONS = {
    "students": "For students, or as a template for their git repositories",
    "colab": "For students on Colab",
    "teacher": "For you, with the answers",
    "gradescope": "Gradescope's autograder, with the answers",
    "nbgrader": "The course for nbgrader, which marks only the notebooks that it has released",
}


def _add_course(parser: ArgumentParser, default: str = "the kit's own course") -> None:
    about = f"your course.toml (default: {default})"
    parser.add_argument("--course", metavar="FILE", type=full_path, help=about)


def validate_options(parser: ArgumentParser) -> None:
    about = "a folder of notebooks (default: this one if it has any, or else the kit's)"
    parser.add_argument("folder", metavar="FOLDER", nargs="?", type=full_path, help=about)
    _add_course(parser, "the one in FOLDER")


def validate(arguments: Namespace) -> int:
    """Test a course before students get it, here or in CI.

    It runs each notebook under strict nbval, where no stub may pass, and again with the model
    answers, where every check must. It tries each declared mistake, and follows the links.
    """
    from adjoin.classroom.validation.material import material_in
    from adjoin.classroom.validation.validate import problems_in

    material = material_in(arguments.folder, arguments.course)
    print(material, flush=True)
    count = 0
    for subject, problems in problems_in(material):
        print(f"{'FAILED' if problems else 'ok':<7}{subject}", *problems, sep="\n", flush=True)
        count += len(problems)
    print(f"Found {pluralise(count, 'problem')}." if count else "All is well.")
    return int(count > 0)


def export_options(parser: ArgumentParser) -> None:
    about = "where the editions go (default: %(default)s)"
    parser.add_argument(
        "folder", metavar="FOLDER", nargs="?", type=full_path, default="adjoin-editions", help=about
    )
    _add_course(parser)
    about = "add an edition for Colab, whose first cell has pip install the kit from this address"
    parser.add_argument("--install", metavar="URL", help=about)


def export(arguments: Namespace) -> int:
    """Make editions of the course: for students, for you, for Gradescope and for nbgrader.

    Exporting again brings them up to date. A file that you have changed is always kept.
    """
    from adjoin.classroom.manifest import renew
    from adjoin.classroom.publishing.editions import edition_files
    from adjoin.classroom.publishing.handout import withheld_names
    from adjoin.course.config import open_course

    folder, address = arguments.folder, arguments.install
    if address is not None and "://" not in address:
        raise ValueError(
            f"--install needs an address that Colab can reach, not {address!r}. Give that of the "
            "kit's wheel, as in https://HOST/FILE.whl, or git+https://HOST/REPOSITORY."
        )
    course = open_course(arguments.course)
    files = dict(edition_files(course, address))
    kept = renew(files, folder)
    for name, purpose in EDITIONS.items():
        if any(place.parts[0] == name for place in files):
            print(f"{purpose}: {folder / name}")
    if names := withheld_names(course):
        print(f"Not handed out, since no lesson of the course sets them: {join_words(names)}.")
    if kept:
        print(f"Kept your own version of {pluralise(len(kept), 'file')}. Delete one to renew it:")
        print(*(f"  {place}" for place in kept), sep="\n")
    return 0


def site_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="FOLDER", help="a new or empty folder, or a site to bring up to date"
    )
    _add_course(parser)


def site(arguments: Namespace) -> int:
    """Build the course as a static web site, on which students need install nothing.

    The lessons run in the browser, with JupyterLite. Copy the folder to any web host.
    """
    from adjoin.classroom.publishing.site import build_site
    from adjoin.course.config import open_course

    folder, course = full_path(arguments.folder), open_course(arguments.course)
    print("Building the site. This takes up to a minute.", flush=True)
    build_site(folder, course)
    print(f"The site is in {folder}. Copy it to a web host, or try it here with:")
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"')
    return 0
