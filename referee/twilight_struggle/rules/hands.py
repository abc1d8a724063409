"""Showing and discarding cards, and scoring cards that stay in a hand."""

from collections.abc import Sequence

from referee.errors import Illegal
from referee.play import Actor
from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle.asks import Ask, Asking
from referee.twilight_struggle.cards import SCORING, Card, card_name
from referee.twilight_struggle.outcomes import NoCards
from referee.twilight_struggle.record import Discard, Hand, Hold, Pass, Reveal
from referee.twilight_struggle.rules.choices import rule_of
from referee.twilight_struggle.rules.dice import break_off, is_past_a_blank
from referee.twilight_struggle.state import Ended, Table
from referee.verdict import Result
from referee.words import counted, listed, side_name

HELD = "held-scoring-card"
UNSEEN_HANDS = (
    "The hands are not in the record. Each card was checked against the deck and all that was "
    "shown, but not whether a side kept a scoring card unseen, or had to play or give up another."
)


def is_empty_handed(table: Table, side: Superpower) -> bool:
    if table.deck.hands[side]:
        return False
    table.mention(NoCards(side))
    return True


def show(table: Table, side: Superpower, cards: Sequence[Card], *, is_all: bool) -> None:
    if len(set(cards)) < len(cards):
        twice = next(card for card in cards if cards.count(card) > 1)
        raise Illegal(rule.HAND, f"{card_name(twice)} is shown twice.")
    hand = table.deck.hands[side]
    if len(cards) > len(hand) or (is_all and len(cards) < len(hand)):
        message = f"The {side_name(side)} holds {counted(len(hand), 'card')}, not {len(cards)}."
        raise Illegal(rule.HAND, message)
    for card in cards:
        table.deck.see(side, card)


def write_down(table: Table, move: Hand) -> None:
    if not is_past_a_blank(table):
        show(table, move.by, move.cards, is_all=True)


def reveal(
    table: Table, side: Superpower, card: Card, *, scoring_only: bool = False
) -> Asking[list[Card] | None]:
    """Have a side show its hand. Returns the cards, or None if the writer did not see them."""
    if is_empty_handed(table, side):
        return []
    task = f"show its {'scoring cards' if scoring_only else 'hand'} for {card_name(card)}"
    hand = table.deck.hands[side]
    count = (0 if scoring_only else len(hand), len(hand))
    move: Reveal = yield Ask(side, "reveal", task, (Reveal,), card, count=count)
    if move.cards is None:
        table.note(f"Turn {table.turn}: the cards shown for {card_name(card)} were not recorded.")
        return None
    show(table, side, move.cards, is_all=not (scoring_only or move.partial))
    if move.partial and len(move.cards) < len(hand):
        yield from break_off(table, side, "the rest of the cards shown")
    if scoring_only:
        if wrong := sorted(set(table.deck.known_among(side, SCORING)) ^ set(move.cards)):
            table.foul(
                rule_of(card),
                f"The {side_name(side)} must show all its scoring cards and no others, "
                f"which is not so for {listed(map(card_name, wrong))}.",
            )
        hand.rule_out(SCORING)
    return move.cards


def discard(
    table: Table,
    side: Superpower,
    card: Card | None,
    least: int,
    most: int,
    task: str,
    *,
    picker: Actor | None = None,
    price: int = 0,
) -> Asking[list[Card]]:
    """Have a side lose some cards, or as many as it has, for an event or a space ability."""
    if is_empty_handed(table, side):
        return []
    size = len(table.deck.hands[side])
    count = (min(least, size), min(most, size))
    accepts = (Discard,) if least else (Discard, Pass)
    ask = Ask(side, "discard", task, accepts, card, count=count, picker=picker, price=price)
    move = yield ask
    if isinstance(move, Pass):
        return []
    for each in move.cards:
        table.deck.discard(side, each)
    yield from require_count(table, ask, move)
    return list(move.cards)


def require_count(table: Table, ask: Ask, move: Discard) -> Asking[None]:
    least, most = ask.count
    if move.partial and len(move.cards) < most:
        yield from break_off(table, move.by, "the rest of the discards")
    if not least <= len(move.cards) <= most:
        number = f"{'' if least == most else 'at most '}{counted(most, 'card')}"
        message = f"The {side_name(move.by)} is to discard {number}, not {len(move.cards)}."
        table.foul(rule_of(ask.card), message)


def check_held_cards(table: Table) -> None:
    """End the game if a scoring card is sure to be in a hand as the turn ends."""
    deck = table.deck
    possible = {side: _may_hold(table, side) for side in SUPERPOWERS}
    table.may_have_held = possible
    guilty = {side: deck.known_among(side, SCORING) for side in SUPERPOWERS}
    unplaced = []
    for card in deck.drawn_scoring_cards():
        holders = [side for side in SUPERPOWERS if card in possible[side]]
        if len(holders) == 1:
            guilty[holders[0]].append(card)
        else:
            unplaced.append(card)
    losers = [side for side in SUPERPOWERS if guilty[side]]
    for side in losers:
        cards = listed(map(card_name, guilty[side]))
        table.explain(rule.HELD_CARD, f"The {side_name(side)} ends the turn holding {cards}.")
    if len(losers) == 1:
        table.end(OPPONENT[losers[0]], HELD)
    if losers or unplaced:
        if unplaced:
            table.note(
                f"{listed(map(card_name, unplaced))} had been drawn when the deck ran out, and was "
                f"not played by the end of turn {table.turn}: one side has held it."
            )
        table.result = Result("all-lose" if losers else "undetermined", (), HELD)
        raise Ended
    for hand in deck.hands.values():
        hand.rule_out(SCORING)


def found_holding(table: Table, move: Hold) -> None:
    side = move.by
    if is_past_a_blank(table):
        return
    if not may_be_caught(table, side):
        message = "Held cards are looked at only when a turn's rounds are over."
        raise Illegal(rule.HELD_CARD, message)
    possible = table.may_have_held[side] if table.may_have_held else _may_hold(table, side)
    if not possible or (move.card and move.card not in possible):
        what = card_name(move.card) if move.card else "a scoring card"
        raise Illegal(rule.HELD_CARD, f"The {side_name(side)} cannot have been left with {what}.")
    table.explain(rule.HELD_CARD, f"The {side_name(side)} has kept a scoring card, and loses.")
    earlier = table.result
    is_second = earlier and earlier.ended_by == HELD and (side,) == earlier.winners
    if is_second or (earlier and earlier.outcome == "all-lose"):
        table.result = Result("all-lose", (), HELD)
    else:
        table.result = Result("win", (OPPONENT[side],), HELD)


# The endings that come no earlier than the look at held cards.
_LATE = (HELD, "final-scoring")


def may_be_caught(table: Table, side: Superpower) -> bool:
    """Whether it is the time at which the side's held cards are looked at."""
    if table.may_have_held is not None:
        return table.result is None or table.result.ended_by in _LATE
    return table.result is None and not rounds_left(table, side)


def rounds_left(table: Table, side: Superpower) -> int:
    """The side's action rounds this turn, with the current one if it has yet to choose a card."""
    if not table.round:
        return table.rounds(side)
    is_to_come = table.ask.topic == "round" if side == table.phasing else side == "usa"
    return max(0, table.rounds(side) - table.round + is_to_come)


def _may_hold(table: Table, side: Superpower) -> list[Card]:
    return [card for card in SCORING if table.deck.may_hold(side, card)]
