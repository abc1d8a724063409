"""Missed wins and missed defences."""

import re
from itertools import pairwise
from random import Random

import solver
from referee.twilight_struggle.cards import CARDS, SCORING
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.outcomes import EventHappens, Points
from solver.twilight_struggle.review import evidence
from solver.twilight_struggle.review.history import History
from solver.twilight_struggle.review.missed_wins import FETCH, GIVE_VP, MOST_VP_OF_AN_EVENT
from tests.referee.twilight_struggle.helpers import (
    SU,
    US,
    coup,
    ending,
    event,
    idle,
    move,
    place,
    play,
    position,
)
from tests.solver.twilight_struggle.review.helpers import proved


def last_plays(*moves, **start):
    """The USSR has the China Card, face down, and nobody is short of Military Ops."""
    usual = {"turn": 10, "round": 7, "military_ops": {US: 5, SU: 5}, "china": {"face_up": False}}
    return position(*moves, **usual | start)


def texts(record):
    return [each.text for each in proved(record).findings]


def kenya(*use, **start):
    """Nothing scores, and the China Card levels the VP, unless the USA takes a country."""
    board = {"usa": {"kenya": 1}, "hands": {US: ["junta"], SU: []}, "vp": {US: 1}}
    return last_plays(play(US, "junta", *use), **board | start)


def advised(side, text):
    """The first placement that the text names."""
    points, country = re.search(r"place (\d) in ([\w /]+?) with", text).groups()
    return move(side, "place", influence={country: int(points)})


def test_the_last_play_names_just_the_points_that_win():
    (text,) = texts(kenya(place(US, canada=1)))
    assert text.startswith("The USA had a sure win: place ")
    assert text.endswith("It chose to place 1 in Canada, which left it no chance.")
    assert ending(kenya(advised(US, text))) == (US, "final-scoring")


def test_a_play_that_won_is_not_faulted_though_it_was_a_gamble():
    record = kenya(coup(US, "zimbabwe", 6), ussr={"zimbabwe": 3})
    assert ending(record) == (US, "final-scoring")
    assert texts(record) == []


def coup_needed(country, die):
    """Only a coup can win, and most likely one in Zimbabwe."""
    start = {"hands": {US: ["truman-doctrine"], SU: []}, "vp": {US: 1}}
    board = {"ussr": {"zimbabwe": 2, "tunisia": 1}, "defcon": 2}
    return last_plays(play(US, "truman-doctrine", coup(US, country, die)), **start | board)


def test_the_best_chance_is_not_faulted_for_its_die():
    assert ending(coup_needed("zimbabwe", 1)) == (SU, "final-scoring")
    answer = solver.solve("win", coup_needed("zimbabwe", 1), after=0)
    assert (answer.line[-1].country, answer.chance != "1") == ("zimbabwe", True)
    assert texts(coup_needed("zimbabwe", 1)) == []


def test_a_better_chance_is_named_with_both_odds():
    (text,) = texts(coup_needed("tunisia", 1))
    assert text.startswith("The USA had a chance of ")
    assert "coup Zimbabwe with Truman Doctrine. It chose to coup Tunisia, which left it" in text


def test_the_opponents_hand_is_not_used_against_a_side():
    hands = {US: ["arms-race", "missile-envy"], SU: ["asia-scoring"]}
    start = {"hands": hands, "usa": {"japan": 4}, "vp": {US: 16}}
    assert solver.solve("win", position(to_move=US, **start)).chance == "1"
    assert texts(position(idle(US), **start)) == []


def asia(*moves, **start):
    """Asia Scoring takes the USA to exactly 20."""
    board = {"usa": {"thailand": 2}, "ussr": {"malaysia": 1}, "vp": {US: 16}, "defcon": 2}
    china = {"holder": US, "face_up": False}
    return position(*moves, event(US, "asia-scoring"), china=china, **board | start)


def test_a_defence_is_named_and_said_to_be_hindsight():
    (text,) = texts(asia(idle(SU, "junta")))
    assert text.startswith("The USSR had a defence against Asia Scoring: place ")
    assert text.endswith("This is hindsight: it had not seen Asia Scoring in that hand.")
    assert ending(asia(play(SU, "junta", advised(SU, text)))) == ("unfinished", None)


def test_no_defence_is_advised_that_loses_to_another_card():
    hands = {US: ["asia-scoring", "africa-scoring"], SU: ["blockade"]}
    assert texts(asia(idle(SU, "blockade"), hands=hands))
    africa = {"thailand": 2, "zaire": 3, "kenya": 4}
    assert texts(asia(idle(SU, "blockade"), hands=hands, usa=africa)) == []


def test_a_defence_that_wins_the_final_scoring_is_a_missed_win():
    hands = {SU: ["fidel"], US: []}
    moves = idle(SU, "fidel"), {"by": US, "do": "pass"}
    record = last_plays(*moves, hands=hands, vp={US: 2}, ussr={"kenya": 1, "iran": 1})
    (finding,) = proved(record).findings
    assert (ending(record)[0], finding.by, finding.kind) == (US, SU, "missed-win")


def test_a_search_that_gives_up_clears_nobody(monkeypatch):
    monkeypatch.setattr(evidence, "MOST_NODES", 0)
    review = proved(asia(idle(SU, "junta")))
    assert (review.sides, review.findings) == ([US], [])
    assert [(each.by, each.move) for each in review.ungraded] == [(SU, 1)]


def test_only_the_listed_events_give_their_player_vp():
    gains = {}
    for seed in range(60):
        history = History(GAME.simulate(Random(seed), {}))
        for moves in history.rounds[:-1]:
            told = [
                it for made in moves for it in made.outcomes if type(it) in (EventHappens, Points)
            ]
            for happened, points in pairwise(told) if not moves[0].ends_the_turn else ():
                is_gain = isinstance(points, Points) and points.side == moves[0].move.by
                if is_gain and isinstance(happened, EventHappens) and happened.card not in SCORING:
                    gains[happened.card] = max(points.gain, gains.get(happened.card, 0))
    assert len(gains) > 10
    assert gains.keys() <= {*GIVE_VP, *FETCH} <= CARDS.keys()
    assert max(gains.values()) <= MOST_VP_OF_AN_EVENT
