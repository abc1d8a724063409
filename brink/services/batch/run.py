"""Streaming an archive through a job, in order and in bounded memory."""

import os
import sys
from collections.abc import Generator, Iterator
from itertools import chain, islice

from brink.services.batch.job import Job, Output
from referee.reading.split import Block, sources_in

# Tasks start small, to share out a short input, and grow until their trips cost next to nothing.
_FIRST_TASK_BYTES = 2**17
_LARGEST_TASK_BYTES = 2**20
_TASK_BLOCKS = 64


def outputs(job: Job, found: Iterator[Block], jobs: int | None) -> Generator[Output, None, None]:
    """The job's reports in order, from so many processes or from one for each core."""
    workers = jobs or _cores()
    tasks = _tasks(found, one_by_one=job.is_slow)
    head = list(islice(tasks, 2))
    if len(head) > 1:
        # Once it has freed a block this large, glibc keeps a task's memory for the next task,
        # where it would give it back to the system and fault it in again.
        bytes(8 * _LARGEST_TASK_BYTES)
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
