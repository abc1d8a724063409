from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

import referee
import solver
from referee.record import SUPERPOWERS
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.record import Hand, Play
from solver.twilight_struggle.hindsight import Hindsight
from tests.referee.twilight_struggle.helpers import SU, US, event, idle, move, position, space


def secret_and_true(seed):
    """A game without its written hands, and the true hands after each of its moves."""
    whole = GAME.simulate(Random(seed), {})
    table, moves, hands = GAME.start(whole), [], []
    for each in whole.moves:
        if not isinstance(each, Hand):
            hands.append({side: set(hand.known) for side, hand in table.deck.hands.items()})
            moves.append(each)
        GAME.play(table, [each])
    return replace(whole, moves=moves, result=None), hands


@pytest.mark.parametrize("seed", range(12))
def test_the_true_hand_fits_the_deduction_wherever_the_record_stops(seed):
    record, hands = secret_and_true(seed)
    for stop in (len(record.moves), Random(seed).randrange(len(record.moves))):
        hindsight = Hindsight(replace(record, moves=record.moves[:stop]))
        for after in range(0, stop, 3):
            for side in SUPERPOWERS:
                hand, true = hindsight.hand(side, after), hands[after][side]
                assert hand.holds == len(true)
                assert {*hand.must_hold} <= true <= {*hand.must_hold, *hand.may_hold}


def test_later_plays_reveal_most_of_each_hand():
    record, hands = max(map(secret_and_true, range(4)), key=lambda game: len(game[1]))
    hindsight = Hindsight(record)
    deduced = [hindsight.hand(US, after) for after in range(len(hands) // 2)]
    assert sum(len(hand.must_hold) for hand in deduced) > 0.7 * sum(h.holds for h in deduced)
    assert US not in hindsight.seen(0).values()


def test_a_log_that_stops_with_the_turn_does_not_clear_a_side_of_holding_a_scoring_card():
    record = position(idle(US), round=7, hands={US: [None, None], SU: []}, discards=[])
    hand = Hindsight(referee.parse(record)).hand(US, 0)
    assert (hand.must_hold, hand.unknown) == (["arms-race"], 1)
    assert "asia-scoring" in hand.may_hold


@pytest.mark.parametrize("seed", range(3))
def test_survive_gives_the_verdict_of_the_true_hand_or_none(seed):
    record, hands = secret_and_true(seed)
    answered = 0
    for after, each in list(enumerate(record.moves))[10:70:5]:
        if isinstance(each, Play):
            asked = {"record": record, "side": each.by, "after": after}
            true = solver.solve("survive", **asked, hand=sorted(hands[after][each.by]))
            with suppress(referee.Unreadable):
                assert solver.solve("survive", **asked).verdict == true.verdict
                answered += 1
    assert answered


def last_rounds(*more, cards=2):
    moves = [idle(SU), idle(US, "abm-treaty"), move(SU, "play", card="duck-and-cover"), *more]
    return position(*moves, round=6, defcon=2, hands={SU: [None] * cards})


def test_survive_reads_the_hand_from_the_later_plays():
    answer = solver.solve("survive", last_rounds(), side=SU, after=0)
    assert (answer.verdict, answer.hand) == ("safe", ["arms-race", "duck-and-cover"])
    assert "deduced from the record: Arms Race and Duck and Cover" in answer.notes[0]


def test_survive_refuses_where_an_unknown_card_decides():
    record = position(idle(SU), round=6, defcon=2, hands={SU: [None] * 2})
    record["position"] |= {"space_attempts": {SU: 1}, "china": {"holder": US}}
    with pytest.raises(referee.Unreadable, match=r"turns on that.*must hold Arms Race"):
        solver.solve("survive", record, side=SU, after=0)


def test_nothing_is_deduced_from_moves_after_an_illegal_one():
    record = position(idle(SU), event(SU, "fidel"), space(SU, 1), round=6)
    answer = solver.solve("deduce", record, side=SU, after=0, hindsight=True)
    assert answer.hindsight[SU].must_hold == ["arms-race"]


def test_deduce_keeps_hindsight_apart():
    plain = solver.solve("deduce", last_rounds(), side=US, after=0)
    wise = solver.solve("deduce", last_rounds(), side=US, after=0, hindsight=True)
    assert plain.must_hold == []
    assert wise.hindsight[SU].must_hold == ["arms-race", "duck-and-cover"]
    assert replace(wise, hindsight=None) == plain
