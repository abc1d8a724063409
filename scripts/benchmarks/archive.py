"""`brink check` on an archive, beside its peers: python-chess, orjson and pgn-extract.

With --million it also streams 1,000,000 records, to show that memory does not grow.
"""

import json
import os
import shutil
import subprocess
import sys
from contextlib import redirect_stderr
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import chess
import chess.pgn
import orjson

from brink.cli.batch import Batch
from brink.cli.check import Check, failures_only
from referee.deterrence.game import GAME
from referee.writing import dump_line
from scripts.benchmarks.timing import print_machine, seconds

DISTINCT_GAMES = 2000
ROUNDS = 21
BRINK = [sys.executable, "-m", "brink"]
EMPTY_TYPER = "import typer\n\ndef main(): pass\n\ntyper.run(main)\n"


def chess_games(number: int) -> tuple[str, int]:
    rng, games, moves = Random(0), [], 0
    for _ in range(number):
        board = chess.Board()
        while board.ply() < 80 and not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
        games.append(str(chess.pgn.Game.from_board(board)))
        moves += board.ply()
    return "\n\n".join(games) + "\n", moves


def read_pgn(path: Path) -> None:
    with path.open() as stream:
        while game := chess.pgn.read_game(stream):
            assert not game.errors


def load_lines(path: Path) -> None:
    with path.open("rb") as stream:
        for line in stream:
            orjson.loads(line)


def check_in_process(path: Path) -> None:
    """All that the command does after it has started, from the disk to the totals."""
    batch = Batch([str(path)])
    with Path(os.devnull).open("w") as nowhere, redirect_stderr(nowhere):
        assert batch.run(Check(failures_only, 1), 1, nowhere.write) == 0


def wall(*command: object) -> float:
    start = perf_counter()
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    return perf_counter() - start


def peak_megabytes(archive: bytes, copies: int) -> float:
    """The largest process, of the command and its workers, with the records piped in."""
    probe = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", probe, *BRINK, "check", "-"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as process:
        for _ in range(copies):
            process.stdin.write(archive)
        kilobytes, totals = process.communicate()
    assert totals.startswith(f"{copies * DISTINCT_GAMES:,} records".encode())
    return int(kilobytes) / 1024


def ratio(label: str, value: float, *, least: float = 0, most: float = float("inf")) -> bool:
    target = f"at least {least}" if least else f"at most {most}"
    print(f"{label}: {value:,.2f} (target: {target})")
    return least <= value <= most


def one_core(folder: Path, archive: bytes, moves: int) -> list[bool]:
    """Brink reads its own spelling fastest, so another program's is timed too."""
    pgn, chess_moves = chess_games(160)
    (pgn_file := folder / "games.pgn").write_text(pgn)
    (own := folder / "own.jsonl").write_bytes(archive)
    respelt = (json.dumps(json.loads(line)) + "\n" for line in archive.splitlines())
    (other := folder / "other.jsonl").write_text("".join(respelt))

    works = [partial(read_pgn, pgn_file)]
    works += [
        partial(work, path) for path in (own, other) for work in (check_in_process, load_lines)
    ]
    rounds = [[seconds(work) for work in works] for _ in range(ROUNDS)]
    print(f"python-chess: {chess_moves / median(times[0] for times in rounds):,.0f} moves a second")
    if extract := shutil.which("pgn-extract", path=f"{os.environ['PATH']}:/usr/games"):
        (folder / "many.pgn").write_text("\n".join([pgn] * 50))
        time = min(wall(extract, "-r", "-s", folder / "many.pgn") for _ in range(3))
        print(f"pgn-extract: {50 * chess_moves / time:,.0f} moves a second")
    else:
        print("pgn-extract: not installed")

    met = []
    for writer, at in ("brink", 1), ("json.dumps", 3):
        # Each ratio is taken within one round, so that a busy moment slows both of its sides.
        speed = median(moves / times[at] for times in rounds)
        over_chess = median(moves / times[at] * times[0] / chess_moves for times in rounds)
        over_loads = median(times[at] / times[at + 1] for times in rounds)
        print(f"brink, on lines written by {writer}: {speed:,.0f} moves a second")
        met.append(ratio("  Over python-chess", over_chess, least=6))
        met.append(ratio("  Time, over orjson.loads", over_loads, most=5))
    return met


def two_cores(folder: Path, archive: bytes) -> list[bool]:
    (large := folder / "large.jsonl").write_bytes(archive * 100)
    rounds = [[wall(*BRINK, "check", large, "--jobs", jobs) for jobs in (1, 2)] for _ in range(5)]
    return [ratio("Two cores, over one", median(one / two for one, two in rounds), least=1.7)]


def start_up(folder: Path, record: str) -> list[bool]:
    (folder / "one.json").write_text(record)
    (folder / "empty.py").write_text(EMPTY_TYPER)
    commands = (
        [sys.executable, folder / "empty.py"],
        [*BRINK, "--help"],
        [*BRINK, "check", folder / "one.json"],
    )
    rounds = [[wall(*command) for command in commands] for _ in range(31)]
    empty, helping, checking = map(median, zip(*rounds, strict=True))
    print(f"An empty typer command: {1000 * empty:.0f} ms")
    return [
        ratio("brink --help, over that", helping / empty, most=1.5),
        ratio("brink check on one file, over that", checking / empty, most=1.5),
    ]


def memory(archive: bytes, sizes: list[int]) -> list[bool]:
    return [
        ratio(
            f"Peak MB, {size:,} records", peak_megabytes(archive, size // DISTINCT_GAMES), most=150
        )
        for size in sizes
    ]


def main() -> int:
    print_machine()
    games = [GAME.simulate(Random(seed), {}) for seed in range(DISTINCT_GAMES)]
    archive = "".join(dump_line(game) + "\n" for game in games).encode()
    with TemporaryDirectory() as name:
        folder = Path(name)
        met = [
            *one_core(folder, archive, sum(len(game.moves) for game in games)),
            *two_cores(folder, archive),
            *start_up(folder, dump_line(games[0])),
            *memory(archive, [100_000, 1_000_000] if "--million" in sys.argv else [100_000]),
        ]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
