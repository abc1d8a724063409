"""Each card's event, with its statement as a rule and its hazard."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from referee.record import Superpower
from referee.rule import Rule
from referee.twilight_struggle.cards import CARDS, Card
from referee.twilight_struggle.catalogue import RULES
from referee.twilight_struggle.events.hazard import HARMLESS, Hazard

if TYPE_CHECKING:
    from referee.twilight_struggle.asks import Script
    from referee.twilight_struggle.state import Table

# It is given the side whose event it is, and returns a script if anyone has a decision to make.
Handler = Callable[["Table", Superpower], "Script | None"]

EVENTS: dict[Card, Handler] = {}
EVENT_RULES: dict[Card, Rule] = {}
HAZARDS: dict[Card, Hazard] = {}


def event(card: Card, text: str, hazard: Hazard = HARMLESS) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        EVENTS[card], HAZARDS[card] = handler, hazard
        EVENT_RULES[card] = RULES.add(f"card.{card}", f"Card {CARDS[card].number}", text)
        return handler

    return register


def standing_event(card: Card, text: str, hazard: Hazard = HARMLESS) -> None:
    """An event that only comes into play. The rules that it changes look for it there."""
    event(card, text, hazard)(lambda table, side: None)
