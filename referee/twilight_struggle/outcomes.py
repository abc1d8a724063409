"""What follows from a move. The rules report these, and a record may state them in `then`.

A field that a record leaves out is not claimed.
"""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import astuple

from referee.record import Part, Superpower
from referee.twilight_struggle.cards import Card
from referee.twilight_struggle.countries import Country

Number = Annotated[int, Meta(ge=-999, le=999)]
SideOrNone = Literal[Superpower, "none"]
Handling = Literal["headlines", "reveals", "plays", "discards", "returns"]


class Outcome(Part, frozen=True, tag_field="is"):
    """One entry of `then`. A subclass gives its `is` as its `tag`."""


class Influence(Outcome, frozen=True, tag="influence"):
    """A side's influence changes; `usa` and `ussr` are the totals afterwards."""

    country: Country
    side: Superpower | None = None
    change: Number | None = None
    usa: Number | None = None
    ussr: Number | None = None


class Points(Outcome, frozen=True, tag="vp"):
    """A side gains VP, net of the other's; `leader` is then ahead by `lead`."""

    side: SideOrNone | None = None
    gain: Number | None = None
    leader: SideOrNone | None = None
    lead: Number | None = None


class DefconLevel(Outcome, frozen=True, tag="defcon"):
    """DEFCON moves."""

    level: Number
    improves: bool | None = None


class MilitaryOps(Outcome, frozen=True, tag="military-ops"):
    """A side's new total."""

    side: Superpower
    level: Number


class Ops(Outcome, frozen=True, tag="ops"):
    """The Ops being spent, before and after modifiers, without any regional bonus."""

    printed: Number | None = None
    modified: Number | None = None


class CoupResult(Outcome, frozen=True, tag="coup"):
    """The margin is die + ops + modifier - 2 x stability."""

    success: bool | None = None
    ops: Number | None = None
    modifier: Number | None = None
    stability: Number | None = None
    margin: Number | None = None


class RealignmentRoll(Outcome, frozen=True, tag="realignment"):
    """One side's die and what the map adds to it. Iran-Contra comes off afterwards."""

    side: Superpower
    modifier: Number | None = None
    total: Number | None = None


class Roll(Outcome, frozen=True, tag="roll"):
    """How the die of a war, a space attempt or a trap turned out."""

    kind: Literal["war", "space", "trap"]
    success: bool | None = None
    needed: Number | None = None
    modifier: Number | None = None


class Advance(Outcome, frozen=True, tag="space"):
    """A side reaches a box of the space race."""

    side: Superpower
    box: Number


class EventHappens(Outcome, frozen=True, tag="event"):
    """A card's event is carried out."""

    card: Card


class Effect(Outcome, frozen=True, tag="effect"):
    """A lasting event comes into play, or leaves it."""

    card: Card
    in_play: bool


class CardSeen(Outcome, frozen=True, tag="card"):
    """A side does something with a card, in the open."""

    side: Superpower
    action: Handling
    card: Card


class NoCards(Outcome, frozen=True, tag="no-cards"):
    """A side has no card to show or to lose."""

    side: Superpower


class Reshuffle(Outcome, frozen=True, tag="reshuffle"):
    """The discards become the deck."""


class TurnEnds(Outcome, frozen=True, tag="turn-ends"):
    """The turn's last action round is over."""


AnyOutcome = (
    Influence
    | Points
    | DefconLevel
    | MilitaryOps
    | Ops
    | CoupResult
    | RealignmentRoll
    | Roll
    | Advance
    | EventHappens
    | Effect
    | CardSeen
    | NoCards
    | Reshuffle
    | TurnEnds
)
# The outcomes that carry numbers. The others name an event, a card or a moment.
FIGURES = frozenset(
    {Influence, Points, DefconLevel, MilitaryOps, Ops, CoupResult, RealignmentRoll, Roll, Advance}
)


class Logged(list[AnyOutcome | None]):
    """A `then` that was read from a text log, and remembers the line of each entry."""

    __slots__ = ("lines",)
    lines: list[int]


def _bears_out(actual: Outcome, stated: Outcome) -> bool:
    for fact, claimed in zip(astuple(actual), astuple(stated), strict=True):
        if claimed is not None and claimed != fact:
            return False
    return True


def strike_off(stated: Outcome, outcomes: list[AnyOutcome]) -> bool:
    """Take the first outcome that bears out the statement off the list, if there is one."""
    if outcomes and outcomes[0] == stated:
        del outcomes[0]
        return True
    kind = type(stated)
    for actual in outcomes:
        if type(actual) is kind and (actual == stated or _bears_out(actual, stated)):
            outcomes.remove(actual)
            return True
    return False
