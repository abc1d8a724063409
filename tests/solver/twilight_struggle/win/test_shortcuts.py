"""Last rounds in which a lasting effect or the end of the turn could mislead a shortcut."""

from fractions import Fraction
from functools import reduce

import pytest

import referee
from referee.twilight_struggle import record as do
from solver.deadline import Deadline
from solver.twilight_struggle.win.analysis import Analysis
from solver.twilight_struggle.win.node import Node
from tests.referee.twilight_struggle.helpers import SU, US, amounts, play, position


def last_play(card, **fields):
    hands = {US: [card], SU: []}
    return referee.parse(position(turn=10, round=7, to_move=US, hands=hands, **fields))


def chance(record, side):
    return Analysis(record, side, 1, Deadline()).best().chance


@pytest.mark.parametrize(("side", "expected"), [(US, Fraction(2, 3)), (SU, Fraction(1, 3))])
def test_a_coup_that_averts_20_vp_by_military_ops_counts_in_the_final_scoring(side, expected):
    # A point in Italy would take Europe too late. A coup there takes it on 3 or more.
    record = last_play(
        "nuclear-subs",
        vp={SU: 18},
        military_ops={US: 3, SU: 5},
        usa=amounts(france=3, west_germany=4, east_germany=3, poland=3, italy=2),
        ussr=amounts(italy=1),
    )
    assert chance(record, side) == expected


def test_norad_follows_a_coup_and_an_event_that_each_degrade_defcon():
    # A 6 takes India, and a 5 leaves it short by the point that NORAD adds.
    record = last_play(
        "we-will-bury-you",
        defcon=4,
        vp={SU: 4},
        military_ops={SU: 5},
        effects={US: ["norad"]},
        usa=amounts(canada=4),
        ussr=amounts(india=1),
    )
    assert chance(record, US) == Fraction(1, 3)


def test_the_realignments_of_the_two_sides_in_one_round_are_remembered_apart():
    start = position(
        play(SU, "soviets-shoot-down-kal-007"),
        usa=amounts(south_korea=3, zaire=1),
        ussr=amounts(zaire=1),
    )
    tie = {side: do.Realign(side, "zaire", {US: 3, SU: 3}) for side in (SU, US)}
    first = Node.at_end_of(referee.parse(start), SU, 2).after(tie[SU])
    later = reduce(Node.after, [tie[SU]] * 3 + [tie[US]], first)
    assert (first.mover, later.mover) == (SU, US)
    assert first.table.influence == later.table.influence
    assert first.key() != later.key()
