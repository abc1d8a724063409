"""Eight-player games: resolved within 10 ms, and each question answered within 2 s, warm."""

import sys
from functools import partial
from random import Random

from msgspec.structs import replace

import referee
import solver
from brink.games.three_phase_war.report import LANGUAGES, Reporter, as_bbcode
from referee.three_phase_war.game import GAME
from referee.three_phase_war.record import Resolve, WarRecord
from referee.three_phase_war.rules.master import resolution
from referee.writing import as_json, dump, dump_line
from scripts.benchmarks.timing import print_machine, print_spread, seconds

GAMES = 40
RESOLVE_SECONDS, QUESTION_SECONDS = 0.010, 2.0


def eight_players(number: int) -> WarRecord:
    options = {
        "players": "8",
        "abm_rolls": ("per-warhead", "per-system")[number % 2],
        "score_regions": ("captured", "held")[number // 2 % 2],
    }
    return GAME.simulate(Random(number), options)


def contested(number: int) -> WarRecord:
    """Orders for all three phases that leave nearly everything to the dice, winter included."""
    rng, sides = Random(number), [f"Player {n}" for n in range(1, 9)]
    setup = {side: [f"{n}{letter}" for letter in "ABC"] for n, side in enumerate(sides, 1)}
    moves = []
    for side, own in setup.items():
        enemies = [regions for other, regions in setup.items() if other != side]
        orders = [{"do": "build", "region": r, "abm": 1, "silos": 1, "bases": 1} for r in own]
        orders += [{"do": do, "region": own[0]} for do in ("patrol", "defend")]
        for _ in range(2):
            target = rng.choice(["population", "silos", "bases"])
            orders.append({"do": "bomb", "region": rng.choice(enemies)[0], "target": target})
            orders.append({"do": "attack", "region": rng.choice(enemies)[0]})
        for _ in range(3 if number % 2 else 2):
            target = rng.choice(["population", "population", "facilities"])
            region = rng.choice(rng.choice(enemies))
            orders.append({"do": "launch", "region": region, "target": target})
        moves += [{"by": side, **order} for order in orders]
    return referee.parse({"game": GAME.name, "setup": setup, "moves": moves})


def armies_in_heaps(targets: int) -> WarRecord:
    """Nine armies a side, all of them at a few regions."""
    setup = {f"Player {n}": [f"{n}{letter}" for letter in "ABC"] for n in range(1, 9)}
    moves = []
    for n, (side, own) in enumerate(setup.items()):
        do = "defend" if n < 4 else "attack"
        moves.append({"by": side, "do": "build", "region": own[0], "bases": 9})
        moves += [{"by": side, "do": do, "region": f"{a % targets + 1}A"} for a in range(9)]
    return referee.parse({"game": GAME.name, "setup": setup, "moves": moves})


def resolve(text: str) -> str:
    """Read the orders, roll every phase from its seed, and lay the completed record out."""
    record = referee.parse(text)
    war, moves = GAME.start(record), []
    for move in record.moves:
        moves.append(resolution(war, move.seed) if isinstance(move, Resolve) else move)
        GAME.play(war, moves[-1:])
    return dump(as_json(replace(record, moves=moves)))


def report(record: WarRecord, phase: str) -> str:
    return as_bbcode(Reporter(record, LANGUAGES["ru"]).results(phase))


def all_ahead(record: WarRecord) -> WarRecord:
    """The orders of all three phases, and no dice yet."""
    return replace(record, moves=[m for m in record.moves if not isinstance(m, Resolve)])


def main() -> int:
    print_machine()
    games = [eight_players(number) for number in range(GAMES)]
    closings = [
        (game, index, move.phase)
        for game in games
        for index, move in enumerate(game.moves)
        if isinstance(move, Resolve)
    ]
    armed = [(game, index) for game, index, phase in closings if phase == "nuclear"]
    solver.solve("strike", armed[0][0], side="Player 1", after=armed[0][1])

    def asking(question: str, game: WarRecord, after: int | None, **flags: object):
        return partial(solver.solve, question, game, after=after, **flags)

    def playing(game: WarRecord, after: int) -> str:
        return GAME.replay(game, after).playing[0]

    threats = {"attack": ["1A=7", "1B=7", "1C=7"], "missiles": 21, "under": "3"}
    questions = {
        "odds, at the close of a phase": [asking("odds", g, at) for g, at, _ in closings],
        "odds, three phases ahead": [asking("odds", all_ahead(g), None) for g in games],
        "odds, three contested phases": [asking("odds", contested(n), None) for n in range(20)],
        "odds, 72 armies": [asking("odds", armies_in_heaps(n), None) for n in range(1, 5)],
        "batteries, 21 missiles": [
            asking("batteries", g, at, side="Player 1", **threats) for g, at in armed
        ],
        "strike": [asking("strike", g, at, side=playing(g, at)) for g, at in armed],
    }
    times = [seconds(partial(resolve, dump_line(game)), 5) for game in games]
    print_spread("resolve a whole game", times)
    missed = max(times) > RESOLVE_SECONDS
    print_spread("report a phase", (seconds(partial(report, g, p), 3) for g, _, p in closings))
    for label, askings in questions.items():
        answers = []
        times = [seconds(lambda ask=ask, to=answers: to.append(ask())) for ask in askings]
        print_spread(label, times)
        missed |= max(times) > QUESTION_SECONDS
        if label.startswith("odds"):
            fates = sum(answer.winter.exact is not None for answer in answers)
            wins = sum(answer.samples is None for answer in answers)
            print(f"  exact fates and scores in {fates}, exact chances to win in {wins}")
    print("A target was missed." if missed else "Every target was met.")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
