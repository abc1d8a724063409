"""Points, ties, names, selections and the organiser's word."""

import codecs
import json
from datetime import date
from itertools import count
from random import Random

import pytest

import referee
from brink.services.examples import FIXTURES
from brink.services.league.model import Points, Selection
from referee import registry
from referee.errors import Unreadable
from referee.writing import as_json
from tests.brink.services.league.helpers import (
    FOX,
    HARE,
    JAY,
    OWL,
    brief,
    kinds,
    league,
    named,
    played,
    scores,
    war,
)


def ranks(found):
    return [(row.rank, row.player) for row in found.rows]


def with_sheet(folder, sheet, *records, **options):
    (folder / "league.toml").write_text(sheet)
    return league(folder, *records, **options)


def test_points_can_be_set(tmp_path):
    found = league(
        tmp_path, brief(FOX, JAY), brief(OWL, JAY, "agree-draw"), points=Points(3, 1, -0.5)
    )
    assert [(row.player, row.points) for row in found.rows] == [(FOX, 3), (OWL, 1), (JAY, 0.5)]


def test_a_tie_goes_to_the_winner_of_their_games_and_then_to_more_wins(tmp_path):
    games = [
        brief(OWL, JAY),
        brief(JAY, "Elk"),
        brief(HARE, "Elk", "agree-draw"),
        brief(HARE, "Yak", "agree-draw"),
        brief(FOX, "Elk"),
    ]
    assert ranks(league(tmp_path, *games))[:4] == [(1, OWL), (2, FOX), (3, HARE), (4, JAY)]


def test_those_whom_nothing_parts_share_a_rank(tmp_path):
    assert ranks(league(tmp_path, brief(FOX, JAY), brief(OWL, HARE))) == [
        (1, OWL),
        (1, FOX),
        (3, JAY),
        (3, HARE),
    ]


def test_a_win_over_a_stronger_player_is_rated_higher(tmp_path):
    pairs = [(FOX, JAY), (OWL, FOX), (HARE, JAY)]
    games = [brief(*pair, date=f"2026-03-0{day}") for day, pair in enumerate(pairs, 1)]
    rating = {row.player: row.rating for row in league(tmp_path, *reversed(games)).rows}
    assert rating[OWL] > rating[HARE] > 1500 > rating[JAY]


def test_whoever_left_a_drawn_game_of_three_has_lost_it(tmp_path):
    found = league(
        tmp_path, war([FOX, JAY, OWL], {"by": OWL, "do": "resign"}, {"by": FOX, "do": "agree-draw"})
    )
    assert scores(found) == {FOX: (0, 1, 0), JAY: (0, 1, 0), OWL: (0, 0, 1)}
    assert found.rows[0].against == {OWL: [1, 0, 0], FOX: [0, 1, 0]}


def test_if_all_lose_each_has_a_loss(tmp_path):
    games = (registry.load("three-phase-war").simulate(Random(seed), {}) for seed in count())
    winter = next(game for game in games if referee.check(game).outcome == "all-lose")
    found = league(tmp_path, as_json(winter))
    assert scores(found) == dict.fromkeys(winter.regions_of, (0, 0, 1))
    assert found.summaries[0].endings == {"nuclear-winter": 1}


def test_a_team_shares_its_win_and_a_player_of_two_blocs_plays_once(tmp_path):
    game = {
        "game": "defcon-1",
        "pack": "stand-in-1",
        "options": {"mode": "custom", "teams": [["AA", "FR"], ["WP", "PRC"]]},
        "setup": {"blocs": ["AA", "FR", "WP", "PRC"]},
        "players": {"AA": FOX, "FR": JAY, "WP": OWL, "PRC": OWL},
        "moves": [{"by": "WP", "do": "resign"}, {"by": "PRC", "do": "resign"}],
    }
    assert scores(league(tmp_path, game)) == {FOX: (1, 0, 0), JAY: (1, 0, 0), OWL: (0, 0, 1)}


@pytest.mark.parametrize(
    ("players", "why"),
    [
        (None, "No player is named."),
        ({"ussr": FOX, "usa": " "}, "for USA"),
        ([FOX, JAY], "which side"),
        ({"ussr": FOX, "usa": "redfox"}, "every side"),
    ],
)
def test_a_win_needs_the_name_of_each_side(tmp_path, players, why):
    found = league(tmp_path, brief(FOX, JAY, players=players))
    assert (scores(found), kinds(found)) == ({}, ["players"])
    assert why in found.matters[0].text


def test_a_draw_needs_no_sides(tmp_path):
    assert scores(league(tmp_path, brief(FOX, JAY, "agree-draw", players=[FOX, JAY]))) == {
        FOX: (0, 1, 0),
        JAY: (0, 1, 0),
    }


def test_case_and_spacing_make_no_new_player(tmp_path):
    games = [
        brief(name, JAY, id=n)
        for n, name in enumerate(["red  fox", " RedFox", FOX, "RED\u00a0FOX"])
    ]
    found = league(tmp_path, *games)
    assert (scores(found)[FOX], kinds(found)) == ((4, 0, 0), [])


@pytest.mark.parametrize(
    ("one", "other", "is_near"),
    [
        (FOX, "Red Fxo", True),
        (FOX, "Red Foxx", True),
        (FOX, "Réd_Fox", True),
        (FOX, "Fox, Red", True),
        ("Player 1", "Player 2", False),
        (FOX, OWL, False),
        ("Elk", "Elf", False),
    ],
)
def test_near_misses_are_reported_and_not_merged(tmp_path, one, other, is_near):
    found = league(tmp_path, brief(one, JAY, id=1), brief(other, JAY, id=2))
    assert (len(found.rows), kinds(found)) == (3, ["near-miss"] * is_near)


def test_two_who_have_met_are_no_near_miss(tmp_path):
    assert kinds(league(tmp_path, brief(OWL, "Gray Owl"))) == []


@pytest.mark.parametrize(
    ("aliases", "players"),
    [
        ('"gray owl" = "Grey Owl"', 2),
        ('"Gray Owl" = "Owl"\nowl = "Grey Owl"', 2),
        ('"Gray Owl" = "Gray Owl"\n"Grey Owl" = "Grey Owl"', 3),
    ],
)
def test_aliases_settle_a_near_miss(tmp_path, aliases, players):
    found = with_sheet(
        tmp_path, f"[aliases]\n{aliases}", brief(OWL, JAY, id=1), brief("Gray Owl", JAY, id=2)
    )
    assert (len(found.rows), kinds(found), OWL in scores(found)) == (players, [], True)


@pytest.mark.parametrize(
    ("selection", "winners", "matters"),
    [
        (Selection(game="deterrence"), {HARE}, []),
        (Selection(event="spring  cup"), {FOX}, []),
        (Selection(since=date(2026, 3, 2)), {OWL}, ["undated"]),
        (Selection(since=date(2026, 3, 1), until=date(2026, 3, 1)), {FOX}, ["undated"]),
    ],
)
def test_selections(tmp_path, selection, winners, matters):
    games = [
        brief(FOX, JAY, date="2026-03-01T23:00", event="Spring Cup"),
        brief(OWL, JAY, date="2026.3.2"),
        named(played(), HARE, date="03/04/2026"),
    ]
    found = league(tmp_path, *games, selection=selection)
    assert ({row.player for row in found.rows if row.wins}, kinds(found), found.left_out) == (
        winners,
        matters,
        2,
    )


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ('winner = "blue jay"', {JAY: (1, 0, 0), FOX: (0, 0, 1)}),
        ('winner = "Soviet Union"', {FOX: (1, 0, 0), JAY: (0, 0, 1)}),
        ('outcome = "draw"', {FOX: (0, 1, 0), JAY: (0, 1, 0)}),
        ('outcome = "all-lose"', {FOX: (0, 0, 1), JAY: (0, 0, 1)}),
        ('outcome = "void"', {}),
    ],
)
def test_a_decision_settles_a_game_and_is_marked(tmp_path, word, expected):
    illegal = named(
        json.loads((FIXTURES / "deterrence/disputes/illegal-fourth-treaty.json").read_text())
    )
    found = with_sheet(tmp_path, f'[[decision]]\nrecord = "1.json"\n{word}', illegal, illegal)
    assert (scores(found), kinds(found), found.games[0].by_organiser) == (expected, [], True)
    assert all(row.by_organiser == 1 for row in found.rows)


def test_a_decision_may_give_only_the_names(tmp_path):
    sheet = '[[decision]]\nrecord = "0.json:2"\nplayers = {US = "Blue Jay", USSR = "Red Fox"}'
    lines = "\n".join(map(json.dumps, [brief(OWL, HARE), named(played(), players=None)]))
    found = with_sheet(tmp_path, sheet, lines)
    assert (scores(found)[FOX], kinds(found), found.games[1].ended_by) == ((1, 0, 0), [], "attack")


def test_a_decision_on_no_record_is_reported(tmp_path):
    found = with_sheet(
        tmp_path, '[[decision]]\nrecord = "lost.json"\noutcome = "void"', brief(FOX, JAY)
    )
    assert kinds(found) == ["organiser"]


@pytest.mark.parametrize("name", ["april/league.toml", "league.toml.txt"])
def test_an_organisers_file_that_is_not_heeded_is_listed(tmp_path, name):
    (tmp_path / "april").mkdir()
    (tmp_path / name).write_text('[aliases]\n"Fox" = "Red Fox"')
    assert kinds(league(tmp_path, brief(FOX, JAY))) == ["passed-over"]


def test_a_bare_result_may_call_a_side_by_any_of_its_names(tmp_path):
    sheet = '[[result]]\ngame = "defcon-1"\nplayers = {France = "Elk", wp = "Yak"}\nwinner = "RF"'
    first = with_sheet(tmp_path, sheet).rows[0]
    assert (first.player, first.wins_by_side) == ("Elk", {"defcon-1": {"FR": 1}})


@pytest.mark.parametrize(("day", "listed"), [(1, ["lookalike"]), (2, [])])
def test_a_result_whose_record_may_have_come_in_is_listed(tmp_path, day, listed):
    sheet = f'[[result]]\nplayers = ["{JAY}", "{FOX}"]\nwinner = "{FOX}"\ndate = 2026-03-0{day}'
    found = with_sheet(tmp_path, sheet, brief(FOX, JAY, date="2026/3/1"))
    assert (scores(found)[FOX], kinds(found)) == ((2, 0, 0), listed)


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
    ],
)
def test_a_bare_result_however_it_is_saved(tmp_path, saved):
    sheet = '[[result]]\ngame = "2X62"\nplayers = ["red fox", "Héron"]\nwinner = "Héron"\ndate = 2026-03-01\n'
    (tmp_path / "league.toml").write_bytes(saved(sheet))
    found = league(
        tmp_path, brief(FOX, JAY, date="2026-03-01"), selection=Selection(until=date(2026, 3, 1))
    )
    assert [(row.player, row.played, row.by_organiser) for row in found.rows] == [
        ("Héron", 1, 1),
        (FOX, 2, 1),
        (JAY, 1, 0),
    ]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("[aliases]\nRed Fx = Red Fox", "line 2"),
        ('[aliases]\na = "b"\nb = "a"', "circle"),
        ('[aliases]\na = "b"\nA = "c"', "two players"),
        ('[[decision]]\nrecord = "0.json"\nwiner = "usa"', 'did you mean "winner"'),
        (
            '[[decision]]\nrecord = "0.json"\nwinner = "Elk"',
            'decision 1: the winner "Elk" is not in this game',
        ),
        ('[[decision]]\nrecord = "0.json"\nwinner = "usa"\noutcome = "draw"', 'outcome "win"'),
        ('[[decision]]\nrecord = "0.json"\nreason = "late"', "decides nothing"),
        (
            '[[decision]]\nrecord = "0.json"\noutcome = "void"\n[[decision]]\nrecord = "1.json"\noutcome = "draw"',
            "same game",
        ),
        ('[[result]]\nplayers = ["Elk", "Yak"]', '"winner" or an "outcome"'),
        (
            '[[result]]\ngame = "2X62"\nplayers = {usssr = "Elk", usa = "Yak"}\nwinner = "Elk"',
            'result 1: unknown side "usssr"; did you mean "ussr"',
        ),
        (
            '[[result]]\ngame = "defcon-1"\nplayers = {wp = "Elk", zz = "Yak"}\nwinner = "Elk"',
            'result 1: unknown side "zz"',
        ),
    ],
)
def test_a_fault_in_the_organisers_file_is_named(tmp_path, sheet, cause):
    with pytest.raises(Unreadable, match=r"league\.toml") as refusal:
        with_sheet(tmp_path, sheet, brief(FOX, JAY), brief(FOX, JAY))
    assert cause in str(refusal.value)
