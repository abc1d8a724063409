"""The order of `build`. Its exact figures are held to brute force with the other questions."""

import json

import pytest

import solver
from solver.deterrence.questions.move import BUDGET
from tests.solver.deterrence.engine.test_move import position

# Washington's strike on Warsaw wins, and so would Vladivostok's, given a command.
EXPOSED = {
    "washington": "$ M M R R",
    "san_diego": "R A $ $",
    "warsaw": "A M $ $",
    "moscow": "$ A A M",
    "omsk": "M A $ A",
    "vladivostok": "R M M $",
}


def build(record, drew):
    return solver.solve("build", record, drew=drew)


def test_a_certain_detente_comes_before_a_smaller_threat():
    record = position(
        "usa",
        san_diego="R M $ A A M",
        omaha="M A $ A R M",
        washington="$ A $ M A A",
        london="A M $ M M M",
        warsaw="A M/A $ M R",
        moscow="$ M/A M/$ R R M",
        omsk="M M/A $ A",
        vladivostok="R M/A A/$ A",
    )
    answer = build(record, "A$R")
    best = answer.placements[0]
    assert (best.piece, best.option.proved, best.option.winning_chance) == ("money", True, 1)
    assert best.then.threat_wins > min(it.then.threat_wins for it in answer.placements)


def test_the_ussr_stops_the_strike_that_would_come_before_its_own():
    best, *others = build(position("ussr", **EXPOSED), "AC$").placements
    assert (best.piece, best.city, best.then.safe) == ("antimissile", "warsaw", False)
    assert any(other.then.safe for other in others)


def test_only_money_counts_in_the_last_round(brink):
    record = position(
        "ussr",
        san_diego="R M/A $ $ A A A",
        omaha="M M/A A A $ R A",
        washington="$ M/A M R R M/A $",
        london="A M/A $ A/$ M M",
        warsaw="A M $ $ M M",
        moscow="$ A M M $ A A",
        omsk="M A R R $ R A",
        vladivostok="R M A $ R C A",
    )
    prose = brink("solve", "build", "-", "--drew", "A$R", stdin=json.dumps(record)).prose
    assert prose.startswith("Place money in")
    assert "3 other options are about as good" in prose
    assert "strike" not in prose
    assert "may attack" not in prose


def test_it_repeats_and_agrees_with_the_best_move():
    record = position("usa")
    answer = build(record, "MAR")
    assert answer == build(record, "missile, antimissile, range")
    advised = solver.solve("move", record, drew="MAR", effort=BUDGET.effort)
    assert [it.option for it in answer.placements] == advised.candidates


@pytest.mark.parametrize("typed", [["M", "A", "R"], ["MAR"], ["m,a,r"], ["R A M"]])
def test_a_draw_however_it_is_typed(typed, brink):
    run = brink(
        "solve", "build", "-", "--json", "--drew", *typed, stdin=json.dumps(position("usa"))
    )
    assert {it["piece"] for it in run.json[0]["placements"]} == {"missile", "antimissile", "range"}


def test_three_alike_may_be_put_back(brink):
    record = position("ussr", **EXPOSED)
    answer = build(record, "RRR")
    assert (answer.advice.move, len(answer.placements)) == ({"do": "redraw"}, 4)
    run = brink("solve", "build", "-", "--drew", "RRR", stdin=json.dumps(record))
    assert run.prose.startswith("Put the three back")
    assert "(draw again)" in run.prose


def test_out_of_turn_it_says_what_it_supposes():
    built = {"do": "build", "drew": ["money"] * 3, "placed": "money", "city": "omaha"}
    answer = build(position("usa", moves=[built | {"by": "usa", "spied": None}]), "MAR")
    assert len(answer.placements) == 12
    assert "It is not the turn of the USA to build" in answer.notes[0]
