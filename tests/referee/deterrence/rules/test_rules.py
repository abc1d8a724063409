import pytest

import referee
from referee.deterrence.catalogue import RULES
from referee.deterrence.game import GAME
from tests.referee.deterrence.helpers import build, move, opening, position, treaty

ARMED = {"vladivostok": "R M M M C", "san_diego": "R M A $"}
STRIKE = move("ussr", "attack", "vladivostok")
FOUR_MISSILES = {
    "warsaw": ["antimissile", "missile"],
    "moscow": ["money", "missile"],
    "omsk": ["missile", "missile"],
    "vladivostok": ["range", "missile"],
}
SIX_EACH = dict.fromkeys(["warsaw", "moscow", "omsk", "vladivostok"], "M A R M A $")
THREE_TREATIES = {"ussr": ["missile"] * 3}
COUNTERED = [
    build(side, city, counter_espionage=True) for side, city in [("ussr", "omsk"), ("usa", "omaha")]
]

# The rule, the move at fault, a part of the message, and the record.
REFUSED = [
    ("box", 0, "6 commands in play", position(omsk="C C C C C C")),
    ("city.full", 0, "11 spaces", position(omsk="M " * 11)),
    ("city.full", 1, "already holds 10", position(build("ussr", "omsk"), omsk="M " * 10)),
    ("city.own", 1, "Omaha is a city of the USA", opening(build("ussr", "omaha"))),
    ("city.own", 1, "not the USSR", opening(treaty("ussr", "omaha", 1, "missile"))),
    ("city.own", 1, "not the USA", position(move("usa", "attack", "vladivostok"), **ARMED)),
    ("city.own", 2, "not the USA", position(STRIKE, move("usa", "retaliate", "omsk"), **ARMED)),
    ("setup.first-piece", 0, "not a missile", opening(washington=["missile", "missile"])),
    ("setup.second-pieces", 0, "is a range", opening(omsk=["missile", "range"])),
    ("setup.second-pieces", 0, "All four", opening(**FOUR_MISSILES)),
    ("turn.order", 1, "USA may not build", opening(build("usa", "omaha"))),
    ("turn.order", 2, "USSR may not build", opening(*[build("ussr", "omsk")] * 2)),
    ("turn.order", 2, "is to build", position(treaty("ussr", "omsk", 1, "missile"), STRIKE)),
    ("turn.order", 2, "may not make a treaty", opening(*[treaty("ussr", "omsk", 1, "missile")] * 2)),
    ("turn.order", 2, "may not attack", position(build("ussr", "omsk"), STRIKE, **ARMED)),
    ("turn.order", 1, "may not declare", position(move("usa", "detente"), to_move="usa")),
    ("treaty.piece", 1, "not money", opening(treaty("ussr", "moscow", 1, "money"))),
    ("treaty.piece", 0, "not a range", position(treaties={"usa": ["range"]})),
    ("treaty.space", 1, "holds money", opening(treaty("ussr", "moscow", 1, "missile"))),
    ("treaty.space", 1, "holds nothing", opening(treaty("ussr", "omsk", 3, "missile"))),
    ("treaty.space", 1, "line 0 holds nothing", opening(treaty("ussr", "omsk", 0, "missile"))),
    ("treaty.limit", 0, "4 treaties", position(treaties={"usa": ["missile"] * 4})),
    ("treaty.limit", 1, "already made 3", position(treaty("ussr", "omsk", 1, "missile"), treaties=THREE_TREATIES)),
    ("bag.draw", 2, "the bag holds 2 commands", opening(build("ussr", "omsk", "CCC"), build("usa", "omaha", "CCC"))),
    ("bag.draw", 1, "no commands", position(build("ussr", "warsaw", "MAC"), omsk="C C C C C")),
    ("bag.redraw", 2, "holds 2 commands", opening(build("ussr", "omsk", "CCC"), build("usa", "omaha", redrew=["command"]))),
    ("build.placed", 1, "places a range", opening(build("ussr", "omsk", placed="range"))),
    ("espionage.spied", 1, "seen a range", opening(build("ussr", "omsk", spied="range"))),
    ("espionage.spied", 1, "seen a missile", opening(build("ussr", "omsk", spied="missile"))),
    ("espionage.counter", 5, "both its", opening(*COUNTERED * 3)),
    ("attack.constructions", 1, "Omsk has 3", position(STRIKE, omsk="M - A $", **ARMED)),
    ("attack.treaties", 1, "the USA has 1", position(STRIKE, treaties={"usa": ["missile"]}, **ARMED)),
    ("attack.command", 1, "no command", position(STRIKE, vladivostok="R M M M")),
    ("launch.missiles", 1, "no missiles", position(STRIKE, vladivostok="R C A A")),
    ("launch.missiles", 1, "cannot fire 4", position(STRIKE | {"missiles": 4}, **ARMED)),
    ("launch.missiles", 1, "at least one", position(STRIKE | {"missiles": 0}, **ARMED)),
    ("launch.aim", 1, "aims at nothing", position(STRIKE, vladivostok="M C A A")),
    ("launch.aim", 1, "own side, at Warsaw", position(STRIKE, vladivostok="M C R R R R R")),
    ("launch.aim", 1, "not at Omaha", position(STRIKE | {"target": "omaha"}, **ARMED)),
    ("retaliation.due", 1, "nothing to answer", position(move("usa", "concede"))),
    ("retaliation.due", 2, "nothing to answer", position(STRIKE, move("ussr", "concede"), **ARMED)),
    ("retaliation.due", 2, "retaliate or concede", position(STRIKE, build("usa", "omaha"), **ARMED)),
    ("retaliation.city", 2, "not London", position(STRIKE, move("usa", "retaliate", "london"), **ARMED)),
    ("retaliation.city", 2, "no command", position(STRIKE, move("usa", "retaliate", "omaha"), **ARMED)),
    ("detente.constructions", 1, "Omsk has 5", position(move("ussr", "detente"), **SIX_EACH | {"omsk": "M A $ $ $"})),
    ("reveal", 1, "line 2 is shown as money", position(move("ussr", "reveal", city="omsk", pieces=[None, "money"]))),
    ("reveal", 1, "shown as empty", position(move("ussr", "reveal", city="omsk", pieces=["empty"]))),
    ("reveal", 1, "holds 2", position(move("ussr", "reveal", city="omsk", counts={"money": 1}))),
]  # fmt: skip
# These rules say what happens; no move can break them.
CONSEQUENCES = {
    "bag.last-alike",
    "bag.refill",
    "launch.hit",
    "war.result",
    "detente.bag",
    "detente.money",
}


@pytest.mark.parametrize(("rule", "number", "words", "record"), REFUSED)
def test_a_broken_rule_is_named_with_its_numbers(rule, number, words, record):
    (violation,) = referee.check(record).violations
    assert (violation.rule, violation.move) == (f"deterrence.{rule}", number)
    assert words in violation.message


def test_every_rule_that_can_be_broken_is_tested():
    tested = {rule for rule, *_ in REFUSED} | CONSEQUENCES
    assert {rule.id.removeprefix("deterrence.") for rule in RULES} == tested


@pytest.mark.parametrize(
    ("record", "outcome", "winner", "ended_by"),
    [
        (position(STRIKE, **ARMED), "unfinished", None, None),
        (position(STRIKE, vladivostok="R M M M C"), "win", "ussr", "attack"),
        (position(STRIKE | {"missiles": 1}, **ARMED), "win", "usa", "attack"),
        (position(STRIKE, move("usa", "concede"), **ARMED), "win", "ussr", "attack"),
        (position(STRIKE, move("usa", "retaliate", "san-diego"), **ARMED), "win", "usa", "attack"),
        (position(STRIKE, move("ussr", "resign"), **ARMED), "win", "usa", "resign"),
        (opening(move("usa", "forfeit", reason="time")), "win", "ussr", "forfeit"),
        (opening(move("usa", "agree-draw")), "draw", None, "agree-draw"),
        (position(move("ussr", "detente"), **SIX_EACH), "win", "usa", "detente"),
        (position(move("ussr", "detente"), **SIX_EACH | {"omsk": "$ " * 5 + "M"}), "win", "ussr", "detente"),
    ],
)  # fmt: skip
def test_endings(record, outcome, winner, ended_by):
    verdict = referee.check(record)
    assert (verdict.status, verdict.outcome) == ("legal", outcome)
    assert (verdict.winner, verdict.ended_by) == (winner, ended_by)


def test_only_reveals_follow_the_end():
    shown = move("ussr", "reveal", city="omsk", pieces=["missile"], counts={"money": 0})
    assert referee.check(opening(move("usa", "resign"), shown)).status == "legal"
    late = referee.check(opening(move("usa", "resign"), shown, move("ussr", "resign")))
    assert [(v.move, v.rule) for v in late.violations] == [(3, "game.over")]


def test_the_usa_declares_after_building_and_the_ussr_before():
    cities = {"london": "C M R A", **ARMED}
    for declaration in STRIKE, move("usa", "attack", "london"):
        record = position(build("usa", "omaha"), declaration, to_move="usa", **cities)
        assert referee.check(record).status == "legal"


def test_a_build_fills_the_lowest_gap():
    record = referee.parse(position(build("ussr", "omsk", "RA$"), omsk="M - A - $"))
    assert GAME.replay(record).cities["omsk"] == [
        "missile",
        "range",
        "antimissile",
        "empty",
        "money",
    ]


def test_a_count_goes_on_round_the_ring():
    record = referee.parse(position(move("ussr", "attack", "moscow"), moscow="M" + " R" * 5))
    assert GAME.replay(record).salvos[0].target == "san-diego"


def test_the_option_allows_a_fourth_treaty():
    fourth = treaty("ussr", "omsk", 1, "missile")
    record = position(fourth, treaties=THREE_TREATIES, extra={"options": {"max_treaties": 4}})
    assert referee.check(record).status == "legal"


def test_wrong_marks_earn_a_note():
    right = referee.check(opening(build("ussr", "omsk", marks=["money", "missile"])))
    wrong = referee.check(opening(build("ussr", "omsk", marks=["missile", "antimissile"])))
    assert (right.notes, wrong.status) == ([], "legal")
    assert "Omsk's line 3" in wrong.notes[0]


def test_another_first_piece_in_a_position_earns_a_note():
    assert "starts with a range" in referee.check(position(san_diego="M A")).notes[0]


def test_a_last_table_is_scored_unless_play_goes_on():
    full = dict.fromkeys(
        ["omaha", "london", "warsaw", "moscow", "omsk", "vladivostok"], "M M A A R $ $"
    )
    full |= {"san_diego": "R M M A A $ $", "washington": "$ M M A A R $"}
    assert referee.check(position(**full)).ended_by == "bag"
    puzzle = referee.check(position(move("usa", "resign"), **full))
    assert puzzle.ended_by == "resign"
    assert "would have ended" in puzzle.notes[0]


def test_the_referee_alone_never_calls_unknowns_legal():
    assert referee.check(opening(build("ussr", "omsk", placed=None))).status == "undecided"
    assert referee.check(opening(build("ussr", "omsk", spied=None))).status == "legal"


@pytest.mark.parametrize(
    ("claim", "moves", "status", "unverified"),
    [
        ({"winner": "ussr"}, [move("usa", "resign")], "legal", False),
        ({"winners": ["ussr"], "outcome": "win"}, [move("usa", "resign")], "legal", False),
        ({"winner": "usa"}, [move("usa", "resign")], "wrong-result", False),
        ({"outcome": "draw"}, [move("usa", "resign")], "wrong-result", False),
        ({"ended_by": "attack"}, [move("usa", "resign")], "wrong-result", False),
        ({"winner": "usa"}, [], "legal", True),
    ],
)
def test_claims(claim, moves, status, unverified):
    verdict = referee.check(opening(*moves) | {"result": claim})
    assert (verdict.status, verdict.claim == "unverified") == (status, unverified)
