"""`strike` and `batteries`, with icons and with cards."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

import referee
import solver
from referee.deterrence_2x62.record import Attack, Build, Relocate, Shift
from solver.deadline import Deadline
from solver.deterrence_2x62.questions.schedule import by_model
from solver.deterrence_2x62.questions.strike import replayed
from solver.deterrence_2x62.search.turns import LaterUse, trades
from tests.referee.deterrence_2x62.helpers import (
    ARMED,
    fixture,
    position,
    random_position,
    table_of,
)


def wins(record, source, **printed):
    side = record.position.to_move
    table = replace(record.position, printed=printed)
    return (
        referee.check(replace(record, position=table, moves=[Attack(side, source)])).winner == side
    )


@pytest.mark.parametrize("engine", ["cp-sat", "enumerate"])
def test_strikes_and_batteries_agree_with_the_referee(engine):
    rng, seen = Random(0), Counter()
    for _ in range(120):
        record = random_position(rng, treaties={})
        answer = solver.solve("strike", record, engine=engine)
        plans = solver.solve("batteries", record, engine=engine).plans
        for strike, plan in zip(answer.strikes, plans, strict=True):
            assert wins(record, strike.source) == (answer.allowed and strike.verdict == "safe")
            if answer.allowed and plan.hits == "always":
                add = {city: "A" * number for city, number in plan.add.items()}
                assert wins(record, plan.source, **add)
                assert not any(wins(record, plan.source, **{**add, c: add[c][1:]}) for c in add)
                seen[bool(add)] += 1
    assert min(seen[True], seen[False]) >= 5


def costs(record, **flags):
    plans = solver.solve("batteries", record, cards=True, **flags).plans
    return {plan.source: (plan.minimum, plan.turns) for plan in plans}


@pytest.mark.parametrize(
    ("shape", "flags"),
    [
        ({"hand": 3, "fixed": 0.95}, {"turns": 2}),
        ({"hand": 0, "fixed": 0}, {"turns": 3}),
        ({"hand": 1, "fixed": 0.8, "supply": "standard"}, {"turns": 2, "market": True}),
        ({"hand": 1, "fixed": 0.8, "supply": "general"}, {"turns": 2, "market": True}),
        ({"hand": 2, "fixed": 0.7, "supply": "standard"}, {"turns": 2}),
    ],
)
def test_the_model_of_cards_agrees_with_trying_every_turn(shape, flags):
    rng, long_plans = Random(3), 0
    for _ in range(60):
        record = random_position(rng, treaties={}, **shape)
        found = costs(record, **flags)
        assert found == costs(record, engine="enumerate", **flags)
        long_plans += any(turns and turns > 1 for _, turns in found.values())
        if long_plans == 2:
            break
    assert long_plans == 2


def best(record, **flags):
    return solver.solve("batteries", record, cards=True, **flags).plans[0]


def test_a_plan_buys_from_the_market_only_if_asked():
    record = fixture("positions/cards-to-strike")
    assert best(record, turns=2).minimum is None
    plan = best(record, market=True, turns=2)
    assert (plan.source, plan.target, plan.minimum, plan.turns) == ("omsk", "los-angeles", 3, 2)


def buried(lines, **fields):
    """Only a missile from General Mode's market makes Omsk's strike win."""
    cities = {city: cards + "F" for city, cards in {**ARMED, "chicago": "AA"}.items()}
    return position(cities, market=lines, options={"mode": "general"}, **fields)


@pytest.mark.parametrize("engine", ["cp-sat", "enumerate"])
def test_a_plan_shifts_the_market_to_reach_a_card(engine):
    record = buried([["MF", "$F", "$F"], ["$F"], []], ussr="$F $F $F $F")
    plan = best(record, market=True, turns=2, engine=engine)
    assert (plan.minimum, plan.turns, type(plan.line[0][0])) == (3, 2, Shift)


def test_shifts_and_refills_agree_with_every_way_through_the_market():
    rng, shifted = Random(0), 0
    for _ in range(20):
        sizes = rng.choice(
            [(0, 0, 0), (2, 1, 0), (2, 3, 3), (3, 0, 1), (4, 2, 2), (6, 1, 0), (8, 0, 0)]
        )
        lines = [["MF"] * (at == 0) + ["$F"] * size for at, size in enumerate(sizes)]
        rng.shuffle(lines)
        record = buried(lines, ussr="$F " * rng.randint(3, 4), deck=["$F"] * rng.randrange(4))
        table = table_of(record)
        table.supply = table.supply.face_down()
        plan = by_model(table, "omsk", 4, True, Deadline())
        assert (plan and replayed(table, "omsk", plan).turns) == turns_to_play_the_missile(table, 4)
        shifted += any(isinstance(move, Shift) for turn in plan or () for move in turn)
    assert shifted >= 3


def turns_to_play_the_missile(table, most):
    """Every way through the market. With nothing else to do, a turn plays any two cards."""
    supplies, hand = {table.supply}, len(table.hands["ussr"])
    for turns in range(2, most + 1):
        hand = max(0, hand - 2)
        use = LaterUse.HAND_AND_MARKET
        ways = [t for s in supplies for t in trades(s, "ussr", 4 - hand, 0, True, use).each]
        if any("MF" in trade.cards for trade in ways):
            return turns
        supplies, hand = {trade.supply for trade in ways}, hand + len(ways[0].cards)
    return None


def test_a_city_takes_one_card_a_turn_so_a_spare_card_is_played():
    fixed = {city: cards + "F" for city, cards in ARMED.items()}
    plan = best(position({**fixed, "chicago": "MMMRR"}, ussr="AF AF $F"))
    assert (plan.minimum, plan.turns) == (3, 2)
    assert [(type(build), build.card) for build in plan.spare] == [(Build, "$F")]


def test_a_range_on_the_card_spoils_the_aim():
    fixed = {city: cards + "F" for city, cards in ARMED.items()}
    cities = {**fixed, "chicago": "AA", "new-york": "AAA"}
    assert best(position(cities, ussr="MF")).minimum == 1
    assert best(position(cities, ussr="MRF")).minimum is None


def test_a_covered_card_moves_only_after_the_one_on_top():
    cities = {**ARMED, "moscow": "$ $F M $", "omsk": "CM RRRF", "beijing": "A $F", "warsaw": "$ $F"}
    plan = best(position(cities))
    assert (plan.minimum, plan.turns) == (0, 2)
    assert [type(move) for turn in plan.line for move in turn] == [Relocate, Relocate, Attack]


def test_treaties_are_cancelled_only_if_they_are_the_opponents():
    assert best(position(ARMED, ussr="T T", treaties={"usa": 2})).turns == 2
    assert best(position(ARMED, ussr="T T", treaties={"ussr": 1})).turns is None


def test_a_plan_never_uses_the_deck_or_a_turn_after_the_last():
    cities = {**ARMED, "chicago": "AA"}
    assert best(position(cities, deck="M"), market=True).turns is None
    assert best(position(cities, market="M"), market=True).turns == 2
    assert best(position(cities, market="M", turn=21), market=True).turns is None


def test_flags_of_cards_need_cards():
    with pytest.raises(referee.Unreadable, match="with cards; add --cards"):
        solver.solve("batteries", position(), market=True)
    with pytest.raises(referee.Unreadable, match="not seen"):
        best(position(ussr="? M"))
