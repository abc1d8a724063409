"""How fast the Deterrence questions and the check of an onlooker's log are, warm."""

import sys
from functools import partial
from random import Random

from msgspec.structs import replace

import solver
from referee import parse
from referee.deterrence.components import RING
from referee.deterrence.game import GAME
from referee.deterrence.record import Build, DeterrenceRecord, Options, Reveal
from referee.deterrence.simulate import Planner, SelfPlay
from referee.deterrence.view import seen_by
from scripts.benchmarks.timing import print_machine, print_spread, seconds

LEAST_SPEED_UP = 30
SLOWEST_LOG_SECONDS = 0.1

USSR = {
    "warsaw": "C M M M R A",
    "moscow": "$ A M M M R R R",
    "omsk": "M M R R C A",
    "vladivostok": "R A M M M C",
}
SIXTEEN_OPEN = {
    "san-diego": "R A M/A A/$ M/R A/R",
    "omaha": "M A M/$ R/$ A/C M/A",
    "washington": "$ M A/$ M/R A/R R/$",
    "london": "A M M/A R/$ M/$ A/$",
}


def position(usa: dict[str, str]) -> object:
    return parse({"game": "deterrence", "viewer": "ussr", "position": {"cities": usa | USSR}})


def whole_game(seed: int) -> DeterrenceRecord:
    """All 40 constructions, by players who arm but never declare."""
    rng = Random(seed)
    players = SelfPlay(rng, Planner(rng))
    players.attack_chance = players.detente_chance = 0
    return players.play(GAME, Options())


def without_spying(record: DeterrenceRecord) -> DeterrenceRecord:
    """The hardest kind: up to three marks on every space."""
    return replace(
        record, moves=[replace(m, spied=None) if isinstance(m, Build) else m for m in record.moves]
    )


def with_reveals(record: DeterrenceRecord, cities: int) -> DeterrenceRecord:
    table = GAME.replay(record)
    shown = [Reveal(RING.owner[city], city, table.cities[city]) for city in RING.cities[:cities]]
    return replace(record, moves=[*record.moves, *shown])


def ask(record: object, question: str = "strike", **options: object) -> float:
    return seconds(partial(solver.solve, question, record, side="ussr", **options), repeats=2)


def main() -> int:
    print_machine()
    sixteen = position(SIXTEEN_OPEN)
    worlds = solver.solve("strike", sixteen).worlds
    fast, slow = ask(sixteen, brief=True), ask(sixteen, brief=True, engine="enumerate")
    print(f"Four strikes, {worlds:,} worlds: CP-SAT {1000 * fast:.1f} ms, enumerating ", end="")
    print(f"{1000 * slow:,.0f} ms, {slow / fast:.0f} times as long (target {LEAST_SPEED_UP})")

    games = [whole_game(seed) for seed in range(100)]
    print_spread("Verdicts, 40 constructions", (ask(game, brief=True) for game in games))
    print_spread("The same, no spying", (ask(without_spying(g), brief=True) for g in games))
    print_spread("With reasons and chances", (ask(game) for game in games))
    for spaces in 7, 10:
        blind = position(dict.fromkeys(RING.of["usa"], "? " * spaces))
        bits = solver.solve("strike", blind, brief=True).worlds.bit_length() - 1
        print(
            f"Four strikes, {4 * spaces} spaces of ?, 2^{bits} worlds: {1000 * ask(blind):,.0f} ms"
        )
    for question in "batteries", "defend", "deduce", "detente":
        print_spread(f"{question}, after move 36", (ask(g, question, after=36) for g in games[:20]))

    played = [GAME.simulate(Random(seed), {}) for seed in range(100)] + games
    logs = [seen_by(with_reveals(game, at % 3 * 4), None) for at, game in enumerate(played)]
    times = [seconds(partial(solver.check, log), repeats=2) for log in logs]
    print_spread(f"Onlookers' logs (target {1000 * SLOWEST_LOG_SECONDS:.0f} ms)", times)
    return slow / fast < LEAST_SPEED_UP or max(times) > SLOWEST_LOG_SECONDS


if __name__ == "__main__":
    sys.exit(main())
