"""Of a whole log and a damaged copy, the ruling is on the whole one."""

import pytest

import referee
import solver
from brink.services.examples import FIXTURES
from referee.errors import Unreadable
from tests.referee.twilight_struggle.app import simulated_log
from tests.referee.twilight_struggle.playdek.test_damaged_logs import LINES, LOG, without

DAMAGED = {
    "cannot be read at line 27": without(30),
    "repeats lines": "\n".join(LINES[:25] + LINES[14:]),
    "is wrong at line 20": LOG.replace("Ops to 2", "Ops to 3"),
    "lacks 1 line of it, from line 20 on": without(20),
}


@pytest.mark.parametrize("damage", DAMAGED)
@pytest.mark.parametrize("whole", ["first", "second"])
def test_the_whole_copy_is_ruled_on(damage, whole):
    logs = [LOG, DAMAGED[damage]][:: 1 if whole == "first" else -1]
    ruling = solver.adjudicate(*logs)
    assert (ruling.status, ruling.winner) == ("legal", "ussr")
    assert f"ruling is on the {whole} account alone" in ruling.notes[0]
    assert damage in ruling.notes[0]


def test_a_damaged_log_of_another_game_is_not_set_aside():
    with pytest.raises(Unreadable):
        solver.adjudicate(simulated_log(2)[0], without(30))


def test_a_damaged_log_that_goes_further_is_not_set_aside():
    with pytest.raises(Unreadable):
        solver.adjudicate("\n".join(LINES[:37]), without(30))


def test_two_whole_logs_that_differ_are_two_accounts():
    assert solver.adjudicate(LOG, LOG.replace("Hungary", "Austria")).conflicts


@pytest.mark.parametrize("lines", [76, 80, 84])
def test_a_log_that_breaks_off_within_a_move_does_not_conflict_with_the_whole(lines):
    whole = (FIXTURES / "twilight-struggle" / "simulated-playdek-log.txt").read_text("utf-8")
    cut = "\n".join(whole.split("\n")[:lines])
    assert referee.parse(cut).moves[-1].partial
    for logs in (whole, cut), (cut, whole):
        ruling = solver.adjudicate(*logs)
        assert (ruling.conflicts, ruling.winner) == ([], "ussr")
