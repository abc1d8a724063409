"""What the questions share: the war that is asked about, checks on flags, and their figures."""

from decimal import Decimal
from fractions import Fraction

from msgspec import Struct

from referee.errors import Unreadable
from referee.three_phase_war.game import GAME
from referee.three_phase_war.record import WarRecord
from referee.three_phase_war.state import War


class Figure(Struct, frozen=True):
    """A number that is `exact` ("7/9"), or else sampled, with its `error` at 95% confidence."""

    value: float
    exact: str | None
    error: float | None

    @classmethod
    def of(cls, number: Fraction) -> "Figure":
        # Python refuses to print a very long int, but not a Decimal.
        top, bottom = Decimal(number.numerator), Decimal(number.denominator)
        return cls(float(number), f"{top}" if bottom == 1 else f"{top}/{bottom}", None)


def open_war(record: WarRecord) -> War:
    war = GAME.replay(record)
    war.require_open("ask about an earlier move with --after")
    return war


def require_within(flag: str, number: int, least: int, most: int, why: str = "") -> None:
    if type(number) is not int or not least <= number <= most:
        raise Unreadable(f"{flag} takes a number from {least:,} to {most:,}{why}, not {number}")
