"""Streaming an archive through a job, in order and in bounded memory."""

import gc
import os
import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from itertools import chain, islice

from brink.cli.progress import Bar
from brink.document import terminal
from brink.services import exits
from brink.services.batch.job import Job, Kind, Output
from brink.services.batch.totals import PassedOver, exit_status, totals_text
from referee.reading.contents import Listener
from referee.reading.files import blocks
from referee.reading.source import Log
from referee.reading.split import Block, sources_in

# Tasks start small, to share out a short input, and grow until their trips cost next to nothing.
_FIRST_TASK_BYTES = 2**17
_LARGEST_TASK_BYTES = 2**20
_TASK_BLOCKS = 64


class Batch(Listener):
    """The records under some paths."""

    def __init__(self, paths: Sequence[str]) -> None:
        self._paths = paths
        self._bar = Bar(paths)
        self._passed_over = PassedOver()
        rest = map(self._seen, blocks(paths, self))
        head = list(islice(rest, 2))
        first_records = islice(sources_in(head), 2)
        self.is_single = len(list(first_records)) == 1
        self._blocks = chain(head, rest)
        self.kinds: Counter[Kind] = Counter()

    def took(self, size: int) -> None:
        self._bar.count_bytes(size)

    def passed_over(self, name: str, *, may_be_game: bool) -> None:
        self._passed_over.entries += 1
        if may_be_game:
            self._passed_over.possible_games.append(name)

    def run(self, job: Job, jobs: int | None, write: Callable[[str], object]) -> int:
        """Write the report, then the totals on standard error. Returns the exit status."""
        status = None
        # What is loaded by now stays, so the collector need not look through it again and again.
        gc.freeze()
        try:
            with closing(outputs(job, self._blocks, jobs)) as reports:
                for output in reports:
                    self._deliver(output, write)
        except KeyboardInterrupt:
            status = exits.INTERRUPTED
        finally:
            self._bar.clear()
            gc.unfreeze()
        sys.stdout.flush()
        if status:
            terminal.warn("Interrupted. So far:" if self.kinds else "Interrupted.")
        elif not self.kinds:
            terminal.warn(terminal.harmless(f"brink: no records in {', '.join(self._paths)}"))
            status = exits.UNREADABLE
        indent = ""
        if self.kinds and not self.is_single:
            terminal.warn(totals_text(self.kinds).rstrip())
            indent = "  "
        for line in self._passed_over.lines():
            terminal.warn(indent + line)
        return status or exit_status(self.kinds)

    def _seen(self, block: Block) -> Block:
        if isinstance(block, Log) and block.notes:
            self._passed_over.logs_with_text_after += 1
        return block

    def _deliver(self, output: Output, write: Callable[[str], object]) -> None:
        if output.text:
            if sys.stdout.isatty():
                self._bar.clear()
            write(output.text)
            sys.stdout.flush()
        self.kinds.update(output.kinds)
        self._bar.draw(self.kinds.total())


def outputs(job: Job, found: Iterator[Block], jobs: int | None) -> Generator[Output, None, None]:
    """The job's reports in order, from so many processes or from one for each core."""
    workers = jobs or _cores()
    # Once it has freed a block this large, glibc keeps a task's memory for the next task,
    # where it would give it back to the system and fault it in again.
    bytes(8 * _LARGEST_TASK_BYTES)
    tasks = _tasks(found, one_by_one=job.is_slow)
    head = list(islice(tasks, 2))
    if len(head) < 2 or workers == 1:
        for task in chain(head, tasks):
            yield job.run(sources_in(task))
    else:
        from brink.services.batch.pool import Pool

        yield from Pool(job, workers).run(chain(head, tasks))


def _tasks(found: Iterator[Block], *, one_by_one: bool) -> Iterator[list[Block]]:
    if one_by_one:
        for source in sources_in(found):
            yield [source]
        return
    task: list[Block] = []
    size, enough = 0, _FIRST_TASK_BYTES
    for block in found:
        task.append(block)
        size += len(block.data)
        if size >= enough or len(task) >= _TASK_BLOCKS:
            yield task
            task, size, enough = [], 0, min(enough * 5 // 4, _LARGEST_TASK_BYTES)
    if task:
        yield task


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
