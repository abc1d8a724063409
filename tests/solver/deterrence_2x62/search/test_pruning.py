"""Each shortcut of the win search, held to the referee's own turns with a market and a deck."""

from collections import Counter
from random import Random

import pytest

import solver
from referee.deterrence_2x62.deal import STAND_IN_DECK
from referee.deterrence_2x62.legal import after_turn, legal_turns, winning_declarations
from referee.record import OPPONENT
from solver.deadline import Deadline
from solver.deterrence_2x62.search.declarations import Declarations, Defences
from solver.deterrence_2x62.search.forcing import ForcedWins
from solver.deterrence_2x62.search.tree import Branch, TreeSearch, as_turn
from solver.deterrence_2x62.search.turns import EVERY_TURN, Allowance, Choices, Plays
from tests.referee.deterrence_2x62.helpers import ARMED, position, random_position, table_of
from tests.solver.deterrence_2x62.minimax import fewest_turns, forces_win

SUPPLIES = ["standard", "general"]
POOL = sorted(STAND_IN_DECK)
# No card can move, and the USSR needs two more in Beijing before it may fire.
WAITING = {
    **ARMED,
    "warsaw": "AA $F",
    "moscow": "$ $F",
    "omsk": "CMM RRRF",
    "beijing": "",
    "chicago": "AF",
}


def stocked(rng, supply, **shape):
    deck = rng.choices(["MMF", "AAF", "TF", "CRF"], k=rng.randint(1, 3))
    return table_of(random_position(rng, supply=supply, deck=deck, **shape))


def in_reach(table, side, later_turns):
    """What so many turns after one of `side` can play with: all but cards that come too late."""
    supply = table.supply
    parts = [tuple(table.stacks.values()), tuple(table.treaties.values())]
    if later_turns >= 2:
        parts.append(tuple(sorted(table.hands[side])))
    if later_turns >= 3:
        parts += [tuple(sorted(supply.market)), supply.lines, supply.deck]
    return tuple(parts)


@pytest.mark.parametrize("supply", SUPPLIES)
@pytest.mark.parametrize("later_turns", range(6))
def test_no_turn_is_dropped_that_a_later_one_can_tell_from_the_rest(supply, later_turns):
    rng = Random(later_turns)
    for _ in range(6):
        table = stocked(rng, supply, hand=rng.choice([3, 4, 4]), fixed=0.9)
        side, search = table.mover, TreeSearch(table, Deadline(), wary=True)
        choices = search.choices(search.node(table), later_turns + 1, Allowance.of(table))
        branches = (Branch(phases, trade) for phases, trades in choices for trade in trades.each)
        searched = [after_turn(table, as_turn(side, branch)) for branch in branches]
        # The count is of the turns of the side that tries to win.
        winner = OPPONENT[side] if later_turns % 2 else side
        listed = ForcedWins(table, winner, Deadline()).turns_of(table, later_turns // 2 + 1)

        def reached(tables, side=side):
            return {in_reach(each, side, later_turns) for each in tables if not each.result}

        every = reached(played.table for played in legal_turns(table))
        assert reached(searched) == every
        assert reached(played.table for played in listed) == every


@pytest.mark.parametrize("supply", SUPPLIES)
def test_a_last_defence_is_found_if_the_referee_has_one(supply):
    rng, seen = Random(1), Counter()
    for _ in range(150):
        table = stocked(rng, supply, hand=1, fixed=0.85)
        side, search = OPPONENT[table.mover], TreeSearch(table, Deadline(), wary=True)
        held_off = any(
            after.result.winner != side if after.result else not any(winning_declarations(after))
            for _, after in legal_turns(table)
        )
        assert search.holds(search.node(table), 2) != held_off
        seen[held_off] += 1
    assert min(seen[True], seen[False]) >= 3


def tense_tables(seed, number):
    """Free cards and full hands, with either an attack or a peace in the air."""
    rng = Random(seed)
    for _ in range(number):
        holder, hand = rng.choice(["ussr", "usa"]), rng.choices(POOL, k=rng.randint(0, 4))
        treaties = {holder: rng.choice([0, 0, 0, 0, 1, 2, 3, 4, 5])}
        yield stocked(rng, rng.choice(SUPPLIES), hand=3, fixed=0.6, treaties=treaties, usa=hand)


def test_the_turns_weighed_at_once_are_those_that_hold_one_by_one():
    seen = Counter()
    for table in tense_tables(2, 400):
        search, declarations = TreeSearch(table, Deadline(), wary=True), Declarations(table.options)
        node = search.node(table)
        choices = Choices(node.mover.cities, Plays(node.mover.hand, Allowance(2)))
        every = list(choices.among(EVERY_TURN))
        holding = [
            turn
            for turn in every
            if not declarations.can_win(
                node.other, turn.faction.cities, -node.lead - turn.actions.treaties, 2
            )
        ]
        at_once = sum(Defences(choices, declarations).against(node.other, -node.lead))
        assert list(choices.among(at_once)) == holding
        assert search.holds(node, 2) == (not holding and not search.can_declare(node))
        seen["peace" if node.lead < 0 else "attack"] += 0 < len(holding) < len(every)
    assert min(seen.values()) >= 10


def test_no_winning_turn_is_given_up_as_hopeless():
    """The shortcuts of the last turn but one, against a try of each turn with each purchase."""
    seen = Counter()
    for table in tense_tables(3, 80):
        search, allowance = TreeSearch(table, Deadline(), wary=True), Allowance.of(table)
        node = search.node(table)
        choices = search.choices(node, 3, allowance)
        every = [Branch(phases, trade) for phases, trades in choices for trade in trades.each]
        winning = [branch for branch in every if search.holds(node.after(*branch), 2)]
        assert list(search.winning_branches(node, 3, allowance)) == winning
        seen["peace" if node.lead > 0 else "attack"] += 0 < len(winning) < len(every)
    assert min(seen.values()) >= 3


@pytest.mark.parametrize(
    "supply",
    [
        {"market": "$F AF CF RF", "deck": "MF"},
        {"market": "$F $F $F $F", "deck": "AF $F"},
        {"market": [["AF", "$F"], ["CF"], ["RF"]], "deck": "MF", "options": {"mode": "general"}},
    ],
)
def test_every_purchase_that_wins_is_found_and_no_other(supply):
    """Chicago's retaliation takes a battery, which only some purchases bring."""
    cities = {**WAITING, "beijing": "$ $F", "chicago": "MRRF"}
    table = table_of(position(cities, ussr="$F $F $F $F", **supply))
    search, known = TreeSearch(table, Deadline(), wary=True), {}
    branches = search.winning_branches(search.node(table), 3, Allowance.of(table))
    found = {in_reach(after_turn(table, as_turn("ussr", branch)), "ussr", 2) for branch in branches}
    turns = [played.table for played in legal_turns(table)]
    winning = [after for after in turns if forces_win(after, "ussr", 1, known)]
    assert found == {in_reach(after, "ussr", 2) for after in winning}
    assert 0 < len(winning) < len(turns)


@pytest.mark.parametrize(
    ("supply", "turns"),
    [
        ({"market": "MF AF", "deck": "AF $F", "ussr": "$F $F $F", "usa": "$F $F"}, 3),
        ({"market": "MF AF", "deck": "$F $F AF", "ussr": "$F $F $F $F", "usa": "$F $F"}, None),
    ],
)
def test_a_race_for_two_batteries_agrees_with_minimax(supply, turns):
    """What each side buys in its first turn decides the USSR's third."""
    cities = {**WAITING, "beijing": "$ $F", "chicago": "MMRRF"}
    record = position(cities, **supply)
    assert solver.solve("win", record, turns=3).turns == turns
    assert fewest_turns(table_of(record), 3) == turns
