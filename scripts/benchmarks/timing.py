"""What the benchmarks share."""

import os
import platform
from collections.abc import Callable, Iterable
from statistics import median
from time import process_time


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The least processor time of some runs. Unlike the clock, other programs barely move it."""
    times = []
    for _ in range(repeats):
        start = process_time()
        work()
        times.append(process_time() - start)
    return min(times)


def print_machine() -> None:
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")


def print_spread(label: str, times: Iterable[float]) -> None:
    ms = [1000 * time for time in times]
    print(f"{label}: median {median(ms):,.1f} ms, slowest {max(ms):,.1f} ms, of {len(ms)}")
