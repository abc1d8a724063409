"""Points, ties, names, selections and the organiser's word."""

import codecs
import json
import unicodedata
from datetime import date
from itertools import count
from random import Random

import pytest

import referee
from brink.services.examples import FIXTURES
from brink.services.league.model import GameTotals, LeagueGame, Points, Selection, Tally
from brink.services.league.table import rows_of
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
    said,
    scores,
    war,
    with_toml,
)


def ranks(found):
    return [(row.rank, row.player) for row in found.rows]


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
    assert found.totals[0].endings == {"nuclear-winter": 1}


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
    assert why in said(found)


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
    found = with_toml(
        tmp_path, f"[aliases]\n{aliases}", brief(OWL, JAY, id=1), brief("Gray Owl", JAY, id=2)
    )
    assert (len(found.rows), kinds(found), OWL in scores(found)) == (players, [], True)


@pytest.mark.parametrize(
    ("selection", "winners", "issues"),
    [
        (Selection(game="deterrence"), {HARE}, []),
        (Selection(event="spring  cup"), {FOX}, []),
        (Selection(since=date(2026, 3, 2)), {OWL}, []),
        (Selection(since=date(2026, 3, 1), until=date(2026, 3, 1)), {FOX}, ["undated"]),
    ],
)
def test_selections(tmp_path, selection, winners, issues):
    games = [
        brief(FOX, JAY, date="2026-03-01T23:00", event="Spring Cup"),
        brief(OWL, JAY, date="2026.3.2"),
        named(played(), HARE, date="03/01/2026"),
    ]
    found = league(tmp_path, *games, selection=selection)
    assert ({row.player for row in found.rows if row.wins}, kinds(found), found.left_out) == (
        winners,
        issues,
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
    found = with_toml(tmp_path, f'[[decision]]\nrecord = "1.json"\n{word}', illegal, illegal)
    assert (scores(found), kinds(found), bool(found.games[0].entry)) == (expected, [], True)
    assert all(row.by_organiser == 1 for row in found.rows)


def test_a_decision_may_give_only_the_names(tmp_path):
    sheet = '[[decision]]\nrecord = "0.json:2"\nplayers = {US = "Blue Jay", USSR = "Red Fox"}'
    lines = "\n".join(map(json.dumps, [brief(OWL, HARE), named(played(), players=None)]))
    found = with_toml(tmp_path, sheet, lines)
    assert (scores(found)[FOX], kinds(found), found.games[1].ended_by) == ((1, 0, 0), [], "attack")


def test_a_decision_on_no_record_is_reported(tmp_path):
    found = with_toml(
        tmp_path, '[[decision]]\nrecord = "lost.json"\noutcome = "void"', brief(FOX, JAY)
    )
    assert kinds(found) == ["no-record"]


@pytest.mark.parametrize("name", ["april/league.toml", "league.toml.txt"])
def test_an_organisers_file_that_is_not_heeded_is_listed(tmp_path, name):
    (tmp_path / "april").mkdir()
    (tmp_path / name).write_text('[aliases]\n"Fox" = "Red Fox"')
    assert kinds(league(tmp_path, brief(FOX, JAY))) == ["misplaced"]


def test_a_bare_result_may_call_a_side_by_any_of_its_names(tmp_path):
    sheet = '[[result]]\ngame = "defcon-1"\nplayers = {France = "Elk", wp = "Yak"}\nwinner = "RF"'
    first = with_toml(tmp_path, sheet).rows[0]
    assert (first.player, first.wins_by_side) == ("Elk", {"defcon-1": {"FR": 1}})


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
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
        ("[aliases]\n“Fx” = “Fox”\nx = 'y'", "line 2 has a curly quotation mark, “"),
        ('[aliases]\nx = "y"\nFx = "Fox”', "line 3 has a curly quotation mark, ”"),
        ('[aliases]\nFx = "“Fox”"\nJy = Jay', "line 3, column"),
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
        with_toml(tmp_path, sheet, brief(FOX, JAY), brief(FOX, JAY))
    assert cause in str(refusal.value)


@pytest.mark.parametrize(("on_disk", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_a_decision_finds_its_record_however_its_accents_are_composed(tmp_path, on_disk, typed):
    (file := tmp_path / unicodedata.normalize(on_disk, "Май/Héron.json")).parent.mkdir()
    file.write_text(json.dumps(brief(FOX, unicodedata.normalize(on_disk, "Héron"))))
    decision = '[[decision]]\nrecord = "Май/Héron.json"\nwinner = "Héron"'
    found = with_toml(tmp_path, unicodedata.normalize(typed, decision))
    assert (scores(found)[FOX], kinds(found)) == ((0, 0, 1), [])


@pytest.mark.parametrize("players", [{"Red": FOX}, {"Red": FOX, "Blue": " "}])
def test_a_side_without_a_handle_plays_under_its_own_name(tmp_path, players):
    found = league(tmp_path, war(["Red", "Blue"], {"by": "Blue", "do": "resign"}, players=players))
    assert (scores(found), kinds(found)) == ({FOX: (1, 0, 0), "Blue": (0, 0, 1)}, [])


@pytest.mark.parametrize("claim", [None, {"winner": "ussr"}])
def test_a_game_that_stops_at_a_winning_wargames_is_listed_as_that(tmp_path, claim):
    position = {"turn": 8, "round": 3, "to_move": "ussr", "defcon": 2, "vp": {"ussr": 11}}
    moves = [{"by": "ussr", "do": "play", "card": "wargames"}, {"by": "ussr", "do": "event"}]
    game = {"game": "twilight-struggle", "position": position, "moves": moves}
    found = league(tmp_path, named(game, result=claim))
    assert (scores(found), kinds(found)) == ({}, ["wargames"])
    assert "The USSR has played Wargames, and would win" in said(found)


def test_games_of_one_day_are_rated_by_their_times(tmp_path):
    games = [brief(FOX, JAY, date="2026-03-01 21:00"), brief(JAY, FOX, date="1 March 2026, 9:00")]
    rating = {row.player: row.rating for row in league(tmp_path, *games).rows}
    assert rating[FOX] > 1500 > rating[JAY]


@pytest.mark.parametrize("seed", range(8))
def test_a_loss_never_raises_a_rating_nor_a_win_lowers_it(seed):
    rng, games, before = Random(seed), [], {}
    for _ in range(25):
        # The earlier names win more often, so that the ratings lie far apart.
        names = sorted(
            rng.sample("ABCDEFGH", rng.choice([2, 2, 6])), key=lambda n: ord(n) + rng.gauss(0, 2)
        )
        split = rng.randrange(1, len(names))
        ahead, behind = tuple(names[:split]), tuple(names[split:])
        tally = (
            Tally(drawn=ahead, losers=behind) if rng.random() < 0.2 else Tally(ahead, (), behind)
        )
        games.append(LeagueGame(game=None, players=tuple(names), tally=tally))
        after = {row.player: row.rating for row in rows_of(games, Points())}
        change = {name: rating - before.get(name, 1500) for name, rating in after.items()}
        assert all(change[name] >= 0 for name in tally.winners)
        assert all(change[name] <= 0 for name in tally.losers)
        assert all(change[name] == 0 for name in after.keys() - names)
        before = after


def test_an_old_game_is_never_pushed_out_of_the_ratings():
    def won(winner, loser):
        return LeagueGame(game=None, players=(winner, loser), tally=Tally((winner,), (), (loser,)))

    def rating_of_ann(games):
        return next(row.rating for row in rows_of(games, Points()) if row.player == "Ann")

    games = [won("Bob", "Ann"), *[won("Cy", "Di")] * 5000, won("Ann", "Ed")]
    assert rating_of_ann(games) == rating_of_ann([games[0], games[-1]])
    assert rating_of_ann([*games, won("Cy", "Ann")]) < rating_of_ann(games)


def test_every_figure_of_a_small_league(tmp_path):
    games = [
        brief(FOX, JAY, date="2026-03-01"),
        brief(JAY, FOX, "agree-draw", date="2026-03-02"),
        named(played(winner="usa"), OWL, FOX, date="2026-03-03"),
    ]
    found = league(tmp_path, *games)
    assert [(row.player, row.rating, row.against) for row in found.rows] == [
        (FOX, 1629, {JAY: [1, 1, 0], OWL: [1, 0, 0]}),
        (JAY, 1436, {FOX: [0, 1, 1]}),
        (OWL, 1426, {FOX: [0, 0, 1]}),
    ]
    assert found.totals == [
        GameTotals("twilight-struggle", 2, 1, {"ussr": 1}, {"resign": 1, "agree-draw": 1}),
        GameTotals("deterrence", 1, 0, {"usa": 1}, {"attack": 1}),
    ]


def test_a_near_miss_outside_the_selection_is_not_listed(tmp_path):
    games = [brief(OWL, JAY), brief("Gray Owl", JAY), brief(FOX, HARE, event="Cup")]
    assert kinds(league(tmp_path, *games, selection=Selection(event="Cup"))) == []
