"""An engine's kernel is Python that numba compiles on first use and keeps on disk."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from solver.engine.cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

# No check for a division by zero, and sums in any order, so that loops can be vectorised.
_OPTIONS: dict[str, Any] = {
    "error_model": "numpy",
    "fastmath": {"reassoc", "contract", "nsz", "arcp"},
    "no_cfunc_wrapper": True,
}


def compiled(function: Function) -> Function:
    """For a function that Python calls. It is kept on disk with all that it calls in turn."""
    dispatcher: Any = numba.njit(nogil=True, **_OPTIONS)(function)
    dispatcher._cache = KernelCache(function, _OPTIONS)
    return cast(Function, dispatcher)


def inner(function: Function) -> Function:
    """For a function that compiled code calls. Called from Python, it runs as plain Python."""
    return register_jitable(**_OPTIONS)(function)


def inlined(function: Function) -> Function:
    """An `inner` function that engines share. Each needs its own copy, for its own sizes."""
    return register_jitable(inline="always", **_OPTIONS)(function)
