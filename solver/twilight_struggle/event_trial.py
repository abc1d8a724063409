"""Setting off an event on a copy of the table, as far as its dice."""

from copy import deepcopy
from typing import NamedTuple

from referee.errors import Unreadable
from referee.record import OPPONENT, Superpower
from referee.twilight_struggle.asks import Asking, Grant
from referee.twilight_struggle.cards import CARDS, CHINA, Card, card_name
from referee.twilight_struggle.deck import Holding
from referee.twilight_struggle.events.conditions import barred, unmet
from referee.twilight_struggle.record import Choose, Place
from referee.twilight_struggle.rules.cardplay import fire
from referee.twilight_struggle.state import Ended, Table
from referee.words import describe_result, side_name
from solver.twilight_struggle.moment import Asked, card_named, grant_of, mover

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


def set_off(table: Table, player: Superpower, card: Card) -> tuple[Table, Asking[bool]]:
    """A table of its own, and the event's script, not yet started."""
    if reason := barred(table, card) or unmet(table, CARDS[card].side or player, card):
        raise Unreadable(f"{card_name(card)} cannot happen now: {reason}")
    trial = table.copy()
    return trial, fire(trial, player, card)


def spending(
    inquiry: Asked,
    at: str | None,
    ops: int | None,
    card: str | None,
    *,
    event: bool,
    default: int | None = None,
) -> Spending:
    """The Ops that a question's flags name: a card's own, or those of its event."""
    table, side = mover(inquiry, at)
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
    trial, event = set_off(table, player, named)
    # With no hands, the events that look at cards go straight on to their Ops.
    trial.deck = deepcopy(trial.deck)
    trial.deck.hands = {side: Holding() for side in trial.deck.hands}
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
