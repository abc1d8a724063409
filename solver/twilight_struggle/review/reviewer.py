"""The review of one game."""

from collections.abc import Iterator

from msgspec import Struct

from referee.record import SUPERPOWERS, Superpower
from referee.twilight_struggle.cards import Card
from referee.twilight_struggle.record import TwilightRecord
from referee.verdict import Result, Verdict
from solver.deadline import Deadline
from solver.review.model import Review, Reviewer
from solver.twilight_struggle.hindsight import Hindsight
from solver.twilight_struggle.review.defeat import defeat
from solver.twilight_struggle.review.evidence import Evidence, TwilightFinding
from solver.twilight_struggle.review.history import (
    History,
    Swing,
    TimelineRow,
    map_swings,
    vp_swings,
)
from solver.twilight_struggle.review.luck import Luck, luck
from solver.twilight_struggle.review.military_ops import points_given_away
from solver.twilight_struggle.review.missed_wins import missed_wins
from solver.twilight_struggle.review.spending import CardPlay, OpsSpent, ops_spent, plays
from solver.twilight_struggle.whereabouts import Location, SeenLocation

ONLY_PROVED = (
    "Only errors that can be proved are listed, from cards that the player is sure to have held."
)
FAIR_PRICE = "VP given up for Military Ops can be a fair price for what the Ops did instead."


class CardsMoved(Struct, frozen=True):
    """The cards whose place differs from the move before; at move 0, all of them.

    `seen` is what the record had shown by then. `hindsight` narrows down the "unseen" ones.
    """

    move: int
    seen: dict[Card, SeenLocation]
    hindsight: dict[Card, list[Location]]
    hand_sizes: dict[Superpower, int]


class TwilightReview(Review, kw_only=True):
    """A review with the course of the game: its score, luck, Ops and cards."""

    result: Result
    timeline: list[TimelineRow]
    swings: list[Swing]
    map_swings: list[Swing]
    luck: list[Luck]
    ops: list[OpsSpent]
    plays: list[CardPlay]
    cards: list[CardsMoved]


class TwilightReviewer(Reviewer[TwilightRecord]):
    """Twilight Struggle's part in a review: how the game went, and errors that can be proved."""

    def __init__(self, record: TwilightRecord, verdict: Verdict, deadline: Deadline) -> None:
        super().__init__(record, verdict, deadline)
        self._evidence = Evidence(history := History(record), Hindsight(record), deadline)
        self._given_away = {side: [*points_given_away(history, side)] for side in SUPERPOWERS}

    def overview(self, sides: list[Superpower]) -> TwilightReview:
        history, verdict = self._evidence.history, self.verdict
        winners = tuple(verdict.winners)
        return TwilightReview(
            result=Result(
                verdict.outcome, winners, verdict.ended_by, verdict.score, verdict.progress
            ),
            timeline=history.timeline,
            swings=vp_swings(history.timeline),
            map_swings=map_swings(history.timeline),
            luck=luck(history.made),
            ops=ops_spent(history.made),
            plays=plays(history.made),
            cards=_cards_moved(self._evidence.hindsight, history.moves),
            notes=[*self._notes()],
        )

    def findings(self, side: Superpower) -> Iterator[TwilightFinding]:
        yield from self._given_away[side]
        yield from missed_wins(self._evidence, side)
        yield from defeat(self._evidence, side)

    def _notes(self) -> Iterator[str]:
        yield ONLY_PROVED
        if (moves := self._evidence.history.moves) < len(self.record.moves):
            yield (
                f"The review stops after move {moves}: what follows turns on a die or a choice "
                "that the record does not give."
            )
        if any(self._given_away.values()):
            yield FAIR_PRICE


def _cards_moved(hindsight: Hindsight, moves: int) -> list[CardsMoved]:
    found = []
    last = CardsMoved(0, {}, {}, {})
    for move in range(moves + 1):
        now = CardsMoved(move, hindsight.seen(move), hindsight.unseen(move), hindsight.sizes(move))
        seen = {card: place for card, place in now.seen.items() if last.seen.get(card) != place}
        hidden = {card: at for card, at in now.hindsight.items() if last.hindsight.get(card) != at}
        if seen or hidden or now.hand_sizes != last.hand_sizes:
            found.append(CardsMoved(move, seen, hidden, now.hand_sizes))
        last = now
    return found
