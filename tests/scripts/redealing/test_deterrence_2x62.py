from collections import Counter
from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from referee.deterrence_2x62.deal import STAND_IN_DECK
from referee.deterrence_2x62.game import GAME
from scripts.redealing import matches
from solver.deadline import Deadline
from tests.referee.deterrence_2x62.helpers import position


def deals(record, side, number):
    return list(islice(matches(record, side, Random(0), Deadline()), number))


@pytest.mark.parametrize("mode", ["standard", "general"])
def test_a_deal_keeps_what_was_seen_and_uses_each_card_once(mode):
    game = GAME.simulate(Random(3), {"mode": mode})
    for length in range(0, len(game.moves), 9):
        record = replace(game, moves=game.moves[:length], result=None)
        for match in deals(record, "usa", 3):
            assert match.view("usa") == GAME.seen_by(record, "usa")
            rng = Random(length)
            while match.to_act:
                match.push(match.random_action(rng))
            options = replace(game.options, deck=STAND_IN_DECK)
            assert GAME.replay(replace(match.record(), options=options)).result


def test_an_unseen_card_is_as_likely_as_its_copies_are_many():
    record = position(ussr="M", usa="A", deck="M", options={"deck": {"M": 4, "A": 1}})
    held = Counter(match.play.table.hands["usa"] for match in deals(record, "ussr", 400))
    assert set(held) == {("M",), ("A",)}
    assert 70 < held["A",] < 130


def test_an_opponent_with_nothing_to_play_has_passed():
    assert [match.to_act for match in deals(position(usa="A"), "usa", 1)] == ["usa"]


def test_the_deals_do_not_depend_on_the_secrets():
    one, other = (position(ussr="M", usa=hand, deck=hand) for hand in ("AA R", "$ CM"))
    assert [m.record() for m in deals(one, "ussr", 5)] == [
        m.record() for m in deals(other, "ussr", 5)
    ]
