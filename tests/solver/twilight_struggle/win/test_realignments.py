"""The search for the last realignments, against trying every order with the referee's rules."""

from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest

import referee
from referee.record import OPPONENT
from referee.twilight_struggle.countries import COUNTRIES, COUNTRIES_IN, REGIONS, STABILITY
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.rules import realignment
from referee.twilight_struggle.rules.modifiers import bonus, granted
from referee.twilight_struggle.rules.scoring import standings, usa_net
from referee.twilight_struggle.rules.targets import targets
from solver.twilight_struggle.win.realignments import Attempts, Realigner, plan
from solver.twilight_struggle.win.scoreboard import EUROPE, Scoreboard
from tests.referee.twilight_struggle.helpers import SU, US, play, position


def total(table, side, regions=REGIONS):
    found = {region: standings(table, region) for region in regions}
    points = sum(map(usa_net, found.values())) * (1 if side == US else -1)
    for holder, standing in found.get("europe", {}).items():
        if standing.level == "control":
            europe = usa_net(found["europe"]) * (1 if side == US else -1)
            return points - europe + (EUROPE if holder == side else -EUROPE)
    return points


def by_every_order(table, needed):
    side, grant = table.ask.side, table.ask.grant
    countries = [country for country, points in table.influence[OPPONENT[side]].items() if points]

    def set_out(board):
        other = table.copy()
        for country, (usa, ussr) in zip(countries, board, strict=True):
            other.influence[US][country], other.influence[SU][country] = usa, ussr
        return other

    def board_of(other):
        return tuple((other.influence[US][each], other.influence[SU][each]) for each in countries)

    @cache
    def is_won(board):
        return total(set_out(board), side) >= needed

    @cache
    def results(board, country):
        by_gap = {}
        for gap in range(-5, 6):
            other = set_out(board)
            realignment.resolve(other, country, {US: gap, SU: 0})
            by_gap[gap] = board_of(other)
        return [by_gap[usa - ussr] for usa, ussr in product(range(6), repeat=2)]

    @cache
    def wins(board, tried, most):
        """Out of 36 to the power of `most`."""
        best = is_won(board) * 36**most
        for country in targets(set_out(board), side, grant, is_coup=False) if most else ():
            now = tuple(sorted((*tried, country)))
            if len(now) <= granted(table, side, grant) + bonus(table, side, grant.card, now):
                best = max(best, sum(wins(each, now, most - 1) for each in results(board, country)))
        return best

    most = Attempts.pending(table).left
    return Fraction(wins(board_of(table), (), most), 36**most)


def about_to_realign(rng):
    side = rng.choice([SU, US])
    near = [rng.choice(["italy", "thailand", "taiwan", "panama", "angola", "egypt", "burma"])]
    while len(near) < 4:
        near.append(
            rng.choice(sorted({n for c in near for n in COUNTRIES[c].neighbours} - {*near}))
        )
    influence = {each: {c: rng.randint(0, STABILITY[c] + 1) for c in near} for each in (SU, US)}
    effects = {
        SU: [card for card in ("vietnam-revolts", "iran-contra-scandal") if rng.random() < 0.5],
        US: [card for card in ("nato", "formosan-resolution") if rng.random() < 0.5],
    }
    card = "china-card" if rng.random() < 0.2 else rng.choice(["arms-race", "junta"])
    effects[OPPONENT[side]] += ["red-scare-purge"] * (card == "china-card")
    record = position(play(side, card), effects=effects, china={"holder": side}, **influence)
    return GAME.replay(referee.parse(record))


@pytest.mark.parametrize("seed", range(24))
def test_the_best_realignments(seed):
    rng = Random(seed)
    table = about_to_realign(rng)
    side = table.ask.side
    needed = total(table, side) + rng.randint(1, 6)
    expected = by_every_order(table, needed)
    planned = plan(table, targets(table, side, table.ask.grant, is_coup=False), table, needed)
    realigner = Realigner(planned, Attempts.pending(table), lambda: None)
    floor = Fraction(rng.randint(1, 35), 36)
    found = realigner.chance(floor, Fraction(1))
    assert found == expected or expected <= found <= floor
    assert realigner.chance(Fraction(0), Fraction(1)) == expected


@pytest.mark.parametrize("region", REGIONS)
def test_a_tally_scores_as_the_referee_does_and_influence_never_harms(region):
    rng = Random(0)
    for _ in range(150):
        table = GAME.replay(referee.parse(position()))
        if rng.random() < 0.5:
            table.begin_effect("formosan-resolution", US)
        lean = rng.random()
        for country in COUNTRIES_IN[region]:
            side = US if rng.random() < lean else SU
            table.influence[side][country] = rng.choice([0, 1, 1]) * STABILITY[country]
        before = Scoreboard(table, US).total
        assert before == total(table, US, [region]) == -Scoreboard(table, SU).total
        country = rng.choice(COUNTRIES_IN[region])
        table.influence[US][country] += STABILITY[country]
        assert total(table, US, [region]) >= before
