import pytest

import referee
from referee.deterrence.game import GAME
from referee.ring import Salvo
from tests.referee.deterrence.helpers import fixture


@pytest.mark.parametrize(
    ("name", "target"),
    [("san-diego", "vladivostok"), ("moscow", "washington"), ("london", "vladivostok")],
)
def test_ranges(name, target):
    assert GAME.replay(fixture(f"rulebook/range-{name}")).salvos[0].target == target


@pytest.mark.parametrize(
    ("name", "salvos", "winner"),
    [
        ("vladivostok-against-omaha", [("vladivostok", "omaha", 3, 2)], "ussr"),
        ("war-retaliation-stopped", [("vladivostok", "omaha", 3, 2), ("washington", "warsaw", 2, 2)], "ussr"),
        ("war-attack-stopped", [("warsaw", "london", 2, 2)], "usa"),
        ("war-retaliation-hits", [("london", "omsk", 2, 1), ("omsk", "san-diego", 3, 1)], "ussr"),
        ("bonus-attack-centre", [("omsk", "omaha", 3, 2)], "ussr"),
        ("bonus-defence-centre", [("vladivostok", "san-diego", 3, 3)], "usa"),
        ("bonus-command-centre", [("moscow", "washington", 2, 2)], "usa"),
    ],
)  # fmt: skip
def test_wars(name, salvos, winner):
    record = fixture(f"rulebook/{name}")
    assert GAME.replay(record).salvos == [Salvo(*salvo) for salvo in salvos]
    assert referee.check(record).winner == winner


def test_a_financial_centre_breaks_the_tie():
    verdict = referee.check(fixture("rulebook/bonus-financial-centre"))
    assert (verdict.winner, verdict.score) == ("usa", {"ussr": 5, "usa": 6})


def test_the_spy_marks_the_two_pieces_that_it_did_not_see():
    record = fixture("rulebook/construction")
    assert GAME.replay(record).cities["moscow"][2] == "money"
    assert GAME.replay(GAME.seen_by(record, "usa")).cities["moscow"][2] == {"missile", "money"}
    assert referee.check(record).notes == []


def test_counter_espionage_spends_a_token_and_chooses_what_is_seen():
    table = GAME.replay(GAME.seen_by(fixture("rulebook/counter-espionage"), "usa"))
    assert table.cities["omsk"][2] == {"missile", "range"}
    assert table.counter_espionage_used == {"ussr": 1, "usa": 0}
