"""Marks the loops that Numba compiles. Numba is slow to import, so it is loaded only when one of them first runs."""

import threading
from collections.abc import Callable
from functools import cached_property, update_wrapper
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
# Only kernels call a part, so it needs no entry point of its own. That saves a tenth of the time to compile.
PART_OPTIONS = {"error_model": "numpy", "forceinline": True, "no_cfunc_wrapper": True}

_new_parts: list[Callable[..., Any]] = []  # those that Numba does not know yet
_lock = threading.Lock()


def kernel(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL, so the window stays responsive.

    The caller makes every array: a kernel and its parts can neither create nor return one (Numba would say “NRT
    required”). In return, Numba does not count references, which would take a third of a small rule's time.
    """
    return cast(F, _Kernel(function))


def kernel_part(function: F) -> F:
    """Let kernels call this function. It is compiled into them, and stays an ordinary function for Python."""
    _new_parts.append(function)
    return function


class _Kernel:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        update_wrapper(self, function)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.compiled(*arguments, **keywords)

    @property
    def _numba_type_(self) -> Any:
        """Lets one kernel call another."""
        return self.compiled._numba_type_

    @cached_property
    def compiled(self) -> Any:
        import numba
        from numba.extending import register_jitable

        from .kernel_cache import KernelCache

        with _lock:
            while _new_parts:
                register_jitable(**PART_OPTIONS)(_new_parts.pop())
        compiled = numba.njit(self._function, nogil=True, error_model="numpy", no_cfunc_wrapper=True, _nrt=False)
        compiled._cache = KernelCache(self._function)
        return compiled
