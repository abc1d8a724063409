"""From a tap on the espionage board to its exact answers, alone and beside twenty games.

The server is a process of its own, on loopback. A tap is the page and then its answers, as the
browser asks for them; drawing them is left out.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from html import unescape
from itertools import chain, count, islice
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from threading import Event
from time import perf_counter

import httpx

from brink.games.app import PositionDraft
from brink.web.app.catalogue import EDITORS
from referee import Match, registry
from referee.errors import Unreadable
from scripts.benchmarks.timing import print_machine
from solver import solve

TAPS, GAMES_AT_ONCE = 60, 20
MEDIAN_TARGET, SLOWEST_TARGET = 0.100, 0.300
# How long each of the twenty players looks at the board before a step.
SECONDS_A_STEP = 3
MID_GAME = range(16, 32)


def drafts(game: str, *, is_open: bool = False) -> Iterator[PositionDraft]:
    """The mover's view in the middle of random games, or the table with nothing hidden."""
    editor, rules = EDITORS[game], registry.load(game)
    for rng in map(Random, count()):
        match, moves = Match.new(game), rng.choice(MID_GAME)
        while match.to_act and (match.to_act == "chance" or len(match.record().moves) < moves):
            match.push(match.random_action(rng))
        if (side := match.to_act) and len(match.record().moves) >= moves:
            state = rules.replay(match.record() if is_open else match.view(side))
            yield PositionDraft(side, editor.words_of(state, side))


def exact_stages(game: str) -> list[list[str]]:
    return [list(stage) for stage in EDITORS[game].stages if "move" not in stage]


def tap(client: httpx.Client, game: str, draft: PositionDraft) -> float:
    position, started = {"game": game, **draft.parameters()}, perf_counter()
    client.get("/board", params=position).raise_for_status()
    for _ in exact_stages(game):
        answered = client.get("/board/answers", params=position).raise_for_status()
    seconds = perf_counter() - started
    assert answered.text.count('class="busy"') <= 1, "an exact answer is still missing"
    assert 'id="answer-strike"' in answered.text, "the table got no answers"
    return seconds


def solver_alone(game: str, draft: PositionDraft) -> float:
    editor, started = EDITORS[game], perf_counter()
    record = editor.record(draft)
    for question in chain(*exact_stages(game)):
        asked, options = editor.inquiry(question, record, editor.laid_out(record), draft)
        with suppress(Unreadable):  # That it depends on unseen cards is an answer too.
            solve(question, asked, **options)
    return perf_counter() - started


def play(link: str, seed: int, stop: Event) -> list[float]:
    """Random steps against the medium level. It gives the time from each to the page after it."""
    rng, waits, seat = Random(seed), [], None
    with client_of(link) as client:
        while not stop.wait(rng.uniform(0, 2 * SECONDS_A_STEP)):
            seat = seat or client.post("/play", data={"level": "medium"}).url
            page = client.get(seat).text
            if kept := re.search(r'<a id="tap-(missile|antimissile|range|money|command)"', page):
                page = client.get(seat, params={"tap": kept[1]}).text
            revision = {"revision": re.search(r'name="revision" value="(\d+)"', page)[1]}
            if steps := re.findall(r'id="tap-[^>]*name="step" value="([^"]+)"', page):
                started = perf_counter()
                client.post(seat, data={"step": unescape(rng.choice(steps)), **revision})
                waits.append(perf_counter() - started)
            if "data-watch" in page:
                client.post(f"{seat}/watch", data=revision)
            else:
                seat = None
    return waits


def client_of(link: str) -> httpx.Client:
    return httpx.Client(base_url=link, follow_redirects=True, trust_env=False, timeout=300)


@contextmanager
def server() -> Iterator[str]:
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "brink", "serve", folder, "--port", "0", "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield process.stdout.readline().split()[-1]
            finally:
                process.terminate()


def report(name: str, seconds: list[float]) -> bool:
    middle, slow = median(seconds), quantiles(seconds, n=20)[-1]
    print(f"  {name}: median {1000 * middle:.0f} ms, 95th percentile {1000 * slow:.0f} ms")
    return middle < MEDIAN_TARGET and slow < SLOWEST_TARGET


def main() -> int:
    print_machine()
    met = []
    with server() as link, client_of(link) as client:
        positions = {game: drafts(game) for game in EDITORS}
        for game, fresh in positions.items():
            first = next(fresh)
            solver_alone(game, first)
            for _ in range(2):  # The second round waits for the engine.
                tap(client, game, first)
        for game, fresh in positions.items():
            print(f"{game}, {TAPS} positions:")
            asked = list(islice(fresh, TAPS))
            met.append(report("From tap to answers", [tap(client, game, it) for it in asked]))
            report("The solver alone", [solver_alone(game, it) for it in asked])
            opened = islice(drafts(game, is_open=True), TAPS)
            met.append(report("With nothing hidden", [tap(client, game, it) for it in opened]))

        print(f"Beside {GAMES_AT_ONCE} games against the engine:")
        stop = Event()
        with ThreadPoolExecutor(GAMES_AT_ONCE) as players:
            games = [players.submit(play, link, seed, stop) for seed in range(GAMES_AT_ONCE)]
            try:
                taps = [
                    tap(client, "deterrence", draft)
                    for draft in islice(positions["deterrence"], TAPS)
                    if not stop.wait(0.5)
                ]
            finally:
                stop.set()
        report("From tap to answers, in Deterrence", taps)
        report("From a player's step to its page", [it for game in games for it in game.result()])
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
