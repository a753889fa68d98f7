"""Packing installed packages back into wheels, for a browser to load.

Packing what is installed needs no network, and gives the browser the very code that the teacher
marks with, and the ipywidgets that matches the installed JupyterLab extension.
"""

from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module, metadata, resources
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from adjoin.files import kit_folder

WHEEL = "Wheel-Version: 1.0\nGenerator: adjoin\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def pack(name: str, folder: Path) -> Path:
    """Write a wheel of the pure Python package of this name into the folder."""
    version = import_module(name).__version__
    stem = f"{name}-{version}"
    contents = dict(_files_under(Path(str(resources.files(name))), name))
    if name == "adjoin":  # A checkout keeps its boards beside the package.
        contents |= dict(_files_under(kit_folder("boards"), "adjoin/kit/boards"))
    with suppress(metadata.PackageNotFoundError):  # A checkout need not be installed.
        licences = [file for file in metadata.files(name) or () if file.name == "LICENSE"]
        contents |= {f"{stem}.dist-info/LICENSE": file.read_binary() for file in licences}
    about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    contents[f"{stem}.dist-info/METADATA"] = about.encode()
    contents[f"{stem}.dist-info/WHEEL"] = WHEEL.encode()
    record = f"{stem}.dist-info/RECORD"
    contents[record] = "".join(f"{path},,\n" for path in [*contents, record]).encode()

    wheel = folder / f"{stem}-py3-none-any.whl"
    with ZipFile(wheel, "w") as archive:
        for path, content in contents.items():
            archive.writestr(ZipInfo(path), content, ZIP_DEFLATED)  # Undated, so builds repeat.
    return wheel


def _files_under(folder: Path, prefix: str) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        if path.is_file() and "__pycache__" not in inside.parts and path.suffix != ".ipynb":
            yield f"{prefix}/{inside.as_posix()}", path.read_bytes()
