"""What the benchmarks share."""

import os
import platform
import resource
import subprocess
import sys
from collections.abc import Callable, Collection, Iterable
from math import sqrt
from statistics import fmean, median
from tempfile import TemporaryDirectory
from time import process_time


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The least processor time of some runs. Unlike the clock, other programs barely move it."""
    times = []
    for _ in range(repeats):
        start = process_time()
        work()
        times.append(process_time() - start)
    return min(times)


def command_seconds(*arguments: object, stdin: str = "", repeats: int = 3) -> float:
    """The least processor time of a whole command with its workers, each run in an empty folder."""
    command, times = [sys.executable, "-m", "brink", *map(str, arguments)], []
    for _ in range(repeats):
        with TemporaryDirectory() as folder:
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            subprocess.run(
                command, input=stdin.encode(), cwd=folder, capture_output=True, check=True
            )
            times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return min(times)


def interval(share: float, games: int) -> tuple[float, float]:
    """Wilson's, at 95% confidence."""
    pull = 1.96**2 / games
    middle, reach = share + pull / 2, sqrt(pull * (share * (1 - share) + pull / 4))
    return max(0, middle - reach) / (1 + pull), (middle + reach) / (1 + pull)


def share_in_words(outcomes: Collection[float]) -> str:
    least, most = interval(share := fmean(outcomes), len(outcomes))
    return f"{share:.1%} ({least:.1%} to {most:.1%})"


def print_machine() -> None:
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")


def print_spread(label: str, times: Iterable[float]) -> None:
    ms = [1000 * time for time in times]
    print(f"{label}: median {median(ms):,.1f} ms, slowest {max(ms):,.1f} ms, of {len(ms)}")
