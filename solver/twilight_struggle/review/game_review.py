"""The review of one game."""

from itertools import product

from msgspec import Struct

from referee.record import SUPERPOWERS, Superpower
from referee.twilight_struggle.cards import Card
from referee.twilight_struggle.record import TwilightRecord
from referee.verdict import Result, Verdict
from solver.deadline import Deadline, OutOfTime
from solver.inquiry import Unfinished
from solver.review.model import Review
from solver.twilight_struggle.hindsight import Hindsight
from solver.twilight_struggle.review.defeat import defeat
from solver.twilight_struggle.review.evidence import Evidence
from solver.twilight_struggle.review.history import History, Row
from solver.twilight_struggle.review.luck import Luck, luck
from solver.twilight_struggle.review.military_ops import points_given_away
from solver.twilight_struggle.review.missed_wins import missed_wins
from solver.twilight_struggle.review.spending import Played, Spent, ops_spent, plays
from solver.twilight_struggle.review.swings import Swing, on_the_map, on_the_track
from solver.twilight_struggle.whereabouts import Place, SeenPlace

ONLY_PROVED = (
    "Only errors that can be proved are listed, from cards that the player is sure to have held."
)
FAIR_PRICE = "VP given up for Military Ops can be a fair price for what the Ops did instead."


class CardsMoved(Struct, frozen=True):
    """The cards whose place differs from the move before; at move 0, all of them.

    `seen` is what the record had shown by then. `hindsight` narrows down the "unseen" ones.
    """

    move: int
    seen: dict[Card, SeenPlace]
    hindsight: dict[Card, list[Place]]
    hand_sizes: dict[Superpower, int]


class TwilightReview(Review, kw_only=True):
    result: Result
    timeline: list[Row]
    swings: list[Swing]
    map_swings: list[Swing]
    luck: list[Luck]
    ops: list[Spent]
    plays: list[Played]
    cards: list[CardsMoved]


def review(record: TwilightRecord, verdict: Verdict, deadline: Deadline) -> TwilightReview:
    history, hindsight = History(record), Hindsight(record)
    answer = TwilightReview(
        sides=[*SUPERPOWERS],
        result=Result(
            verdict.outcome,
            tuple(verdict.winners),
            verdict.ended_by,
            verdict.score,
            verdict.progress,
        ),
        timeline=history.timeline,
        swings=on_the_track(history.timeline),
        map_swings=on_the_map(history.timeline),
        luck=luck(history.made),
        ops=ops_spent(history.made),
        plays=plays(history.made),
        cards=_cards_moved(hindsight, history.moves),
        notes=[ONLY_PROVED],
    )
    if history.moves < len(record.moves):
        answer.notes.append(
            f"The review stops after move {history.moves}: what follows turns on a die or a choice "
            "that the record does not give."
        )
    for side in SUPERPOWERS:
        answer.findings += points_given_away(history, side)
    if answer.findings:
        answer.notes.append(FAIR_PRICE)
    evidence = Evidence(history, hindsight, deadline)
    try:
        for search, side in product((missed_wins, defeat), SUPERPOWERS):
            answer.findings += search(evidence, side)
    except OutOfTime:
        message = "The time limit passed before every error was looked for."
        raise Unfinished(message, answer) from None
    finally:
        answer.findings.sort(key=lambda finding: finding.move)
    return answer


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
