"""The Twilight Struggle engine's strength, and how its own games go.

Both sides have the veto, and the USA has 2 extra influence. A draw counts half. Only the row
`policy` searches, and it takes some minutes a game.
"""

import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean
from time import process_time

import numpy as np

from referee import Match
from referee.record import SUPERPOWERS, Superpower
from referee.words import side_name
from scripts.benchmarks.forecasts import Forecast, print_calibration
from scripts.benchmarks.opponents import twilight_struggle_advice
from scripts.benchmarks.timing import print_machine, share_in_words
from scripts.train.self_play import NOBODY, points
from scripts.train.twilight_struggle.games import USUAL_START, TwilightGames, result_of
from solver.engine.best_move import Meter
from solver.engine.layout import Ints
from solver.engine.players import next_steps
from solver.engine.policy import WINNING, draw_by_shares
from solver.twilight_struggle.engine.playouts import favourite, network
from solver.twilight_struggle.engine.veto import sound_steps

GAMES = 200
AGAINST_ADVICE, AGAINST_THE_POLICY = 0.9, 0.6
FAIR_SHARES, MOST_AT_DEFCON_1, LEAST_LAST_TURN = (0.44, 0.56), 0.15, 7

# It picks one of the offered steps in each of some games.
Player = Callable[[TwilightGames, Ints, Random], Ints]


class Policy:
    """It keeps the game, the side and the winning chance at each of its action rounds."""

    def __init__(self) -> None:
        self.said: list[tuple[int, int, float]] = []

    def __call__(self, games: TwilightGames, which: Ints, rng: Random) -> Ints:
        shares, forecasts, _ = network().judge(seen := games.seen(which))
        for game, side, chance in zip(which, seen["side"], forecasts[:, WINNING], strict=True):
            if games.plays[game].table.ask.topic == "round":
                self.said.append((game, side, float(chance)))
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


def against_advice(number: int) -> bool:
    sides = np.arange(number) % 2
    won = points(play([Policy(), by_advice], np.stack([sides, 1 - sides], 1)).winners, sides)
    by_side = ", ".join(
        f"{won[sides == at].sum():g} as the {side_name(side)}"
        for at, side in enumerate(SUPERPOWERS)
    )
    print(f"Against the hand-set player: {share_in_words(won)}; target: {AGAINST_ADVICE:.0%}")
    print(f"  Won {won.sum():g} of {number}: {by_side}.")
    return won.mean() >= AGAINST_ADVICE


def against_itself(number: int) -> bool:
    player = Policy()
    started, games = process_time(), play([player], np.zeros((number, 2), np.int64))
    print(f"Against itself: {number} games in {process_time() - started:.0f} s")
    least, most = FAIR_SHARES
    won_by = [points(games.winners, at) for at in range(len(SUPERPOWERS))]
    for side, won in zip(SUPERPOWERS, won_by, strict=True):
        print(
            f"  The {side_name(side)} wins {share_in_words(won)}; target: {least:.0%} to {most:.0%}"
        )
    endings = np.array([result_of(each).ended_by for each in games.plays])
    at_defcon_1, last_turn = endings == "defcon", fmean(each.table.turn for each in games.plays)
    print(
        f"  Ended at DEFCON 1: {share_in_words(at_defcon_1)}; target: under {MOST_AT_DEFCON_1:.0%}"
    )
    print(f"  Mean last turn: {last_turn:.1f}; target: {LEAST_LAST_TURN} or later")
    print(f"  Endings: {', '.join(f'{n} {it}' for it, n in Counter(endings).most_common())}")
    forecasts = [Forecast(game, chance, won_by[side][game]) for game, side, chance in player.said]
    is_sound = print_calibration(forecasts, is_self_play=True) and least <= won.mean() <= most
    return is_sound and at_defcon_1.mean() < MOST_AT_DEFCON_1 and last_turn >= LEAST_LAST_TURN


def against_the_policy(number: int) -> bool:
    Meter.clock = staticmethod(process_time)
    won = [_searching(SUPERPOWERS[game % 2], seed=game // 2) for game in range(number)]
    print(f"With search, against its policy: {share_in_words(won)} of {number} games")
    print(f"  Target: {AGAINST_THE_POLICY:.0%}")
    return fmean(won) >= AGAINST_THE_POLICY


def _searching(side: Superpower, seed: int) -> float:
    """Its points from one game. The other side always takes the policy's favourite step."""
    match, luck, rng = Match(USUAL_START), Random(seed), Random(seed)
    while actor := match.to_act:
        if actor == side:
            steps = next_steps(match, "hard", rng)
        elif actor == "chance":
            steps = [match.random_action(luck)]
        else:
            steps = [favourite(match.play, sound_steps(match.play))]
        for step in steps:
            match.push(step)
    winner = match.verdict().winner
    print(f"  ... deal {seed} as the {side_name(side)}: {winner or 'nobody'} wins", file=sys.stderr)
    return float(winner == side) if winner else 0.5


ROWS = {"advice": against_advice, "itself": against_itself, "policy": against_the_policy}


def main() -> int:
    parser = ArgumentParser("scripts/bench twilight_struggle_engine", description=__doc__)
    parser.add_argument("--opponent", choices=ROWS, nargs="+", default=ROWS, help="only these")
    parser.add_argument("--games", type=int, default=GAMES, help="so many games in each row")
    asked = parser.parse_args()
    if asked.games < 2:
        parser.error("--games must be at least 2, one for each side")

    print_machine()
    met = [ROWS[name](asked.games) for name in asked.opponent]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
