"""The card that a side has already put down when it asks how to get through its turn."""

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle.cards import CARDS, CHINA, Card
from referee.twilight_struggle.record import Event
from referee.twilight_struggle.state import Table
from solver.twilight_struggle.hazards import Fork, Future, Hazards, TurnState


def undecided_card(table: Table, side: Superpower) -> Card | None:
    """Its headline, still to happen; or its card for this round, with the use still to choose."""
    if not table.round:
        return table.waiting_headlines.get(side)
    ask = table.ask
    is_choosing = ask.side == side and Event in ask.accepts and not table.events_under_way
    return ask.card if is_choosing and ask.card != CHINA else None


def rest_of_play(table: Table, hazards: Hazards, state: TurnState) -> Future:
    """How a play that is half done can end. An event that has begun may still do all its harm."""
    ask, side = table.ask, hazards.side
    if table.phasing != side:
        return state
    if not table.events_under_way:
        return hazards.after_event(state, table.event_to_come) if table.event_to_come else state
    if ask.topic == "partner" and ask.side == side:
        partners = [card for card in sorted(state.hand) if CARDS[card].side == OPPONENT[side]]
        return Fork("self", [*map(state.without, partners)] or [state])
    futures, owner = [], side
    for card in table.events_under_way:
        owner = CARDS[card].side or owner
        futures.append(hazards.after_event(state, card, owner))
    if table.event_to_come:
        futures.append(hazards.after_event(state, table.event_to_come))
    if ask.card and ask.side != side and ask.topic in ("keep", "use"):
        futures.append(hazards.taken(state, ask.card))
    return Fork("luck", [state, *futures])
