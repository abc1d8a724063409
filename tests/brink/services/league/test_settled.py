import json

import pytest

from brink.services.examples import FIXTURES
from brink.services.league.model import Selection
from brink.wording.standings import Standings
from tests.brink.services.league.helpers import (
    FOX,
    HARE,
    JAY,
    OWL,
    brief,
    cut,
    kinds,
    league,
    named,
    played,
    said,
    scores,
    with_toml,
)

ILLEGAL = (FIXTURES / "league" / "owl-fox.json").read_text()


@pytest.mark.parametrize("copies", [1, 2])
def test_a_move_that_stands_gives_the_result_of_adjudicate(brink, tmp_path, copies):
    toml = '[[decision]]\nrecord = "0.json"\nstand = [1]'
    found = with_toml(tmp_path, toml, *[ILLEGAL] * copies)
    [ruling] = brink("adjudicate", tmp_path / "0.json", "--let-stand", "1", "--json").json
    [game] = found.games
    assert game.tally.winners == (json.loads(ILLEGAL)["players"][ruling["winner"]],)
    assert (game.stand, kinds(found), found.rows[0].by_organiser) == ((1,), [], 1)


def test_another_move_that_stands_leaves_the_game_illegal(tmp_path):
    found = with_toml(tmp_path, '[[decision]]\nrecord = "0.json"\nstand = [2]', ILLEGAL)
    assert (kinds(found), found.rows, found.games[0].stand) == (["illegal"], [], ())


def test_a_dismissal_hides_only_its_own_kind_and_counts_nothing(tmp_path):
    toml = "".join(
        f'[[dismissal]]\nrecord = "{file}"\nissue = "unfinished"\n' for file in ("0.json", "1.json")
    )
    found = with_toml(tmp_path, toml, cut(named(played()), 12), ILLEGAL)
    assert (kinds(found), found.rows) == (["illegal"], [])


def test_records_that_were_merged_in_doubt_can_be_parted(tmp_path):
    assert kinds(league(tmp_path, brief(FOX, JAY), brief(FOX, JAY))) == ["merged"]
    found = with_toml(tmp_path, '[[decision]]\nrecord = "1.json"\nseparate = true')
    assert (scores(found)[FOX], kinds(found)) == ((2, 0, 0), [])


def test_practice_counts_only_when_asked_for(tmp_path):
    games = brief(FOX, "brink-hard"), brief("", "brink-easy"), brief(JAY, FOX)
    found = league(tmp_path, *games)
    assert (scores(found), kinds(found)) == ({JAY: (1, 0, 0), FOX: (0, 0, 1)}, [])
    assert "practice against the engine: 2" in Standings(found).table().body[0]
    assert scores(league(tmp_path, selection=Selection(practice=True)))[FOX] == (1, 0, 1)


def test_the_opponents_mean_score_can_overrule_the_game_between_two(tmp_path):
    # Fox, Jay and Owl have 1 point, in 2, 2 and 3 games. Hare has 1 in 1.
    games = brief(FOX, JAY), brief(JAY, OWL), brief(OWL, FOX), brief(HARE, OWL)
    assert [row.player for row in league(tmp_path, *games).rows] == [HARE, JAY, FOX, OWL]
    rows = with_toml(tmp_path, 'tie_break = "opponents"').rows
    assert [(row.player, row.rank, row.opponents_mean) for row in rows] == [
        (OWL, 1, 0.667),
        (FOX, 2, 0.417),
        (JAY, 3, 0.417),
        (HARE, 4, 0.333),
    ]
    assert league(tmp_path, tie_break="head-to-head").rows[0].player == HARE


def test_bids_are_totalled_and_shown_with_the_lead_of_an_unfinished_game(tmp_path):
    bid = {"setup": {"handicap": {"usa": 2}}}
    so_far = (FIXTURES / "league" / "playdek-so-far.txt").read_text()
    games = brief(FOX, JAY, **bid), brief(OWL, HARE, **bid), brief(JAY, OWL), so_far
    found = league(tmp_path, *games, brief(HARE, FOX, moves=[], **bid))
    assert Standings(found).bids().body[0].rows == [
        ["None", "1", "0", "USSR 1, USA 0"],
        ["USA +2", "2", "0", "USSR 2, USA 0"],
    ]
    progress = found.games[3].verdict.progress
    assert f"turn {progress.turn} USSR by {-progress.lead} VP" in said(found)
    assert "level USA +2" in said(found)
