"""From a tap on the Twilight Struggle map to its page, in the middle of whole games.

The server is a process of its own, on loopback. Drawing the page in a browser is left out.
"""

import re
import sys
from collections.abc import Iterator
from html import unescape
from random import Random
from statistics import median, quantiles
from time import perf_counter

import httpx

from referee.twilight_struggle.countries import COUNTRIES
from referee.twilight_struggle.game import GAME
from referee.writing import as_json, dump
from scripts.benchmarks.app import client_of, server
from scripts.benchmarks.timing import print_machine

GAMES, MOMENTS, TAPS = 5, 4, 15
FEWEST_MOVES = 250
TARGET = 0.150
_STEP = re.compile(r'name="step" value="([^"]+)"')
_TOWARDS_A_STEP = re.compile(r'<a id="tap-[^>]*href="([^"]+)"')
_SET_UP = re.compile(r'id="set-up"[^>]*href="([^"]+)"')


def long_games(rng: Random) -> Iterator[tuple[str, int]]:
    """Random games as text, each with its number of moves."""
    while True:
        record = GAME.simulate(rng, {})
        if len(record.moves) >= FEWEST_MOVES:
            yield dump(as_json(record)), len(record.moves)


def timed(client: httpx.Client, address: httpx.URL | str, times: list[float]) -> str:
    started = perf_counter()
    reply = client.get(address).raise_for_status()
    times.append(perf_counter() - started)
    return reply.text


def play_on(client: httpx.Client, start: httpx.URL, page: str, rng: Random) -> list[float]:
    """Random taps among those on offer, until they run out or the game ends."""
    keys, times = [], []
    while len(times) < TAPS:
        steps, links = _STEP.findall(page), _TOWARDS_A_STEP.findall(page)
        if not steps + links:
            break
        if (tap := rng.choice(steps + links)) in links:
            page = timed(client, unescape(tap), times)
        else:
            keys.append(tap)
            page = timed(client, start.copy_set_param("steps", " ".join(keys)), times)
    return times


def main() -> int:
    print_machine()
    rng = Random(0)
    opening, steps, odds, edits = [], [], [], []
    with server() as link, client_of(link) as client:
        for _, (text, moves) in zip(range(GAMES), long_games(rng), strict=False):
            file = client.post("/dispute", data={"text": text}).url.params["file"]
            client.get("/map", params={"file": file})  # The file is read once.
            for after in rng.sample(range(moves // 2, moves), MOMENTS):
                start = httpx.URL("/map", params={"file": file, "after": after})
                page = timed(client, start, opening)
                steps += play_on(client, start, page, rng)
                editor = unescape(_SET_UP.search(page)[1])
                for country in rng.sample(list(COUNTRIES), 3):
                    timed(client, start.copy_set_param("at", country), odds)
                    timed(client, f"{editor}&at={country}&{country}=2-1", edits)
    rows = {
        "A step of a play": steps,
        "Opening another move": opening,
        "The odds in a country": odds,
        "Setting a country's influence": edits,
    }
    slowest = {name: quantiles(times, n=20)[-1] for name, times in rows.items()}
    for name, times in rows.items():
        figures = (
            f"median {1000 * median(times):.0f} ms, 95th percentile {1000 * slowest[name]:.0f} ms"
        )
        print(f"{name}: {figures}, of {len(times)}")
    return max(slowest.values()) >= TARGET


if __name__ == "__main__":
    sys.exit(main())
