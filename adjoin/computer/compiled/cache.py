"""A disk cache for compiled code, which never raises and never returns out-of-date code.

numba's own cache raises when a file is damaged or the disk is full, and it notices a change only in
the cached function's own file. This cache is in a folder named after a hash of all the compiled
sources. If anything goes wrong with the cache, the code is compiled again.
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
def cache_folder() -> Path:
    """Return the cache folder for the current sources. NUMBA_CACHE_DIR sets its parent folder."""
    here = Path(__file__).parent
    files = [*here.rglob("*.py"), *here.with_name("learning").glob("*.py")]
    sources = (path.read_bytes() for path in sorted(files))
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("adjoin", False)
    return Path(root, hashlib.sha256(b"".join(sources)).hexdigest()[:12])


class _Locator(caching._SourceFileBackedLocatorMixin, caching._CacheLocator):  # type: ignore[misc]
    """Tells numba to put a function's cache files under `folder()`.

    numba's own locators read one setting for the whole process, which is not safe to change while
    other threads are loading searches.
    """

    def __init__(self, function: Callable[..., object], file: str) -> None:
        self._py_file, self._lineno = file, function.__code__.co_firstlineno

    def get_cache_path(self) -> str:
        return str(cache_folder() / self.get_suitable_cache_subpath(self._py_file))


class _CacheImpl(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class _FailSafeCache(caching.FunctionCache):  # type: ignore[misc]
    """A numba cache that ignores errors in reading and writing, and discards damaged files."""

    _impl_class = _CacheImpl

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
    """Return a cache for the function, which stores nothing if the folder cannot be written."""
    try:
        # numba's own probe may retry for hours on Windows.
        cache_folder().mkdir(parents=True, exist_ok=True)
        (cache_folder() / "writable").touch()
        cache = _FailSafeCache(function)
    except (OSError, RuntimeError):
        return caching.NullCache()
    # NUMBA_CACHE_LOCATOR_CLASSES can choose another folder, which may hold out-of-date code.
    return cache if Path(cache.cache_path).is_relative_to(cache_folder()) else caching.NullCache()
