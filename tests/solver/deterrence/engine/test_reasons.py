import re

import pytest

import solver
from referee import parse
from referee.deterrence.play import Place
from solver.deadline import Deadline
from solver.deterrence.engine.afterstate import SampledAfterstate
from solver.deterrence.engine.contrast import chief_gain
from solver.deterrence.engine.reasons import times
from solver.deterrence.engine.root import SearchRoot
from solver.deterrence.engine.threats import worst_threats
from solver.deterrence.engine.weights import load
from solver.deterrence.model.afterstate import Afterstate
from solver.deterrence.model.view import View
from tests.solver.deterrence.engine.test_move import advised, decisions, move, position

OWN = {"warsaw": "A A $ $", "moscow": "$ A A A", "omsk": "M A A $", "vladivostok": "R A A $"}


def view_of(record):
    return View(parse(record), record["viewer"], Deadline())


def threats(**changes):
    return " ".join(worst_threats(Afterstate(view_of(position("ussr", **OWN | changes)))))


def gain(chosen, rival, **changes):
    view = view_of(position("ussr", **OWN | changes))
    now = SampledAfterstate(SearchRoot(view, (), (), load(), seed=0))
    return chief_gain(now.after(Place(*chosen)), now.after(Place(*rival)))


def test_a_strike_across_the_ring_is_named_however_unlikely():
    long_shot = {"washington": "$ M R/$ R/$ R/$ R/$ R/$ M/$ M/$ M/$", "warsaw": "A A A A A"}
    others = {"moscow": "$ A A A A", "omsk": "A A A A A"}
    answer = move(position("ussr", **OWN | long_shot | others), drew="$$$")
    assert "a strike from Washington on Vladivostok, which wins in under 1% of the worlds" in (
        " ".join(answer.reasons)
    )


def test_a_threat_that_takes_one_more_piece_is_named_with_it():
    assert threats() == (
        "The worst threat that the marks allow is a strike from Washington on Warsaw with one more "
        "missile, which wins in every world. The USA is allowed to attack."
    )


@pytest.mark.parametrize(
    ("cities", "wait"),
    [
        ({"omaha": "M A", "london": "A A"}, "needs 4 more builds before it may attack."),
        (
            {"omaha": "M A $"},
            "needs 1 more build before it may attack, which may take it only one turn.",
        ),
    ],
)
def test_a_threat_says_how_far_it_is_from_legal(cities, wait):
    assert threats(**cities).endswith(wait)


def test_the_piece_that_a_threat_lacks_may_be_an_antimissile():
    said = threats(washington="$ M R R M M", london="A $ $ $", warsaw="A M M R")
    assert "on Warsaw with one more antimissile in London, which wins in every world" in said


def test_no_threat_is_a_proof_too():
    assert "no winning strike, even with one more piece" in threats(washington="$ A A $")


def test_a_strike_that_is_not_yet_legal_says_so():
    small = {"moscow": "$ M R R M", "warsaw": "A A", "omsk": "M A", "vladivostok": "R A $"}
    said = gain(("missile", "moscow"), ("money", "moscow"), washington="$ A A $", **small)
    assert said.startswith("gives Moscow a strike that wins with a chance of over 99%")
    assert said.endswith("though the USSR needs 5 more builds before it may attack")


def test_a_build_is_told_apart_by_the_threat_that_it_stops():
    said = gain(("antimissile", "warsaw"), ("money", "omsk"), washington="$ M R R M M/$")
    assert said.startswith("leaves the USA a winning strike with a chance of under 1%, instead of")


def test_the_first_reason_for_a_build_names_the_next_best():
    asked = 0
    for match in decisions(2, declares=0):
        if match.drew and match.play.table.constructions in range(0, 36, 5):
            answer = advised(match, effort=1)
            if answer.move["do"] == "build" and not answer.proved:
                where = answer.move["placed"], answer.move["city"]
                moves = (it.move for it in answer.candidates)
                rival = next(it for it in moves if (it.get("placed"), it.get("city")) != where)
                assert re.match(
                    f"The next best.* is to .*{rival.get('placed', 'back')}", answer.reasons[0]
                )
                asked += 1
    assert asked > 4


def test_good_play_mixes_and_says_so():
    answers = [advised(match, effort=1) for match in decisions(1, declares=0) if match.drew]
    mixed = [
        it for it in answers if any(reason.startswith("Good play mixes") for reason in it.reasons)
    ]
    assert mixed
    assert all(answer.candidates[0].share < 0.9 for answer in mixed)


@pytest.mark.parametrize(
    ("share", "words"),
    [
        (0.66, "two times in three"),
        (0.48, "one time in two"),
        (0.1, "one time in ten"),
        (0.89, "eight times in nine"),
    ],
)
def test_a_share_in_words(share, words):
    assert times(share) == words


def test_a_proved_win_has_the_whole_share():
    answer = solver.solve("move", position("usa"), drew="$MA", effort=1)
    assert [it.share for it in answer.candidates if it.share] == [1]
