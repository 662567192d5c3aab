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


@functools.cache
def _cache_for(package: Path) -> Path:
    sources = (path.read_bytes() for path in sorted(package.glob("*.py")))
    digest = hashlib.sha256(b"".join(source for source in sources if b"numba" in source or b"kernel" in source))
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
    options = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(function, error_model="numpy", **options))
