"""`brink standings` beside `brink check`, on a league of 100,000 Deterrence games, and the app's
Games screen on a folder of 20,000.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from msgspec.structs import replace

from brink.web.app.folder import Folder
from brink.web.app.games.league import contents_of
from referee.deterrence.game import GAME
from referee.writing import dump_line
from scripts.benchmarks.archive import BRINK, ratio
from scripts.benchmarks.timing import print_machine

RECORDS, FILES = 100_000, 20_000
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
            ratio("standings over check, in processor time", processor, most=1.7),
            ratio("standings over check, by the clock", clock, most=1.9),
            ratio("Peak MB", max(ours[2] for _, ours in rounds), most=300),
        ]
    )


def games_screen(folder: Path) -> bool:
    """From looking at the folder until its games and standings are there to be shown."""
    for number, line in enumerate(league(FILES)):
        (folder / f"{number}.json").write_text(line)
    served = Folder(folder)

    def look(changed: int) -> float:
        with (folder / f"{changed}.json").open("a") as stream:
            stream.write("\n")
        start = process_time()
        contents_of(served).result()
        return process_time() - start

    first, later = look(0), median(map(look, range(5)))
    print(f"Games screen: {first:.1f} s of processor time at first, {later:.2f} s after a change")
    return ratio("After a change, over the first look", later / first, most=0.12)


def main() -> int:
    print_machine()
    with TemporaryDirectory() as folder:
        with (archive := Path(folder, "league.jsonl")).open("w") as stream:
            stream.writelines(league(RECORDS))
        is_quick = compare(archive)
    with TemporaryDirectory() as folder:
        return not all([is_quick, games_screen(Path(folder))])


if __name__ == "__main__":
    sys.exit(main())
