"""The rulebook's worked examples."""

import pytest

import referee
from referee.deterrence_2x62.components import RING
from referee.deterrence_2x62.game import GAME
from referee.judge import judge
from referee.state import Trace
from tests.referee.deterrence_2x62.helpers import FIXTURES, broken, fixture


def reasoning(name):
    trace = Trace()
    judge(fixture(f"rulebook/{name}"), trace)
    return [step.text for step in trace.steps]


@pytest.mark.parametrize("path", sorted(FIXTURES.rglob("*.json")), ids=lambda path: path.stem)
def test_a_fixture_is_legal_unless_its_name_says_not(path):
    expected = "illegal" if "illegal" in path.name else "legal"
    assert referee.check(path.read_bytes()).status == expected


@pytest.mark.parametrize(
    ("city", "ranges", "target"),
    [("los-angeles", 1, "beijing"), ("moscow", 3, "new-york"), ("london", 4, "beijing")],
)
def test_the_three_ranges(city, ranges, target):
    table = GAME.replay(fixture("rulebook/three-ranges"))
    assert table.icons[city].ranges == ranges
    assert RING.target(city, ranges) == target


def test_omsk_against_chicago_with_all_four_retaliations():
    assert reasoning("omsk-against-chicago")[3:] == [
        "Omsk has 3 ranges, so it aims at Chicago.",
        "Omsk fires 6 missiles at Chicago, which has 5 batteries: Chicago is destroyed.",
        "Los Angeles cannot retaliate: it is not the target, and has no command centre.",
        "Chicago cannot retaliate: it has no ranges, so it aims at nothing.",
        "London cannot retaliate: it is not a neighbour of Chicago.",
        "A retaliation is stopped: New York fires 4 missiles at Warsaw, which has 4 batteries.",
        "The attack hits and no retaliation does, so the USSR wins.",
    ]


def test_a_treaty_eliminates_one_of_two_and_gives_no_icons():
    table = GAME.replay(fixture("rulebook/treaty-elimination"))
    assert table.treaties == {"ussr": 0, "usa": 1}
    assert table.investments("ussr") == 0


def test_a_fixed_structure_stays():
    assert broken(fixture("rulebook/fixed-structure-illegal")) == (1, "move.fixed")


def test_fifteen_against_sixteen():
    assert reasoning("fifteen-against-sixteen")[-3:] == [
        "The USSR scores 15 points: Warsaw 5 + 1 bonus, Moscow 1, Omsk 3 + 1 bonus, "
        "Beijing 3 + 1 bonus.",
        "The USA scores 16 points: Los Angeles 1, Chicago 3 + 1 bonus, New York 7 + 2 bonus, "
        "London 2.",
        "The USA wins: 16 against 15.",
    ]


def test_the_last_turns_leave_two_cards_each():
    record = fixture("rulebook/last-turns")
    assert len(GAME.replay(record, 3).hands["ussr"]) == 3
    assert GAME.replay(record, 5).result is None
    end = GAME.replay(record)
    assert [len(hand) for hand in end.hands.values()] == [2, 2]
    assert (end.result.ended_by, end.result.score) == ("deck", {"ussr": 9, "usa": 7})


def test_two_purchases_from_one_line_refill_that_line():
    lines = GAME.replay(fixture("rulebook/refill-one-line")).supply.lines
    assert lines == (("CAT", "AAAF", "CM"), ("MMR", "A$T", "AA"), ("$$", "R$T", "MM"))


def test_purchases_from_two_lines_refill_them_in_order():
    lines = GAME.replay(fixture("rulebook/refill-two-lines")).supply.lines
    assert lines == (("CM", "AR", "$T"), ("AAAF", "MMR", "A$T"), ("CAT", "$$", "R$T"))
