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
from math import sqrt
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
)
from scripts.benchmarks.timing import print_machine
from solver.engine.best_move import Budget, Meter, MoveAnswer
from solver.engine.players import Seat, advise

THINK = 0.1
GAMES, SHORT_GAMES = 200, 4


class Row(NamedTuple):
    opponent: Callable[[Seat, Random], Action]
    target: float
    games: int = GAMES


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
        return seat.action(answer.move)


def against(game: str, name: str, games: int | None, think: float) -> bool:
    row = ROWS[game][name]
    engine, opponent = Player(Engine(think)), Player(row.opponent)
    engine.warm_up(game)
    opponent.warm_up(game)
    pairs, points, started = -(-(games or row.games) // 2), Counter(), process_time()
    for seed in range(pairs):
        for side in SUPERPOWERS:
            verdict = play(game, seed, {side: engine, OPPONENT[side]: opponent})
            points[side] += _points(verdict, side)
        _print_progress(2 * (seed + 1), f"{points.total():g} won")
    share = points.total() / (2 * pairs)
    least, most = _interval(share, 2 * pairs)
    by_side = ", ".join(f"{points[side]:g} as the {side_name(side)}" for side in SUPERPOWERS)
    print(
        f"{game}, against {name}: {share:.1%} ({least:.1%} to {most:.1%}; target: {row.target:.0%})"
        f"\n  Won {points.total():g} of {2 * pairs}: {by_side}."
        f"\n  Engine {engine.pace()}, opponent {opponent.pace()}; {_cost(started, 2 * pairs)}."
    )
    return (share if 2 * pairs >= row.games else most) >= row.target


def against_itself(game: str, games: int, think: float) -> bool:
    player = Player(engine := Engine(think))
    player.warm_up(game)
    verdicts, forecasts, started = [], [], process_time()
    for seed in range(games):
        engine.answers.clear()
        verdicts.append(verdict := play(game, seed, dict.fromkeys(SUPERPOWERS, player)))
        forecasts += [
            Forecast(seed, answer.winning_chance, _points(verdict, answer.side))
            for answer in engine.answers
            if not answer.proved
        ]
        _print_progress(seed + 1, f"{len(forecasts):,} forecasts")
    print(f"{game}, against itself: {games} games, {player.pace()}; {_cost(started, games)}.")
    for side in SUPERPOWERS:
        endings = Counter(verdict.ended_by for verdict in verdicts if verdict.winner == side)
        least, most = _interval(share := endings.total() / games, games)
        ways = "".join(f", {number} by {ending}" for ending, number in endings.most_common())
        print(f"  The {side_name(side)} wins {share:.1%} ({least:.1%} to {most:.1%}){ways}.")
    is_calibrated = print_calibration(forecasts)
    return is_calibrated or games < GAMES


def _print_progress(games: int, so_far: str) -> None:
    if games % 20 == 0:
        print(f"  ... {games} games, {so_far}", file=sys.stderr)


def _seed(rng: Random) -> int:
    return rng.getrandbits(31)


def _points(verdict: Verdict, side: str) -> float:
    return 0.5 if verdict.outcome == "draw" else float(verdict.winner == side)


def _interval(share: float, games: int) -> tuple[float, float]:
    """Wilson's, at 95% confidence."""
    pull = 1.96**2 / games
    middle, reach = share + pull / 2, sqrt(pull * (share * (1 - share) + pull / 4))
    return max(0, middle - reach) / (1 + pull), (middle + reach) / (1 + pull)


def _cost(started: float, games: int) -> str:
    return f"{(process_time() - started) / games:.1f} s a game"


def main() -> int:
    parser = ArgumentParser("scripts/bench engine", description=__doc__)
    parser.add_argument("--game", choices=ROWS, help="only this game")
    parser.add_argument("--opponent", choices=OPPONENTS, help="only this opponent")
    parser.add_argument("--games", type=int, help="so many games in each row")
    parser.add_argument(
        "--short", dest="games", action="store_const", const=SHORT_GAMES, help="%(const)s games"
    )
    parser.add_argument("--think", type=float, default=THINK, help="the engine's seconds a move")
    asked = parser.parse_args()

    sys.stdout.reconfigure(line_buffering=True)
    Meter.clock = staticmethod(process_time)
    print_machine()
    met = [
        against_itself(game, asked.games or GAMES, asked.think)
        if name == "itself"
        else against(game, name, asked.games, asked.think)
        for game in ([asked.game] if asked.game else ROWS)
        for name in ([asked.opponent] if asked.opponent else OPPONENTS)
    ]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
