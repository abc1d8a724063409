"""Playing many games on by the policy, side by side, to where the network judges them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from referee.play import CHANCE
from referee.record import Superpower
from referee.twilight_struggle.play import TwilightPlay
from referee.twilight_struggle.rules.dice import FACES
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.steps import Step
from referee.twilight_struggle.tracks import MOST_ROUNDS
from solver.engine.policy import WINNING, Judgement
from solver.engine.race import Numbers
from solver.twilight_struggle.engine.network import TwilightNetwork
from solver.twilight_struggle.engine.observation import observations, observe
from solver.twilight_struggle.engine.veto import sound_steps

WEIGHTS = Path(__file__).with_name("weights.npz")


@cache
def network() -> TwilightNetwork:
    with np.load(WEIGHTS) as weights:
        return TwilightNetwork(weights)


def judge(plays: Sequence[TwilightPlay], offers: Sequence[Sequence[Step]]) -> Judgement:
    return network().judge(observations(map(observe, plays, offers)))


def favourite(play: TwilightPlay, offer: Sequence[Step]) -> Step:
    return offer[int(judge([play], [offer]).shares[0].argmax())]


def next_choice(play: TwilightPlay, random: Callable[[], float]) -> Sequence[Step]:
    """Go on to where the veto leaves a side two steps or more. There are none after the end."""
    while actor := play.to_act:
        if actor == CHANCE:
            offer = play.legal()
            play.apply(offer[int(random() * len(offer))])
        elif len(offer := sound_steps(play)) == 1:
            play.apply(offer[0])
        else:
            return offer
    return ()


def clock(table: Table) -> int:
    """It goes up by one from each action round to the next, and by more into a new turn."""
    in_turn = 2 * table.round + (table.round > 0 and table.phasing == "usa")
    return 4 * MOST_ROUNDS * table.turn + in_turn


class Luck:
    """The dice and draws of one world. Each round has its own, whatever was rolled before it."""

    def __init__(self, rng: Random, table: Table, world: int) -> None:
        self._numbers: dict[tuple[int, int], float] = defaultdict(rng.random)
        # The first die takes its faces in turn, from world to world.
        self._numbers[clock(table), 1] = (world % len(FACES) + rng.random()) / len(FACES)

    def for_game(self, table: Table) -> Callable[[], float]:
        used: Counter[int] = Counter()

        def random() -> float:
            used[now := clock(table)] += 1
            return self._numbers[now, used[now]]

        return random


class Playout(NamedTuple):
    """A game that goes on to the `side`'s first choice from the time `until`, by the `clock`."""

    play: TwilightPlay
    random: Callable[[], float]
    side: Superpower
    until: int = 0


def play_out(playouts: Sequence[Playout]) -> Numbers:
    """The winning chance of each one's side. Both take the step that their policy likes best."""
    chances, running = np.empty(len(playouts)), list(enumerate(playouts))
    while running:
        waiting, offers, seen = [], [], []
        for at, playout in running:
            if offer := next_choice(playout.play, playout.random):
                waiting.append((at, playout))
                offers.append(offer)
                seen.append(observe(playout.play, offer))
            else:
                chances[at] = points(playout.play.table, playout.side)
        if not waiting:
            break
        shares, forecasts, _ = network().judge(observations(seen))
        running = []
        for row, choice in enumerate(shares.argmax(axis=1).tolist()):
            at, (play, _, side, until) = waiting[row]
            if play.to_act == side and clock(play.table) >= until:
                chances[at] = forecasts[row, WINNING]
            else:
                play.apply(offers[row][choice])
                running.append(waiting[row])
    return chances


def points(table: Table, side: Superpower) -> float:
    """Of a finished game. It counts half if nobody has won it."""
    result = table.result or table.final_result
    return float(result.winner == side) if result and result.winner else 0.5
