"""Keeping compiled code between one Python and the next, so that it can do no harm.

numba's own cache raises when a file is damaged or the disk is full, and takes old code for new
unless the cached function's own file has changed. This one lies in a folder of the user's, named
after all of the compiled sources, and whatever goes wrong with it costs only a compile.
"""

import functools
import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs
from numba.core import caching


@functools.cache
def folder() -> Path:
    """Where the code compiled from today's sources is kept. NUMBA_CACHE_DIR moves it."""
    here = Path(__file__).parent
    files = [*here.rglob("*.py"), *here.with_name("learning").glob("*.py")]
    sources = (path.read_bytes() for path in sorted(files))
    home = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("adjoin", False)
    return Path(home, hashlib.sha256(b"".join(sources)).hexdigest()[:12])


class _Locator(caching._SourceFileBackedLocatorMixin, caching._CacheLocator):  # type: ignore[misc]
    """Puts a function's files under `folder()`.

    numba's own locators read one setting for the whole process, and the searches load in several
    threads at once.
    """

    def __init__(self, function: Callable[..., object], file: str) -> None:
        self._py_file, self._lineno = file, function.__code__.co_firstlineno

    def get_cache_path(self) -> str:
        return str(folder() / self.get_suitable_cache_subpath(self._py_file))


class _Storage(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class _Forgiving(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _Storage

    def load_overload(self, signature: object, context: object) -> object:
        try:
            return super().load_overload(signature, context)
        except Exception:
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)


def cache_for(function: Callable[..., object]) -> object:
    """A cache for the function, or one that keeps nothing if the folder cannot be written."""
    try:
        # numba's own probe may retry for hours on Windows.
        folder().mkdir(parents=True, exist_ok=True)
        (folder() / "writable").touch()
        cache = _Forgiving(function)
    except (OSError, RuntimeError):
        return caching.NullCache()
    # NUMBA_CACHE_LOCATOR_CLASSES can choose another folder, where old code would pass for new.
    return cache if Path(cache.cache_path).is_relative_to(folder()) else caching.NullCache()
