"""The engine's strength in both Deterrence games, and the truth of its winning chances.

Each deal is played twice, with the sides changed. All time is processor time, so a busy computer
weakens nobody. With fewer games than a row asks for, it fails only if its whole interval misses,
and the winning chances are not judged.
"""

import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable
from functools import partial
from random import Random
from time import process_time
from typing import NamedTuple

from referee import Verdict
from referee.record import OPPONENT, SUPERPOWERS, Action
from referee.words import side_name
from scripts.benchmarks.arena import Player, play
from scripts.benchmarks.forecasts import Forecast, print_calibration
from scripts.benchmarks.opponents import (
    deterrence_2x62_advice,
    deterrence_2x62_rollouts,
    deterrence_advice,
    deterrence_rollouts,
    ismcts,
    recipes,
    release,
)
from scripts.benchmarks.timing import interval, print_machine
from solver.engine.best_move import Budget, Meter, MoveAnswer
from solver.engine.players import Seat, advise, mix

THINK = 0.1
GAMES, SHORT_GAMES = 200, 4


class Row(NamedTuple):
    opponent: Callable[[Seat, Random], Action]
    target: float
    games: int = GAMES
    tests_chances: bool = False


def _rollouts(seat: Seat, rng: Random) -> Action:
    drew = seat.partial_move.get("drew", ())
    return deterrence_rollouts.move(seat.view, seat.side, drew, seed=_seed(rng))


def _rollouts_2x62(seat: Seat, rng: Random) -> Action:
    return deterrence_2x62_rollouts.move(seat.view, seat.side, seed=_seed(rng), think=THINK)


_ismcts = partial(ismcts.move, think=5 * THINK)

ROWS = {
    "deterrence": {
        "advice": Row(lambda seat, _: deterrence_advice.move(seat), 0.95),
        "ismcts": Row(_ismcts, 0.80, games=60),
        "rollouts": Row(_rollouts, 0.65),
        "release": Row(partial(release.move, think=THINK), 0.65),
        **{name: Row(it, 0.80, tests_chances=True) for name, it in recipes.RECIPES.items()},
    },
    "deterrence-2x62": {
        "advice": Row(deterrence_2x62_advice.move, 0.95),
        "ismcts": Row(_ismcts, 0.70, games=60),
        "rollouts": Row(_rollouts_2x62, 0.60),
    },
}
OPPONENTS = (*ROWS["deterrence"], "itself")


class Engine:
    """It keeps each winning chance that it gives, with the side that asked."""

    def __init__(self, think: float) -> None:
        self._think = think
        self.answers: list[MoveAnswer] = []

    def __call__(self, seat: Seat, rng: Random) -> Action:
        answer = advise(seat, Budget(self._think, seed=_seed(rng)))
        self.answers.append(answer)
        return seat.action(mix(answer, rng))

    def forecasts(self, game: int, verdict: Verdict) -> list[Forecast]:
        """The estimates since it was last asked for them."""
        answers, self.answers = self.answers, []
        return [
            Forecast(game, answer.winning_chance, _points(verdict, answer.side))
            for answer in answers
            if not answer.proved
        ]


def against(game: str, name: str, row: Row, games: int | None, player: Engine) -> bool:
    engine, opponent, forecasts = Player(player), Player(row.opponent), []
    engine.warm_up(game)
    opponent.warm_up(game)
    pairs, points, started = -(-(games or row.games) // 2), Counter(), process_time()
    for seed in range(pairs):
        for side in SUPERPOWERS:
            verdict = play(game, seed, {side: engine, OPPONENT[side]: opponent})
            points[side] += _points(verdict, side)
            if row.tests_chances:
                forecasts += player.forecasts(2 * seed + SUPERPOWERS.index(side), verdict)
        _print_progress(2 * (seed + 1), f"{points.total():g} won")
    share = points.total() / (2 * pairs)
    least, most = interval(share, 2 * pairs)
    by_side = ", ".join(f"{points[side]:g} as the {side_name(side)}" for side in SUPERPOWERS)
    print(
        f"{game}, against {name}: {share:.1%} ({least:.1%} to {most:.1%}; target: {row.target:.0%})"
        f"\n  Won {points.total():g} of {2 * pairs}: {by_side}."
        f"\n  Engine {engine.pace()}, opponent {opponent.pace()}; {_cost(started, 2 * pairs)}."
    )
    is_calibrated = not forecasts or print_calibration(forecasts, is_self_play=False)
    return is_calibrated and (share if 2 * pairs >= row.games else most) >= row.target


def against_itself(game: str, games: int, think: float) -> bool:
    player = Player(engine := Engine(think))
    player.warm_up(game)
    engine.answers.clear()
    verdicts, forecasts, started = [], [], process_time()
    for seed in range(games):
        verdicts.append(verdict := play(game, seed, dict.fromkeys(SUPERPOWERS, player)))
        forecasts += engine.forecasts(seed, verdict)
        _print_progress(seed + 1, f"{len(forecasts):,} forecasts")
    print(f"{game}, against itself: {games} games, {player.pace()}; {_cost(started, games)}.")
    for side in SUPERPOWERS:
        endings = Counter(verdict.ended_by for verdict in verdicts if verdict.winner == side)
        least, most = interval(share := endings.total() / games, games)
        ways = "".join(f", {number} by {ending}" for ending, number in endings.most_common())
        print(f"  The {side_name(side)} wins {share:.1%} ({least:.1%} to {most:.1%}){ways}.")
    is_calibrated = print_calibration(forecasts, is_self_play=True)
    return is_calibrated or games < GAMES


def _print_progress(games: int, so_far: str) -> None:
    if games % 20 == 0:
        print(f"  ... {games} games, {so_far}", file=sys.stderr)


def _seed(rng: Random) -> int:
    return rng.getrandbits(31)


def _points(verdict: Verdict, side: str) -> float:
    return 0.5 if verdict.outcome == "draw" else float(verdict.winner == side)


def _cost(started: float, games: int) -> str:
    return f"{(process_time() - started) / games:.1f} s a game"


def prepare() -> None:
    sys.stdout.reconfigure(line_buffering=True)
    Meter.clock = staticmethod(process_time)
    print_machine()


def main() -> int:
    parser = ArgumentParser("scripts/bench engine", description=__doc__)
    parser.add_argument("--game", choices=ROWS, help="only this game")
    parser.add_argument("--opponent", choices=OPPONENTS, nargs="+", help="only these")
    parser.add_argument("--games", type=int, help="so many games in each row")
    parser.add_argument(
        "--short", dest="games", action="store_const", const=SHORT_GAMES, help="%(const)s games"
    )
    parser.add_argument("--think", type=float, default=THINK, help="the engine's seconds a move")
    asked = parser.parse_args()

    prepare()
    met = [
        against_itself(game, asked.games or GAMES, asked.think)
        if name == "itself"
        else against(game, name, ROWS[game][name], asked.games, Engine(asked.think))
        for game in ([asked.game] if asked.game else ROWS)
        for name in asked.opponent or OPPONENTS
        if name in (*ROWS[game], "itself")
    ]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
