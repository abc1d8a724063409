"""The engine's winning chances over a game, and how much of their swing was dice and cards.

They are an onlooker's, who knows both hands as far as the later plays show them.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from random import Random

import numpy as np
from msgspec.structs import replace

from referee.record import SUPERPOWERS, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.branch import Branch
from referee.twilight_struggle.cards import CARDS
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.play import TwilightPlay
from solver.engine.best_move import Candidate
from solver.engine.policy import WINNING
from solver.twilight_struggle.engine.playouts import Playout, judge, next_choice, play_out, points
from solver.twilight_struggle.engine.worlds import World, Worlds
from solver.twilight_struggle.hindsight import DeducedHand
from solver.twilight_struggle.lines import every_roll, has_dice, odds_of_every_roll
from solver.twilight_struggle.review.evidence import Evidence
from solver.twilight_struggle.review.history import ChanceSwing, MadeMove, TimelineRow
from solver.twilight_struggle.standpoint import playable

# A new deal varies far more than the few cards that hindsight leaves open.
_MORE_FOR_A_DEAL = 4
_WORLDS_FOR_A_ROLL = 2
Hands = Mapping[Superpower, DeducedHand]


class Chances:
    """The USA's winning chance after any move, from so many `worlds`."""

    def __init__(self, evidence: Evidence, worlds: int, seed: int) -> None:
        self._history, self._hindsight = evidence.history, evidence.hindsight
        self._deadline, self._worlds, self._rng = evidence.deadline, worlds, Random(seed)
        record = playable(self._history.record)
        branch = Branch(GAME, replace(record, moves=[]))
        self._branches = [branch.copy()]
        for move in record.moves[: self._history.moves]:
            branch.make(move)
            self._branches.append(branch.copy())

    def timeline(self) -> list[TimelineRow]:
        """The end of a turn knows nothing of the deal that follows it."""
        rows = self._history.timeline
        chances = {move: self._after(move) for move in dict.fromkeys(row.move for row in rows)}
        return [replace(row, winning_chance=chances[row.move]) for row in rows]

    def swings(self, timeline: Sequence[TimelineRow]) -> list[ChanceSwing]:
        """What dice and cards do not explain is put down to the two sides' decisions."""
        if not (told := [it.winning_chance for it in timeline if it.winning_chance is not None]):
            return []
        start = self._before_the_deal(0)
        dice, cards = dict.fromkeys(SUPERPOWERS, 0.0), dict.fromkeys(SUPERPOWERS, 0.0)
        for made in filter(self._shows_a_roll, self._history.made):
            dice[made.move.by] += self._luck_of_the_roll(made)
        for after in filter(self._is_a_deal, range(len(self._branches))):
            unknown = self._before_the_deal(after) if after else start
            for side in SUPERPOWERS:
                cards[side] += self._before_the_deal(after, but=side) - unknown
        return [ChanceSwing.of(side, start, told[-1], dice, cards) for side in SUPERPOWERS]

    def _after(self, after: int) -> float | None:
        table = self._branches[after].table
        if table.result or table.final_result:
            return points(table, "usa")
        if table.ask.topic == "unseen":
            return None
        if self._is_a_deal(after):
            chance = self._before_the_deal(after)
        else:
            chance = self._mean(self._deal(after, self._hands(after), self._worlds))
        return Candidate.estimate({}, "", chance, 0).winning_chance

    def _shows_a_roll(self, made: MadeMove) -> bool:
        """A log may break off before the die."""
        return has_dice(made.move) and self._branches[made.number].table.ask.topic != "unseen"

    def _is_a_deal(self, after: int) -> bool:
        """Whether the hands are new: at the start of the game, or of a turn."""
        if not after:
            return self._history.record.setup is not None
        return self._branches[after].table.turn > self._branches[after - 1].table.turn

    def _before_the_deal(self, after: int, but: Superpower | None = None) -> float:
        """With only the cards that were held over, but for one side's whole hand."""
        hands = self._hands(after)
        for side in {*SUPERPOWERS} - {but} if self._is_a_deal(after) else ():
            held = self._hindsight.hand(side, after - 1).must_hold if after else []
            kept = [card for card in hands[side].must_hold if card in held]
            hands[side] = DeducedHand(hands[side].holds, kept, [*CARDS])
        return self._mean(self._deal(after, hands, _MORE_FOR_A_DEAL * self._worlds))

    def _luck_of_the_roll(self, made: MadeMove) -> float:
        """What the roll gave the USA, beyond the mean of all that could have been rolled."""
        move, before = replace(made.move, then=None), made.number - 1
        worlds = self._deal(before, self._hands(before), _WORLDS_FOR_A_ROLL)
        rolled, *others = _after_each([move, *every_roll(move)], worlds)
        return rolled - float(np.dot(others, np.array(odds_of_every_roll(move), float)))

    def _hands(self, after: int) -> dict[Superpower, DeducedHand]:
        return {side: self._hindsight.hand(side, after) for side in SUPERPOWERS}

    def _deal(self, after: int, hands: Hands, number: int) -> list[World]:
        self._deadline.remaining()
        return Worlds(self._branches[after], hands, self._rng).deal(number)

    @staticmethod
    def _mean(worlds: Iterable[World]) -> float:
        """The sides judge by turns, since each sees only its own hand."""
        playouts = [
            Playout(play, luck.for_game(play.table), SUPERPOWERS[at % 2])
            for at, (play, luck) in enumerate(worlds)
        ]
        chances = play_out(playouts)
        return float(1 - chances[::2].mean() + chances[1::2].mean()) / 2


def _after_each(moves: Sequence[do.Action], worlds: Sequence[World]) -> list[float]:
    """By whoever chooses next. To play on from there would add more noise than a die is worth."""
    chances = np.empty((len(moves), len(worlds)))
    places, plays, offers = [], [], []
    for (row, move), (column, (world, luck)) in product(enumerate(moves), enumerate(worlds)):
        branch = world.branch.copy()
        branch.make(move)
        if offer := next_choice(play := TwilightPlay(branch), luck.for_game(branch.table)):
            places.append((row, column))
            plays.append(play)
            offers.append(offer)
        else:
            chances[row, column] = points(play.table, "usa")
    forecasts = judge(plays, offers).forecasts[:, WINNING] if plays else ()
    for place, play, chance in zip(places, plays, forecasts, strict=True):
        chances[place] = chance if play.to_act == "usa" else 1 - chance
    return [*map(float, chances.mean(axis=1))]
