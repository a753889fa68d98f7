"""Split a download into students' submissions. If two students may have been merged, say so."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Literal
from zipfile import BadZipFile, ZipFile

from adjoin.classroom.submissions import services
from adjoin.classroom.submissions.files import (
    Faults,
    Submission,
    code_kind,
    copy_to,
    files_in,
    is_disk_full,
    is_junk,
    is_zip,
    original_name,
    readable_name,
    unpack,
)
from adjoin.course import saved_players
from adjoin.course.courses import DEFAULT_COURSE, Course
from adjoin.course.syllabus import notebook_files
from adjoin.words import join_words, pluralise

#: The values of --layout: each entry is a student, some entries are sections, or it is one student.
Layout = Literal["students", "sections", "one"]

MANY_FILES = 3  # This many unrelated files with one answer are not just drafts.

_IGNORED_SUFFIXES = (".csv", ".m", ".toml", ".xls", ".xlsx")  # Marks, boards and course files.
_DEFINED = re.compile(rb"(?:def|class) +(\w+)")

_Groups = Sequence[Sequence[services.ParsedName]]  # The parsed names of each student's files.


@dataclass(frozen=True)
class Download:
    """The submissions in a download. `reading` says how they were found, as in "from Canvas".

    `remarks` are further sentences for the teacher.
    """

    submissions: Sequence[Submission]
    reading: str
    remarks: Sequence[str] = ()

    def __str__(self) -> str:
        students = pluralise(len(self.submissions), "student")
        return "\n".join([f"{students}, {self.reading}.", *self.remarks])


@contextmanager
def read_download(
    source: Path,
    layout: Layout | None = None,
    outputs: Collection[Path] = (),
    known: Collection[str] = (),
    course: Course = DEFAULT_COURSE,
) -> Iterator[Download]:
    """Read the submissions in a folder, a zip or a file. Unpacked files last as long as the `with`.

    `known` has the names of the submissions that were marked before. A file or a folder with one of
    these names is that student's work. The teacher's modules are skipped, and so are the
    command's `outputs`. Raise ValueError if an output is inside a submission.

    If the disk fills during the `with`, raise an OSError that tells the teacher what to do.
    """
    if not source.exists():
        raise FileNotFoundError(f"There is no folder or zip file at {source}.")
    # An output with code in it may be a student's folder that was named by mistake.
    ignored = [path for path in outputs if is_junk(path) or not any(map(code_kind, files_in(path)))]
    try:
        with TemporaryDirectory(prefix="adjoin-download-") as scratch:
            reader = _Reader(Path(scratch).resolve(), [*ignored, *course.modules], known, course)
            download = reader.read(source, layout)
            if not download.submissions:
                raise ValueError(f"There are no submissions in {source}.")
            for student, output in product(download.submissions, outputs):
                if any(part != source and output.is_relative_to(part) for _, part in student.parts):
                    raise ValueError(
                        f"{output} is inside the submission {student.name}. Name another place."
                    )
            students = map(reader.with_faults, download.submissions)
            ordered = sorted(students, key=lambda each: (each.name.casefold(), each.name, each.id))
            yield replace(download, submissions=ordered)
    except OSError as error:
        if not is_disk_full(error):
            raise
        raise OSError(
            f"The disk is full, so the run has stopped. Free space in {gettempdir()}, or name "
            "another folder for temporary files in TMPDIR."
        ) from error


@dataclass(frozen=True)
class _Overlap:
    """How a submission's files overlap, which shows whether they may be several students' work.

    `answering` counts the files that have answers. `files` all answer the same exercise, and is
    empty if no two files do.
    """

    answering: int = 0
    files: Sequence[str] = ()

    @property
    def unrelated(self) -> list[str]:
        """The `files` that are not drafts or copies of each other, to judge by their names."""
        return _unrelated_files(self.files)


@dataclass
class _Reader:
    """Finds the students in a download. It unpacks zips into `scratch`."""

    scratch: Path
    ignored: Collection[Path]
    known: Collection[str]
    course: Course
    faults: Faults = field(default_factory=dict)
    unpacked: dict[Path, Path] = field(default_factory=dict)

    def read(self, source: Path, layout: Layout | None) -> Download:
        whole = _as_submission(source)
        is_one = layout == "one" or bool(code_kind(source) and not source.is_dir())
        if is_one or not (layout or self._holds_download(source)):
            if download := self._one_from_service(source, layout):
                return download
            if (name := self._known_as(source)) or is_one:
                return Download([replace(whole, name=name or whole.name)], f"from {whole.name}")
        entries = self._entries(source)
        if layout != "students" and (download := self._from_service(entries)):
            return download
        if not layout and self._are_lessons(entries) and not self._overlap(whole).files:
            return Download([whole], f"whose lessons are in {whole.name}")
        students = [_as_submission(entry) for entry in self._unwrap(entries, layout)]
        if layout == "sections":
            students = [each for student in students for each in self._split_section(student)]
        if layout:
            return Download(students, f"read as {layout}")
        return self._one_student_each(students)

    def with_faults(self, submission: Submission) -> Submission:
        """Return the submission, with the faults of its files that could not be extracted."""
        paths = [path for _, path in submission.parts]
        own = {f: fault for f, fault in self.faults.items() if any(map(f.is_relative_to, paths))}
        return replace(submission, faults=own)

    def _entries(self, container: Path) -> list[Path]:
        """Return the top-level entries of a folder or a zip that could be a student's work."""
        if not container.is_dir() and container not in self.unpacked:
            folder = self.scratch / str(len(self.unpacked)) / container.stem
            self.faults |= unpack(container, folder)
            self.unpacked[container] = folder
        return sorted(
            entry
            for entry in self.unpacked.get(container, container).iterdir()
            if not is_junk(entry) and entry.resolve() not in self.ignored
            if entry.is_dir() or entry.suffix.lower() not in _IGNORED_SUFFIXES
        )

    def _known_as(self, path: Path) -> str | None:
        """Return the name under which a path was marked before, with any section, or else None."""
        names = (readable_name(f"{path.parent.name}/{path.name}"), readable_name(path.name))
        return next((name for name in names if name in self.known), None)

    def _are_lessons(self, entries: Sequence[Path]) -> bool:
        """Return whether the entries are named like lessons, and so are one student's files."""
        work = list(filter(_may_hold_code, entries))
        handed_out = [each for each in work if _has_handout_name(each, self.course)]
        is_only_file = len(work) == 1 and work == handed_out and not self._known_as(work[0])
        return len(handed_out) > 1 or is_only_file

    def _one_from_service(self, source: Path, layout: Layout | None) -> Download | None:
        """Read `source` as one student's part of a service's download. Return None if it is not.

        The entries beside `source` are read too. They provide the student's other files,
        Blackboard's receipt, and the prefix that the names of git clones share.
        """
        entry = source.parent if services.is_moodle_name(source.parent.name) else source
        if not (services.is_service_name(entry.name) or services.is_clone(entry)):
            return None
        beside = [entry]
        with suppress(OSError):
            beside = sorted({entry, *self._entries(entry.parent)})
        for service, parse in services.PARSERS.items():
            groups = services.group_by_student(list(parse(beside)))
            for group in groups:
                own = next((part for part in group if part.path == entry), None)
                if not (own and self._is_one_student(service, own, groups, layout)):
                    continue
                parsed = [part for part in group if part.attempt == own.attempt]
                student = services.submission_of(service, parsed)
                if layout == "one":
                    student = replace(student, parts=[(own.original or source.name, source)])
                others = [readable_name(path.name) for _, path in student.parts if path != source]
                remark = f"The same student's other work counts too: {join_words(others)}."
                remarks = [remark] if others else []
                if service == services.GIT and not layout:
                    remarks += _merge_warning(self._overlap(student))
                return Download([student], services.describe_origin(service), remarks)
        return None

    def _is_one_student(
        self, service: str, own: services.ParsedName, groups: _Groups, layout: Layout | None
    ) -> bool:
        """Return whether an entry with a service's name really is one student's work.

        A teacher's repository, or a zip with a name like Canvas's, may hold a whole class.
        """
        if service == services.CANVAS:
            return not (self._known_as(own.path) or self._only_look_like_canvas(groups))
        if service != services.GIT or layout == "one" or self._known_as(own.path):
            return True
        if self._from_service(self._entries(own.path)):
            return False
        overlap = self._overlap(_as_submission(own.path))
        if own.id not in ("", own.name):  # The name has the same prefix as the other clones.
            return len(overlap.unrelated) < MANY_FILES
        return overlap.answering > 0 and len(overlap.unrelated) < 2

    def _from_service(self, entries: Sequence[Path]) -> Download | None:
        """Read the entries as a service's download. Return None unless most work has its names."""
        entries = list(self._expand_downloads(entries))
        for service, parse in services.PARSERS.items():
            parsed = list(parse(entries))
            recognised = {part.path for part in parsed}
            others = [entry for entry in entries if entry not in recognised]
            unrecognised = [_as_submission(entry) for entry in others if _may_hold_code(entry)]
            groups = services.group_by_student(parsed)
            if not parsed or len(parsed) < len(unrecognised):
                continue
            if service == services.CANVAS and self._only_look_like_canvas(groups):
                continue
            for group in groups:
                _check_same_folder(group)
            students = [services.submission_of(service, group) for group in groups]
            overlap = self._overlap(students[0]) if len(students) == 1 else _Overlap()
            if service == services.GIT and len(entries) == 1 and overlap.files:
                continue  # This may be the teacher's own repository.
            origin, remarks = services.describe_origin(service), []
            if unrecognised:
                names = join_words(each.name for each in unrecognised)
                rest = self._one_student_each(unrecognised)
                students += rest.submissions
                remarks.append(f"Not recognised as {origin}, so each gets a row: {names}.")
                remarks += rest.remarks
            if service == services.CANVAS:
                remarks += _merge_warning(overlap)
            return Download(students, origin, remarks)
        return None

    def _expand_downloads(self, entries: Sequence[Path]) -> Iterator[Path]:
        """Yield the entries, replacing any that holds a service's download with its contents."""
        for entry in entries:
            if not services.is_service_name(entry.name) and self._holds_download(entry):
                yield from self._expand_downloads(self._entries(entry))
            else:
                yield entry

    def _holds_download(self, entry: Path, depth: int = 3) -> bool:
        """Return whether a zip or a folder holds a service's download or several git clones."""
        if is_zip(entry):
            with suppress(BadZipFile, OSError, ValueError), ZipFile(entry) as archive:
                paths = [Path(name).parts for name in archive.namelist()]
                names = {part for parts in paths for part in parts[:2]}
                has_clones = any(".git" in parts[1:3] for parts in paths)
                return has_clones or any(map(services.is_service_name, names))
        if not depth or not entry.is_dir() or services.is_clone(entry):
            return False
        with suppress(OSError):
            inner = self._entries(entry)
            named = [e for e in inner if services.is_service_name(e.name)]
            clones = list(filter(services.is_clone, inner))
            is_download = 2 * len(named) > len(inner) or len(clones) > 1
            return is_download or any(self._holds_download(each, depth - 1) for each in inner)
        return False

    def _only_look_like_canvas(self, groups: _Groups) -> bool:
        """Return whether the names match Canvas's pattern only by accident.

        Examples are lab_3_2026_ann.py with lab_3_2026_bob.py, and ann_3_1_a.py with bob_3_1_a.py.
        """
        if len({group[0].id for group in groups}) < len(groups):
            return True
        if len({group[0].name for group in groups}) > 1:
            return False
        for group in groups:
            student = services.submission_of(services.CANVAS, group)
            too_many = 2 if services.is_short_number(student.id) else MANY_FILES
            if len(self._overlap(student).unrelated) >= too_many:
                return True
        return False

    def _unwrap(self, entries: list[Path], layout: Layout | None) -> list[Path]:
        """If the entries are one folder or zip around the class, return its contents instead."""
        inner = entries
        while len(work := list(filter(_may_hold_code, inner))) == 1 and _is_container(work[0]):
            try:
                wrapper, inner = work[0], self._entries(work[0])
            except ValueError:
                return entries
        if inner is entries or len(inner) < 2:
            return entries
        overlap = self._overlap(_as_submission(wrapper))
        is_one_program = is_zip(wrapper) and overlap.answering == 1
        if not (is_one_program or any(_has_handout_name(each, self.course) for each in inner)):
            return inner
        if overlap.files and len(overlap.unrelated) < 2 and not layout:
            raise _ambiguity_error(readable_name(wrapper.name), overlap.files)
        is_class = len(overlap.unrelated) > 1 or (overlap.files and layout == "sections")
        return inner if is_class else entries

    def _one_student_each(self, students: Sequence[Submission]) -> Download:
        """Treat each entry as one student. Raise ValueError if folders look like class sections."""
        containers = [each for each in students if _is_container(each.parts[0][1])]
        folders = {each: self._overlap(each) for each in containers}
        ambiguous = [each for each in folders if len(folders[each].unrelated) > 1]
        for each in ambiguous:
            if len(folders[each].unrelated) >= MANY_FILES or 2 * len(ambiguous) >= len(folders):
                raise _ambiguity_error(each.name, folders[each].unrelated)
        notes = {
            each: f"{join_words(overlap.files)} answer the same exercises, and the best counts."
            for each, overlap in folders.items()
            if overlap.files
        }
        noted = [replace(each, notes=[notes[each]]) if each in notes else each for each in students]
        names = join_words(each.name for each in notes)
        remarks = [f"Taken as one student each, though they hold several versions: {names}."]
        return Download(noted, "one for each file or folder", remarks if notes else [])

    def _split_section(self, student: Submission) -> list[Submission]:
        """Return the students in a section's folder, or just `student` if it is not a section."""
        path = student.parts[0][1]
        if not _is_container(path) or not self._overlap(student).files:
            return [student]
        inner = map(_as_submission, self._unwrap(self._entries(path), "sections"))
        return [replace(each, name=f"{student.name}/{each.name}") for each in inner]

    def _overlap(self, submission: Submission) -> _Overlap:
        """Find which of a submission's files define the same exercises."""
        exercises, answering = self.course.exercises.all(), defaultdict(list)
        with TemporaryDirectory(dir=self.scratch) as folder:
            for file in copy_to(Path(folder), self.with_faults(submission))[0]:
                is_saved_player = file.parent.name == saved_players.FOLDER
                if not (is_saved_player or _has_teacher_module_name(file, self.course)):
                    for name in set(_DEFINED.findall(file.read_bytes())):
                        answering[name.decode()].append(file.relative_to(folder))
        groups = [
            _distinct_names(files, self.course)
            for name, files in sorted(answering.items())
            if name in exercises
        ]
        files = max(groups, key=lambda each: (len(_unrelated_files(each)), len(each)), default=[])
        count = len({file for group in groups for file in group})
        return _Overlap(count, files if len(files) > 1 else ())


def _as_submission(path: Path) -> Submission:
    """Make a submission from one file or folder, with the same name."""
    return Submission(readable_name(path.name), [(path.name, path)])


def _is_container(path: Path) -> bool:
    return path.is_dir() or is_zip(path)


def _may_hold_code(path: Path) -> bool:
    return _is_container(path) or bool(code_kind(path))


def _has_handout_name(path: Path, course: Course) -> bool:
    """Return whether the file is named like a lesson or a project that students were given."""
    files = [*notebook_files(), *(lesson.file for lesson in course.lessons)]
    return path.name in ("proj2.py", *(each.name for each in files))


def _has_teacher_module_name(path: Path, course: Course) -> bool:
    """Return whether the file is named like a module that declares exercises."""
    modules = {each.reference.__module__ for each in course.exercises.all().values()}
    return original_name(path.name) in {f"{module}.py" for module in modules}


def _distinct_names(files: Sequence[Path], course: Course) -> list[str]:
    """Return the files' names. Lessons in one folder count once, since they share answers."""
    places = {file.parent if _has_handout_name(file, course) else file: file for file in files}
    return [readable_name(file.as_posix()) for file in places.values()]


def _unrelated_files(files: Sequence[str]) -> list[str]:
    """Return the file names, without each name whose words are all in another of the names.

    >>> _unrelated_files(["lab.ipynb", "lab-Copy1.ipynb", "old/lab.py"])
    ['old/lab.py']
    >>> _unrelated_files(["a.py", "b.py"])
    ['a.py', 'b.py']
    """
    stems = {name: re.sub(r"(?i)-copy\d+|\.(ipynb|py)\b.*", "", name) for name in files}
    words = {frozenset(re.findall(r"[^\W_]+", stem.casefold())): n for n, stem in stems.items()}
    return [name for own, name in words.items() if not any(own < other for other in words)]


def _merge_warning(overlap: _Overlap) -> list[str]:
    """Return a warning if a download's only student could be several students, or else no lines."""
    remark = (
        f"{join_words(overlap.unrelated)} answer the same exercises, and the best counts. "
        "If each file is another student's, add --layout students."
    )
    return [remark] if len(overlap.unrelated) > 1 else []


def _ambiguity_error(folder: str, files: Sequence[str]) -> ValueError:
    """Return the error that asks the teacher to choose a --layout for this folder."""
    shown = join_words([*files[:3], *([f"{len(files) - 3} more"] if len(files) > 3 else [])])
    return ValueError(
        f"{folder} could be one student or several: {shown} answer the same exercises.\n"
        "  --layout sections   such a folder holds several students, who get a row each\n"
        "  --layout students   each folder is one student, whose best version counts"
    )


def _check_same_folder(parsed: Sequence[services.ParsedName]) -> None:
    """Raise ValueError if one student's files come from more than one download."""
    folders = sorted({part.path.parent for part in parsed})
    if len(folders) > 1:
        raise ValueError(
            f"{parsed[0].name} seems to be in two downloads, {folders[0].name} and "
            f"{folders[1].name}. Give only one of them. If each folder is one student's, add "
            "--layout students."
        )
