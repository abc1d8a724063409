from itertools import islice, permutations, product

import pytest

import referee
import solver
from referee.twilight_struggle.cards import CARDS, card_name
from solver.deadline import Deadline
from solver.puzzles.generate import mine, pose
from solver.twilight_struggle.puzzles.survive import Survive
from tests.referee.twilight_struggle.helpers import SU, US, position

CIA, DUCK, GRAIN = "cia-created", "duck-and-cover", "grain-sales-to-soviets"


def puzzle(*hand, round=6, defcon=2, **fields):
    start = {"china": {"holder": US}, "ussr": {"cuba": 3}, "discards": [], **fields}
    table = position(round=round, defcon=defcon, hands={SU: hand}, **start)
    return pose(referee.parse(table | {"viewer": SU, "puzzle": {"kind": "survive"}}), Deadline())


def test_orders_that_treat_each_danger_alike_are_one_answer():
    posed = puzzle(CIA, DUCK, "fidel")
    assert len(posed.solutions()) == 1
    assert posed.refute("Fidel for Ops; Duck and Cover on the space race") is None
    assert posed.refute("space duck and cover, then fidel as an event, hold CIA") is None


def test_dangers_that_can_change_places_are_two_answers():
    assert len(puzzle(GRAIN, DUCK, "fidel").solutions()) == 2


def test_a_hand_with_no_way_through_has_no_solution():
    assert puzzle(CIA, DUCK, GRAIN).solutions() == []


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        ("fidel; cia", "In round 7 DEFCON is 2, and CIA Created lets the USA coup Cuba"),
        ("fidel; duck and cover as an event", "Duck and Cover lowers DEFCON"),
        ("space cia; fidel", "box 1 takes 2 Ops"),
        ("fidel; nasser", "does not hold Nasser"),
        ("fidel; fidel", "does not hold Fidel"),
        ("fidel; cia with un", "does not hold UN Intervention"),
        ("fidel; china card", "does not have the China Card"),
        ("fidel; pass", "may not pass"),
    ],
)
def test_a_wrong_order_is_told_where_it_fails(attempt, words):
    assert words in puzzle(CIA, DUCK, "fidel").refute(attempt).text


def test_a_scoring_card_may_not_be_kept():
    posed = puzzle("asia-scoring", "fidel", "nasser")
    assert "left holding Asia Scoring" in posed.refute("fidel; nasser").text


def test_a_danger_can_be_played_only_before_the_opponent_lowers_defcon():
    posed = puzzle(CIA, DUCK, "fidel", defcon=3, space_attempts={SU: 1})
    assert posed.refute("cia; fidel") is None
    assert "DEFCON can be 2" in posed.refute("fidel; cia").text


@pytest.mark.parametrize("taken", ["comecon", "nasser", "nato"])
def test_any_harmless_discard_may_be_taken_back(taken):
    discards = ["comecon", "nasser", "nato", GRAIN]
    posed = puzzle(CIA, DUCK, "salt-negotiations", space_attempts={SU: 1}, discards=discards)
    assert posed.refute(f"salt event; {taken}") is None
    assert posed.refute(f"salt for ops; {taken}")
    assert posed.refute("salt event; grain sales")


@pytest.mark.parametrize("attempt", ["", "fidel", "fidel; cia; duck", "fidel cia; duck", "x; y"])
def test_what_is_no_order_is_not_graded(attempt):
    with pytest.raises(referee.Unreadable):
        puzzle(CIA, DUCK, "fidel").refute(attempt)


def test_every_card_is_read_by_its_printed_name():
    posed = puzzle("fidel", round=7)
    for card in CARDS.keys() - {"fidel", "china-card"}:
        assert card_name(card) in posed.refute(f"{card_name(card)}, for Ops").text


def test_a_hand_must_be_whole():
    with pytest.raises(referee.Unreadable, match="hides 1"):
        puzzle(CIA, None, "fidel")


def test_every_order_that_works_does_with_the_dangers_what_the_solution_does():
    short = (each for each in mine(Survive, 3) if each.position.round == 6)
    for record in islice(short, 2):
        posed, answer = pose(record, Deadline()), solver.solve("survive", record)
        assert answer.safe
        dangers = {card_name(danger.card) for danger in answer.dangers}
        cards = [*map(card_name, answer.hand), "The China Card"]
        cards += [card_name(step.card) for step in answer.order if step.card not in answer.hand]
        uses = "for Ops", "on the space race", "with UN Intervention", "as an event"
        fates = set()
        for pair, used in product(permutations(cards, 2), product(uses, repeat=2)):
            plays = list(zip(pair, used, strict=True))
            if posed.refute("; ".join(map(" ".join, plays))) is None:
                fates.add(
                    frozenset(
                        (c, u.replace("as an event", "for Ops")) for c, u in plays if c in dangers
                    )
                )
        assert len(fates) == 1


@pytest.mark.parametrize(
    ("hand", "fields", "words"),
    [
        ([DUCK, CIA], {"effects": {US: ["bear-trap"]}}, "to escape the trap"),
        ([CIA, "un-intervention"], {"china": {"holder": US}}, "Ops"),
        ([CIA, DUCK, "un-intervention"], {"round": 6}, "with UN Intervention"),
        (["fidel"], {"round": 6}, "pass"),
        (["fidel"], {"round": 0}, "as the headline"),
    ],
)
def test_a_solution_can_be_typed_as_it_is_printed(hand, fields, words):
    posed = puzzle(*hand, **{"round": 7} | fields)
    solutions = posed.solutions()
    assert any(words in each for each in solutions)
    assert not any(map(posed.refute, solutions))
