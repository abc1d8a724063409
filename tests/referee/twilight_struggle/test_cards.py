"""The cards' faces, stated a second time by number, so that no slip in them goes unseen."""

import pytest

from referee.twilight_struggle.cards import CARDS, CHINA, SCORING
from tests.referee.twilight_struggle.helpers import (
    SU,
    coup,
    play,
    position,
    table_of,
    verdict_of,
)

OPS = {
    0: "1-3 37-38 79 81",
    1: "10 12 15 18-19 26 32 45 48 54 62 64 70 72",
    2: """
        8-9 11 13 20 22 24 30 35 41 46-47 49 52-53 55 63 65-69 71 74-75 80 84-85 88 91-93 95
        101-105 108-109
    """,
    3: """
        4-5 7 14 16-17 25 28-29 33 36 39-40 42-44 51 58 60-61 73 76-78 82-83 86-87 94 96-99
        106-107 110
    """,
    4: "6 21 23 27 31 34 50 56-57 59 89-90 100",
}
SIDE = {
    "usa": """
        4-5 19 21-23 25-27 29 35 41 44 48 63-68 70-74 76-78 83-86 89 94 96-97 101 103 105-106 108
        110
    """,
    "ussr": "7-17 28 30 33 42 50-56 58-62 75 82 87-88 90-91 93 95 98-99 104 107 109",
}
FIRST_TURN = {
    1: "1-35 103-106",
    4: "36-81 107-108",
    8: "82-102 109-110",
}
STARRED = """
    8-12 14-19 21-23 25-28 33 35 38 40-44 46 48 50-52 54-55 58-60 62 64-66 68 70-72 76-78 82-91
    93-94 96-102 106 108-110
"""
OPTIONAL = "104-110"


def is_among(card, numbers):
    spans = (span.partition("-") for span in numbers.split())
    return any(int(first) <= CARDS[card].number <= int(last or first) for first, _, last in spans)


def look_up(card, facts):
    return next((fact for fact, numbers in facts.items() if is_among(card, numbers)), None)


def may_be_held(card, **fields):
    return verdict_of(position(hands={SU: [card]}, **fields)).status == "legal"


def test_each_number_is_on_one_card():
    assert sorted(face.number for face in CARDS.values()) == list(range(1, 111))


@pytest.mark.parametrize("card", CARDS)
def test_ops_side_and_star(card):
    face = CARDS[card]
    assert (face.side, face.starred) == (look_up(card, SIDE), is_among(card, STARRED))
    if card in SCORING:
        assert face.ops == look_up(card, OPS) == 0
    else:
        side, held = face.side or SU, {"kenya": 1}
        record = position(play(side, card, coup(side, "kenya", 1)), usa=held, ussr=held)
        assert table_of(record).military_ops[side] == look_up(card, OPS)


@pytest.mark.parametrize("card", sorted(CARDS.keys() - {CHINA}))
def test_a_card_joins_the_deck_with_its_era_unless_it_is_left_out(card):
    turn = look_up(card, FIRST_TURN)
    assert may_be_held(card, turn=turn)
    assert turn == 1 or not may_be_held(card, turn=turn - 1)
    assert may_be_held(card, options={"optional_cards": False}) != is_among(card, OPTIONAL)
