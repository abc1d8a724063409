"""The one way in to CP-SAT: repeatable, interruptible, and never resting on a single proof.

CP-SAT checks each solution against the model. Nothing checks its word that there is none, or none
better, and version 9.15 has been wrong about that. So a search under other settings must agree.

In a model, `+=` changes a sum in place, and with it every expression that was built on that sum.
"""

import builtins
import signal
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec, module_from_spec
from threading import Thread, current_thread, main_thread
from types import FrameType, SimpleNamespace
from typing import TYPE_CHECKING, Any, cast

from solver.deadline import Deadline, OutOfTime

# Importing ortools is slow, so nothing does it before a model is wanted.
if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar

Settings = Mapping[str, int | bool]

# One worker and a fixed seed give the same answer every time.
_USUAL: Settings = {"num_workers": 1, "random_seed": 1, "linearization_level": 2}
# The wrong proofs that are known came from presolve and from the linear relaxation. Without them
# a count can take for ever, so this search may give up.
_PLAIN: Settings = {
    "random_seed": 2,
    "linearization_level": 0,
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "max_number_of_conflicts": 5000,
}
# A large model takes many seconds without presolve, so it gets one pass, in another order.
_MANY_VARIABLES = 2000
_PLAIN_IF_LARGE: Settings = {
    **_PLAIN,
    "cp_model_presolve": True,
    "max_presolve_iterations": 1,
    "permute_variable_randomly": True,
}
# Windows does not deliver Ctrl-C in the middle of a wait.
_SECONDS_A_WAIT = 0.05


def new_model() -> "CpModel":
    return cast("CpModel", library().CpModel())


def solve(model: "CpModel", deadline: Deadline, **parameters: int | bool) -> "CpSolver | None":
    """A solver that holds a solution, proved optimal if there is an objective; None if none exists.

    An objective is in whole numbers. `parameters` are CP-SAT's own, for a model that has been
    measured to need them.
    """
    solver, found = _search(model, deadline, parameters)
    best = solver if found else _second_opinion(model, deadline, parameters)
    while best and model.has_objective():
        better = _second_opinion(_better_than(best, model), deadline, parameters)
        if better is None:
            break
        best = better
    return best


def minimal_conflict(
    model: "CpModel", facts: Sequence["IntVar"], deadline: Deadline, **parameters: int | bool
) -> list[int] | None:
    """The indexes of facts that cannot all hold, none of which can be spared; None if all can.

    Each fact is a literal of its own that enforces some constraints of a model without an
    objective. Earlier facts are dropped first, so put the plainest last.
    """

    def assuming(indexes: list[int]) -> "CpModel":
        model.clear_assumptions()
        model.add_assumptions([facts[index] for index in indexes])
        return model

    def conflict_within(indexes: list[int], trusting: bool) -> list[int] | None:
        if not trusting:
            return None if solve(assuming(indexes), deadline, **parameters) else indexes
        solver, found = _search(assuming(indexes), deadline, parameters)
        if found:
            return None
        # CP-SAT's core is not minimal, and after presolve may name a literal that was not assumed.
        core = set(solver.sufficient_assumptions_for_infeasibility())
        named = [index for index in indexes if facts[index].index in core]
        return named if len(named) == len(core) else indexes

    def shrink(*, trusting: bool) -> list[int] | None:
        kept = list(range(len(facts)))
        if conflict_within(kept, trusting) is None:
            return None
        core = kept
        for index in range(len(facts)):
            rest = [other for other in kept if other != index]
            smaller = conflict_within(rest, trusting) if index in core else core
            if smaller is not None:
                kept, core = rest, smaller
        return kept

    # A wrong proof at any step would leave facts that can all hold, so one check finds it.
    kept = shrink(trusting=True)
    if kept is not None and _second_opinion(assuming(kept), deadline, parameters):
        kept = shrink(trusting=False)
    model.clear_assumptions()
    return kept


@cache
def library() -> Any:
    """Our own copy of ortools' module `cp_model`, which loads without pandas.

    pandas would take half of the loading time, for methods that we never call. Only this copy is
    given a stand-in, and nothing can import it, so a caller's own pandas and ortools are untouched.
    """
    pandas = SimpleNamespace(Index=object, Series=object)

    def import_(name: str, *rest: Any) -> Any:
        return pandas if name == "pandas" else __import__(name, *rest)

    # A compiled module that is interrupted while it loads raises an ImportError instead.
    with ctrl_c_put_off():
        spec: Any = find_spec("ortools.sat.python.cp_model")
        module = module_from_spec(spec)
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": import_}
        spec.loader.exec_module(module)
    return module


def _better_than(best: "CpSolver", model: "CpModel") -> "CpModel":
    narrowed, objective = model.clone(), model.proto.objective
    # A model holds every objective as one to minimize.
    terms = [narrowed.get_int_var_from_proto_index(index) for index in objective.vars]
    cost = library().LinearExpr.weighted_sum(terms, list(objective.coeffs))
    narrowed.add(cost < best.value(cost))
    return narrowed


def _second_opinion(model: "CpModel", deadline: Deadline, first: Settings) -> "CpSolver | None":
    """A solution that a search with the `first` settings missed, if there is one."""
    is_large = len(model.proto.variables) > _MANY_VARIABLES
    solver, status = _run(model, deadline, _PLAIN_IF_LARGE if is_large else _PLAIN)
    if status != "UNKNOWN":
        return None if status == "INFEASIBLE" else solver
    presolved = first.get("cp_model_presolve", True)
    other = {**first, "random_seed": 2, "cp_model_presolve": not presolved}
    solver, found = _search(model, deadline, other)
    return solver if found else None


def _search(model: "CpModel", deadline: Deadline, settings: Settings) -> tuple["CpSolver", bool]:
    """A search to the end, and whether it found a solution."""
    solver, status = _run(model, deadline, settings)
    if status in ("UNKNOWN", "FEASIBLE"):
        raise OutOfTime
    return solver, status == "OPTIMAL"


def _run(model: "CpModel", deadline: Deadline, settings: Settings) -> tuple["CpSolver", str]:
    """The solver after its search, and the name of its status."""
    solver = library().CpSolver()
    for name, value in {**_USUAL, **settings}.items():
        setattr(solver.parameters, name, value)
    solver.parameters.max_time_in_seconds = deadline.remaining()
    # CP-SAT's own handler would make Ctrl-C look like a time-out.
    solver.parameters.catch_sigint_signal = False

    statuses: list[str] = []
    # The process aborts if it exits while this thread is in CP-SAT, so it is always waited for.
    search = Thread(target=lambda: statuses.append(solver.solve(model).name), daemon=False)
    with ctrl_c_put_off() as interruptions:
        search.start()
        try:
            while search.is_alive():
                # A stop that comes before the search has begun is lost, so it is repeated.
                if interruptions or deadline.has_passed:
                    solver.stop_search()
                search.join(_SECONDS_A_WAIT)
        finally:
            # The handler of any other signal may have raised.
            solver.stop_search()
    if statuses in ([], ["MODEL_INVALID"]):
        raise RuntimeError(f"CP-SAT refused the model: {model.validate() or statuses}")
    return solver, statuses[0]


@contextmanager
def ctrl_c_put_off() -> Iterator[Sequence[BaseException]]:
    """Collect what Ctrl-C would raise within the block, and raise it when the block ends."""
    interruptions: list[BaseException] = []
    handler = signal.getsignal(signal.SIGINT)
    if not callable(handler) or current_thread() is not main_thread():
        # Nothing is raised here: Ctrl-C is ignored, ends the process, or goes to another thread.
        yield interruptions
        return

    def put_off(number: int, frame: FrameType | None) -> None:
        try:
            handler(number, frame)
        except BaseException as interruption:
            interruptions.append(interruption)

    signal.signal(signal.SIGINT, put_off)
    try:
        yield interruptions
    finally:
        signal.signal(signal.SIGINT, handler)
        if interruptions:
            raise interruptions[0]
