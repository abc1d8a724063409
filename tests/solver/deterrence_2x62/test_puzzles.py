from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

import referee
from referee.deterrence_2x62.components import CITIES
from referee.record import Puzzle
from solver.deadline import Deadline
from solver.deterrence_2x62.puzzles import OnlyDefence, WinInOne, WinInTwo
from tests.referee.deterrence_2x62.helpers import ARMED, LINES, fixture, position, random_position

ORDERS = [
    *["move {city} {other}", "move {card} {city} {other}", "shift {line} {end}"],
    *["build {card} {city}", "treaty {card}", "attack {city}", "peace", "resign"],
    *["buy", "buy deck", "buy {card}", "buy line {line}", "buy deck line {line}"],
]


def absurd_answer(rng, cards):
    def order():
        city, other = rng.choices(CITIES, k=2)
        line, end = rng.choices(range(5), k=2)
        card = rng.choice([*cards, "MM", "?", "M" * 13])
        return rng.choice(ORDERS).format(city=city, other=other, card=card, line=line, end=end)

    return ", ".join(order() for _ in range(rng.randrange(4)))


@pytest.mark.parametrize("kind", [WinInOne, WinInTwo, OnlyDefence])
@pytest.mark.parametrize("supply", ["none", "standard", "general"])
def test_any_answer_is_graded_or_unreadable(kind, supply):
    rng, refuted = Random(0), 0
    for _ in range(5):
        record = replace(random_position(rng, supply=supply), puzzle=Puzzle(kind.kind))
        posed = kind(record, Deadline())
        for _ in range(100):
            with suppress(referee.Unreadable):
                refuted += bool(posed.refute(absurd_answer(rng, posed.table.hands[posed.side])))
    assert refuted > 100


def test_a_right_answer_may_use_a_market_that_does_not_matter():
    posed = WinInOne(position(ARMED, market=LINES, options={"mode": "general"}), Deadline())
    assert posed.refute("shift 1 2, attack omsk") is None
    assert "must go to another line" in posed.refute("shift 1 1, attack omsk").text


def test_a_win_in_one_says_why_each_move_is_needed():
    posed = WinInOne(position({**ARMED, "chicago": "AA"}, ussr="M"), Deadline())
    needed, hit, *silent = posed.explanation("build M omsk, attack omsk")
    assert needed.startswith("The USSR has to build M in Omsk. Otherwise: Omsk fires 2 missiles")
    assert hit.endswith("3 missiles at Chicago, which has 2 batteries: Chicago is destroyed.")
    assert len(silent) == 4


def test_a_peace_is_explained_by_its_score():
    posed = WinInOne(position(ARMED, ussr="T", treaties={"ussr": 2}), Deadline())
    first, *_, last = posed.explanation("treaty T, peace")
    assert "has 2 treaties in effect, and peace takes 3" in first
    assert last == "The score is 4 for the USSR and 0 for the USA."


def test_a_defence_says_why_the_threats_now_fail():
    posed = OnlyDefence(fixture("positions/one-defence"), Deadline())
    first, *_ = posed.explanation(posed.solutions()[0])
    assert first.startswith("The USA threatened to build CAT in London, then attack from London")
    assert "That now fails. London" in first


def test_a_win_in_two_gives_its_threat_and_an_answer_to_every_defence():
    posed = WinInTwo(fixture("positions/win-in-two"), Deadline())
    threat, count, *cases = posed.explanation("build AAAF los-angeles, build CM chicago")
    assert "is destroyed" in threat
    assert count.startswith("The USSR has 432 distinct defences, and none holds.")
    assert [case.partition(" of them")[0] for case in cases] == ["Against 36", "Against 396"]
