from collections import Counter
from itertools import combinations_with_replacement
from random import Random

import pytest
from msgspec.structs import replace

import referee
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import CARDS
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.rules.placement import open_to_placement
from solver.deadline import Deadline
from solver.puzzles.generate import pose
from solver.twilight_struggle.puzzles.plays import read_play, typed_play
from tests.referee.twilight_struggle.helpers import SU, US, position

MIDDLE_EAST = ["iran", "iraq", "libya", "egypt", "jordan", "lebanon", "syria"]


def last_play(*hand, kind="win", lead=0, usa=None, ussr=None, **fields):
    """The USA has the China Card face down. On an empty map it wins with a `lead` of 0."""
    start = {
        "turn": 10,
        "round": 7,
        "to_move": US,
        "defcon": 2,
        "china": {"holder": US, "face_up": False},
        "vp": {US if lead > 0 else SU: abs(lead)},
        "military_ops": {US: 2, SU: 2},
        "space_attempts": {US: 1},
        "hands": {US: hand, SU: []},
    }
    table = position(usa=usa, ussr=ussr, **start | fields)
    return table | {"viewer": US, "puzzle": {"kind": kind}}


def posed(record):
    return pose(referee.parse(record), Deadline())


def test_the_card_that_pays_and_needless_influence_are_no_second_answer():
    puzzle = posed(last_play("truman-doctrine", "oas-founded", usa={"uk": 5, "iran": 1}, lead=-7))
    (solution,) = puzzle.solutions()
    assert solution.endswith("place 1 in Iran")
    for card in "truman", "oas":
        assert puzzle.refute(f"play {card}; place iran") is None


def test_a_second_country_is_a_second_answer():
    puzzle = posed(last_play("truman-doctrine", usa={"iran": 1, "libya": 1}, lead=-4))
    assert {each.split()[-1] for each in puzzle.solutions()} == {"Iran", "Libya"}


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        ("play truman; place iraq", "USSR wins in the final scoring"),
        ("play truman; place iran 2", "has 1"),
        ("play truman; place chile", "Chile"),
        ("play nato; place iran", "cannot be holding NATO"),
        ("play truman; coup zaire", "DEFCON"),
    ],
)
def test_a_wrong_play_gets_its_reason(attempt, words):
    record = last_play("truman-doctrine", usa={"iran": 1}, ussr={"zaire": 1}, lead=-2)
    assert words in posed(record).refute(attempt).text


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        ("play truman", "not finished"),
        ("play truman; coup zaire 6", "first die"),
        ("play truman; realign zaire; realign zaire", "first die"),
        ("play truman; coup ?", "country is missing"),
        ("vp usa 19", "nothing else"),
        ("play truman; ussr coups iran", "opponent's moves"),
        ("", "nothing else"),
        ("nonsense", "nonsense"),
    ],
)
def test_what_is_no_play_is_not_graded(attempt, words):
    record = last_play("truman-doctrine", usa={"iran": 1}, ussr={"zaire": 1}, lead=-2)
    with pytest.raises(referee.Unreadable, match=words):
        posed(record).refute(attempt)


def test_the_best_chance_is_told_from_a_lesser_one():
    record = last_play(
        "containment", kind="chance", ussr={"zaire": 4, "angola": 5}, lead=0, defcon=3
    )
    record["position"]["military_ops"] = {US: 3, SU: 3}
    puzzle = posed(record)
    assert puzzle.solutions() == ["play Containment; coup Zaire"]
    assert puzzle.refute("play containment coup zaire") is None
    assert "on a roll of" in puzzle.refute("play containment; coup angola").text


def test_a_gamble_is_no_sure_win():
    record = last_play("containment", ussr={"zaire": 4, "angola": 5}, lead=0, defcon=3)
    record["position"]["military_ops"] = {US: 3, SU: 3}
    puzzle = posed(record)
    assert puzzle.solutions() == []
    assert "has to be sure" in puzzle.refute("play containment; coup zaire").text


def test_a_win_may_take_the_opponents_round():
    """The USSR's only card loses once DEFCON is 2, and it cannot go to space."""
    hands = {US: ["duck-and-cover", "nato"], SU: ["cia-created"]}
    record = last_play(hands=hands, turn=4, round=6, defcon=3, ussr={"cuba": 3})
    record["puzzle"]["plays"] = 2
    record["position"]["military_ops"] = {}
    puzzle = posed(record)
    assert puzzle.refute("event duck and cover") is None
    assert "USSR plays CIA Created" in puzzle.refute("play nato; place canada").text


def test_a_puzzle_starts_where_its_side_chooses_a_card():
    with pytest.raises(referee.Unreadable, match="about to choose a card"):
        posed(last_play("nato") | {"viewer": SU})


def test_every_card_is_read_as_it_is_written():
    record = referee.parse(last_play("nato"))
    for card in CARDS:
        line = (do.Play(US, card),)
        assert read_play(record, US, typed_play(line)) == line


def winning_placements(record, card):
    """By the referee alone: the sets of countries in which the card's Ops win."""
    start = referee.parse(record)
    reach = open_to_placement(GAME.replay(start), US)
    for ops in range(CARDS[card].ops + 1):
        for countries in combinations_with_replacement(reach, ops):
            spent = do.Place(US, dict(Counter(countries))) if countries else do.Pass(US)
            verdict = referee.check(replace(start, moves=[do.Play(US, card), spent]))
            if verdict.status == "legal" and verdict.winner == US:
                yield frozenset(countries)


def test_the_answers_are_the_least_placements_that_brute_force_finds():
    """At DEFCON 2 no die can be rolled in these countries, and the event does nothing."""
    counts = Counter()
    for seed in range(12):
        rng = Random(seed)
        usa, ussr = (
            {country: rng.randint(1, 2) for country in rng.sample(MIDDLE_EAST, 4)} for _ in "ab"
        )
        card = "special-relationship"
        for lead in range(-12, 12):
            record = last_play(card, usa=usa, ussr=ussr, lead=lead)
            if found := posed(record).solutions():
                break
        wins = set(winning_placements(record, card))
        least = {each for each in wins if not any(other < each for other in wins)}
        lines = [read_play(referee.parse(record), US, each) for each in found]
        answers = {frozenset(getattr(line[1], "influence", ())) for line in lines}
        assert answers == least or (len(found) == 5 and answers < least), seed
        assert not any(winning_placements(last_play(card, usa=usa, ussr=ussr, lead=lead - 1), card))
        counts[len(least) == 1] += 1
    assert counts[True]
    assert counts[False]
