"""The per-sample rules, as loops that Numba compiles. Importing them loads Numba, so do it late."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba

from .kernel_cache import KernelCache

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile a function that Python calls. It frees the interpreter, so the window stays live.

    The caller makes every array: a kernel and its parts can neither create nor return one (Numba would
    say “NRT required”). Nothing then counts the references to arrays, which takes a third of a small rule's time.
    """
    compiled: Any = numba.njit(function, nogil=True, error_model="numpy", no_cfunc_wrapper=True, _nrt=False)
    compiled._cache = KernelCache(function)
    return compiled


def kernel_part(function: F) -> F:
    """Compile a function that only kernels call, into its callers."""
    return numba.njit(function, error_model="numpy", forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)


def load_numba() -> None:
    """Do now the imports that Numba would leave to the first call of a kernel."""
    numba.core.registry.cpu_target.target_context.refresh()
