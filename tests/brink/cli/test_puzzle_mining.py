"""Puzzles from a player's own games."""

import json

import pytest

from brink.services.examples import FIXTURES
from tests.referee.twilight_struggle.helpers import US, place, play
from tests.solver.twilight_struggle.puzzles.test_winning import last_play


def game(*moves, usa=None, **more):
    """Its last play wins with one point in Iran, and in no other way."""
    record = last_play("truman-doctrine", None, usa=usa or {"iran": 1}, lead=-4)
    start = record["position"] | {"hands": {US: [None, None], "ussr": []}}
    played = play(US, "truman-doctrine", *moves)
    return json.dumps({"game": record["game"], "position": start, "moves": played, **more})


def test_a_missed_win_becomes_a_puzzle_with_the_card_that_was_held(brink):
    run = brink("puzzle", "make", "-", stdin=game(place(US, iraq=1), players={US: "Red Fox"}))
    (puzzle,) = run.json
    assert (run.status, run.err) == (0, "Made 1 puzzle from 1 game.\n")
    assert (puzzle["viewer"], puzzle["position"]["hands"][US]) == (US, ["truman-doctrine", None])
    assert "iran" not in json.dumps(puzzle["puzzle"]).lower()

    tried = brink("puzzle", "try", "-", "--answer", "play truman place iran", stdin=run.out)
    assert (tried.status, "Red Fox" in tried.out) == (0, True)
    assert "What was played falls short: play Truman Doctrine; place 1 in Iraq" in tried.prose


@pytest.mark.parametrize(
    ("country", "flags"), [("iran", ()), ("iraq", ("--as", "ussr")), ("iraq", ("--kind", "chance"))]
)
def test_a_win_that_was_taken_or_was_not_asked_for_makes_none(country, flags, brink):
    run = brink("puzzle", "make", "-", *flags, stdin=game(place(US, **{country: 1})))
    assert (run.status, run.out, run.err) == (0, "", "Made no puzzles from 1 game.\n")


def test_a_win_with_two_answers_is_named_and_not_made(brink):
    run = brink("puzzle", "make", "-", stdin=game(place(US, iraq=1), usa={"iran": 1, "libya": 1}))
    assert (run.status, run.out) == (0, "")
    assert "round 7 of turn 10" in run.prose
    assert "more than one answer" in run.prose


def test_out_of_time_is_undecided(brink):
    run = brink("puzzle", "make", "-", "--time-limit", 0, stdin=game(place(US, iraq=1)))
    assert (run.status, run.out, "Not decided" in run.prose) == (3, "", True)


def test_a_bad_record_is_reported_and_the_rest_are_mined(brink):
    run = brink("puzzle", "make", "-", stdin=f'{{"game": "chess"}}\n{game(place(US, iraq=1))}\n')
    assert (run.status, len(run.json), "chess" in run.err) == (2, 1, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([FIXTURES / "league" / "fox-jay.json"], "not made from games of Deterrence"),
        ([FIXTURES / "league" / "playdek.txt", "--kind", "survive"], "are win and chance"),
        ([FIXTURES / "league" / "playdek.txt", "--game", "deterrence"], "asks for another"),
        (["--as", "usa"], "your own games"),
    ],
)
def test_what_cannot_be_mined_is_refused(arguments, words, brink):
    run = brink("puzzle", "make", *arguments)
    assert (run.status, words in run.prose) == (2, True)
