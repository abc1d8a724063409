"""What an event can do to a side's chance of getting through its turn."""

from typing import Literal

from msgspec import Struct

from referee.record import Superpower
from referee.twilight_struggle.asks import Grant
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
    """It is declared with the event, and a test holds it to what the event does."""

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
