"""The odds of each war. Every roll is played by the referee's own rule."""

from contextlib import suppress

from msgspec import Struct

from referee.errors import Unreadable
from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import CARDS, ERA_OF, Card, card_name
from referee.twilight_struggle.countries import COUNTRIES, Country
from referee.twilight_struggle.events.conditions import barred
from referee.twilight_struggle.outcomes import Roll
from referee.twilight_struggle.rules.cardplay import WARS
from referee.twilight_struggle.rules.dice import FACES
from referee.twilight_struggle.state import Ended, Table
from referee.words import listed
from solver.inquiry import Answer
from solver.twilight_struggle.questions.flags import (
    TwilightInquiry,
    card_named,
    table_and_side,
    try_event,
)


class WarTarget(Struct):
    """One target of a war: the side `by` `wins` on so many faces, and `takes` that influence."""

    card: Card
    by: Superpower
    country: Country
    battleground: bool
    modifier: int
    wins: int
    takes: int
    vp: int


class WarAnswer(Answer):
    """The odds of each war."""

    side: Superpower
    targets: list[WarTarget]


def war(inquiry: TwilightInquiry, card: str | None = None, at: str | None = None) -> WarAnswer:
    table, side = table_and_side(inquiry, at)
    fronts = []
    for each in _cards(table, card):
        _, event = try_event(table, side, each)
        found = [_front(table, side, each, country) for country in next(event).choices]
        # Brush War may be fought in some forty countries, most of them empty.
        found = [front for front in found if front.takes or each != "brush-war"] or found[:1]
        fronts += sorted(found, key=lambda row: (not row.battleground, -row.wins, -row.takes))
    notes = []
    if side == "usa" and "flower-power" in table.effects:
        notes.append("Flower Power gives the USSR 2 VP for each war card that the USA plays.")
    return WarAnswer(side, fronts, notes=notes)


def _cards(table: Table, typed: str | None) -> list[Card]:
    """The one named or put down; or else all that can still be played."""
    if typed is not None:
        if (card := card_named(typed)) not in WARS:
            wars = listed(map(card_name, WARS), "or")
            raise Unreadable(f"{card_name(card)} is not a war; name {wars}")
        return [card]
    if table.ask.card in WARS:
        return [table.ask.card]
    deck = table.deck
    in_game = [card for card in WARS if ERA_OF[card] in deck.eras and card not in deck.removed]
    return [card for card in in_game if not barred(table, card)]


def _front(table: Table, player: Superpower, card: Card, country: Country) -> WarTarget:
    side = CARDS[card].side or player
    rolls, gain = [], 0
    for die in FACES:
        after, event = try_event(table, player, card)
        with suppress(StopIteration, Ended):
            next(event)
            event.send(do.War(side, country, die))
        rolls += [outcome for outcome in after.outcomes if isinstance(outcome, Roll)]
        gain = max(gain, after.lead(side) - table.lead(side))
    return WarTarget(
        card=card,
        by=side,
        country=country,
        battleground=COUNTRIES[country].is_battleground,
        modifier=rolls[0].modifier or 0,
        wins=sum(bool(roll.success) for roll in rolls),
        takes=table.influence[OPPONENT[side]][country],
        vp=gain,
    )
