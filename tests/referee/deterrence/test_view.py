"""Each secret shows in a view if that side saw it, and only then."""

import pytest

import referee
from referee.deterrence.view import seen_by
from tests.referee.deterrence.helpers import build, opening

WATCHERS = ["ussr", "usa", None]
TURN = [build("ussr", "omsk"), build("usa", "omaha")]


def who_can_tell(one, other):
    views = ([seen_by(referee.parse(record), side) for record in (one, other)] for side in WATCHERS)
    return {side for side, (first, second) in zip(WATCHERS, views, strict=True) if first != second}


@pytest.mark.parametrize(("builder", "spy"), [("ussr", "usa"), ("usa", "ussr")])
@pytest.mark.parametrize(
    ("common", "change", "witnesses"),
    [
        ({}, {"placed": "money"}, {"builder"}),
        ({}, {"spied": "money"}, {"spy"}),
        ({}, {"marks": ["missile", "money"]}, {"spy"}),
        ({"counter_espionage": True}, {"placed": "money"}, {"builder"}),
        ({"counter_espionage": True}, {"spied": "money"}, {"builder", "spy"}),
        ({"counter_espionage": True}, {"marks": ["missile", "money"]}, {"spy"}),
        ({}, {"counter_espionage": True}, {"builder", "spy", "onlooker"}),
        ({}, {"redrew": ["range"]}, {"builder", "spy", "onlooker"}),
        ({}, {"drew": ["missile", "antimissile", "range"]}, {"builder", "spy", "onlooker"}),
    ],
)
def test_each_part_of_a_build(builder, spy, common, change, witnesses):
    one, other = (
        opening(*(move | fields if move["by"] == builder else move for move in TURN))
        for fields in (common, common | change)
    )
    sides = {"builder": builder, "spy": spy, "onlooker": None}
    assert who_can_tell(one, other) == {sides[witness] for witness in witnesses}


@pytest.mark.parametrize(("city", "owner"), [("omsk", "ussr"), ("omaha", "usa")])
def test_a_first_piece_is_open_and_a_second_is_its_owners_secret(city, owner):
    one = opening(**{city: ["missile", "missile"]})
    assert who_can_tell(one, opening(**{city: ["missile", "antimissile"]})) == {owner}
    assert who_can_tell(one, opening(**{city: ["range", "missile"]})) == set(WATCHERS)
