import json
from random import Random

import msgspec
import pytest

import referee
from referee.reading.spelling import fold
from referee.three_phase_war.game import GAME
from referee.three_phase_war.spellings import SPELLINGS
from tests.referee.nulls import blamed_for_a_null
from tests.referee.three_phase_war.helpers import (
    FIXTURES,
    NUCLEAR,
    POST,
    PRE,
    SIDES,
    bomb,
    build,
    commit,
    game,
    patrol,
    position,
    relocate,
    replay,
    resolve,
)


def test_a_record_in_russian():
    war = replay((FIXTURES / "russian.json").read_bytes())
    assert war.holdings["Урал"] == (4, 3, 4, 2)
    assert war.score == {"СССР": -1, "США": 2}


def test_no_spelling_has_two_meanings():
    meanings = {(fold(other), word) for other, word in SPELLINGS.items()}
    assert len(meanings) == len(dict(meanings))


def test_names_are_matched_wherever_they_appear():
    closing = resolve(POST, regions={"r-1": {"held_by": "RED"}}, score={"red": 1})
    claim = {"winner": "réd", "score": {" RED": 1}, "ended_by": "Score"}
    record = position(POST, {}, closing, score={"rED": 1}, result=claim, viewer="blue")
    verdict = referee.check(json.dumps(record))
    assert (verdict.status, verdict.claim, verdict.winner) == ("legal", None, "Red")


def test_a_superpower_answers_to_its_name_in_either_language():
    record = {**game(patrol("USSR", "R1"), patrol("США", "R1"))}
    record["setup"] = {"СССР": SIDES["Red"], "USA": SIDES["Blue"]}
    assert [move.by for move in referee.parse(record).moves] == ["СССР", "USA"]


@pytest.mark.parametrize(
    "noted",
    [
        {**game(), "setup": {**SIDES, "_spare": ["X", "Y", "Z"]}},
        game(resolve(PRE, score={"_Red": 5})),
        game(resolve(PRE, regions={"_R1": {"population": 9}})),
    ],
)
def test_a_key_with_an_underscore_is_never_a_name(noted):
    war = replay(json.dumps(noted))
    assert (war.sides, war.score["Red"]) == (tuple(SIDES), 0)


def with_side(name, regions=("X", "Y", "Z")):
    return {**game(), "setup": {**SIDES, name: list(regions)}}


@pytest.mark.parametrize(
    ("record", "words"),
    [
        (game(patrol("Bleu", "B1")), '$.moves[0].by (move 1): unknown side "Bleu"; did you mean'),
        (game(relocate("Red", "R1", "Moon")), '$.moves[0].to (move 1): unknown region "Moon"'),
        (game(resolve(PRE, score={"Pink": 0})), 'score.Pink (move 1): unknown side "Pink"'),
        (game(resolve(PRE, regions={"r 1": {"held_by": "X"}})), "regions.r 1.held_by (move 1)"),
        (game(resolve(PRE, score={"Red": 0, "red": 1})), 'two entries for "Red"'),
        (game(result={"winner": "Pink"}), '$.result.winner: unknown side "Pink"'),
        (game(result={"ended_by": "scor"}), 'did you mean "score"'),
        (position(NUCLEAR, {}, score={"Pink": 1}), "$.position.score"),
        (with_side("RED"), 'the sides "Red" and "RED" have the same name'),
        (with_side("Pink", ["X", "Y", "r1"]), 'the regions "R1" and "r1" have the same name'),
        (with_side("???"), "needs a letter or a digit"),
        (with_side("A\nB"), "line break"),
        (with_side("A" * 61), "longer than 60"),
        (with_side("Game Master"), "kept for the game master"),
        ({**game(), "setup": {str(n): [] for n in range(101)}}, "at most 100 sides"),
        (game(build("Red", "R1")), 'a build needs a number of "abm"'),
        (game(bomb("Red", "B1", "facilities")), 'unknown word "facilities"'),
        (game(patrol("Red", "R1", 0)), "expected at least 1"),
        (game(patrol("Red", "R1", 10**9)), "expected at most 99"),
        (game(resolve(PRE, 7)), "dice[0] (move 1): expected at most 6"),
        (game({**resolve(PRE), "dice": None}), 'needs "dice"'),
        (game({**resolve(PRE), "by": "Red"}), 'unknown word "Red"'),
        (game(resolve(PRE, seed="two words")), '"seed" is 1 to 128'),
        (game(commit(PRE, "abc")), "64 hexadecimal digits"),
    ],
)
def test_unreadable(record, words):
    with pytest.raises(referee.Unreadable) as refusal:
        referee.parse(json.dumps(record))
    assert words in str(refusal.value)


def test_an_unknown_name_is_placed_on_its_line():
    text = (FIXTURES / "illegal-missing-die.json").read_text().replace('"by": "Blue"', '"by": "X"')
    with pytest.raises(referee.Unreadable) as refusal:
        referee.parse(text)
    assert '"by": "X"' in text.splitlines()[refusal.value.line - 1]


@pytest.mark.parametrize("seed", range(3))
def test_no_null_gets_anybody_blamed(seed):
    record = msgspec.to_builtins(GAME.simulate(Random(seed), {"players": "2"}))
    assert blamed_for_a_null(record) == []
