"""A number in an answer: exact, or sampled with its error."""

from decimal import Decimal
from fractions import Fraction

from msgspec import Struct


class Figure(Struct, frozen=True):
    """`exact` is a fraction such as "7/9". Otherwise `error` is the margin at 95% confidence."""

    value: float
    exact: str | None
    error: float | None

    @classmethod
    def of(cls, number: Fraction) -> "Figure":
        # Python refuses to print a very long int, but not a Decimal.
        top, bottom = Decimal(number.numerator), Decimal(number.denominator)
        return cls(float(number), f"{top}" if bottom == 1 else f"{top}/{bottom}", None)
