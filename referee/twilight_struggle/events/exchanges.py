"""The events that reach into a hand, the deck or the discards for another card."""

from referee.errors import Illegal
from referee.play import CHANCE
from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle.asks import Ask, Asking, Grant, Objection, Script
from referee.twilight_struggle.cards import CARDS, SCORING, Card, card_name
from referee.twilight_struggle.events.registry import EVENT_RULES
from referee.twilight_struggle.outcomes import CardSeen, EventHappens, Reshuffle
from referee.twilight_struggle.record import Choose, Discard, Pass, Play, Take
from referee.twilight_struggle.rules import cardplay, hands
from referee.twilight_struggle.rules.cardplay import ENVY, UN
from referee.twilight_struggle.rules.choices import require_choice
from referee.twilight_struggle.rules.modifiers import cards_worth, worth
from referee.twilight_struggle.rules.operations import offer
from referee.twilight_struggle.state import Table
from referee.words import counted, side_name

GRAIN = "grain-sales-to-soviets"
GRAIN_OPS = Grant(GRAIN, 2)
TEHRAN = "our-man-in-tehran"
TEHRAN_CARDS = 5
_EVENTS_OF = {
    side: {card for card, face in CARDS.items() if face.side == side} for side in SUPERPOWERS
}


def intervene(table: Table, side: Superpower, drawn: Card | None = None) -> Script:
    """UN Intervention, with a card from the hand or the one `drawn` by Grain Sales."""
    deck, enemy = table.deck, OPPONENT[side]
    cardplay.resolve_bury_you(table, is_averted=True)
    if "u-2-incident" in table.effects:
        table.explain(EVENT_RULES["u-2-incident"], "UN Intervention follows the U-2 Incident.")
        table.end_effect("u-2-incident")
        table.award("ussr", 1)
    card = drawn
    if card is None:
        task = f"play a card with a {side_name(enemy)} event, to go with UN Intervention"
        # Only a side on which another event forces it may turn out to have no such card.
        is_chosen = table.ask.topic == "use" and table.ask.card == UN
        move = yield Ask(side, "partner", task, (Play,) if is_chosen else (Play, Pass), UN)
        if isinstance(move, Pass):
            table.uphold(objection_to_no_partner(table, side))
            return
        card = move.card
        deck.take(side, card)
        table.report(CardSeen(side, "plays", card))
    if card not in _EVENTS_OF[enemy]:
        message = f"UN Intervention needs a {side_name(enemy)} event, and {card_name(card)} is not."
        table.foul(EVENT_RULES[UN], message)
    yield from cardplay.use_ops(table, side, card, cardplay.OPERATIONS, is_muted=True)
    deck.discards.add(card)


def partners(table: Table, side: Superpower) -> list[Card]:
    """The cards that the side may have to go with UN Intervention."""
    return [card for card in table.deck.possible_hand(side) if card in _EVENTS_OF[OPPONENT[side]]]


def objection_to_no_partner(table: Table, side: Superpower) -> Objection | None:
    if held := table.deck.known_among(side, _EVENTS_OF[OPPONENT[side]]):
        return Objection(
            EVENT_RULES[UN],
            lambda: f"UN Intervention needs a second card, and {card_name(held[0])} would do.",
        )
    return None


def objection_to_envy(table: Table, victim: Superpower, card: Card) -> Objection | None:
    """Why this is not the card to hand over for Missile Envy."""
    ops, known = worth(table, victim, card), table.deck.hands[victim].known
    if kept := min((each for each in known if worth(table, victim, each) > ops), default=None):
        return Objection(
            EVENT_RULES[ENVY],
            lambda: (
                f"The {side_name(victim)} hands over {card_name(card)}, "
                f"worth {counted(ops, 'Op')}, but holds {card_name(kept)}, "
                f"worth {worth(table, victim, kept)}."
            ),
        )
    return None


def may_mute(table: Table, drawn: Card) -> bool:
    """Whether the USA may play UN Intervention with the card that Grain Sales has drawn."""
    return table.round > 0 and drawn in _EVENTS_OF["ussr"] and table.deck.may_hold("usa", UN)


def envy(table: Table, side: Superpower) -> Script:
    victim, deck = OPPONENT[side], table.deck
    if hands.is_empty_handed(table, victim):
        return
    task = f"take the {side_name(victim)}'s highest card for Missile Envy"
    move: Take = yield Ask(side, "take", task, (Take,), ENVY, picker=victim)
    card, hand = move.card, deck.hands[victim]
    deck.take(victim, card)
    table.report(CardSeen(victim, "reveals", card))
    table.uphold(objection_to_envy(table, victim, card))
    hand.rule_out(cards_worth(table, victim, worth(table, victim, card) + 1))
    hand.known.add(ENVY)
    table.end_effect(ENVY)
    table.begin_effect(ENVY, side)
    if CARDS[card].side == victim:
        yield from cardplay.use_ops(table, side, card, cardplay.OPS_OR_SPACE)
        deck.discards.add(card)
    else:
        yield from cardplay.play_as_event(table, side, card)


def sell_grain(table: Table) -> Script:
    if not hands.is_empty_handed(table, "ussr"):
        task = "draw a card from the USSR's hand"
        drawn: Take = yield Ask("usa", "take", task, (Take,), GRAIN, picker=CHANCE)
        card = drawn.card
        table.deck.take("ussr", card)
        table.report(CardSeen("ussr", "reveals", card))
        task = f"play {card_name(card)}, or pass and hand it back"
        move = yield Ask("usa", "keep", task, (Play, Pass), card)
        if isinstance(move, Play):
            yield from _play_drawn(table, card, move.card)
            return
        table.deck.hands["ussr"].known.add(card)
        table.report(CardSeen("usa", "returns", card))
    yield from offer(table, "usa", GRAIN_OPS)


def _play_drawn(table: Table, card: Card, played: Card) -> Script:
    table.mentions += [CardSeen("usa", "plays", each) for each in (card, played)]
    if played == card:
        yield from cardplay.use(table, "usa", card)
    elif played == UN and table.round:
        table.deck.take("usa", UN)
        table.mention(EventHappens(UN))
        yield from intervene(table, "usa", card)
        table.deck.discards.add(UN)
    else:
        message = f"The USA drew {card_name(card)}, so it may not play {card_name(played)}."
        raise Illegal(EVENT_RULES[GRAIN], message)


def search_discards(table: Table, side: Superpower, card: Card) -> Asking[Card | None]:
    task = f"take a discard for {card_name(card)}, or pass"
    choices = sorted(table.deck.discards - SCORING.keys())
    move = yield Ask(side, "fetch", task, (Take, Pass), card, choices=choices)
    if not isinstance(move, Take):
        return None
    if move.card in SCORING:
        table.foul(EVENT_RULES[card], f"{card_name(card)} cannot fetch a scoring card.")
    table.deck.take_from_discards(move.card)
    return move.card


def sift_deck(table: Table) -> Script:
    deck = table.deck
    if deck.size is not None and deck.size <= TEHRAN_CARDS:
        # The rules do not say whether a short deck is reshuffled for this, so the record does.
        task = f"reshuffle the discards into a deck of {deck.size} for Our Man in Tehran, or pass"
        ask = Ask("usa", "option", task, (Choose, Pass), TEHRAN, choices=("reshuffle",))
        if (yield from require_choice(table, ask)) == "reshuffle":
            deck.shuffle_in_discards()
            table.report(Reshuffle())
    most = TEHRAN_CARDS if deck.size is None else min(TEHRAN_CARDS, deck.size)
    task = f"discard any of {most} cards from the deck, or pass"
    ask = Ask("usa", "sift", task, (Discard, Pass), TEHRAN, count=(0, most))
    move = yield ask
    if isinstance(move, Discard):
        for card in move.cards:
            deck.discard_from_pile(card)
        yield from hands.require_count(table, ask, move)
    table.mention(Reshuffle())
