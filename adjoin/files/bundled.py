"""Where the kit's own boards and notebooks are."""

from pathlib import Path

EXTENSION = ".m"


def kit_folder(name: str) -> Path:
    """The folder "boards" or "notebooks": in an installed package, or beside a checked-out one."""
    package = Path(__file__).resolve().parent.parent
    installed = package / "kit" / name
    return installed if installed.is_dir() else package.parent / name


def bundled_names() -> list[str]:
    return sorted(path.stem for path in kit_folder("boards").glob(f"*{EXTENSION}"))


def bundled_path(name: str) -> Path | None:
    """The file of a bundled board, named in any letter case and with or without its extension."""
    stem = name.lower().removesuffix(EXTENSION)
    return kit_folder("boards") / f"{stem}{EXTENSION}" if stem in bundled_names() else None
