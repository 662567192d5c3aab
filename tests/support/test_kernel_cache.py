import os
import runpy

import pytest

from studio.support import kernel_cache
from studio.support.kernels import is_cached
from tests.disks import full_disk


@pytest.fixture
def fresh(tmp_path, monkeypatch):
    """Loads a kernel as a new process would. It adds a constant from another file."""
    monkeypatch.setenv("CROSSWORD_STUDIO_CACHE", str(tmp_path / "cache"))
    (package := tmp_path / "package").mkdir()
    monkeypatch.syspath_prepend(package)
    (source := package / "adding.py").write_text(
        "import runpy\nfrom studio.support.kernels import kernel\n"
        "STEP = runpy.run_path(__file__.replace('adding.py', 'step.py'))['STEP']\n"
        "@kernel\ndef add(number):\n    return number + STEP\n"
    )

    def load(step=1):
        (package / "step.py").write_text(f"STEP = {step}  # For the kernel.")
        kernel_cache._folders.cache_clear()
        return runpy.run_path(str(source), run_name="adding")["add"]

    return load


def test_a_kernel_is_loaded_until_any_source_changes(fresh):
    assert not is_cached(first := fresh()) and first(1) == 2
    assert is_cached(second := fresh()) and second(1) == 2 and second.stats.cache_hits
    assert not is_cached(changed := fresh(step=5)) and changed(1) == 6


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda old: old[:-9], lambda old: old[:999] + bytes([old[999] ^ 1]) + old[1000:]]
)
def test_a_damaged_kernel_is_compiled_again(fresh, tmp_path, damage):
    fresh()(1)
    (path,) = tmp_path.glob("cache/kernels/*/*")
    path.write_bytes(damage(path.read_bytes()))
    assert not is_cached(again := fresh()) and again(1) == 2
    assert is_cached(fresh())


def test_an_unwritable_cache_folder_gives_no_stale_kernel(fresh, tmp_path):
    (tmp_path / "cache").touch()
    assert (fresh()(1), fresh(step=5)(1)) == (2, 6)
    assert is_cached(fresh())


def test_only_old_versions_are_removed(fresh, tmp_path):
    fresh(step=1)(1)
    (old,) = tmp_path.glob("cache/kernels/*")
    fresh(step=2)(1)
    os.utime(old, (0, 0))
    fresh(step=3)(1)
    assert [is_cached(fresh(step)) for step in (1, 2, 3)] == [False, True, True]


def test_a_full_disk_stops_no_kernel(fresh):
    add = fresh()
    with full_disk():
        assert add(1) == 2
    assert not is_cached(add)
