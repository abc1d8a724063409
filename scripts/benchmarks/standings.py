"""`brink standings` beside `brink check`, on a league of 100,000 Deterrence games."""

import os
import subprocess
import sys
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from msgspec.structs import replace

from referee.deterrence.game import GAME
from referee.writing import dump_line
from scripts.benchmarks.archive import BRINK, ratio
from scripts.benchmarks.timing import print_machine

RECORDS = 100_000
PLAYERS = 200
ROUNDS = 3
# Of every hundred records, one repeats the one before and one is that game cut short.
REPEATED, CUT_SHORT = 33, 66


def league(records: int) -> Iterator[str]:
    rng = Random(0)
    for number in range(records):
        if number % 100 not in (REPEATED, CUT_SHORT):
            ussr, usa = (f"Player {each}" for each in rng.sample(range(PLAYERS), 2))
            day = date(2020, 1, 1) + timedelta(number // 50)
            game = GAME.simulate(Random(number), {})
            game = replace(game, players={"ussr": ussr, "usa": usa}, date=str(day), event="Ladder")
        is_cut = number % 100 == CUT_SHORT
        yield dump_line(replace(game, moves=game.moves[:-5]) if is_cut else game) + "\n"


def measure(command: str, archive: Path) -> tuple[float, float, float]:
    """Seconds by the clock, seconds of all its processes, and megabytes of the largest."""
    start = perf_counter()
    quiet = dict.fromkeys(["stdout", "stderr"], subprocess.DEVNULL)
    with subprocess.Popen([*BRINK, command, archive], **quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def compare(archive: Path) -> bool:
    rounds = [[measure(name, archive) for name in ("check", "standings")] for _ in range(ROUNDS)]
    clock, processor = (median(ours[at] / check[at] for check, ours in rounds) for at in (0, 1))
    print(f"check: {median(check[1] for check, _ in rounds):.1f} s of processor time")
    return all(
        [
            ratio("standings over check, in processor time", processor, most=1.5),
            ratio("standings over check, by the clock", clock, most=1.5),
            ratio("Peak MB", max(ours[2] for _, ours in rounds), most=300),
        ]
    )


def main() -> int:
    print_machine()
    with TemporaryDirectory() as folder:
        with (archive := Path(folder, "league.jsonl")).open("w") as stream:
            stream.writelines(league(RECORDS))
        return not compare(archive)


if __name__ == "__main__":
    sys.exit(main())
