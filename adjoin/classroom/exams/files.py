"""An exam's folder: the papers and the key as HTML pages, and the two question banks."""

import shlex
from dataclasses import replace
from pathlib import Path

import adjoin
from adjoin.classroom.exams.canvas import canvas_bank
from adjoin.classroom.exams.exam import Exam
from adjoin.classroom.exams.moodle import moodle_bank
from adjoin.classroom.manifest import digest, file_digest, write_file
from adjoin.classroom.pages import PageRenderer
from adjoin.course.cards import Illustration
from adjoin.course.questions import Choice, PickCell, PickSeveral
from adjoin.pictures.markup import Picture
from adjoin.pictures.printing import in_black_and_white

PAPERS, ALL_PAPERS, KEY = "papers", "all_papers.html", "key.html"
MOODLE, CANVAS = "moodle.xml", "canvas.zip"
PURPOSES = {
    PAPERS: "For students, one file each",
    ALL_PAPERS: "The same papers in one file, to print",
    KEY: "For you alone, the answers and the seed",
    MOODLE: "Moodle's question bank, with the answers",
    CANVAS: "Canvas's question bank, with the answers",
}


def _printed(illustration: Illustration) -> str:
    if isinstance(picture := illustration.content, Picture):
        return replace(illustration, content=in_black_and_white(picture)).html
    return illustration.html


PAGES = PageRenderer("exams", "exam")
PAGES.environment.filters.update(printed=_printed)
PAGES.environment.globals.update(Illustration=Illustration, VERSION=adjoin.__version__)
PAGES.environment.tests.update(
    choice=lambda question: isinstance(question, Choice),
    cell=lambda question: isinstance(question, PickCell),
    several=lambda question: isinstance(question, PickSeveral),
)


def exam_files(exam: Exam) -> dict[Path, bytes]:
    """Return the content of each file, by its path in the exam's folder. The key is first."""
    papers = dict(enumerate(exam.papers, start=1))
    pages = {
        KEY: PAGES.render("key.html", exam=exam, papers=papers, command=_command_for(exam)),
        ALL_PAPERS: PAGES.render("papers.html", name=exam.name, papers=papers),
    }
    for number, paper in papers.items():
        page = PAGES.render("papers.html", name=exam.name, papers={number: paper})
        pages[f"{PAPERS}/paper_{number:0{len(str(len(papers)))}}.html"] = page
    categories = {each.title: each.questions for each in exam.categories}
    return {Path(name): page.encode() for name, page in pages.items()} | {
        Path(MOODLE): moodle_bank(exam.name, categories),
        Path(CANVAS): canvas_bank(exam.name, categories),
    }


def _command_for(exam: Exam) -> str:
    words = ["adjoin", "exam", "FOLDER"]
    words += ["--course", exam.course.file.name] if exam.course.file else []
    words += ["--lesson", *exam.lessons] if exam.lessons else []
    return shlex.join([*words, "--variants", str(len(exam.papers)), f"--seed={exam.seed}"])


def save_exam(exam: Exam, folder: Path) -> None:
    """Write an exam's files, unless that would change one. An old key may hold its only seed."""
    files = {folder / place: content for place, content in exam_files(exam).items()}
    for path, content in files.items():
        if path.exists() and file_digest(path) != digest(content):
            raise ValueError(f"This exam would replace {path}. Give it a folder of its own.")
    for path, content in files.items():
        write_file(content, path)
