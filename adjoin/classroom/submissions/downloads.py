"""Who handed in what: reading a download as students, without ever merging two of them unsaid."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal
from zipfile import BadZipFile, ZipFile

from adjoin.classroom.submissions import services
from adjoin.classroom.submissions.files import (
    Faults,
    Submission,
    code_kind,
    copy_to,
    is_junk,
    is_zip,
    original_name,
    readable,
    report_full_disk,
    unpack,
)
from adjoin.course import saved_players
from adjoin.course.courses import DEFAULT_COURSE, Course
from adjoin.course.syllabus import notebook_files
from adjoin.words import join_words, pluralise

#: How a teacher settles a doubt: each entry is a student, some are sections, or all is one's.
Layout = Literal["students", "sections", "one"]

CROWD = 3  # So many unrelated versions of one answer are more than a student's drafts.

_NOBODYS = (".csv", ".m", ".toml", ".xls", ".xlsx")  # Lists of marks, boards and courses.
_DEFINED = re.compile(rb"(?:def|class) +(\w+)")

_Groups = Sequence[Sequence[services.Claim]]  # The claims of each student.


@dataclass(frozen=True)
class Download:
    """The students, how they were told apart, and what else the teacher should hear of that."""

    submissions: Sequence[Submission]
    reading: str
    service: str | None = None
    remarks: Sequence[str] = ()

    def __str__(self) -> str:
        students = pluralise(len(self.submissions), "student")
        return "\n".join([f"{students}, {self.reading}.", *self.remarks])


@contextmanager
def read_download(
    source: Path,
    layout: Layout | None = None,
    ignored: Collection[Path] = (),
    known: Collection[str] = (),
    course: Course = DEFAULT_COURSE,
) -> Iterator[Download]:
    """The students in a folder, a zip or a single file. Their files last as long as the `with`.

    `known` are the names of the submissions that were marked before. A file or a folder that has
    one of these names is that student's work.
    """
    if not source.exists():
        raise FileNotFoundError(f"There is no folder or zip file at {source}.")
    with report_full_disk(), TemporaryDirectory(prefix="adjoin-download-") as scratch:
        reader = _Reader(Path(scratch).resolve(), ignored, known, course)
        download = reader.read(source, layout)
        if not download.submissions:
            raise ValueError(f"There are no submissions in {source}.")
        students = map(reader.with_faults, download.submissions)
        ordered = sorted(students, key=lambda each: (each.name.casefold(), each.name, each.id))
        yield replace(download, submissions=ordered)


@dataclass(frozen=True)
class _Rivals:
    """How many of a submission's files hold answers, and the most that answer one exercise.

    `strangers` are those of the latter whose names are not versions of one another's.
    """

    answering: int
    files: Sequence[str] = ()
    strangers: Sequence[str] = ()


@dataclass
class _Reader:
    scratch: Path
    ignored: Collection[Path]
    known: Collection[str]
    course: Course
    faults: Faults = field(default_factory=dict)
    unpacked: dict[Path, Path] = field(default_factory=dict)

    def read(self, source: Path, layout: Layout | None) -> Download:
        is_one = layout == "one" or bool(code_kind(source) and not source.is_dir())
        if is_one or not (layout or self._holds_download(source)):
            if download := self._one_from_service(source, layout):
                return download
            if (name := self._known_as(source)) or is_one:
                student = replace(_whole(source), name=name or readable(source.name))
                return Download([student], f"from {readable(source.name)}")
        entries = self._entries(source)
        if layout != "students" and (download := self._from_service(entries)):
            return download
        if not layout and self._are_lessons(entries) and not self._rivals(_whole(source)).files:
            return Download([_whole(source)], f"whose lessons are in {readable(source.name)}")
        students = [_whole(entry) for entry in self._unwrapped(entries, layout)]
        if layout == "sections":
            students = [each for student in students for each in self._split(student)]
        if layout:
            return Download(students, f"read as {layout}")
        return self._one_each(students)

    def with_faults(self, submission: Submission) -> Submission:
        paths = [path for _, path in submission.parts]
        own = {f: why for f, why in self.faults.items() if any(map(f.is_relative_to, paths))}
        return replace(submission, faults=own)

    def _entries(self, container: Path) -> list[Path]:
        """What a folder or a zip holds that could be somebody's."""
        if not container.is_dir() and container not in self.unpacked:
            folder = self.scratch / str(len(self.unpacked)) / container.stem
            self.faults |= unpack(container, folder)
            self.unpacked[container] = folder
        return sorted(
            entry
            for entry in self.unpacked.get(container, container).iterdir()
            if not is_junk(entry) and entry.resolve() not in self.ignored
            if entry.is_dir() or entry.suffix.lower() not in _NOBODYS
        )

    def _known_as(self, path: Path) -> str | None:
        """The name under which it was marked before, with its section if it had one."""
        names = (readable(f"{path.parent.name}/{path.name}"), readable(path.name))
        return next((name for name in names if name in self.known), None)

    def _are_lessons(self, entries: Sequence[Path]) -> bool:
        """Whether the files' names are the kit's, and so cannot be students' names."""
        work = list(filter(_may_hold_code, entries))
        handed_out = [each for each in work if _is_as_handed_out(each, self.course)]
        is_only_file = len(work) == 1 and work == handed_out and not self._known_as(work[0])
        return len(handed_out) > 1 or is_only_file

    def _one_from_service(self, source: Path, layout: Layout | None) -> Download | None:
        """The student whom a service's name for `source` stands for, as the whole download has it.

        The names beside it are read too. They hold the student's other files, Blackboard's receipt
        and the part of a repository's name that is the assignment's.
        """
        entry = source.parent if services.is_moodles_name(source.parent.name) else source
        if not (services.is_services_name(entry.name) or services.is_clone(entry)):
            return None
        beside = [entry]
        with suppress(OSError):
            beside = sorted({entry, *self._entries(entry.parent)})
        for service, reader in services.READERS.items():
            groups = services.by_student(list(reader(beside)))
            for group in groups:
                own = next((claim for claim in group if claim.path == entry), None)
                if own and self._is_one_student(service, own, groups, layout):
                    claims = [claim for claim in group if claim.attempt == own.attempt]
                    student = services.submission_of(service, claims)
                    if layout == "one":
                        student = replace(student, parts=[(own.original or source.name, source)])
                    others = [readable(path.name) for _, path in student.parts if path != source]
                    remarks = [f"The same student's other work counts too: {join_words(others)}."]
                    remarks = remarks if others else []
                    if service == services.GIT and not layout:
                        remarks += _merged(self._rivals(student))
                    return Download([student], f"from {services.origin(service)}", service, remarks)
        return None

    def _is_one_student(
        self, service: str, own: services.Claim, groups: _Groups, layout: Layout | None
    ) -> bool:
        """A teacher's repository, or a zip with a name like Canvas's, may hold a class."""
        if service == services.CANVAS:
            return not (self._known_as(own.path) or self._only_look_like_canvas(groups))
        if service != services.GIT or layout == "one" or self._known_as(own.path):
            return True
        if self._from_service(self._entries(own.path)):
            return False
        rivals = self._rivals(_whole(own.path))
        if own.id not in ("", own.name):  # Its name starts as the other clones' names do.
            return len(rivals.strangers) < CROWD
        return rivals.answering > 0 and len(rivals.strangers) < 2

    def _from_service(self, entries: Sequence[Path]) -> Download | None:
        """The reading by one service's names, if most of the work has them."""
        entries = list(self._opened_for_services(entries))
        for service, reader in services.READERS.items():
            claims = list(reader(entries))
            claimed = {claim.path for claim in claims}
            others = [entry for entry in entries if entry not in claimed]
            strays = [_whole(entry) for entry in others if _may_hold_code(entry)]
            groups = services.by_student(claims)
            if not claims or len(claims) < len(strays):
                continue
            if service == services.CANVAS and self._only_look_like_canvas(groups):
                continue
            for group in groups:
                _check_one_place(group)
            students = [services.submission_of(service, group) for group in groups]
            rivals = self._rivals(students[0]) if len(students) == 1 else _Rivals(0)
            if service == services.GIT and len(entries) == 1 and rivals.files:
                continue  # It may be the teacher's own repository.
            names, origin = join_words(each.name for each in strays), services.origin(service)
            remarks = [f"Not recognised as from {origin}, so each gets a row: {names}."]
            rest = self._one_each(strays)
            remarks = [*remarks, *rest.remarks] if strays else []
            remarks += _merged(rivals) if service == services.CANVAS else []
            return Download([*students, *rest.submissions], f"from {origin}", service, remarks)
        return None

    def _opened_for_services(self, entries: Sequence[Path]) -> Iterator[Path]:
        """The entries, with any folder or zip that holds a service's names replaced by them."""
        for entry in entries:
            if not services.is_services_name(entry.name) and self._holds_download(entry):
                yield from self._opened_for_services(self._entries(entry))
            else:
                yield entry

    def _holds_download(self, entry: Path, depth: int = 3) -> bool:
        if is_zip(entry):
            with suppress(BadZipFile, OSError, ValueError), ZipFile(entry) as archive:
                paths = [Path(name).parts for name in archive.namelist()]
                names = {part for parts in paths for part in parts[:2]}
                has_clones = any(".git" in parts[1:3] for parts in paths)
                return has_clones or any(map(services.is_services_name, names))
        if not depth or not entry.is_dir() or services.is_clone(entry):
            return False
        with suppress(OSError):
            inner = self._entries(entry)
            named = [e for e in inner if services.is_services_name(e.name)]
            clones = list(filter(services.is_clone, inner))
            is_download = 2 * len(named) > len(inner) or len(clones) > 1
            return is_download or any(self._holds_download(each, depth - 1) for each in inner)
        return False

    def _only_look_like_canvas(self, groups: _Groups) -> bool:
        """As lab_3_2026_ann.py and lab_3_2026_bob.py do, or ann_3_1_a.py beside bob_3_1_a.py."""
        if len({group[0].id for group in groups}) < len(groups):
            return True
        if len({group[0].name for group in groups}) > 1:
            return False
        students = (services.submission_of(services.CANVAS, group) for group in groups)
        return any(
            len(self._rivals(each).strangers) >= (2 if services.is_short(each.id) else CROWD)
            for each in students
        )

    def _unwrapped(self, entries: list[Path], layout: Layout | None) -> list[Path]:
        """What is inside a folder or a zip that only wraps the class. Or else the same entries."""
        inner = entries
        while len(work := list(filter(_may_hold_code, inner))) == 1 and _is_container(work[0]):
            try:
                wrapper, inner = work[0], self._entries(work[0])
            except ValueError:
                return entries
        if inner is entries or len(inner) < 2:
            return entries
        rivals = self._rivals(_whole(wrapper))
        is_one_program = is_zip(wrapper) and rivals.answering == 1
        if not (is_one_program or any(_is_as_handed_out(each, self.course) for each in inner)):
            return inner
        if rivals.files and len(rivals.strangers) < 2 and not layout:
            raise _doubt(readable(wrapper.name), rivals.files)
        is_class = len(rivals.strangers) > 1 or (rivals.files and layout == "sections")
        return inner if is_class else entries

    def _one_each(self, students: Sequence[Submission]) -> Download:
        """Each entry as a student, unless folders look like sections."""
        folders = {each: self._rivals(each) for each in students if _is_container(each.parts[0][1])}
        doubts = {each: r.strangers for each, r in folders.items() if len(r.strangers) > 1}
        for each, files in doubts.items():
            if len(files) >= CROWD or 2 * len(doubts) >= len(folders):
                raise _doubt(each.name, files)
        notes = {
            each: f"{join_words(rivals.files)} answer the same exercises, and the best counts."
            for each, rivals in folders.items()
            if rivals.files
        }
        noted = [replace(each, notes=[notes[each]]) if each in notes else each for each in students]
        names = join_words(each.name for each in notes)
        remarks = [f"Taken as one student each, though they hold several versions: {names}."]
        return Download(noted, "one for each file or folder", None, remarks if notes else [])

    def _split(self, student: Submission) -> list[Submission]:
        """A section's students, or else the one student."""
        path = student.parts[0][1]
        if not _is_container(path) or not self._rivals(student).files:
            return [student]
        inner = self._unwrapped(self._entries(path), "sections")
        return [replace(_whole(e), name=f"{student.name}/{readable(e.name)}") for e in inner]

    def _rivals(self, submission: Submission) -> _Rivals:
        exercises, answering = self.course.exercises.all(), defaultdict(list)
        with TemporaryDirectory(dir=self.scratch) as folder:
            for file in copy_to(Path(folder), self.with_faults(submission))[0]:
                if file.parent.name != saved_players.FOLDER and not _is_teachers(file, self.course):
                    for name in set(_DEFINED.findall(file.read_bytes())):
                        answering[name.decode()].append(file.relative_to(folder))
        groups = [
            _apart(files, self.course)
            for name, files in sorted(answering.items())
            if name in exercises
        ]
        files = max(groups, key=lambda group: (len(_strangers(group)), len(group)), default=[])
        count = len({file for group in groups for file in group})
        return _Rivals(count, files, _strangers(files)) if len(files) > 1 else _Rivals(count)


def _whole(path: Path) -> Submission:
    return Submission(readable(path.name), [(path.name, path)])


def _is_container(path: Path) -> bool:
    return path.is_dir() or is_zip(path)


def _may_hold_code(path: Path) -> bool:
    return _is_container(path) or bool(code_kind(path))


def _is_as_handed_out(path: Path, course: Course) -> bool:
    """Whether the file has the kit's name for it, as one in a student's own folder would."""
    files = [*notebook_files(), *(lesson.file for lesson in course.lessons)]
    return path.name in ("proj2.py", *(each.name for each in files))


def _is_teachers(path: Path, course: Course) -> bool:
    """Whether it is named as a module in which exercises are declared."""
    homes = {each.reference.__module__ for each in course.exercises.all().values()}
    return original_name(path.name) in {f"{home}.py" for home in homes}


def _apart(files: Sequence[Path], course: Course) -> list[str]:
    """Their names. Those that were handed out side by side count once: lessons share answers."""
    places = {file.parent if _is_as_handed_out(file, course) else file: file for file in files}
    return [readable(file.as_posix()) for file in places.values()]


def _strangers(files: Sequence[str]) -> list[str]:
    """One file for each name that is not part of another's.

    >>> _strangers(["lab.ipynb", "lab-Copy1.ipynb", "old/lab.py"]), _strangers(["a.py", "b.py"])
    (['old/lab.py'], ['a.py', 'b.py'])
    """
    stems = {name: re.sub(r"(?i)-copy\d+|\.(ipynb|py)\b.*", "", name) for name in files}
    words = {frozenset(re.findall(r"[^\W_]+", stem.casefold())): n for n, stem in stems.items()}
    return [name for own, name in words.items() if not any(own < other for other in words)]


def _merged(rivals: _Rivals) -> list[str]:
    """What to say if the only student of a download could be two."""
    remark = (
        f"{join_words(rivals.strangers)} answer the same exercises, and the best counts. "
        "If each file is another student's, add --layout students."
    )
    return [remark] if len(rivals.strangers) > 1 else []


def _doubt(folder: str, files: Sequence[str]) -> ValueError:
    shown = join_words([*files[:3], *([f"{len(files) - 3} more"] if len(files) > 3 else [])])
    return ValueError(
        f"{folder} could be one student or several: {shown} answer the same exercises.\n"
        "  --layout sections   such a folder holds several students, who get a row each\n"
        "  --layout students   each folder is one student, whose best version counts"
    )


def _check_one_place(claims: Sequence[services.Claim]) -> None:
    folders = sorted({claim.path.parent for claim in claims})
    if len(folders) > 1:
        raise ValueError(
            f"{claims[0].name} seems to be in two downloads, {folders[0].name} and "
            f"{folders[1].name}. Name just one of them. If each folder is one student's, add "
            "--layout students."
        )
