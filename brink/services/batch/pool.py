"""Worker processes that keep the input's order and survive each other's death.

The standard pools lose every task in flight when one worker dies, and outlive a killed parent.
"""

import multiprocessing
import pickle
import signal
import sys
from collections import Counter, deque
from collections.abc import Iterator
from multiprocessing.connection import Connection, wait
from typing import Any, cast

from msgspec import Struct

from brink.services.batch.job import Job, Output
from referee.reading.split import Block, sources_in

Task = list[Block]

# Finished tasks wait in memory for a slow one before them, so the lead is bounded.
_TASKS_AHEAD_PER_WORKER = 8
# Memory shared with each worker, which holds any task but one with a huge record.
_BUFFER_BYTES = 2**21


class _Slot(Struct):
    """A task's place in the order of the input, with its output once it is done."""

    task: Task
    output: Output | None = None


class _Worker:
    """One process, and the slot that it is working on."""

    def __init__(self, job: Job, others: "list[_Worker]") -> None:
        context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        self.pipe, theirs = context.Pipe()
        self._buffer = context.RawArray("B", _BUFFER_BYTES)
        inherited = [self.pipe, *(other.pipe for other in others)]
        self.process = context.Process(
            target=_serve, args=(job, theirs, self._buffer, inherited), daemon=True
        )
        self.slot: _Slot | None = None
        self.process.start()
        theirs.close()

    def send(self, task: Task) -> None:
        """A pipe would hand a large task over in many small steps, with the worker waiting."""
        data = pickle.dumps(task)
        if len(data) <= _BUFFER_BYTES:
            memoryview(self._buffer).cast("B")[: len(data)] = data
            data = b""
        self.pipe.send_bytes(data)

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def _serve(job: Job, pipe: Connection, buffer: Any, parents_ends: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Left open, these would hide the parent's death from every worker.
    for end in parents_ends:
        end.close()
    try:
        while True:
            task = pickle.loads(pipe.recv_bytes() or memoryview(buffer))
            pipe.send(job.run(sources_in(task)))
    except (EOFError, OSError):
        return


class Pool:
    """A pool of up to `size` worker processes, each started when there is a task for it."""

    def __init__(self, job: Job, size: int) -> None:
        self._job = job
        self._size = size
        self._workers: list[_Worker] = []
        self._in_order: deque[_Slot] = deque()
        self._unsent: deque[_Slot] = deque()

    def run(self, tasks: Iterator[Task]) -> Iterator[Output]:
        try:
            while True:
                self._hand_out()
                while self._in_order and (output := self._in_order[0].output):
                    self._in_order.popleft()
                    yield output
                has_room = len(self._in_order) < self._size * _TASKS_AHEAD_PER_WORKER
                if not self._unsent and has_room and (task := next(tasks, None)):
                    self._in_order.append(_Slot(task))
                    self._unsent.append(self._in_order[-1])
                elif self._in_order:
                    self._collect()
                else:
                    return
        finally:
            for worker in self._workers:
                worker.stop()

    def _hand_out(self) -> None:
        while self._unsent:
            worker = next((worker for worker in self._workers if worker.slot is None), None)
            if worker is None:
                if len(self._workers) == self._size:
                    return
                worker = _Worker(self._job, self._workers)
                self._workers.append(worker)
            try:
                worker.send(self._unsent[0].task)
            except OSError:
                self._dismiss(worker)
            else:
                worker.slot = self._unsent.popleft()

    def _collect(self) -> None:
        busy = {worker.pipe: worker for worker in self._workers if worker.slot}
        for pipe in wait(list(busy)):
            worker = busy[pipe]
            slot, worker.slot = cast(_Slot, worker.slot), None
            try:
                slot.output = worker.pipe.recv()
            except (EOFError, OSError):
                self._dismiss(worker)
                self._recover(slot, worker.process.exitcode)

    def _dismiss(self, worker: _Worker) -> None:
        worker.stop()
        self._workers.remove(worker)

    def _recover(self, slot: _Slot, exit_code: int | None) -> None:
        """Try the task's records again one by one, so that only one that kills a worker is lost."""
        sources = list(sources_in(slot.task))
        if len(sources) == 1:
            death = ChildProcessError(f"a worker died on this record with status {exit_code}")
            text, kind = self._job.our_fault(sources[0], death)
            slot.output = Output(text, Counter([kind]))
            return
        slot.output = Output("", Counter())
        at = next(index for index, other in enumerate(self._in_order) if other is slot)
        for source in reversed(sources):
            self._in_order.insert(at, single := _Slot([source]))
            self._unsent.appendleft(single)
