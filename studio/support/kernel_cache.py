"""Compiled kernels on disk, in place of Numba's own cache.

Numba's notices a change only in the file that defines a function, not in the files of what it calls. It also runs
damaged machine code, and raises on a full disk. This one is keyed on all the sources and checks what it loads.
"""

import functools
import hashlib
import inspect
import pickle
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from studio.support.errors import InputError
from studio.support.files import write_bytes
from studio.support.locations import cache_folder

_DIGEST_SIZE = hashlib.sha256().digest_size
_SECONDS_KEPT = 30 * 24 * 3600


def _name_for(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


@functools.cache
def _folders(package: Path) -> tuple[Path, Path]:
    """Where a package's kernels go, and where they go if that can't be written."""
    decorators = (Path(__file__).with_name(name) for name in ("kernels.py", "linking.py"))
    sources = [path.read_bytes() for path in (*sorted(package.glob("*.py")), *decorators)]
    compiled = [source for source in sources if b"numba" in source or b"kernel" in source]
    name = f"{package.parent.name}.{package.name}-{_name_for((compiled, numba.__version__, sys.version))}"
    return cache_folder() / "kernels" / name, package / "__pycache__" / name


def _remove_older_versions(folder: Path) -> None:
    """Recent ones stay, since another installation may be using them."""
    for other in folder.parent.glob(f"{folder.name.rpartition('-')[0]}-*"):
        if other != folder and other.stat().st_mtime < time.time() - _SECONDS_KEPT:
            shutil.rmtree(other, ignore_errors=True)


class KernelCache(NullCache):
    """One file for each processor and signature, which starts with a digest of the rest."""

    def __init__(self, function: Any) -> None:
        self._name = f"{function.__module__}.{function.__name__}"
        self._folders = _folders(Path(inspect.getfile(function)).parent)

    def _stem(self, codegen: Any) -> str:
        return f"{self._name}-{_name_for(codegen.magic_tuple())}"

    def _intact(self, pattern: str) -> Iterator[bytes]:
        for folder in self._folders:
            with suppress(OSError):
                for content in map(Path.read_bytes, folder.glob(pattern)):
                    if hashlib.sha256(payload := content[_DIGEST_SIZE:]).digest() == content[:_DIGEST_SIZE]:
                        yield payload

    def holds_any(self, target_context: Any) -> bool:
        return any(self._intact(f"{self._stem(target_context.codegen())}-*"))

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)  # Numba's own cache loads all that compiling needs, which takes 0.3 s.
        payload = next(self._intact(f"{self._stem(target_context.codegen())}-{_name_for(sig)}"), None)
        return payload and CompileResult._rebuild(target_context, *pickle.loads(payload))

    def save_overload(self, sig: Any, cres: Any) -> None:
        if cres.library.has_dynamic_globals:  # It holds addresses that only this process can use.
            return
        payload = dumps(cres._reduce())
        for folder in self._folders:
            with suppress(OSError, InputError):
                folder.mkdir(parents=True, exist_ok=True)
                _remove_older_versions(folder)
                name = f"{self._stem(cres.codegen)}-{_name_for(sig)}"
                write_bytes(folder / name, hashlib.sha256(payload).digest() + payload)
                return
