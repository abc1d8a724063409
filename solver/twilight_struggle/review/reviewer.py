"""The review of one game."""

from collections.abc import Iterator
from itertools import chain

from msgspec import Struct

from referee.record import SUPERPOWERS, Superpower
from referee.twilight_struggle.cards import Card
from referee.twilight_struggle.record import TwilightRecord
from referee.verdict import Result, Verdict
from solver.deadline import Deadline
from solver.engine.best_move import Budget
from solver.review.model import DecisionToGrade, Grade, Review, Reviewer, Ungraded
from solver.twilight_struggle.hindsight import Hindsight
from solver.twilight_struggle.review.card_luck import CardLuck, card_luck
from solver.twilight_struggle.review.defeat import defeat
from solver.twilight_struggle.review.europe import EuropeTaken, europe_taken
from solver.twilight_struggle.review.evidence import Evidence, TwilightFinding
from solver.twilight_struggle.review.history import (
    ChanceSwing,
    History,
    Swing,
    TimelineRow,
    map_swings,
    vp_swings,
)
from solver.twilight_struggle.review.luck import Luck, luck
from solver.twilight_struggle.review.missed_defences import last_round
from solver.twilight_struggle.review.missed_wins import missed_wins
from solver.twilight_struggle.review.points import (
    PointSource,
    military_ops_missed,
    points_by_source,
)
from solver.twilight_struggle.review.spending import CardPlay, OpsSpent, ops_spent, plays
from solver.twilight_struggle.whereabouts import Location, SeenLocation

ONLY_PROVED = (
    "An error is called proved only from cards that the player surely held: a sure win in one "
    "play, a better chance at the game's last play, and a way out at the loser's last."
)
COSTLIEST = 3
# For each point of the curve: without a search, and with one.
_FEW_WORLDS, _WORLDS = 4, 12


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
    europe: EuropeTaken | None
    points: dict[PointSource, int]
    military_ops_missed: dict[Superpower, int]
    luck: list[Luck]
    card_luck: list[CardLuck]
    ops: list[OpsSpent]
    plays: list[CardPlay]
    cards: list[CardsMoved]
    chance_swings: list[ChanceSwing] = []


class TwilightReviewer(Reviewer[TwilightRecord]):
    """Twilight Struggle's part in a review: how the game went, proved errors, and the engine's."""

    reviews_a_part = True
    effort, least_effort_to_grade = 96, 2
    estimates = (
        "Winning chances and better plays are the engine's opinion. It has not been measured "
        "against people, and you may well be the stronger player."
    )

    def __init__(self, record: TwilightRecord, verdict: Verdict, deadline: Deadline) -> None:
        super().__init__(record, verdict, deadline)
        self._evidence = Evidence(History(record), Hindsight(record), deadline)

    @staticmethod
    def whole_plays(record: TwilightRecord) -> int:
        history = History(record)
        if history.is_between_plays:
            return history.moves if history.timeline else 0
        return history.openings[-1].number - 1 if history.openings[1:] else 0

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
            europe=europe_taken(history),
            points=points_by_source(history),
            military_ops_missed=military_ops_missed(history),
            luck=luck(history.made),
            card_luck=[*card_luck(history.table.deck)],
            ops=ops_spent(history.made),
            plays=plays(history.made),
            cards=_cards_moved(self._evidence.hindsight, history.moves),
            notes=[*self._notes()],
        )

    def findings(self, side: Superpower) -> Iterator[TwilightFinding | Ungraded]:
        wins = [*missed_wins(self._evidence, side)]
        yield from wins
        # A win that was there in the last round says more than any defence in it.
        last = {made.number for made in last_round(self._evidence, side)}
        has_said_more = any(isinstance(it, TwilightFinding) and it.move in last for it in wins)
        yield from defeat(self._evidence, side, seeks_defence=not has_said_more)

    @staticmethod
    def warm_up() -> None:
        from solver.twilight_struggle.engine.advice import warm_up  # It loads numba.

        warm_up()

    def add_estimates(self, review: Review, budget: Budget) -> None:
        from solver.twilight_struggle.review.chances import Chances

        assert isinstance(review, TwilightReview)
        searches = (budget.effort or 0) >= self.least_effort_to_grade
        chances = Chances(self._evidence, _WORLDS if searches else _FEW_WORLDS, budget.seed)
        review.timeline = chances.timeline()
        if searches:
            review.chance_swings = chances.swings(review.timeline)

    def decisions(self, side: Superpower) -> Iterator[DecisionToGrade]:
        from solver.twilight_struggle.review.grading import decisions

        return decisions(self._evidence, side)

    @staticmethod
    def turning_points(grades: list[Grade]) -> list[Grade]:
        """Each side's costliest."""
        marked = sorted((it for it in grades if it.judgement), key=lambda it: -it.loss)
        of_each = ([it for it in marked if it.by == side][:COSTLIEST] for side in SUPERPOWERS)
        return sorted(chain(*of_each), key=lambda it: it.move)

    def _notes(self) -> Iterator[str]:
        yield ONLY_PROVED
        if (moves := self._evidence.history.moves) < len(self.record.moves):
            yield (
                f"The review stops after move {moves}: what follows turns on a die or a choice "
                "that the record does not give."
            )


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
