"""The decorator for functions that only kernels call, which keeps the first-use compile short."""

from typing import Any

from numba import types

from studio.support import kernels


def _widest(kind: Any) -> Any:
    if isinstance(kind, types.Integer):
        return types.int64
    return types.float64 if isinstance(kind, types.Float) else types.unliteral(kind)


def inner(function: kernels.Function) -> kernels.Function:
    """`kernels.inner`, compiled once. Left alone, Numba compiles anew for each constant and each width of number."""
    compiled: Any = kernels.inner(function)
    template_for = compiled.get_call_template
    compiled.get_call_template = lambda args, keywords: template_for(tuple(map(_widest, args)), keywords)
    return compiled
