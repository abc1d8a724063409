"""A bound on exact work. It counts steps, so the same question always gets the same answer."""

from solver.deadline import Deadline


class TooLarge(Exception):
    """An exact answer that would take more steps than were allowed."""


class StepBudget:
    """The steps and the time that a calculation has left."""

    def __init__(self, deadline: Deadline, steps: float = float("inf")) -> None:
        self._deadline = deadline
        self._left = steps

    def spend(self, steps: int) -> None:
        """Call it before the work. Raises `TooLarge` or `OutOfTime`."""
        self._deadline.remaining()
        self._left -= steps
        if self._left < 0:
            raise TooLarge
