"""From a question's flags to the table, the side and the Ops that it is about."""

from collections.abc import Iterable
from copy import deepcopy
from typing import NamedTuple

from msgspec.structs import replace

from referee.errors import Illegal, Unreadable, UsageError
from referee.reading.spelling import Vocabulary
from referee.record import OPPONENT, Superpower, superpower
from referee.twilight_struggle.asks import Asking, Grant
from referee.twilight_struggle.cards import CARDS, CHINA, SCORING, Card, card_name
from referee.twilight_struggle.deck import KnownHand
from referee.twilight_struggle.events.conditions import barred, unmet
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.progress import require_known
from referee.twilight_struggle.record import Choose, Hand, Place, TwilightRecord
from referee.twilight_struggle.rules.cardplay import GRANTS, trigger_event
from referee.twilight_struggle.state import Ended, Table
from referee.words import describe_result, side_name
from solver.inquiry import Inquiry

TwilightInquiry = Inquiry[TwilightRecord]
# Stands for any card that has no bonus of its own.
PLAIN_CARD = "nuclear-test-ban"


def table_at(record: TwilightRecord, side: str | None, at: str | None) -> Table:
    """The table at the record's end, or just before the side's move in "TURN.ROUND"."""
    after = None if at is None else GAME.moves_before(record, str(at), side)
    return require_known(GAME.replay(record, after))


def table_and_side(inquiry: TwilightInquiry, at: str | None) -> tuple[Table, Superpower]:
    """A copy of an unfinished game's table, and who asks: by default, the side to move."""
    table = table_at(inquiry.record, inquiry.side, at)
    require_unfinished(table)
    side = superpower(inquiry.side or table.ask.side or inquiry.asker)
    copy = table.copy()
    if table.ask.grant and table.ask.side == side:
        copy.footholds = table.footholds
    else:
        copy.phasing = side
    return copy, side


def require_unfinished(table: Table) -> None:
    if table.result is not None:
        raise UsageError("the game is over; ask about an earlier point", " with --at or --after")


def grant_of(
    table: Table, side: Superpower, ops: int | None, card: str | None, default: int | None = None
) -> Grant:
    """The Ops that the flags name; or else those that the side is about to spend."""
    if ops is not None and card is not None:
        raise Unreadable("give --ops or --card, not both")
    if card is not None:
        named = card_named(card)
        if named in SCORING:
            raise Unreadable(f"{card_name(named)} has no Ops")
        return GRANTS[named]
    if ops is None and table.ask.grant and table.ask.side == side:
        return table.ask.grant
    ops = default if ops is None else ops
    if type(ops) is not int or not 1 <= ops <= 4:
        raise Unreadable("give a card's printed Ops, 1 to 4, with --ops; or name it with --card")
    return Grant(PLAIN_CARD, ops, is_from_event=False)


def card_named(typed: str) -> Card:
    return Vocabulary(CARDS, GAME.spellings).read(typed, "card")


def own_view(
    inquiry: TwilightInquiry, at: str | None, hand: Iterable[str] | None
) -> tuple[Table, Superpower]:
    """The table as the asker knows it, with the hand that it says it holds."""
    side = superpower(inquiry.asker)
    record = GAME.seen_by(inquiry.record, side)
    return table_at(record if hand is None else with_hand(record, side, hand), side, at), side


def with_hand(record: TwilightRecord, side: Superpower, hand: Iterable[str]) -> TwilightRecord:
    """The record, with the hand that a side says it holds at the end of it."""
    typed = [hand] if isinstance(hand, str) else hand
    cards = [card_named(name) for entry in typed for name in entry.split(",") if name.strip()]
    cards = [card for card in cards if card != CHINA]
    position = record.position
    if position and not record.moves and position.hands.get(side) is None:
        hands = position.hands | {side: [*cards]}
        record = replace(record, position=replace(position, hands=hands))
    else:
        record = replace(record, moves=[*record.moves, Hand(side, cards)])
    try:
        GAME.replay(record)
    except Illegal as illegal:
        raise Unreadable(f"--hand does not fit the game. {illegal.message}") from None
    return record


_REMARKS = {
    "junta": "Junta's 2 influence are not counted. Record where they go, and ask again.",
    "olympic-games": "These are the Ops that follow a boycott.",
    "grain-sales-to-soviets": "These are the Ops for handing the card back.",
    "che": "If the coup removes US influence, Che allows a second in another of these countries.",
}


class Spending(NamedTuple):
    """Who spends which Ops, on what table."""

    table: Table
    side: Superpower
    grant: Grant
    notes: list[str]


def try_event(table: Table, player: Superpower, card: Card) -> tuple[Table, Asking[bool]]:
    """A table of its own, and the event's script, not yet started."""
    if reason := barred(table, card) or unmet(table, CARDS[card].side or player, card):
        raise Unreadable(f"{card_name(card)} cannot happen now: {reason}")
    trial = table.copy()
    return trial, trigger_event(trial, player, card)


def spending(
    inquiry: TwilightInquiry,
    at: str | None,
    ops: int | None,
    card: str | None,
    *,
    event: bool,
    default: int | None = None,
) -> Spending:
    """The Ops that a question's flags name: a card's own, or those of its event."""
    table, side = table_and_side(inquiry, at)
    if event:
        return _event_ops(table, side, ops, card)
    return Spending(table, side, grant_of(table, side, ops, card, default), [])


def _event_ops(table: Table, player: Superpower, ops: int | None, card: str | None) -> Spending:
    """The Ops that a card's event gives its own side, once the rest of it has happened."""
    if card is None or ops is not None:
        raise Unreadable("--event needs --card, and takes no --ops")
    named = card_named(card)
    no_ops = Unreadable(f"the event of {card_name(named)} gives no coup or realignment now")
    if named == CHINA:
        raise no_ops
    trial, event = try_event(table, player, named)
    # With no hands, the events that look at cards go straight on to their Ops.
    trial.deck = deepcopy(trial.deck)
    trial.deck.hands = {side: KnownHand() for side in trial.deck.hands}
    try:
        ask = next(event)
        if named == "olympic-games":
            ask = event.send(Choose(OPPONENT[player], "boycott"))
        elif named == "junta":
            ask = event.send(Place(player, {"cuba": 2}))
            trial.shift(player, "cuba", -2)
    except (StopIteration, Ended):
        ask = None
    if trial.result:
        raise Unreadable(f"{card_name(named)} would end the game: {describe_result(trial.result)}")
    if not (ask and ask.grant and ask.side):
        raise no_ops
    notes = [_REMARKS[named]] if named in _REMARKS else []
    if ask.side != player:
        notes.append(
            f"The event is the {side_name(ask.side)}'s, in the {side_name(player)}'s round."
        )
    return Spending(trial.copy(), ask.side, ask.grant, notes)
