"""A page for a ten-turn log, against `brink check` on it. Arguments are logs to time instead."""

import sys
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.benchmarks.timing import command_seconds, print_machine
from tests.referee.twilight_struggle.app import simulated_log

MOST_TIMES = 3
MOST_BYTES = 1_000_000


def ten_turn_log(folder: Path) -> Path:
    texts = (simulated_log(seed)[0] for seed in count())
    log = folder / "ten-turns.txt"
    log.write_text(next(text for text in texts if "Turn 10, " in text), encoding="utf-8")
    return log


def is_quick_and_small(log: Path, page: Path) -> bool:
    checking, is_met = command_seconds("check", log), True
    print(f"{log.name}: check {checking:.2f} s")
    for command in ("show", "adjudicate"):
        ratio = command_seconds(command, log, "--html", page) / checking
        size = page.stat().st_size
        print(f"  {command} --html: {ratio:.1f} times as long, {size / 1000:,.0f} kB")
        is_met &= ratio <= MOST_TIMES and size < MOST_BYTES
    return is_met


if __name__ == "__main__":
    print_machine()
    with TemporaryDirectory() as folder:
        logs = [Path(log).absolute() for log in sys.argv[1:]] or [ten_turn_log(Path(folder))]
        met = [is_quick_and_small(log, Path(folder) / "page.html") for log in logs]
    if not all(met):
        sys.exit(f"The aim is at most {MOST_TIMES} times as long, and under 1 MB.")
