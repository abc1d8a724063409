"""Time limits. Running out of time proves nothing, so it is an exception and never an answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

DEFAULT_SECONDS = 60.0


class OutOfTime(Exception):
    """The time limit passed. `proved` holds those fields of the answer that were proved."""

    def __init__(self, message: str = "", **proved: Any) -> None:
        super().__init__(message or "The time limit passed before an answer was proved.")
        self.proved = proved


class Deadline:
    """The time by which a search must stop."""

    def __init__(self, seconds: float = DEFAULT_SECONDS) -> None:
        self._end = monotonic() + seconds
        # Set by another thread once nobody waits for the answer.
        self.is_cancelled = False

    @property
    def has_passed(self) -> bool:
        return self.is_cancelled or monotonic() >= self._end

    def remaining(self) -> float:
        """The seconds left. Raises `OutOfTime` if there are none."""
        left = self._end - monotonic()
        if left <= 0 or self.is_cancelled:
            raise OutOfTime
        return left

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For loading and compiling, which no time limit is meant for."""
        left = self.remaining()
        yield
        self._end = monotonic() + left
