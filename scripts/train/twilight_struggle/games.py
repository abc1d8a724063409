"""Games of Twilight Struggle side by side, each played by the referee's own rules."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from referee.record import SUPERPOWERS
from referee.twilight_struggle.branch import Branch
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.play import TwilightPlay
from referee.twilight_struggle.record import Options, Setup, TwilightRecord
from referee.twilight_struggle.steps import Step
from referee.twilight_struggle.tracks import LAST_TURN
from referee.verdict import Result
from scripts.train.self_play import DRAW, NOBODY, Notes
from solver.engine.layout import Ints
from solver.twilight_struggle.engine.observation import Observation, observations, observe
from solver.twilight_struggle.engine.playouts import next_choice

USUAL_START = TwilightRecord(setup=Setup({"usa": 2}))
# The USA's extra influence, and how often it has that.
HANDICAPS = {0: 0.12, 1: 0.08, 2: 0.64, 3: 0.1, 4: 0.06}
WITH_OPTIONAL_CARDS = 0.9


def varied_start(rng: Random) -> TwilightRecord:
    (extra,) = rng.choices([*HANDICAPS], [*HANDICAPS.values()])
    options = Options(optional_cards=rng.random() < WITH_OPTIONAL_CARDS)
    return TwilightRecord(options=options, setup=Setup({"usa": extra}))


class TwilightGames:
    """A `Games`. Each waits where the veto leaves a side two steps or more, its `offers`.

    `players` has a row for each game, with the USSR's player and the USA's.
    """

    # Room for the decisions of a whole round is shared, and few games have half as many.
    decision, most_decisions = Observation, 2000

    def __init__(self, starts: Sequence[TwilightRecord], players: Ints, rng: Random) -> None:
        self.plays = [TwilightPlay(Branch(GAME, start)) for start in starts]
        self.offers: list[Sequence[Step]] = [()] * len(starts)
        self._seen = [b""] * len(starts)
        self.winners = np.full(len(starts), NOBODY)
        self._seats = [dict(zip(SUPERPOWERS, pair, strict=True)) for pair in players.tolist()]
        self._to_act, self._random = [NOBODY] * len(starts), rng.random
        for game, play in enumerate(self.plays):
            play.branch.is_only_played_on = True
            self._go_to_a_choice(game)

    def players_to_act(self) -> Ints:
        return np.array(self._to_act)

    def seen(self, which: Ints) -> Any:
        return observations(map(self._seen.__getitem__, which.tolist()))

    def observe(self, which: Ints, decisions: Any) -> Notes:
        seen = self.seen(which)
        np.asarray(decisions).view(np.uint8)[:] = seen.view(np.uint8)
        remaining = 1 - (seen["turn"] - 1) / LAST_TURN
        truths = np.full((len(which), 1), np.nan, np.float32)
        return Notes(seen["side"], np.ones(len(which), np.bool_), remaining, truths)

    def act(self, which: Ints, choices: Ints) -> None:
        for game, choice in zip(which.tolist(), choices.tolist(), strict=True):
            self.plays[game].apply(self.offers[game][choice])
            self._go_to_a_choice(game)

    def _go_to_a_choice(self, game: int) -> None:
        play = self.plays[game]
        if offer := next_choice(play, self._random):
            self.offers[game], self._to_act[game] = offer, self._seats[game][play.to_act]
            # Now, while this game is still in the processor's cache.
            self._seen[game] = observe(play, offer)
            return
        winner = result_of(play).winner
        self.winners[game] = SUPERPOWERS.index(winner) if winner else DRAW
        self._to_act[game] = NOBODY


def result_of(play: TwilightPlay) -> Result:
    (result,) = GAME.endings(play.table)
    return result
