"""Disputes: one record, two accounts, and moves let stand."""

from random import Random

import pytest
from msgspec.structs import replace

import solver
from referee.deterrence.game import GAME
from referee.deterrence.record import Build, Reveal
from referee.deterrence.view import seen_by
from referee.record import Claim
from tests.referee.deterrence.helpers import build, fixture, move, opening, position

ARMED = {"vladivostok": "R M M M C", "san_diego": "R M A $"}
STRIKE = move("ussr", "attack", "vladivostok")


def dispute(name):
    return fixture(f"disputes/{name}")


@pytest.mark.parametrize(
    ("name", "status", "winner", "rule"),
    [
        ("forgotten-bonus", "wrong-result", "usa", None),
        ("tied-detente", "wrong-result", "ussr", None),
        ("wrong-mark", "legal", "ussr", None),
        ("last-table", "legal", None, None),
        ("illegal-behind-in-treaties", "illegal", None, "attack.treaties"),
        ("illegal-fourth-treaty", "illegal", None, "treaty.limit"),
        ("illegal-swapped-piece", "illegal", None, "reveal"),
        ("illegal-one-missile-too-many", "illegal", None, "reveal"),
    ],
)
def test_disputes(name, status, winner, rule):
    ruling = solver.adjudicate(dispute(name))
    assert (ruling.status, ruling.winner) == (status, winner)
    assert [violation.rule for violation in ruling.violations] == [f"deterrence.{rule}"] * bool(
        rule
    )
    assert bool(ruling.instead) == bool(rule)


def test_a_move_that_is_let_stand_is_listed_and_the_rest_is_judged():
    ruling = solver.adjudicate(dispute("illegal-fourth-treaty"), let_stand=[1, 2])
    assert (ruling.status, ruling.winner, ruling.let_stand) == ("illegal", "ussr", [1])
    assert ruling.notes == ["Move 2 breaks no rule, so there is nothing to let stand."]
    assert [(other.value, other.verdict.status) for other in ruling.other_readings] == [
        (4, "legal")
    ]


def test_what_nobody_could_do_cannot_stand():
    ruling = solver.adjudicate(position(STRIKE | {"missiles": 9}, **ARMED), let_stand=[1])
    assert (ruling.winner, ruling.let_stand) == (None, [])
    assert "cannot stand" in ruling.notes[0]


@pytest.mark.parametrize("number", [1, 2])
def test_a_foul_that_only_a_reveal_shows_can_stand(number):
    shown = move("ussr", "reveal", city="vladivostok", counts={"command": 0})
    record = position(STRIKE, shown, vladivostok="R M M M C/$")
    assert solver.check(record).violations[0].move == 2
    ruling = solver.adjudicate(record, let_stand=[number])
    assert ([v.rule for v in ruling.violations], ruling.winner) == (
        ["deterrence.attack.command"],
        "ussr",
    )


@pytest.mark.parametrize("seed", range(20))
def test_two_honest_accounts_give_the_whole_games_ruling(seed):
    game = GAME.simulate(Random(seed), {})
    ussr, usa = seen_by(game, "ussr"), seen_by(game, "usa")
    shuffled = [replace(m, drew=m.drew[::-1]) if isinstance(m, Build) else m for m in usa.moves]
    shuffled.insert(3, Reveal("usa", "washington", ["money"]))
    ruling, whole = solver.adjudicate(ussr, replace(usa, moves=shuffled)), solver.adjudicate(game)
    assert (ruling.status, ruling.winner, ruling.score) == ("legal", whole.winner, whole.score)
    assert [step.text for step in ruling.reasoning] == [step.text for step in whole.reasoning]


def test_a_conflict_is_shown_with_each_accounts_result_and_nobody_is_blamed():
    ruling = solver.adjudicate(dispute("account-ussr"), dispute("account-usa-differing"))
    (conflict,) = ruling.violations
    assert (conflict.rule, conflict.move, conflict.by, ruling.winner) == (
        "game.accounts",
        8,
        None,
        None,
    )
    assert [account.status for account in ruling.accounts] == ["legal", "legal"]
    assert ruling.versions[0].winner == "ussr"


def test_accounts_that_are_each_possible_can_contradict_each_other():
    builder = opening(build("ussr", "omsk", spied=None))
    spy = opening(build("ussr", "omsk", placed=None, spied="missile"))
    (conflict,) = solver.adjudicate(builder, spy).violations
    assert (conflict.rule, conflict.by) == ("game.accounts", None)


def test_a_move_that_both_accounts_have_wrong_is_simply_illegal():
    record = opening(build("usa", "omaha"))
    assert solver.adjudicate(record, record).violations[0].rule == "deterrence.turn.order"


def test_two_last_tables_fill_in_each_others_marks():
    ussr = position(STRIKE, vladivostok="R M M C", san_diego="R A M/A $")
    usa = position(STRIKE, vladivostok="R M/A M/$ C", san_diego="R A A $")
    assert solver.adjudicate(ussr, usa).winner == "usa"
    differing = position(STRIKE, vladivostok="R A/$ M C", san_diego="R A A $")
    assert solver.adjudicate(ussr, differing).violations[0].move == 0


def test_each_accounts_claim_is_judged():
    ussr, usa = (
        replace(dispute(f"account-{side}"), result=Claim(side)) for side in ("ussr", "usa")
    )
    ruling = solver.adjudicate(ussr, usa)
    assert (ruling.status, ruling.winner) == ("wrong-result", "ussr")
    assert ruling.message.startswith("The second account claims a win for USA")


def test_a_wrong_mark_is_weighed():
    assert "looked safe, though it was not" in solver.adjudicate(dispute("wrong-mark")).notes[-1]
    harmless = opening(build("ussr", "omsk", marks=["range"]))
    assert "never changed what looked safe" in solver.adjudicate(harmless).notes[-1]


def test_all_the_missiles_and_some_of_them_are_different_accounts():
    accounts = position(STRIKE, **ARMED), position(STRIKE | {"missiles": 1}, **ARMED)
    for first, second in accounts, accounts[::-1]:
        assert solver.adjudicate(first, second).violations[0].rule == "game.accounts"


def test_each_side_may_write_a_draw_down_as_its_own_move():
    accounts = (opening(move(side, "agree-draw")) for side in ("ussr", "usa"))
    assert solver.adjudicate(*accounts).outcome == "draw"


def test_accounts_that_differ_on_what_was_marked_conflict():
    accounts = (opening(build("ussr", "omsk", marks=[piece])) for piece in ("range", "money"))
    assert "differ on the marks" in solver.adjudicate(*accounts).violations[0].message


def test_an_open_result_may_be_claimed_as_such():
    verdict = solver.check(replace(dispute("last-table"), result=Claim(outcome="undetermined")))
    assert (verdict.status, verdict.claim) == ("legal", None)


def mismarked(city, placed):
    drew = {"drew": ["antimissile", "money", "range"], "placed": placed, "spied": "range"}
    return build("ussr", city) | drew | {"marks": ["money", "range"]}


def test_wrong_marks_that_mislead_only_together_are_blamed_together():
    quiet = build("usa", "omaha", "$$R")
    marked = [mismarked("warsaw", "antimissile"), quiet, mismarked("warsaw", "money"), quiet]
    moves = [*marked, mismarked("omsk", "money"), quiet, move("usa", "attack", "london")]
    notes = solver.adjudicate(position(*moves, london="A M C R A", warsaw="M M $ $")).notes
    assert notes[-2].startswith("The wrong marks at moves 1 and 3 together misled the USA")
    assert notes[-1] == "The wrong mark at move 5 would not alone have changed what looked safe."


def test_a_wrong_mark_can_mislead_a_retaliation():
    moves = mismarked("moscow", "antimissile"), build("usa", "omaha", "$$R")
    cities = {"moscow": "$ M M R R", "washington": "$ M R R R"}
    record = position(*moves, move("ussr", "attack", "moscow"), **cities)
    assert (
        "a retaliation from Washington on Moscow looked safe" in solver.adjudicate(record).notes[-1]
    )


def test_a_wrong_mark_can_hide_a_threat():
    armed = build("ussr", "vladivostok", "M$R", marks=["money"])
    moves = armed, build("usa", "omaha", "$$R"), STRIKE
    notes = solver.adjudicate(position(*moves, vladivostok="R M $ C")).notes
    assert "facing an attack from Vladivostok looked safe" in notes[-1]
