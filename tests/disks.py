"""Disks that really fail, for root too."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

_NOBODY = 65534


@contextmanager
def full_disk(room=100):
    """The system refuses to let any file grow past `room` bytes."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def open_folder():
    """A folder that any user can reach and write in, as pytest's own are not."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o777)
        yield Path(name)


@contextmanager
def read_only(path):
    """The file or folder can't be written. Root ignores that, so it acts as another user meanwhile."""
    pytest.importorskip("pwd")
    mode, is_root = path.stat().st_mode, os.getuid() == 0
    path.chmod(0o555)
    if is_root:
        os.setresuid(_NOBODY, _NOBODY, 0)
    try:
        yield
    finally:
        if is_root:
            os.setresuid(0, 0, 0)
        path.chmod(mode)
