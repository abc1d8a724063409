"""The adapter survives a wrong proof from CP-SAT, and Ctrl-C at any moment."""

import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path

import pytest

from solver import cpsat
from solver.deadline import Deadline, OutOfTime

CpSolver = cpsat.library().CpSolver


@pytest.fixture
def overlooking(monkeypatch):
    """Make searches under the usual settings miss the solutions in which a literal holds."""
    honest = CpSolver.solve

    def overlook(literal):
        def solve(solver, model):
            if solver.parameters.random_seed == 1:
                model = model.clone()
                model.add_bool_or([~literal])
            return honest(solver, model)

        monkeypatch.setattr(CpSolver, "solve", solve)

    return overlook


@pytest.fixture
def ctrl_c():
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield lambda: signal.raise_signal(signal.SIGINT)
    signal.signal(signal.SIGINT, inherited)


def pigeons(holes):
    """One more than there are holes: quick with the linear relaxation, endless without."""
    model = cpsat.new_model()
    sits = [[model.new_bool_var("") for _ in range(holes)] for _ in range(holes + 1)]
    for pigeon in sits:
        model.add_bool_or(pigeon)
    for hole in zip(*sits, strict=True):
        model.add_at_most_one(hole)
    return model


ENDLESS = {"linearization_level": 0, "cp_model_presolve": False, "symmetry_level": 0}


@pytest.mark.parametrize("others", [0, 3000])
def test_a_wrong_proof_that_there_is_no_solution_is_not_believed(overlooking, others):
    model = cpsat.new_model()
    model.add_exactly_one([True, *(model.new_bool_var("") for _ in range(others))])
    model.add_bool_or([needed := model.new_bool_var("")])
    overlooking(needed)
    assert cpsat.solve(model, Deadline()).value(needed) == 1


@pytest.mark.parametrize(("aim", "sign", "best"), [("minimize", -1, -7), ("maximize", 1, 27)])
def test_a_wrong_proof_that_there_is_none_better_is_not_believed(overlooking, aim, sign, best):
    model = cpsat.new_model()
    bonus, number = model.new_bool_var(""), model.new_int_var(0, 4, "")
    getattr(model, aim)(10 + sign * (bonus + 4 * number))
    overlooking(bonus)
    solution = cpsat.solve(model, Deadline())
    assert (solution.objective_value, solution.value(bonus)) == (best, 1)


def test_a_constant_objective_is_optimal():
    model = cpsat.new_model()
    model.minimize(3)
    assert cpsat.solve(model, Deadline()).objective_value == 3


@pytest.mark.parametrize(("contradicted", "conflict"), [(True, [0, 2]), (False, None)])
def test_a_conflict_does_not_rest_on_a_wrong_proof(overlooking, contradicted, conflict):
    model = cpsat.new_model()
    number, facts = model.new_int_var(0, 9, ""), [model.new_bool_var("") for _ in range(3)]
    demands = [number < (5 if contradicted else 9), number > 1, number > 6]
    for fact, demand in zip(facts, demands, strict=True):
        model.add(demand).only_enforce_if(fact)
    overlooking(facts[2])
    assert cpsat.minimal_conflict(model, facts, Deadline()) == conflict


def test_a_count_is_confirmed_under_a_third_set_of_settings(monkeypatch):
    honest, searches = CpSolver.solve, []

    def solve(solver, model):
        status, used = honest(solver, model), solver.parameters
        searches.append((status.name, (used.cp_model_presolve, used.linearization_level)))
        return status

    monkeypatch.setattr(CpSolver, "solve", solve)
    assert cpsat.solve(pigeons(14), Deadline()) is None
    statuses, settings = zip(*searches, strict=True)
    assert statuses == ("INFEASIBLE", "UNKNOWN", "INFEASIBLE")
    assert all(one != other for one, other in combinations(settings, 2))


def test_a_time_out_is_no_proof():
    with pytest.raises(OutOfTime):
        cpsat.solve(pigeons(20), Deadline(0.05), **ENDLESS)


def test_ctrl_c_before_the_search_has_begun_still_ends_it(monkeypatch, ctrl_c):
    honest_solve, honest_stop = CpSolver.solve, CpSolver.stop_search
    stopped, timed_out, threads = threading.Event(), [], threading.enumerate()

    def solve(solver, model):
        ctrl_c()
        stopped.wait(30)
        status = honest_solve(solver, model)
        timed_out.append(solver.wall_time > 20)
        return status

    monkeypatch.setattr(CpSolver, "solve", solve)
    monkeypatch.setattr(CpSolver, "stop_search", lambda self: (honest_stop(self), stopped.set()))
    with pytest.raises(KeyboardInterrupt):
        cpsat.solve(pigeons(20), Deadline(30), **ENDLESS)
    assert (timed_out, threading.enumerate()) == ([False], threads)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_a_program_s_own_handler_of_ctrl_c_decides(monkeypatch, ctrl_c):
    honest, heard = CpSolver.solve, []
    signal.signal(signal.SIGINT, lambda *_: heard.append("Ctrl-C"))
    monkeypatch.setattr(CpSolver, "solve", lambda *given: ctrl_c() or honest(*given))
    assert cpsat.solve(cpsat.new_model(), Deadline())
    assert heard == ["Ctrl-C"]


def test_any_thread_may_solve():
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(cpsat.solve, pigeons(2), Deadline()).result() is None


INTERRUPTED_LOAD = """
import signal, sys
from brink.cli.main import main

class Compiled:
    def find_spec(self, name, *_):
        try:
            if name == "ortools":
                signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            raise ImportError("initialization failed") from None

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Compiled())
main(["solve", "conquer", "fixtures/defcon-1/landing.json", "--area", "CUBA"])
"""


def test_ctrl_c_while_ortools_loads_is_an_interruption():
    command, root = [sys.executable, "-c", INTERRUPTED_LOAD], Path(__file__).parents[2]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)
    assert (done.returncode, "fault" in done.stderr) == (130, False)


CALLER = """
import sys
from concurrent.futures import ThreadPoolExecutor

from solver import cpsat
from solver.deadline import Deadline

def ours():
    model = cpsat.new_model()
    model.maximize(number := model.new_int_var(0, 3, ""))
    assert cpsat.solve(model, Deadline()).value(number) == 3

def theirs():
    import pandas
    from ortools.sat.python import cp_model

    assert cp_model.pd is pandas
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    flags = model.new_bool_var_series("x", pandas.Index([1, 2]))
    model.maximize(flags.sum())
    solver.solve(model)
    assert solver.values(flags).tolist() == [1, 1]

def meanwhile(event, arguments):
    if event == "import" and arguments[0] == "ortools.sat.python.cp_model_helper":
        with ThreadPoolExecutor(1) as pool:
            seen.append(pool.submit(__import__, "pandas").result().Index([1]).size)

seen = []
"""


@pytest.mark.parametrize(
    "steps",
    [
        "theirs(); ours(); theirs()",
        "ours(); assert 'pandas' not in sys.modules; theirs(); ours()",
        "sys.addaudithook(meanwhile); ours(); assert seen[0] == 1; theirs()",
    ],
    ids=["before", "after", "while ours loads"],
)
def test_a_callers_own_pandas_and_ortools_are_unharmed(steps):
    subprocess.run(
        [sys.executable, "-c", CALLER + steps], cwd=Path(__file__).parents[2], check=True
    )
