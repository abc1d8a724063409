"""What is amiss with one way of reading an entry.

A wrong figure, and a choice that nobody had, go into the record as the log has them,
for the referee to refuse. Any other line that fits nowhere is a loose end, and nobody's fault.
"""

from msgspec import Struct

from referee.errors import Unreadable


class Reckoning(Struct):
    """`faults` counts what the referee will refuse. `loose_ends` are what cannot be followed."""

    faults: int = 0
    # The lines among them whose figure has another value by the rules.
    wrong_figures: list[int] = []
    # How many lines that only report are not there.
    omitted: int = 0
    loose_ends: list[Unreadable] = []
    notes: list[str] = []
    # Whether a loose end may be what lies behind the faults.
    is_lost: bool = False
    # Lines at the very end that report a play of which the log has no more.
    unjudged: int = 0

    def wrong_figure(self, number: int) -> None:
        self.faults += 1
        self.wrong_figures.append(number)

    def cannot_follow(self, cause: str, number: int, *, is_lost: bool = False) -> None:
        self.loose_ends.append(Unreadable(cause, line=number))
        self.is_lost |= is_lost
