"""The commands that test and publish a teacher's course: `validate`, `export`, `site`, `exam`."""

from argparse import ArgumentParser, Namespace

from adjoin.files.disk import full_path
from adjoin.words import join_words, pluralise

EDITION_PURPOSES = {
    "students": "For students, or as a template for their git repositories",
    "colab": "For students on Colab",
    "teacher": "For you, with the answers",
    "gradescope": "Gradescope's autograder, with the answers",
    "nbgrader": "The course for nbgrader, which marks only the notebooks that it has released",
}


def _add_course_option(parser: ArgumentParser, default: str = "the kit's own course") -> None:
    about = f"your course.toml (default: {default})"
    parser.add_argument("--course", metavar="FILE", type=full_path, help=about)


def add_validate_options(parser: ArgumentParser) -> None:
    about = "the notebooks to test (default: those in the current folder, or else the kit's own)"
    parser.add_argument("folder", metavar="FOLDER", nargs="?", type=full_path, help=about)
    _add_course_option(parser, "the course.toml in FOLDER")


def validate(arguments: Namespace) -> int:
    """Test a course before students get it.

    It runs each notebook with nbval: the outputs must match the stored ones, and no stub may pass
    its check. Then it runs the notebook with the model answers, and every check must pass. It also
    tests each declared mistake and each link. The exit status is 1 if there is a problem.
    """
    from adjoin.classroom.validation.material import load_material
    from adjoin.classroom.validation.validate import find_problems

    material = load_material(arguments.folder, arguments.course)
    print(material, flush=True)
    count = 0
    for subject, problems in find_problems(material):
        print(f"{'FAILED' if problems else 'ok':<7}{subject}", *problems, sep="\n", flush=True)
        count += len(problems)
    print(f"Found {pluralise(count, 'problem')}." if count else "Found no problems.")
    return int(count > 0)


def add_export_options(parser: ArgumentParser) -> None:
    about = "the folder for the editions (default: %(default)s)"
    parser.add_argument(
        "folder", metavar="FOLDER", nargs="?", type=full_path, default="adjoin-editions", help=about
    )
    _add_course_option(parser)
    about = "also make an edition for Colab, whose first cell installs the kit from this address"
    parser.add_argument("--install", metavar="URL", help=about)


def export(arguments: Namespace) -> int:
    """Make editions of the course: for students, for you, for Gradescope and for nbgrader.

    Run it again to update the editions. It never replaces a file that you have changed.
    """
    from adjoin.classroom.manifest import write_export
    from adjoin.classroom.publishing.editions import edition_files
    from adjoin.classroom.publishing.handout import withheld_names
    from adjoin.course.config import open_course

    folder, address = arguments.folder, arguments.install
    if address is not None and "://" not in address:
        raise ValueError(
            f"--install needs an address that Colab can reach, not {address!r}. Give the address "
            "of the kit's wheel, such as https://HOST/FILE.whl, or git+https://HOST/REPOSITORY."
        )
    course = open_course(arguments.course)
    files = dict(edition_files(course, address))
    kept = write_export(files, folder)
    for name, purpose in EDITION_PURPOSES.items():
        if any(path.parts[0] == name for path in files):
            print(f"{purpose}: {folder / name}")
    if names := withheld_names(course):
        print(f"Not handed out, since no lesson of the course sets them: {join_words(names)}.")
    if kept:
        count = pluralise(len(kept), "file")
        print(f"Kept your own version of {count}. To get a new copy, delete yours:")
        print(*(f"  {path}" for path in kept), sep="\n")
    return 0


def add_site_options(parser: ArgumentParser) -> None:
    about = "a new or empty folder, or the folder of a site to update"
    parser.add_argument("folder", metavar="FOLDER", help=about)
    _add_course_option(parser)


def site(arguments: Namespace) -> int:
    """Build the course as a static web site, so that students do not install anything.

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


def add_exam_options(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", type=full_path, help="a folder for this exam")
    _add_course_option(parser)
    about = "ask about these lessons, as in --lesson 3 4 (default: the whole course)"
    parser.add_argument("--lesson", nargs="+", action="extend", default=[], help=about)
    about = "how many different papers to write (default: %(default)s)"
    parser.add_argument("--variants", metavar="N", type=int, default=4, help=about)
    about = "the same seed gives the same papers (default: a secret one, recorded in the key)"
    parser.add_argument("--seed", metavar="S", help=about)


def exam(arguments: Namespace) -> int:
    """Write exam papers that differ, their key, and question banks for Moodle and Canvas.

    Each paper has one question of each kind that the lessons can generate.
    """
    from adjoin.classroom.exams.exam import make_exam
    from adjoin.classroom.exams.files import PURPOSES, save_exam
    from adjoin.course.config import open_course

    course = open_course(arguments.course)
    made = make_exam(course, arguments.lesson, arguments.variants, arguments.seed)
    save_exam(made, arguments.folder)
    questions = pluralise(len(made.categories), "question")
    print(f"Wrote {pluralise(len(made.papers), 'paper')} of {questions}.")
    for name, purpose in PURPOSES.items():
        print(f"{purpose}: {arguments.folder / name}")
    if repeated := [each.generator.name for each in made.categories if each.has_repeats]:
        print(f"Some papers share a question, since these make too few: {join_words(repeated)}.")
    if arguments.seed:
        print("Anybody who has the kit, and guesses your seed, can make the same papers and key.")
    return 0
