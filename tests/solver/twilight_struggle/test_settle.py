"""Records that go on past a die, a target or an option that was not seen."""

from random import Random

import pytest
from msgspec.structs import replace

import referee
import solver
from referee.twilight_struggle.game import GAME
from tests.referee.twilight_struggle.helpers import (
    SU,
    US,
    choose,
    coup,
    escape,
    event,
    idle,
    move,
    place,
    play,
    position,
    realign,
    space,
    war,
)
from tests.referee.twilight_struggle.helpers import amounts as at

START = {"usa": at(iran=1), "ussr": at(iraq=1)}
BLANKS = {
    "die": play(SU, "comecon", coup(SU, "iran", None)),
    "target": play(SU, "comecon", coup(SU, None, 3)),
    "realignment": play(SU, "nasser", realign(SU, "iran", None, 2)),
    "realignment's target": play(SU, "nasser", move(SU, "realign", country=None, dice=None)),
    "space": play(SU, "comecon", space(SU, None)),
    "war": event(SU, "korean-war", war(SU, "south-korea", None)),
    "option": event(SU, "olympic-games", choose(US, None), move(SU, "contest", winner=SU)),
    "contest": event(SU, "olympic-games", choose(US, "participate"), move(SU, "contest")),
    "placement": play(SU, "comecon", {**place(SU, iraq=1), "partial": True}),
}


@pytest.mark.parametrize("blank", BLANKS)
def test_the_next_player_is_not_blamed(blank):
    record = position(BLANKS[blank], idle(US), **START)
    assert (referee.check(record).status, solver.check(record).status) == ("undecided", "legal")
    assert solver.adjudicate(record).status == "legal"


@pytest.mark.parametrize("blank", BLANKS)
def test_a_later_foul_is_not_excused(blank):
    record = position(BLANKS[blank], play(US, "arms-race", place(US, mexico=9)), **START)
    verdict = solver.adjudicate(record)
    if blank == "placement":
        assert (verdict.status, verdict.violations) == ("undecided", [])
    else:
        assert [(v.move, v.by) for v in verdict.violations] == [(len(record["moves"]), US)]


def test_an_unseen_escape_fits_either_next_round():
    for then in idle(SU, "che"), [escape(SU, "che", 1)]:
        record = position(escape(SU, "opec", None), idle(US), then, effects={US: ["bear-trap"]})
        assert solver.check(record).status == "legal"


@pytest.mark.parametrize(("held", "status"), [(4, "legal"), (5, "illegal")])
def test_a_stated_outcome_must_fit_some_die(held, status):
    told = {
        **coup(SU, "iran", None),
        "then": [{"is": "influence", "country": "iran", "ussr": held}],
    }
    assert solver.check(position(play(SU, "comecon", told), **START)).status == status


@pytest.mark.parametrize(("lead", "outcome"), [(9, "win"), (8, "undetermined")])
def test_there_is_a_winner_if_every_die_gives_the_same(lead, outcome):
    moves = [*BLANKS["space"], *event(US, "wargames", choose(US, "end-game"))]
    assert solver.check(position(moves, vp={US: lead}, defcon=2)).outcome == outcome


def test_no_question_is_answered_from_a_board_that_is_not_known():
    record = position(BLANKS["die"], idle(US), **START)
    with pytest.raises(referee.Unreadable, match="a die or a choice that the record does not give"):
        solver.solve("score", record)
    assert solver.solve("score", record, at="8.1", side=SU)


@pytest.mark.parametrize("seed", range(6))
def test_a_legal_game_stays_legal_when_dice_are_forgotten(seed):
    rng = Random(seed)
    record = GAME.simulate(rng, {})
    moves = record.moves[:90]
    for at_ in rng.sample([n for n, each in enumerate(moves) if hasattr(each, "die")], 3):
        moves[at_] = replace(moves[at_], die=None)
    assert solver.check(replace(record, moves=moves, result=None)).status == "legal"
