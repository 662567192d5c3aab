"""Quicker compiling, for functions that only kernels call.

Numba optimises every function and makes machine code of it, and then does both again inside each of its callers. Here
only the kernel at the top gets that treatment. It also compiles a function anew for each constant and each width of
number that it is called with; here numbers are widened, so that once is enough.
"""

from types import SimpleNamespace
from typing import Any

import numba
from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _LinkedOnly(JITCodeLibrary):
    """Code that is linked into its callers as it is, and so has no address of its own."""

    def _optimize_functions(self, ll_module: Any) -> None:
        ll_module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    @property
    def codegen(self) -> Any:
        return SimpleNamespace(set_env=lambda *_: None)


class _Compiler(Compiler):
    def define_pipelines(self) -> Any:
        self.state.library = _LinkedOnly(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        return super().define_pipelines()


def _widest(kind: Any) -> Any:
    if isinstance(kind, types.Integer):
        return types.int64
    return types.float64 if isinstance(kind, types.Float) else types.unliteral(kind)


def linked_only(function: Any, **options: Any) -> Any:
    """As `numba.njit`, for a function that Python never calls."""
    options |= {"no_rewrites": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    compiled: Any = numba.njit(function, pipeline_class=_Compiler, **options)
    template_for = compiled.get_call_template
    compiled.get_call_template = lambda arguments, keywords: template_for(tuple(map(_widest, arguments)), keywords)
    return compiled
