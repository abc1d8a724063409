"""Where each card can be and how likely that is, on what one side has seen."""

from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle.cards import CARDS, CHINA, SCORING, Card
from referee.twilight_struggle.events.registry import HAZARDS
from referee.twilight_struggle.state import Table
from referee.words import counted, side_name
from solver.inquiry import Answer
from solver.twilight_struggle.deal_counting import card_chances
from solver.twilight_struggle.hindsight import DeducedHand, hindsight_of
from solver.twilight_struggle.questions.flags import TwilightInquiry, own_view
from solver.twilight_struggle.whereabouts import Location, PossibleDeals, seen_locations


class Deduction(Answer):
    """Where each card can be, on what one side has seen.

    `holds` counts the opponent's cards; `must_hold` and `may_hold` leave out the China Card.
    `chances` has those same cards: scoring cards, then `defcon_dangers`, then the rest.
    """

    side: Superpower
    holds: int
    must_hold: list[Card]
    may_hold: list[Card]
    chances: dict[Card, float]
    defcon_dangers: list[Card]
    deck: int | None
    cards: dict[Card, list[Location]]
    hindsight: dict[Superpower, DeducedHand] | None


def deduce(
    inquiry: TwilightInquiry,
    hand: list[str] | None = None,
    at: str | None = None,
    hindsight: bool = False,
) -> Deduction:
    table, side = own_view(inquiry, at, hand)
    answer = deduction_on(table, side)
    if hidden := table.deck.hands[side].hidden:
        answer.notes.insert(
            0,
            f"The record does not show {counted(hidden, 'card')} of the {side_name(side)}'s own. "
            "Give the whole hand with --hand to learn more.",
        )
    if hindsight:
        later, now = hindsight_of(inquiry.record, inquiry.sequel), len(inquiry.record.moves)
        answer.hindsight = {each: later.hand(each, now) for each in SUPERPOWERS}
    return answer


def deduction_on(table: Table, side: Superpower) -> Deduction:
    """For a table that shows only what the side has seen."""
    deck, enemy = table.deck, OPPONENT[side]
    seating = PossibleDeals(deck)
    cards = {
        card: seating.places(card) if place == "unseen" else [place]
        for card, place in seen_locations(table).items()
    }
    theirs = [card for card, places in cards.items() if enemy in places and card != CHINA]
    unseen = card_chances(deck, seating)
    chances = {card: float(unseen[card][enemy]) if card in unseen else 1.0 for card in theirs}
    dangers = {card for card in theirs if is_defcon_danger(card, enemy)}
    ranked = sorted(theirs, key=lambda it: (it not in SCORING, it not in dangers, -chances[it]))
    notes = []
    if deck.size is None:
        notes.append('The position does not list its discards, so "deck" may mean the discards.')
    return Deduction(
        side=side,
        holds=len(deck.hands[enemy]),
        must_hold=[card for card in theirs if cards[card] == [enemy]],
        may_hold=[card for card in theirs if cards[card] != [enemy]],
        chances={card: chances[card] for card in ranked},
        defcon_dangers=[card for card in ranked if card in dangers],
        deck=deck.size,
        cards=cards,
        hindsight=None,
        notes=notes,
    )


def is_defcon_danger(card: Card, holder: Superpower) -> bool:
    """Whether its event can lower DEFCON, other than by a coup that its holder chooses to make."""
    hazard = HAZARDS[card]
    sets_off_another = hazard.other_card in ("sets-off-at-random", "sets-off-discard")
    is_hostile = CARDS[card].side == OPPONENT[holder]
    return bool(
        hazard.defcon_change < 0
        or hazard.defcon_level
        or hazard.defcon_moved_by
        or hazard.other_card == "takes-highest"
        or (is_hostile and (hazard.coup or sets_off_another))
    )
