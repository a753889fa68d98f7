"""Writing editions over earlier ones, so that nothing is stale and no change is lost."""

import json
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from adjoin.files.disk import save_bytes

RECORD = ".adjoin-export.json"  # The fingerprint of each file, as it was written.


def renew(files: Mapping[Path, bytes], folder: Path) -> list[Path]:
    """Replace or remove only what stands as it was written. Gives the changed files, which stay."""
    written: dict[str, str] = {}
    with suppress(OSError, ValueError, TypeError):
        written = dict(json.loads((folder / RECORD).read_bytes()))
    wanted = {place.as_posix(): content for place, content in files.items()}
    editions = {place.parts[0] for place in files}
    dropped = [name for name in written if name not in wanted and name.split("/")[0] in editions]
    kept = []
    try:
        for name in [*wanted, *dropped]:
            path, content = folder / name, wanted.get(name)
            now = _fingerprint_at(path)
            if now not in (None, written.get(name), content is not None and _fingerprint(content)):
                kept.append(Path(name))
            elif content is None:
                path.unlink(missing_ok=True)
                del written[name]
            else:
                if now != _fingerprint(content):
                    _make_folder(path.parent)
                    save_bytes(content, path)
                written[name] = _fingerprint(content)
    finally:
        if written:
            save_bytes(json.dumps(written, indent=0).encode(), folder / RECORD)
    return kept


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        reason = str(error.strerror).lower()
        raise OSError(f"Cannot make the folder {folder} ({reason}). Name another.") from None


def _fingerprint(content: bytes) -> str:
    return sha256(content).hexdigest()


def _fingerprint_at(path: Path) -> str | None:
    """None if nothing is there. What cannot be read matches no file."""
    if not (path.exists() or path.is_symlink()):
        return None
    with suppress(OSError):
        return _fingerprint(path.read_bytes())
    return "unreadable"
