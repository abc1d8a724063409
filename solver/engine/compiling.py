"""The engines' inner loops are Python that numba compiles on first use and keeps on disk."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

# No check for a division by zero, and sums in any order, so that loops can be vectorised.
_OPTIONS: dict[str, Any] = {
    "error_model": "numpy",
    "fastmath": {"reassoc", "contract", "nsz", "arcp"},
    "no_cfunc_wrapper": True,
}


def compiled(function: Function) -> Function:
    """For a function that Python calls. It is kept on disk with all that it calls in turn."""
    # numba notices a change only to the function's own file, so name it after its whole folder.
    function.__qualname__ += "_" + _digest(Path(function.__code__.co_filename).parent)
    dispatcher: Any = numba.njit(nogil=True, **_OPTIONS)(function)
    # Where no folder can be written to, each run compiles anew.
    with suppress(RuntimeError):
        dispatcher.enable_caching()
    return cast(Function, dispatcher)


def inner(function: Function) -> Function:
    """For a function that compiled code calls. Called from Python, it runs as plain Python."""
    register: Any = numba.extending.register_jitable
    return cast(Function, register(**_OPTIONS)(function))


@contextmanager
def explaining_the_wait() -> Iterator[None]:
    """Say once, as a logged warning, if anything has to be compiled inside this block."""
    listening: Any = event.install_listener
    with listening("numba:compile", _Announcer()):
        yield


class _Announcer(event.Listener):
    def on_start(self, event: object) -> None:
        _announce()

    def on_end(self, event: object) -> None:
        pass


@cache
def _announce() -> None:
    logging.getLogger(__name__).warning(
        "Compiling the engine for this computer. It takes about half a minute, this once."
    )


@cache
def _digest(folder: Path) -> str:
    sources = b"".join(path.read_bytes() for path in sorted(folder.glob("*.py")))
    return sha256(sources).hexdigest()[:8]
