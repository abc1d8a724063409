"""An engine's kernel is Python that numba compiles on first use and keeps on disk.

What is on disk is used only if it is whole, and made from just the code in hand. numba's own cache
notices a change only in a function's own file, and trusts whatever it reads.
"""

import logging
import pickle
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property
from hashlib import sha256
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import CompileResultCacheImpl, IndexDataCacheFile, NullCache
from numba.core.runtime.nrt import rtsys
from numba.core.serialize import dumps
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# No check for a division by zero, and sums in any order, so that loops can be vectorised.
_OPTIONS: dict[str, Any] = {
    "error_model": "numpy",
    "fastmath": {"reassoc", "contract", "nsz", "arcp"},
    "no_cfunc_wrapper": True,
}

_LOG = logging.getLogger(__name__)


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


class KernelCache(NullCache):
    """The cache of one function, compiled with these options, in the folder that numba chooses."""

    def __init__(self, function: Callable[..., Any], options: Mapping[str, Any]) -> None:
        self._function, self._options = function, options

    def load_overload(self, signature: Any, context: Any) -> Any:
        """None means that numba must compile."""
        key = signature, context.codegen().magic_tuple()
        checksum, payload = self._read(key)
        if checksum != self._checksum(key, payload):
            _explain_the_wait()
            return None
        # numba would first load its whole compiler. Its runtime is enough, and much quicker.
        rtsys.initialize(context)
        return self._format.rebuild(context, pickle.loads(payload))

    def save_overload(self, signature: Any, result: Any) -> None:
        key = signature, result.codegen.magic_tuple()
        try:
            if self._format.check_cachable(result):
                payload = dumps(self._format.reduce(result))
                self._files.save(key, (self._checksum(key, payload), payload))
        except Exception:  # No folder, no room, or a damaged index that cannot be replaced.
            _warn_of_no_room()

    def _read(self, key: Any) -> tuple[bytes, bytes]:
        """The checksum and the code, or nothing."""
        try:
            checksum, payload = self._files.load(key) or (b"", b"")
        except Exception:  # A damaged pickle can raise anything.
            with suppress(OSError, RuntimeError):
                self._files.flush()
            return b"", b""
        return checksum, payload

    def _checksum(self, key: Any, payload: bytes) -> bytes:
        """It covers what the code is for, since an index can point to an older file."""
        return sha256(self._fingerprint + repr(key).encode() + payload).digest()

    @cached_property
    def _fingerprint(self) -> bytes:
        contents = _contents((self._function, *self._options.items()), seen=set())
        return sha256(repr(list(contents)).encode()).digest()

    @cached_property
    def _format(self) -> Any:
        return CompileResultCacheImpl(self._function)

    @cached_property
    def _files(self) -> Any:
        # The name has no line number or fingerprint, so newer code overwrites the older.
        name = f"{self._function.__name__}.{sys.implementation.cache_tag}"
        return IndexDataCacheFile(self._format.locator.get_cache_path(), name, self._fingerprint)


def _contents(value: Any, seen: set[FunctionType]) -> Iterator[object]:
    """What numba compiles in for a value. For a function, that is all that it reaches."""
    value = getattr(value, "py_func", value)
    if isinstance(value, FunctionType):
        yield value.__module__, value.__qualname__
        # numba has code of its own for numpy's functions.
        if value not in seen and not value.__module__.startswith("numpy"):
            seen.add(value)
            used = _used(value.__code__, value.__globals__)
            yield from _contents((value.__defaults__, *used), seen)
    elif isinstance(value, tuple):
        yield len(value)
        for item in value:
            yield from _contents(item, seen)
    elif isinstance(value, set | frozenset):
        yield sorted(value)
    else:
        yield pickle.dumps(value)


def _used(code: CodeType, scope: dict[str, Any]) -> Iterator[object]:
    """Its instructions, its constants and the globals that it names. Not its file or its lines."""
    yield code.co_code, code.co_names
    for constant in code.co_consts:
        yield from _used(constant, scope) if isinstance(constant, CodeType) else [constant]
    scopes = [scope]
    for names in scopes:
        for value in (names[name] for name in code.co_names if name in names):
            if not isinstance(value, ModuleType):
                yield value
            elif not any(vars(value) is each for each in scopes):
                scopes.append(vars(value))


@cache
def _explain_the_wait() -> None:
    _LOG.warning("Compiling the engine for this computer. It takes about half a minute, this once.")


@cache
def _warn_of_no_room() -> None:
    _LOG.warning(
        "The compiled engine cannot be saved, so the next run will compile it again. "
        "Set NUMBA_CACHE_DIR to a folder that can be written to."
    )
