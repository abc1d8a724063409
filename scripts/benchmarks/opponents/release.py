"""Release 2ca7922 as an opponent, run from its own checkout, which git unpacks for the occasion."""

import atexit
import os
import pickle
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import referee

RELEASE = "2ca7922"
_ROOT = Path(__file__).parents[3]


def move(seat, rng, think):
    view, seed = referee.to_json(seat.view), rng.getrandbits(31)
    return seat.action(call("move", view, seat.side, dict(seat.partial_move), think, seed))


def call(function, *arguments):
    """One of those in `release_worker.py`."""
    worker = _worker()
    pickle.dump((function, arguments), worker.stdin)
    worker.stdin.flush()
    return pickle.load(worker.stdout)


@cache
def _worker():
    program = [sys.executable, "-P", Path(__file__).with_name("release_worker.py")]
    environment = os.environ | {"PYTHONPATH": str(_checkout()), "OPENBLAS_NUM_THREADS": "1"}
    worker = subprocess.Popen(
        program, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    atexit.register(worker.communicate)
    return worker


def _checkout():
    """It is kept, with its compiled engines, for the next run."""
    folder = _ROOT / "build" / RELEASE
    if not folder.exists():
        folder.parent.mkdir(exist_ok=True)
        archive = folder.with_suffix(".tar")
        subprocess.run(["git", "archive", "--output", archive, RELEASE], cwd=_ROOT, check=True)
        shutil.unpack_archive(archive, folder)
        archive.unlink()
    return folder
