"""Every pruning is held to a brute force over the referee, at the leads where the chance turns."""

from functools import cache
from random import Random

import pytest

import referee
from referee.twilight_struggle.cards import CARDS
from solver.deadline import Deadline
from solver.twilight_struggle.win.analysis import Analysis
from tests.referee.twilight_struggle.helpers import SU, US, position
from tests.solver.twilight_struggle.win.brute_force import (
    BruteForce,
    small_position,
    turning_leads,
    with_lead,
)


def chances_agree(record, plays):
    side = record.position.to_move

    @cache
    def searched(lead):
        return Analysis(with_lead(record, lead), side, plays, Deadline()).best().chance

    for lead in turning_leads(searched):
        assert searched(lead) == BruteForce(side).chance(with_lead(record, lead), plays), lead


# Most of these have a chance between 0 and 1, and all are small enough for the brute force.
ONE_PLAY = [35, 46, 75, 81, 86, 102, 124, 133, 161, 170, 175, 178, 180, 190, 204, 231, 247, 263, 306, 317, 333, 339]  # fmt: skip
TWO_PLAYS = [203, 205, 206, 212, 216, 222, 227, 246, 249, 256, 268, 274, 288, 290, 296, 298, 302]


@pytest.mark.parametrize("seed", ONE_PLAY)
def test_one_play(seed):
    card = [*CARDS][seed % len(CARDS)]
    chances_agree(small_position(Random(seed), 1, card, countries=3), 1)


@pytest.mark.parametrize("seed", TWO_PLAYS)
def test_two_plays(seed):
    chances_agree(small_position(Random(seed), 2, countries=2, most_ops=1 + seed % 2), 2)


def last_play(card, **fields):
    """With Red Scare, so that few placements have to be tried."""
    fields = {"turn": 10, "round": 7, "to_move": US, "defcon": 2, "discards": [], **fields}
    effects = fields.pop("effects", {SU: ["red-scare-purge"]})
    return referee.parse(position(hands={US: [card], SU: []}, effects=effects, **fields))


@pytest.mark.parametrize(
    ("card", "fields"),
    [
        ("allende", {"usa": {"chile": 4, "argentina": 1}, "ussr": {"chile": 2, "argentina": 3}}),
        ("portuguese-empire-crumbles", {"usa": {"angola": 3}, "ussr": {"angola": 4}, "effects": {}}),
        ("south-african-unrest", {"usa": {"south-africa": 4, "angola": 1}, "ussr": {"south-africa": 2}}),
        ("marine-barracks-bombing", {"defcon": 3, "usa": {"israel": 5, "egypt": 2}, "ussr": {"israel": 2}}),
        ("latin-american-debt-crisis", {"usa": {"brazil": 4}, "ussr": {"brazil": 3, "chile": 2}}),
        ("ortega-elected-in-nicaragua", {"usa": {"honduras": 2}, "ussr": {"panama": 3}}),
        ("opec", {"usa": {"venezuela": 2}, "ussr": {"venezuela": 4}}),
        ("che", {"usa": {"colombia": 1}, "ussr": {"panama": 2}, "effects": {SU: ["red-scare-purge"] * 2}}),
    ],
)  # fmt: skip
def test_ops_before_an_event_that_touches_the_same_countries(card, fields):
    chances_agree(last_play(card, **fields), 1)


def test_a_placement_that_gains_nothing_in_the_scoring_but_blunts_the_event():
    usa = {"mexico": 2, "cuba": 3, "guatemala": 1, "japan": 4, "philippines": 2, "gulf-states": 1}
    ussr = {"gulf-states": 4, "syria": 2}
    record = last_play("opec", usa=usa | {"canada": 4}, ussr=ussr, space_attempts={US: 1})
    chances_agree(record, 1)


def test_realignments_by_both_sides_in_one_round_are_told_apart():
    record = position(
        turn=10, round=8, to_move=SU, defcon=5, space={SU: 8}, discards=[],
        effects={SU: ["red-scare-purge"], US: ["red-scare-purge"]},
        usa={"italy": 2}, ussr={"italy": 4}, hands={SU: ["tear-down-this-wall"], US: []},
    )  # fmt: skip
    chances_agree(referee.parse(record), 1)


@pytest.mark.parametrize("side", [SU, US])
def test_ops_and_the_opponents_events_bring_no_points(side):
    """The search leaves them out where the side must win before the turn ends."""
    other = US if side == SU else SU
    held = {"cuba": 2, "venezuela": 2}
    for card in (card for card, face in CARDS.items() if face.side == other):
        record = position(
            to_move=side, defcon=4, vp={side: 19}, space={side: 7, other: 8}, discards=[],
            effects={other: ["red-scare-purge"] * 3}, hands={side: [card], other: []},
            china={"holder": other}, **{other: held},
        )  # fmt: skip
        assert BruteForce(side).chance(referee.parse(record), 1) == 0, card


def test_unseen_cards_are_never_better_for_the_asker_than_any_real_ones():
    for seed in range(6):
        rng = Random(seed)
        card = rng.choice(["missile-envy", "grain-sales-to-soviets", "five-year-plan", "terrorism"])
        record = small_position(rng, 1, card, countries=3)
        seen = record.position.hands[SU]
        hidden = referee.parse(referee.to_json(record))
        hidden.position.hands[SU] = [seen[0], None]

        def chance(record, lead):
            return Analysis(with_lead(record, lead), US, 1, Deadline()).best().chance

        for lead in turning_leads(lambda lead, record=record: chance(record, lead)):
            assert chance(hidden, lead) <= chance(record, lead)
