"""Literals that fold away: True is sure, None is impossible, and only the rest reach CP-SAT."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from solver import cpsat

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import BoundedLinearExpression, IntVar

# A CP-SAT literal, or True. Each may be set only if what it stands for holds.
Claim = Any
# What can be claimed of each place; the others are ruled out.
Claims = dict[str, Claim]


class Logic:
    def __init__(self) -> None:
        self.model = cpsat.new_model()

    def flag(self) -> "IntVar":
        return self.model.new_bool_var("")

    def any_of(self, claims: Iterable[Claim | None]) -> Claim | None:
        possible = [claim for claim in claims if claim is not None]
        if any(claim is True for claim in possible):
            return True
        if len(possible) < 2:
            return possible[0] if possible else None
        flag = self.flag()
        self.model.add_bool_or(possible).only_enforce_if(flag)
        return flag

    def all_of(self, *claims: Claim | None) -> Claim | None:
        if any(claim is None for claim in claims):
            return None
        open_claims: list[Claim] = [claim for claim in claims if claim is not True]
        if len(open_claims) < 2:
            return open_claims[0] if open_claims else True
        flag = self.flag()
        self.model.add_bool_and(open_claims).only_enforce_if(flag)
        return flag

    def that(self, *facts: "BoundedLinearExpression | bool") -> "IntVar":
        flag = self.flag()
        self.given(flag, *facts)
        return flag

    def given(self, claim: Claim, *facts: "BoundedLinearExpression | bool") -> None:
        for fact in facts:
            self.model.add(fact).only_enforce_if(claim)

    def needs(self, flag: Claim, claim: Claim | None) -> None:
        self.model.add_bool_or([] if claim is None else [claim]).only_enforce_if(flag)

    def spread(self, *steps: tuple[Claims, Mapping[str, list[str]]]) -> Claims:
        """The places that are next to a claimed one, by any of these adjacencies."""
        sources: dict[str, list[Claim]] = {}
        for claims, near in steps:
            for place, claim in claims.items():
                for other in near[place]:
                    sources.setdefault(other, []).append(claim)
        return {place: self.any_of(claims) for place, claims in sources.items()}

    def both(self, first: Claims, second: Claims) -> Claims:
        return {
            key: self.all_of(claim, second[key]) for key, claim in first.items() if key in second
        }
