"""Decorators for Numba kernels."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from studio.support.kernel_cache import KernelCache
from studio.support.linking import linked_only

Function = TypeVar("Function", bound=Callable[..., Any])

_INNER: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    compiled: Any = numba.njit(function, nogil=True, error_model="numpy")
    compiled._cache = KernelCache(function)
    return cast(Function, compiled)


def inner(function: Function) -> Function:
    """Compile a function that only kernels call. It counts no references, so it can't allocate."""
    return cast(Function, linked_only(function, **_INNER))


def inlined(function: Function) -> Function:
    """Like `inner`, for a function so hot that it is always compiled into its callers."""
    return cast(Function, linked_only(function, forceinline=True, **_INNER))


def merged(function: Function) -> Function:
    """Like `inner`, for a function with one caller. It is merged into that first, which shortens the compiling."""
    return cast(Function, linked_only(function, inline="always", **_INNER))


def is_cached(function: Any) -> bool:
    """Whether a kernel can be loaded without compiling it."""
    return function._cache.holds_any(function.targetctx)


def load(function: Any) -> None:
    """Compile a kernel whose arguments are all integers, or load it from the cache."""
    function.compile((numba.int64,) * function.py_func.__code__.co_argcount)
