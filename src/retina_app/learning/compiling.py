"""The per-sample rules, as loops that Numba compiles. Importing them loads Numba, so do it late."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import numba

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile a function that Python calls. It frees the interpreter, so the window stays live."""
    compiled = numba.njit(function, nogil=True, error_model="numpy", no_cfunc_wrapper=True)
    with suppress(RuntimeError):  # no folder is writable: compile at each launch instead
        compiled.enable_caching()
    return compiled


def part(function: F) -> F:
    """Compile a function that only kernels call, into its callers."""
    return numba.njit(function, error_model="numpy", forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)


def load_numba() -> None:
    """Do now the imports that Numba would leave to the first call of a kernel."""
    numba.core.registry.cpu_target.target_context.refresh()
