import json

import pytest

from brink.services.examples import FIXTURES
from brink.wording.rulings import headline
from referee.reading.in_memory import parse
from solver import check
from tests.referee.deterrence.helpers import move, opening

PLAYERS = {"ussr": "red fox", "usa": "Blue Jay"}
LOG = FIXTURES / "twilight-struggle" / "simulated-playdek-log.txt"


def opening_of(data):
    record = parse(data | {"players": PLAYERS})
    return headline(record, check(record))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "deterrence/disputes/forgotten-bonus",
            "Blue Jay (USA) wins: the USSR's attack on San Diego was stopped "
            "(3 missiles against a defence of 3).",
        ),
        (
            "deterrence/disputes/tied-detente",
            "red fox (USSR) wins: Détente was declared, each side has 4 money, "
            "and a tie goes to the USSR.",
        ),
        (
            "deterrence/disputes/last-table",
            "The game is over, but what was not seen decides who wins.",
        ),
        ("deterrence/disputes/illegal-behind-in-treaties", "Illegal at move 1, by Blue Jay (USA)."),
        (
            "deterrence-2x62/disputes/two-retaliations",
            "red fox (USSR) wins: its attack from Omsk hit, and no retaliation could get through.",
        ),
    ],
)
def test_who_won_and_why(name, expected):
    assert opening_of(json.loads((FIXTURES / f"{name}.json").read_bytes())) == expected


@pytest.mark.parametrize(("name", "fate"), [("hits", "hit too"), ("stopped", "was stopped")])
def test_a_retaliation_decides(name, fate):
    path = FIXTURES / "deterrence" / "rulebook" / f"war-retaliation-{name}.json"
    assert fate in opening_of(json.loads(path.read_bytes())).partition("retaliation")[2]


def test_a_resignation_names_both_players():
    said = opening_of(opening(move("usa", "resign")))
    assert said == "red fox (USSR) wins: Blue Jay (USA) resigned."


def test_show_at_a_round_ignores_a_later_fault(brink):
    record = json.loads(brink("convert", LOG).out)
    record["moves"].append(record["moves"][0])
    assert brink("show", "-", stdin=json.dumps(record)).status == 1
    run = brink("show", "-", "--at", "5.4", stdin=json.dumps(record))
    assert (run.status, "Turn 5, action round 4." in run.out) == (0, True)


def test_no_page_is_written_after_the_time_limit(brink, tmp_path):
    war, page = FIXTURES / "three-phase-war" / "hand-rolled.json", tmp_path / "page.html"
    run = brink("show", war, "--html", page, "--time-limit", "0")
    assert (run.status, "time limit passed" in run.err, page.exists()) == (3, True, False)
