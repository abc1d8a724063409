"""Each card's event, with its statement as a rule and its hazard."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from referee.record import Superpower
from referee.rule import Rule
from referee.twilight_struggle.asks import Grant
from referee.twilight_struggle.cards import CARDS, Card
from referee.twilight_struggle.catalogue import RULES
from referee.twilight_struggle.countries import Country

OtherCard = Literal[
    # From the opponent's hand:
    "discards-at-random",
    "discards-by-choice",
    "demands-ransom",
    "sets-off-at-random",
    "takes-highest",
    "takes-at-random",
    # From the discards:
    "takes-discard",
    "sets-off-discard",
    # From its player's hand:
    "redraws",
    "spends-partner",
]


class Hazard(Struct, frozen=True, kw_only=True):
    """What an event can do to a side's chance of getting through its turn.

    It is declared with the event, and a test holds it to what the event does."""

    defcon_change: int = 0
    defcon_level: int | None = None
    # "player" picks any level. The "opponent", or the "winner" of a roll, may lower it by 1.
    defcon_moved_by: Literal["player", "opponent", "winner"] | None = None
    # Ops that it gives, if they can coup a battleground.
    coup: Grant | None = None
    # Battlegrounds in which a side cannot help gaining influence, if open to a coup at DEFCON 2.
    exposes: dict[Superpower, tuple[Country, ...]] = {}
    space_boxes: int = 0
    takes_china: Literal["face-up", "face-down"] | None = None
    other_card: OtherCard | None = None
    # While it is in play, it changes what Ops are worth, what may be played or what a coup costs.
    changes_later_plays: bool = False


HARMLESS = Hazard()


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
