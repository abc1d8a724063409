"""What a line of the log can say. Most lines are outcomes; these are the others."""

from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from referee.record import Superpower
from referee.twilight_struggle.cards import Card
from referee.twilight_struggle.countries import Country
from referee.twilight_struggle.outcomes import AnyOutcome, Ops
from referee.twilight_struggle.record import Action


class RoundHeader(Struct, frozen=True):
    """The line that opens an action round. It has no card if the side passes."""

    turn: int
    side: Superpower
    round: int
    card: Card | None


class HeadlineHeader(Struct, frozen=True):
    """The line that opens a turn, with the headlines in no fixed order."""

    turn: int
    cards: list[Card]


class LastHeader(Struct, frozen=True):
    """The empty header under which older logs put the final scoring."""


class OpsHeading(Struct, frozen=True):
    """The start of an operation, by the kind of move that it is."""

    use: type[Action]
    ops: Ops


class Target(Struct, frozen=True):
    """The country of a coup, a realignment or a war."""

    country: Country
    is_war: bool = False


class Rolled(Struct, frozen=True):
    """A die, and what the log makes of it."""

    die: int
    outcome: AnyOutcome


class Choice(Struct, frozen=True):
    """A side's pick among an event's options."""

    side: Superpower
    option: str | None


class Winner(Struct, frozen=True):
    """The closing line. A tie has no side."""

    side: Superpower | None
    ended_by: str | None


class Setting(Struct, frozen=True):
    """A line of the preamble."""

    kind: Literal["player", "handicap", "optional-cards", "remark"]
    side: Superpower | None = None
    value: Any = None


Header = RoundHeader | HeadlineHeader
Token = Header | LastHeader | OpsHeading | Target | Rolled | Choice | Winner | Setting | AnyOutcome
T_co = TypeVar("T_co", bound=Token, covariant=True)


class Line(Struct, Generic[T_co], frozen=True, eq=False, gc=False):
    """A token at its place in the log. Two lines that say the same are still two lines."""

    token: T_co
    number: int


AnyLine = Line[Token]
