"""Work that outlasts a request, such as a review. Pages ask how far it is until it is done."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from threading import Lock, Thread
from time import monotonic
from typing import Generic, TypeVar

from solver.deadline import OutOfTime

Made = TypeVar("Made")
# Is told how much is done, and of how much.
Tell = Callable[[int, int], None]

_SECONDS_A_WAIT = 0.5
_SECONDS_UNASKED = 10


class Chore(Generic[Made]):
    """It stops at its next word of progress if nobody has waited for it for some time."""

    def __init__(self, work: Callable[[Tell], Made], version: object) -> None:
        self.version = version
        self.done = self.total = 0
        self.is_abandoned = False
        self._asked_at = monotonic()
        self._future: Future[Made] = Future()
        Thread(target=self._run, args=(work,), daemon=True).start()

    def ends_soon(self) -> bool:
        self._asked_at = monotonic()
        return bool(wait([self._future], _SECONDS_A_WAIT).done)

    def result(self) -> Made:
        """Raises what the work raised."""
        while not self.ends_soon():
            pass
        return self._future.result()

    def _run(self, work: Callable[[Tell], Made]) -> None:
        try:
            self._future.set_result(work(self._tell))
        except Exception as error:
            self._future.set_exception(error)

    def _tell(self, done: int, total: int) -> None:
        self.done, self.total = done, total
        if monotonic() > self._asked_at + _SECONDS_UNASKED:
            self.is_abandoned = True
            raise OutOfTime


class Chores(Generic[Made]):
    """The latest few, each under a key."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._by_key: dict[Hashable, Chore[Made]] = {}
        self._choosing = Lock()

    def get(
        self, key: Hashable, work: Callable[[Tell], Made], version: object = None
    ) -> Chore[Made]:
        """Begun now, unless it has been already, for this `version` if one is given."""
        with self._choosing:
            chore = self._by_key.pop(key, None)
            if chore is None or chore.is_abandoned or version not in (None, chore.version):
                chore = Chore(work, version)
            self._by_key[key] = chore
            if len(self._by_key) > self._most:
                del self._by_key[next(iter(self._by_key))]
            return chore
