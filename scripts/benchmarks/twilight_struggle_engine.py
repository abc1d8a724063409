"""The strength of a Twilight Struggle policy, without search, and how its own games go.

Both sides have the veto, and the USA has 2 extra influence. A draw counts half. Intervals are
Wilson's, at 95% confidence.
"""

import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time

import numpy as np

from referee.record import SUPERPOWERS
from referee.words import side_name
from scripts.benchmarks.opponents import twilight_struggle_advice
from scripts.benchmarks.timing import interval, print_machine
from scripts.train.self_play import NOBODY, points
from scripts.train.twilight_struggle.games import USUAL_START, TwilightGames, result_of
from solver.engine.layout import Ints
from solver.engine.policy import draw_by_shares
from solver.twilight_struggle.engine.network import TwilightNetwork

GAMES = 200
AGAINST_ADVICE, FAIR_SHARES, MOST_AT_DEFCON_1, LEAST_LAST_TURN = 0.9, (0.44, 0.56), 0.15, 7

# It picks one of the offered steps in each of some games.
Player = Callable[[TwilightGames, Ints, Random], Ints]


def by_policy(network: TwilightNetwork, games: TwilightGames, which: Ints, rng: Random) -> Ints:
    shares = network.judge(games.seen(which)).shares
    return draw_by_shares(shares, np.array([rng.random() for _ in which]))


def by_advice(games: TwilightGames, which: Ints, rng: Random) -> Ints:
    choose, offers = twilight_struggle_advice.choose, games.offers
    return np.array([offers[at].index(choose(games.plays[at], offers[at], rng)) for at in which])


def play(players: Sequence[Player], seats: Ints) -> TwilightGames:
    """`seats` has a row for each game, with the USSR's player and the USA's."""
    games, rng = TwilightGames([USUAL_START] * len(seats), seats, Random(0)), Random(1)
    while ((to_act := games.players_to_act()) != NOBODY).any():
        for number, player in enumerate(players):
            if len(which := np.flatnonzero(to_act == number)):
                games.act(which, player(games, which, rng))
    return games


def against_advice(player: Player, number: int) -> bool:
    sides = np.arange(number) % 2
    won = points(play([player, by_advice], np.stack([sides, 1 - sides], 1)).winners, sides)
    by_side = ", ".join(
        f"{won[sides == at].sum():g} as the {side_name(side)}"
        for at, side in enumerate(SUPERPOWERS)
    )
    print(f"Against the hand-set player: {_share(won)}; target: {AGAINST_ADVICE:.0%}")
    print(f"  Won {won.sum():g} of {number}: {by_side}.")
    return won.mean() >= AGAINST_ADVICE


def against_itself(player: Player, number: int) -> bool:
    started, games = process_time(), play([player], np.zeros((number, 2), np.int64))
    print(f"Against itself: {number} games in {process_time() - started:.0f} s")
    least, most = FAIR_SHARES
    for at, side in enumerate(SUPERPOWERS):
        won = points(games.winners, at)
        print(f"  The {side_name(side)} wins {_share(won)}; target: {least:.0%} to {most:.0%}")
    endings = np.array([result_of(each).ended_by for each in games.plays])
    at_defcon_1, last_turn = endings == "defcon", fmean(each.table.turn for each in games.plays)
    print(f"  Ended at DEFCON 1: {_share(at_defcon_1)}; target: under {MOST_AT_DEFCON_1:.0%}")
    print(f"  Mean last turn: {last_turn:.1f}; target: {LEAST_LAST_TURN} or later")
    print(f"  Endings: {', '.join(f'{n} {it}' for it, n in Counter(endings).most_common())}")
    is_fair = least <= won.mean() <= most
    return is_fair and at_defcon_1.mean() < MOST_AT_DEFCON_1 and last_turn >= LEAST_LAST_TURN


def _share(outcomes: np.ndarray) -> str:
    least, most = interval(share := outcomes.mean(), len(outcomes))
    return f"{share:.1%} ({least:.1%} to {most:.1%})"


ROWS = {"advice": against_advice, "itself": against_itself}


def main() -> int:
    parser = ArgumentParser("scripts/bench twilight_struggle_engine", description=__doc__)
    parser.add_argument("weights", type=Path, help="a file that scripts/train wrote")
    parser.add_argument("--opponent", choices=ROWS, help="only this opponent")
    parser.add_argument("--games", type=int, default=GAMES, help="so many games in each row")
    asked = parser.parse_args()
    if not asked.weights.is_file():
        parser.error(f"there is no file {asked.weights}")
    if asked.games < 2:
        parser.error("--games must be at least 2, one for each side")

    with np.load(asked.weights) as weights:
        player = partial(by_policy, TwilightNetwork(weights))
    print_machine()
    met = [
        ROWS[name](player, asked.games) for name in ([asked.opponent] if asked.opponent else ROWS)
    ]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
