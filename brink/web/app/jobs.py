"""Work that outlasts a request, such as a review. Pages ask how far it is until it is done."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from threading import Lock, Thread
from time import monotonic
from typing import Generic, TypeVar

from solver.deadline import OutOfTime

Result = TypeVar("Result")
# Is told how much is done, and of how much.
OnProgress = Callable[[int, int], None]

_SECONDS_A_WAIT = 0.5
_SECONDS_UNASKED = 10


class BackgroundJob(Generic[Result]):
    """A job in a thread. It stops at its next report if nobody has waited for it for a while."""

    def __init__(self, work: Callable[[OnProgress], Result], version: object) -> None:
        self.version = version
        self.done = self.total = 0
        self.is_abandoned = False
        self._asked_at = monotonic()
        self._future: Future[Result] = Future()
        Thread(target=self._run, args=(work,), daemon=True).start()

    def ends_soon(self) -> bool:
        self._asked_at = monotonic()
        return bool(wait([self._future], _SECONDS_A_WAIT).done)

    def result(self) -> Result:
        """Raises what the work raised."""
        while not self.ends_soon():
            pass
        return self._future.result()

    def _run(self, work: Callable[[OnProgress], Result]) -> None:
        try:
            self._future.set_result(work(self._report))
        except Exception as error:
            self._future.set_exception(error)

    def _report(self, done: int, total: int) -> None:
        self.done, self.total = done, total
        if monotonic() > self._asked_at + _SECONDS_UNASKED:
            self.is_abandoned = True
            raise OutOfTime


class BackgroundJobs(Generic[Result]):
    """The latest few jobs, each under a key."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._by_key: dict[Hashable, BackgroundJob[Result]] = {}
        self._choosing = Lock()

    def get(
        self, key: Hashable, work: Callable[[OnProgress], Result], version: object = None
    ) -> BackgroundJob[Result]:
        """Begun now, unless it has been already, for this `version` if one is given."""
        with self._choosing:
            job = self._by_key.pop(key, None)
            if job is None or job.is_abandoned or version not in (None, job.version):
                job = BackgroundJob(work, version)
            self._by_key[key] = job
            if len(self._by_key) > self._most:
                del self._by_key[next(iter(self._by_key))]
            return job
