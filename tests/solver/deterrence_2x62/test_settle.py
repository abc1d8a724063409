"""Moving a card of a city that is known only by its totals."""

import pytest

import referee
import solver
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.view import as_position
from tests.referee.deterrence_2x62.helpers import ARMED, position


def moved_then(play, icons, cards=3, **fields):
    cities = {**ARMED, "chicago": "AAA", "moscow": {"icons": icons, "cards": cards}}
    return position(cities, f"ussr: move moscow omsk{play}", **fields)


def test_it_is_legal_if_some_top_card_makes_it_so():
    record = moved_then(", attack omsk", "MMRA")
    assert referee.check(record).status == "undecided"
    assert (solver.check(record).status, solver.check(record).winner) == ("legal", "ussr")


def test_it_is_illegal_if_none_does():
    [violation] = solver.check(moved_then(", attack omsk", "MAA")).violations
    assert (violation.move, violation.rule) == (2, "deterrence-2x62.attack.hit")


def test_the_deck_list_limits_the_top_card():
    deck = {"CMM": 1, "RRR": 1, "AA": 1, "$": 9, "A": 9, "AAA": 1, "M": 9}
    assert solver.check(moved_then(", attack omsk", "MMA", options={"deck": deck})).violations


def test_a_score_that_the_card_decides_is_undetermined():
    cities = {"moscow": {"icons": "$$$$", "cards": 2}, "london": "$$$", "chicago": "$"}
    record = position(cities, "ussr: move moscow omsk, build A omsk", ussr="A", turn=23)
    assert solver.check(record).outcome == "undetermined"


def test_a_named_card_must_fit_the_totals():
    assert referee.check(moved_then(" MM, attack omsk", "MMA")).winner == "ussr"
    assert referee.check(moved_then(" MMM", "MMA")).status == "illegal"
    assert referee.check(moved_then(" MM", "MMA", cards=1)).status == "illegal"


def test_totals_with_a_fixed_icon_for_every_card_cannot_move():
    assert solver.check(moved_then("", "MMFF", cards=3)).status == "legal"
    [violation] = solver.check(moved_then("", "MMFF", cards=2)).violations
    assert violation.rule == "deterrence-2x62.move.fixed"


@pytest.mark.parametrize("named", [(" M", " A"), ("", "")])
def test_the_fixed_card_of_some_totals_stays_when_the_others_have_gone(named):
    def emptied(icons):
        turns = ";".join(f"ussr: move moscow omsk{card}" for card in named)
        return solver.check(position({"moscow": {"icons": icons, "cards": 2}}, turns))

    assert emptied("MA").status == "legal"
    [violation] = emptied("MAF").violations
    assert (violation.move, violation.rule) == (2, "deterrence-2x62.move.fixed")


def test_totals_that_are_written_down_again_keep_their_fixed_icons():
    table = GAME.start(referee.parse(moved_then("", "MMF")))
    assert as_position(table).cities["moscow"].icons == "MMF"


def test_what_was_legal_instead_does_not_guess_the_card():
    ruling = solver.adjudicate(moved_then(", attack omsk", "MAA"))
    assert not any("attack" in line for line in ruling.instead)
    assert "moved unnamed" in ruling.instead[-1]


def test_no_question_is_answered_about_an_unnamed_card():
    with pytest.raises(referee.Unreadable, match='name it with "card"'):
        solver.solve("strike", moved_then("", "MMA"))
