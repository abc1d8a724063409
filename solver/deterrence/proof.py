"""Finding the few facts that a contradiction rests on."""

from collections.abc import Sequence

from referee.deterrence.components import Marks
from solver.deadline import Deadline
from solver.deterrence import search
from solver.deterrence.conditions import Condition, given
from solver.deterrence.facts import Fact
from solver.inquiry import Refuted


def needed_facts(
    marks: Sequence[Marks], supposed: Condition, facts: Sequence[Fact], deadline: Deadline
) -> list[Fact]:
    """A minimal set of the facts, in their order, that rules out what is supposed.

    Marks are dropped last, so the bag is cited only where marks do not suffice.
    """
    telling = [fact for fact in facts if given(marks, fact.condition) is not True]
    marks_last = sorted(telling, key=lambda fact: fact.piece is not None)
    kept = search.minimal_conflict(marks, supposed, (f.condition for f in marks_last), deadline)
    if kept is None:
        raise Refuted("could not find the facts behind a proof")
    needed = {marks_last[index] for index in kept}
    return [fact for fact in telling if fact in needed]
