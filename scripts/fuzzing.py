"""Damage records at random, and report any that brink calls its own fault.

Run as `python -m scripts.fuzzing [SECONDS [SEED]]`. The tests run a short, seeded share of it.
"""

import gzip
import json
import sys
from contextlib import suppress
from copy import deepcopy
from functools import cache
from random import Random
from time import monotonic
from traceback import format_exc

import solver
from brink.services.examples import FIXTURES
from referee import Unreadable, read, registry
from referee.reading.split import sources_in, split
from referee.reading.unpack import unpack
from referee.writing import as_json

ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    7,
    99,
    10**30,
    0.5,
    "",
    " ",
    "?",
    "ussr",
    "[/b]\x1b",
    "я",
    [],
    {},
    [[]],
]
ODD_BYTES = [
    b'"',
    b"\\",
    b"{",
    b"}",
    b"[",
    b"]",
    b",",
    b":",
    b"\n",
    b"\x00",
    b"\xff",
    b"\\ud800",
    b"1e999",
]


@cache
def samples(game: str) -> list[dict]:
    played = [registry.load(game).simulate(Random(seed), {}) for seed in range(2)]
    return [as_json(record) for record in (*played, *read(FIXTURES / game))]


def places(value: object):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


def mutated(record: dict, rng: Random) -> dict:
    """Values are swapped within the record more often than not, to get past the reader."""
    record = deepcopy(record)
    for _ in range(rng.randint(1, 3)):
        everywhere = list(places(record))
        parent, key = rng.choice(everywhere)
        alike = [p[k] for p, k in everywhere if k == key or (isinstance(k, int) and p is parent)]
        if (roll := rng.random()) < 0.15:
            del parent[key]
        else:
            parent[key] = deepcopy(rng.choice(alike if roll < 0.7 else ODD_VALUES))
    return record


def damaged(record: dict, rng: Random) -> bytes:
    text = json.dumps(rng.choice([record, [record, record]]), indent=rng.choice([None, 1]))
    data = rng.choice([bytes, bytes, gzip.compress])(text.encode(rng.choice(["utf-8", "utf-16"])))
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data) + 1)
        data = data[:at] + rng.choice(ODD_BYTES) + data[at + rng.choice([0, 1, 9, len(data)]) :]
    return data


def judge_all(data: bytes) -> None:
    try:
        for source in sources_in(split("fuzz.json", unpack(iter([data])))):
            with suppress(Unreadable, solver.OutOfTime):
                solver.adjudicate(source.read().record, let_stand=range(3), time_limit=5)
    except Unreadable:
        pass


def main(seconds: float = 60, seed: int = 0) -> int:
    rng, end, tried, faults = Random(seed), monotonic() + seconds, 0, set()
    while monotonic() < end:
        record = rng.choice(samples(rng.choice(registry.GAMES)))
        data = damaged(record, rng) if tried % 4 == 0 else json.dumps(mutated(record, rng)).encode()
        tried += 1
        try:
            judge_all(data)
        except Exception:
            if (fault := format_exc(limit=-2)) not in faults:
                faults.add(fault)
                print(f"Input {tried} of seed {seed}: {data[:2000]!r}\n{fault}")
    print(f"{tried:,} inputs, {len(faults)} faults")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
