"""Plans against defenders who choose where to engage their support.

The cheapest fixed line that nothing stops bounds the oil from above. A defence that stops every
cheaper line proves it the least. A line that slips past such a defence may still be made sure, by
changing course wherever the defenders engage. What that leaves open goes to a plain search.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, product

from referee.defcon_1.components import Bloc
from referee.defcon_1.moves import Attack
from referee.defcon_1.packs.pack import Choice
from referee.defcon_1.state import Table
from referee.errors import Illegal
from solver.deadline import Deadline
from solver.defcon_1.model.support import against_any_defence, against_guards, front_of
from solver.defcon_1.model.variables import support_of, targets
from solver.defcon_1.search.exhaustive import ExhaustiveSearch, GaveUp
from solver.defcon_1.search.plans import (
    ConquestPlan,
    Fallback,
    Moves,
    candidate_lines,
    oil_of,
    shortfall,
)
from solver.defcon_1.search.replay import endings_of, has_fallen, sure_outcomes
from solver.inquiry import confirm

_MOST_DEFENCES = 12
_LINES_A_DEFENCE = 3
_MOST_FALLBACKS = 24


class PlanSearch:
    """The search for the cheapest sure plan, which is `best` once that `is_proved`.

    If a simple defence is the proof, it is to engage whenever behind in one of the `guards`.
    """

    def __init__(self, bloc: Bloc, goal: Sequence[Choice], deadline: Deadline) -> None:
        self._bloc, self._goal, self._deadline = bloc, goal, deadline
        self._fallbacks_left = _MOST_FALLBACKS
        self.best: ConquestPlan | None = None
        self.is_proved = False
        self.guards: list[str] | None = None

    def search(self, table: Table) -> None:
        self.best = self._fixed(table, oil_of(table))
        self.guards = self._refutation(table) if self._supported(table) else []
        if self.guards is None:
            exhaustive = ExhaustiveSearch(self._bloc, self._goal, self._deadline)
            try:
                while exhaustive.is_sure(table, oil := self._to_beat(table)):
                    self.best = exhaustive.plan(table, oil)
            except (GaveUp, RecursionError):
                return
        self.is_proved = True

    def _to_beat(self, table: Table) -> int:
        return self.best.oil - 1 if self.best else oil_of(table)

    def _fixed(self, table: Table, oil: int) -> ConquestPlan | None:
        supported, deadline, plans = self._supported(table), self._deadline, []
        for series in candidate_lines(
            table, self._goal, against_any_defence, supported, oil, deadline
        ):
            for line in islice(series, 1):
                ends = sure_outcomes(table, self._bloc, line, self._is_met, deadline)
                confirm(bool(ends), "the plan")
                plans.append(
                    ConquestPlan(oil_of(table) - min(map(oil_of, ends)), line, [], ends[0])
                )
        return min(plans, key=lambda plan: plan.oil, default=None)

    def _refutation(self, table: Table) -> list[str] | None:
        """Guards that no line cheaper than `best` gets past. The lines that do may improve it."""
        suspects = self._fought_over(table, self.best.moves) if self.best else []
        hopefuls: list[tuple[list[str], Iterator[Moves]]] = []
        for guards in self._defences(table, suspects):
            escapes = self._past(table, guards, self._to_beat(table))
            if (line := next(escapes, None)) is None:
                return guards
            suspects += self._fought_over(table, line)
            hopefuls.append((guards, chain([line], escapes)))
        for guards, escapes in hopefuls:
            for line in escapes if guards else ():
                if cheaper := self._adapted(table, line, self._to_beat(table)):
                    self.best = cheaper
                    return self._refutation(table)
                if self._fallbacks_left == 0:
                    return None
        return None

    def _past(self, table: Table, guards: list[str], oil: int) -> Iterator[Moves]:
        for series in candidate_lines(
            table, self._goal, against_guards, guards, oil, self._deadline
        ):
            yield from islice(series, _LINES_A_DEFENCE)

    def _adapted(self, start: Table, line: Moves, oil: int) -> ConquestPlan | None:
        """The line as it goes if nobody engages, with a sure fallback for every other case."""
        table, plan = start, ConquestPlan(0, [], [], start)
        for move in line:
            if isinstance(move, Attack) and has_fallen(table, self._bloc, move.to):
                continue
            try:
                ends = endings_of(table, move, self._deadline)
            except Illegal:
                return None
            plan.moves.append(move)
            table = plan.end = ends.pop(0)
            spent = oil_of(start) - oil_of(table)
            plan.oil = max(plan.oil, spent)
            for engaged, end in sorted(ends.items()):
                if (rest := self._fallback(end, oil - spent)) is None:
                    return None
                plan.oil = max(plan.oil, spent + rest.oil)
                plan.fallbacks.append(
                    Fallback(len(plan.moves), engaged, rest.moves, rest.fallbacks)
                )
        return plan if self._is_met(table) and plan.oil <= oil else None

    def _fallback(self, table: Table, oil: int) -> ConquestPlan | None:
        if self._fallbacks_left == 0:
            return None
        self._fallbacks_left -= 1
        if (fixed := self._fixed(table, oil)) or not (supported := self._supported(table)):
            return fixed
        line = next(self._past(table, supported, oil), None)
        return None if line is None else self._adapted(table, line, oil)

    def _defences(self, table: Table, suspects: list[str]) -> Iterator[list[str]]:
        """Each one once, as `suspects` grows with the places that lines fight over."""
        tried: list[list[str]] = []
        while len(tried) < _MOST_DEFENCES:
            untried = (each for each in self._guards(table, suspects) if each not in tried)
            if (guards := next(untried, None)) is None:
                return
            tried.append(guards)
            yield guards

    def _guards(self, table: Table, suspects: list[str]) -> Iterator[list[str]]:
        """None; each defender on one place; all that was fought over; the goal; everything."""
        yield []
        fronts: dict[object, list[str]] = {}
        for place in dict.fromkeys(suspects):
            fronts.setdefault(front_of(table, place), []).append(place)
        yield from map(sorted, islice(product(*fronts.values()), _MOST_DEFENCES // 2))
        yield sorted(set(suspects))
        wanted = {area for choice in self._goal for area in choice.among}
        yield sorted(wanted.intersection(self._supported(table)))
        yield sorted(self._supported(table))

    def _supported(self, table: Table) -> list[str]:
        return [place for place in targets(table, self._bloc) if support_of(table, place)]

    def _fought_over(self, table: Table, line: Moves) -> list[str]:
        return [move.to for move in line if isinstance(move, Attack) and support_of(table, move.to)]

    def _is_met(self, table: Table) -> bool:
        return shortfall(table, self._goal) == 0
