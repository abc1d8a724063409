"""`solve deduce` in words: the odds of the opponent's cards, and where the rest are."""

from collections import defaultdict
from typing import TYPE_CHECKING

from brink.document.model import Document
from referee.record import OPPONENT
from referee.twilight_struggle.cards import SCORING, Card, card_name
from referee.words import capitalised, counted, listed, percent, side_name

if TYPE_CHECKING:
    from solver.twilight_struggle.hindsight import DeducedHand
    from solver.twilight_struggle.questions.deduce import Deduction

_WHAT_ODDS_MEAN = (
    "The odds count every deal that fits what the {side} has seen as equally likely. "
    "They do not model which cards the {enemy} chooses to play or to hold."
)


def deduction(answer: "Deduction") -> Document:
    enemy = side_name(OPPONENT[answer.side])
    scoring = [card for card in answer.chances if card in SCORING]
    others = [card for card in answer.chances if card not in (*scoring, *answer.defcon_dangers)]

    def odds(card: Card) -> str:
        return f"{card_name(card)}: {percent(answer.chances[card], 0)} in the {enemy}'s hand"

    body = [
        Document(heading, reasons=[*map(odds, cards)])
        for heading, cards in (
            ("Scoring cards", scoring),
            ("DEFCON dangers", answer.defcon_dangers),
        )
        if cards
    ]
    if others:
        body.append(
            Document(f"Other cards in the {enemy}'s hand", reasons=_by_odds(answer, others))
        )
    body += _elsewhere(answer)
    for side, hand in (answer.hindsight or {}).items():
        heading = f"With hindsight, the {side_name(side)}'s {counted(hand.holds, 'card')}"
        body.append(Document(heading, body=_deduced(hand)))
    headline = f"The {enemy} has {counted(answer.holds, 'card')}"
    if answer.holds:
        must = listed(map(card_name, answer.must_hold)) or "no card in particular"
        headline += f", and must hold {must}"
    caveat = _WHAT_ODDS_MEAN.format(side=side_name(answer.side), enemy=enemy)
    return Document(headline, body=body, details=[caveat] if answer.may_hold else [])


def _by_odds(answer: "Deduction", cards: list[Card]) -> list[str]:
    groups = defaultdict(list)
    for card in cards:
        groups[percent(answer.chances[card], 0)].append(card_name(card))
    return [
        f"{share}{' each' * (len(names) > 1)}: {', '.join(names)}"
        for share, names in groups.items()
    ]


def _elsewhere(answer: "Deduction") -> list[Document]:
    """The cards of this era that the opponent cannot hold, by their possible places."""
    groups = defaultdict(list)
    for card, places in answer.cards.items():
        if places != ["later"] and card not in answer.chances:
            groups[listed(map(side_name, places), "or")].append(card_name(card))
    return [
        Document(f"{capitalised(place)} ({len(groups[place])})", body=[", ".join(groups[place])])
        for place in sorted(groups, key=str.islower)
    ]


def _deduced(hand: "DeducedHand") -> list[str]:
    lines = [", ".join(map(card_name, hand.must_hold))] if hand.must_hold else []
    if hand.unknown:
        lines.append(f"{hand.unknown} of these: {', '.join(map(card_name, hand.may_hold))}")
    return lines
