"""Conditions put to CP-SAT: a world that fits them, or the few facts that rule them out."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, cast

from referee.deterrence.components import PIECES, Marks, Piece
from solver import cpsat
from solver.deadline import Deadline
from solver.deterrence.model.conditions import (
    AllOf,
    Condition,
    Count,
    Open,
    Terms,
    World,
    given,
    split,
)
from solver.deterrence.model.facts import Fact
from solver.inquiry import Refuted

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpSolver, IntVar, LinearExpr

# These models are so small that preparing them would take longer than searching them.
TUNING: dict[str, int | bool] = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
}


def find(
    marks: Sequence[Marks], condition: Condition, deadline: Deadline, most: Terms = ()
) -> World | None:
    """A world that fits, with as many of the terms in `most` as any has. None if none fits."""
    condition, (_, most) = given(marks, condition), split(most, marks)
    if condition is False:
        return None
    if condition is True and not most:
        return [_in_order(kinds)[0] for kinds in marks]
    model = Model(marks)
    model.require(condition)
    if most:
        model.cp.maximize(model.total(most))
    solver = cpsat.solve(model.cp, deadline, **TUNING)
    return model.world(solver) if solver else None


def minimal_conflict(
    marks: Sequence[Marks], always: Condition, facts: Iterable[Condition], deadline: Deadline
) -> list[int] | None:
    """The indexes of a minimal set of facts that contradict `always`. Earlier ones go first."""
    model = Model(marks)
    model.require(given(marks, always))
    switches = [model.switch(given(marks, fact)) for fact in facts]
    return cpsat.minimal_conflict(model.cp, switches, deadline, **TUNING)


def needed_facts(
    marks: Sequence[Marks], supposed: Condition, facts: Sequence[Fact], deadline: Deadline
) -> list[Fact]:
    """A minimal set of the facts, in their order, that rules out what is supposed.

    Marks are dropped last, so the bag is cited only where marks do not suffice.
    """
    telling = [fact for fact in facts if given(marks, fact.condition) is not True]
    marks_last = sorted(telling, key=lambda fact: fact.piece is not None)
    kept = minimal_conflict(marks, supposed, (fact.condition for fact in marks_last), deadline)
    if kept is None:
        raise Refuted("could not find the facts behind a proof")
    needed = {marks_last[index] for index in kept}
    return [fact for fact in telling if fact in needed]


class Model:
    """One boolean for each kind that each piece may be, made when the piece is first mentioned."""

    def __init__(self, marks: Sequence[Marks]) -> None:
        self.cp = cpsat.new_model()
        self._marks = marks
        self._choices: dict[int, dict[Piece, IntVar]] = {}
        self._literals: dict[Open, IntVar] = {}

    def require(self, condition: Condition, *only_if: "IntVar") -> None:
        if isinstance(condition, AllOf):
            for part in condition.parts:
                self.require(part, *only_if)
            return
        if isinstance(condition, Count):
            total = self.total(condition.terms)
            allowed = cpsat.library().Domain.from_values(sorted(condition.allowed))
            constraint = self.cp.add_linear_expression_in_domain(total, allowed)
        elif isinstance(condition, bool):
            constraint = self.cp.add_bool_or([condition])
        else:
            constraint = self.cp.add_bool_or([self._literal(part) for part in condition.parts])
        if only_if:
            constraint.only_enforce_if(*only_if)

    def switch(self, condition: Condition) -> "IntVar":
        """A new literal that, when true, makes the condition hold."""
        literal = self.cp.new_bool_var("")
        self.require(condition, literal)
        return literal

    def total(self, terms: Terms) -> "LinearExpr":
        choices = ((self._choice(piece), kinds) for piece, kinds in terms)
        literals = [choice[kind] for choice, kinds in choices for kind in choice if kind in kinds]
        return cast("LinearExpr", cpsat.library().LinearExpr.sum(literals))

    def world(self, solver: "CpSolver") -> World:
        world = [_in_order(kinds)[0] for kinds in self._marks]
        for piece, choice in self._choices.items():
            world[piece] = next(
                kind for kind, is_so in choice.items() if solver.boolean_value(is_so)
            )
        return world

    def _literal(self, condition: Open) -> "IntVar":
        if condition not in self._literals:
            self._literals[condition] = self.switch(condition)
        return self._literals[condition]

    def _choice(self, piece: int) -> dict[Piece, "IntVar"]:
        if piece not in self._choices:
            choice = {kind: self.cp.new_bool_var("") for kind in _in_order(self._marks[piece])}
            self.cp.add_exactly_one(choice.values())
            self._choices[piece] = choice
        return self._choices[piece]


def _in_order(kinds: Marks) -> list[Piece]:
    """A set's order changes from run to run, and an answer's must not."""
    return [kind for kind in PIECES if kind in kinds]
