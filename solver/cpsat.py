"""The one way in to CP-SAT: repeatable, interruptible, and never reading an unproved value.

In a model, `+=` changes a sum in place, and with it every expression that was built on that sum.
"""

from collections.abc import Sequence
from threading import Thread
from typing import TYPE_CHECKING

from solver.deadline import Deadline, OutOfTime

# Importing ortools takes half a second, so nothing does it before a model is wanted.
if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar


def new_model() -> "CpModel":
    from ortools.sat.python.cp_model import CpModel

    return CpModel()


def solve(model: "CpModel", deadline: Deadline, **parameters: int | bool) -> "CpSolver | None":
    """A solver that holds a solution, proved optimal if there is an objective; None if none exists.

    `parameters` are CP-SAT's own, for a model that has been measured to need them.
    """
    solver, found = _search(model, deadline, parameters)
    return solver if found else None


def minimal_conflict(
    model: "CpModel", facts: Sequence["IntVar"], deadline: Deadline, **parameters: int | bool
) -> list[int] | None:
    """The indexes of facts that cannot all hold, none of which can be spared; None if all can.

    Each fact is a literal of its own that enforces some constraints of a model without an
    objective. Earlier facts are dropped first, so put the plainest last.
    """

    def conflict_within(indexes: list[int]) -> list[int] | None:
        model.clear_assumptions()
        model.add_assumptions([facts[index] for index in indexes])
        solver, found = _search(model, deadline, parameters)
        model.clear_assumptions()
        if found:
            return None
        # CP-SAT's core is not minimal, and after presolve may name a literal that was not assumed.
        core = set(solver.sufficient_assumptions_for_infeasibility())
        named = [index for index in indexes if facts[index].index in core]
        return named if len(named) == len(core) else indexes

    kept = list(range(len(facts)))
    if conflict_within(kept) is None:
        return None
    core = kept
    for index in range(len(facts)):
        rest = [other for other in kept if other != index]
        smaller = conflict_within(rest) if index in core else core
        if smaller is not None:
            kept, core = rest, smaller
    return kept


def _search(
    model: "CpModel", deadline: Deadline, parameters: dict[str, int | bool]
) -> tuple["CpSolver", bool]:
    from ortools.sat.python import cp_model

    solver = cp_model.CpSolver()
    # One worker and a fixed seed give the same answer every time.
    settings = {"num_workers": 1, "random_seed": 1, "linearization_level": 2, **parameters}
    for name, value in settings.items():
        setattr(solver.parameters, name, value)
    solver.parameters.max_time_in_seconds = deadline.remaining()
    # CP-SAT's own handler would make Ctrl-C look like a time-out.
    solver.parameters.catch_sigint_signal = False

    statuses = []
    search = Thread(target=lambda: statuses.append(solver.solve(model)), daemon=True)
    search.start()
    try:
        search.join()
    except BaseException:
        solver.stop_search()
        raise
    if statuses in ([cp_model.OPTIMAL], [cp_model.INFEASIBLE]):
        return solver, statuses == [cp_model.OPTIMAL]
    if statuses in ([cp_model.UNKNOWN], [cp_model.FEASIBLE]):
        raise OutOfTime
    raise RuntimeError(f"CP-SAT refused the model: {model.validate() or statuses}")
