import shutil
from pathlib import Path

import pytest
from support.fresh import python

import adjoin

HELPER = """
from adjoin.computer.compiled.runtime import inlined

@inlined
def factor():
    return {}
"""
KERNEL = """
from adjoin.computer.compiled.helper import factor
from adjoin.computer.compiled.runtime import jit

@jit("int64(int64)")
def scale(number):
    return factor() * number
"""
CALL = """
    from adjoin.computer.compiled.kernel import scale
    print(scale(21), "cached" if scale.stats.cache_hits else "compiled")
"""
FULL_DISK = """
    import numba, resource, signal
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
"""

pytestmark = pytest.mark.slow


@pytest.fixture
def kit(tmp_path):
    """A copy of the kit with a small compiled function, whose helper is in another file."""
    shutil.copytree(Path(adjoin.__file__).parent, tmp_path / "adjoin")
    write(tmp_path, helper=HELPER.format(2), kernel=KERNEL)
    return tmp_path


def write(kit, **sources):
    for name, source in sources.items():
        (kit / f"adjoin/computer/compiled/{name}.py").write_text(source, encoding="utf-8")


def call(kit, first=""):
    return python(first, CALL, cwd=kit, NUMBA_CACHE_DIR=str(kit / "cache")).stdout.strip()


def test_an_upgrade_that_changes_only_a_helper_runs_the_new_code(kit):
    assert [call(kit), call(kit)] == ["42 compiled", "42 cached"]
    write(kit, helper=HELPER.format(100))
    assert call(kit) == "2100 compiled"


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize("share", [0, 0.5])
def test_an_empty_or_truncated_cache_file_is_replaced(kit, pattern, share):
    call(kit)
    [path] = (kit / "cache").rglob(pattern)
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    assert [call(kit), call(kit)] == ["42 compiled", "42 cached"]


def test_code_still_runs_when_the_disk_is_full(kit):
    assert [call(kit, FULL_DISK), call(kit), call(kit, FULL_DISK)] == [
        "42 compiled",
        "42 compiled",
        "42 cached",
    ]


def test_where_the_folder_cannot_be_written_no_other_is_used(kit):
    (kit / "cache").write_text("A file stops even the administrator.", encoding="utf-8")
    assert call(kit) == "42 compiled"
    assert not list(kit.glob("**/kernel*.nbi"))


def test_searches_that_load_side_by_side_all_use_the_cache(kit):
    script = """
        import sys
        from concurrent.futures import ThreadPoolExecutor
        import numba
        from adjoin.computer.compiled.cache import cache_folder, cache_for
        from adjoin.computer.compiled.kernel import scale

        sys.setswitchinterval(1e-6)
        setting = numba.config.CACHE_DIR
        with ThreadPoolExecutor(3) as pool:
            paths = {cache.cache_path for cache in pool.map(cache_for, [scale.py_func] * 1000)}
        assert paths == {str(path.parent) for path in cache_folder().rglob("kernel*.nbi")}, paths
        assert numba.config.CACHE_DIR == setting
    """
    python(script, cwd=kit, NUMBA_CACHE_DIR=str(kit / "cache"))
