"""Decorators for Numba kernels.

Numba's disk cache notices a change only in the file that defines a function, not in the files of what it calls. So
each package's kernels are cached in a folder named after all of that package's kernel sources.
"""

import functools
import hashlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from studio.support.locations import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

_INNER: dict[str, Any] = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}


@functools.cache
def _cache_for(package: Path) -> Path:
    sources = (path.read_bytes() for path in sorted(package.glob("*.py")))
    digest = hashlib.sha256(b"".join(source for source in sources if b"numba" in source or b"kernel" in source))
    digest.update(numba.__version__.encode())
    return cache_folder() / "kernels" / f"{package.name}-{digest.hexdigest()[:16]}"


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    usual = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(_cache_for(Path(str(sys.modules[function.__module__].__file__)).parent))
    try:
        return cast(Function, numba.njit(function, cache=True, nogil=True, error_model="numpy"))
    finally:
        numba.config.CACHE_DIR = usual


def inner(function: Function) -> Function:
    """Compile a function that only kernels call. It counts no references, so it can't allocate."""
    return cast(Function, numba.njit(function, **_INNER))


def inlined(function: Function) -> Function:
    """Like `inner`, for a function so hot that it is always compiled into its callers."""
    return cast(Function, numba.njit(function, forceinline=True, **_INNER))


def is_cached(function: Any) -> bool:
    """Whether a kernel has been compiled before, by this Python."""
    version = f"py{sys.version_info.major}{sys.version_info.minor}"
    return any(Path(function.stats.cache_path).glob(f"*.{function.__name__}-*.{version}*.nbc"))


def load(function: Any) -> None:
    """Compile a kernel whose arguments are all integers, or load it from the cache."""
    function.compile((numba.int64,) * function.py_func.__code__.co_argcount)
