"""One game counts once, and two games count twice."""

import json
import re
import shlex
from collections import Counter

import pytest
from msgspec.structs import replace

import referee
from brink.services.examples import FIXTURES
from brink.services.league.standings import league_of
from referee import registry
from referee.deterrence.view import as_position
from referee.writing import as_json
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
    view,
    with_toml,
    write,
)

ONE_WIN = {FOX: (1, 0, 0), JAY: (0, 0, 1)}
LOG = (FIXTURES / "twilight-struggle" / "simulated-playdek-log.txt").read_text()


def account(name, **changes):
    return named(
        json.loads((FIXTURES / "deterrence" / "disputes" / f"account-{name}.json").read_text()),
        **changes,
    )


def with_players(record):
    sides = registry.load(record.game).sides_of(record)
    return {
        "players": {side: f"Player {number}" for number, side in enumerate(sides)},
        "result": None,
    }


@pytest.mark.parametrize("game", registry.GAMES)
def test_copies_cuts_and_views_of_a_game_are_that_game(tmp_path, game):
    record = played(game, None)
    labels = with_players(record)
    whole = as_json(record) | labels
    cuts = [cut(whole, moves) for moves in (3, 10, len(record.moves) // 2)]
    views = [view(record, side) | labels for side in [*labels["players"]][:2]]
    found = league(tmp_path, *cuts, *views, whole, whole | {"id": 7, "notes": "again"})
    assert (len(found.games), kinds(found)) == (1, [])
    winners = {labels["players"][side] for side in referee.check(record).winners}
    assert scores(found) == {
        name: (1, 0, 0) if name in winners else (0, 0, 1) for name in labels["players"].values()
    }


@pytest.mark.parametrize("game", registry.GAMES)
def test_games_that_share_only_players_and_an_id_are_two(tmp_path, game):
    records = [played(game, None, nth) for nth in range(2)]
    found = league(tmp_path, *(as_json(each) | with_players(each) | {"id": 1} for each in records))
    assert ([bool(each.tally) for each in found.games], kinds(found)) == ([True, True], [])


def test_another_spelling_is_the_same_game(tmp_path):
    game = named(played("deterrence-2x62"))
    backwards = [
        move | {"card": move["card"][::-1]} if "card" in move else move for move in game["moves"]
    ]
    respelt = (
        json.dumps(game | {"moves": backwards})
        .replace('"ussr"', '"Soviet Union"')
        .replace(FOX, "RED FOX")
    )
    found = league(tmp_path, game, respelt)
    assert (scores(found), [*found.games[0].roles]) == (
        ONE_WIN,
        ["main", "copy"],
    )


def test_a_log_its_converted_record_and_the_log_cut_anywhere_are_one_game(tmp_path):
    lines = LOG.splitlines(keepends=True)
    cuts = ["".join(lines[:end]) for end in range(25, len(lines) - 5, 37)]
    found = league(tmp_path, *cuts, LOG, as_json(referee.parse(LOG)))
    assert (len(found.games), kinds(found), [row.played for row in found.rows]) == (1, [], [1, 1])


def test_a_copy_with_another_ending_is_a_conflict(tmp_path):
    game = named(played())
    found = league(tmp_path, game, cut(game, -3, {"by": "ussr", "do": "resign"}))
    assert (scores(found), kinds(found)) == ({}, ["conflict"])


@pytest.mark.parametrize("game", ["deterrence", "deterrence-2x62"])
@pytest.mark.parametrize("resumed", [2, 6], ids=["doubled", "skipped"])
def test_a_copy_with_a_round_doubled_or_skipped_at_the_start_is_that_game(tmp_path, game, resumed):
    whole = named(played(game))
    found = league(tmp_path, whole, cut(whole, 4, *whole["moves"][resumed:]))
    assert (len(found.games), kinds(found)) == (1, ["conflict"])


@pytest.mark.parametrize(
    "label",
    [{"id": 2}, {"date": "2026-03-02"}, {"event": "Cup"}, {"players": {"ussr": OWL, "usa": JAY}}],
)
def test_a_copy_with_another_ending_and_label_is_listed(tmp_path, label):
    game = named(played(), id=1, date="2026-03-01", event="Spring")
    found = league(tmp_path, game, cut(game, -2, {"by": "ussr", "do": "resign"}) | label)
    assert (len(found.games), kinds(found)) == (2, ["lookalike"])


def test_two_logs_of_a_short_game_that_only_their_dates_part_are_listed(tmp_path):
    dates = {"ussr": "2026-03-01", "usa": "1 марта"}
    logs = (named(view(played(), side), date=date) for side, date in dates.items())
    found = league(tmp_path, *(cut(log, 4, {"by": "usa", "do": "resign"}) for log in logs))
    assert kinds(found) == ["lookalike"]


def test_a_conflict_that_changes_no_result_does_not_hold_it_up(tmp_path):
    game = cut(named(played()), 20, {"by": "usa", "do": "resign"})
    found = league(tmp_path, game, cut(game, 20, {"by": "usa", "do": "forfeit", "reason": "time"}))
    assert (scores(found), kinds(found)) == (ONE_WIN, ["conflict"])


def test_a_copy_with_the_names_changed_counts_for_nobody(tmp_path):
    found = league(tmp_path, named(played()), named(played(), JAY, FOX))
    assert (scores(found), kinds(found)) == ({}, ["other-players"])


def test_a_copy_with_a_misspelt_name_counts_once(tmp_path):
    found = league(tmp_path, named(played(), "Red Fxo"), named(played()), brief(FOX, OWL))
    assert (scores(found)[FOX], kinds(found)) == ((2, 0, 0), ["near-miss"])


def test_short_games_are_told_apart_by_players_date_and_id(tmp_path):
    games = [
        brief(FOX, JAY, date="2026-03-01", id=1),
        brief(FOX, JAY, date="2026-03-02", id=1),
        brief(FOX, JAY, date="2026-03-02", id=2),
    ]
    found = league(
        tmp_path, *games, brief(JAY, FOX), brief(FOX, OWL), brief(FOX, JAY, date="2026/3/1")
    )
    assert scores(found) == {FOX: (4, 0, 1), JAY: (1, 0, 3), OWL: (0, 0, 1)}


def test_a_claim_without_moves_is_not_taken_for_a_cut_copy(tmp_path):
    found = league(tmp_path, brief(FOX, JAY), brief(FOX, JAY, moves=[], result={"winner": "usa"}))
    assert (scores(found), kinds(found)) == (ONE_WIN, ["unverified"])


def test_a_cut_copy_cannot_claim_the_game(tmp_path):
    game = named(played())
    found = league(tmp_path, cut(game, 15) | {"result": {"winner": "usa"}}, game)
    assert (scores(found), kinds(found)) == (ONE_WIN, ["wrong-result"])
    assert found.issues[0].records[0].file.endswith("0.json")


def test_two_accounts_that_each_claim_the_win_are_ruled_on_together(tmp_path):
    found = league(
        tmp_path, *(account(side, result={"winner": side}, id=side) for side in ("ussr", "usa"))
    )
    assert (scores(found), kinds(found)) == (ONE_WIN, ["wrong-result"])
    assert [*found.games[0].roles] == ["main", "account"]


@pytest.mark.parametrize(("nth", "games"), [(0, 1), (1, 2)])
def test_a_log_and_a_board_are_one_game_if_they_fit(tmp_path, nth, games):
    record = played(nth=nth)
    war_begins = next(at for at, move in enumerate(record.moves) if move.do == "attack")
    position = as_position(registry.load("deterrence").replay(record, war_begins))
    board = replace(record, setup=None, position=position, moves=record.moves[war_begins:])
    found = league(tmp_path, named(played()), named(board))
    assert (scores(found)[FOX], kinds(found)) == ((games, 0, 0), [])


def test_one_account_may_supply_the_names(tmp_path):
    found = league(
        tmp_path, account("ussr", players={"ussr": FOX}), account("usa", players={"usa": JAY})
    )
    assert (scores(found), kinds(found)) == (ONE_WIN, [])


def test_the_command_for_two_accounts_in_one_file_runs(tmp_path, brink):
    records = [brief(OWL, HARE), account("ussr"), account("usa-differing")]
    (file := tmp_path / "all games.jsonl").write_text("\n".join(map(json.dumps, records)))
    found = league_of([str(file)])
    ruling = brink(*shlex.split(re.search("See why: brink (.*)", said(found))[1]), "--json").json[0]
    assert (*kinds(found), sorted(each["line"] for each in ruling["accounts"])) == (
        "conflict",
        [2, 3],
    )


def test_the_same_path_twice_counts_once(tmp_path):
    write(tmp_path, named(played()), cut(named(played()), 9))
    assert scores(league_of([str(tmp_path), str(tmp_path / "1.json"), str(tmp_path)])) == ONE_WIN


def test_games_that_share_an_opening_are_two(tmp_path):
    game, other = (named(played(nth=nth)) for nth in range(2))
    found = league(tmp_path, game, cut(other, 6, {"by": "ussr", "do": "resign"}), cut(game, 4))
    assert (scores(found), kinds(found)) == ({FOX: (1, 0, 1), JAY: (1, 0, 1)}, [])


@pytest.mark.parametrize(
    ("kept", "label", "counted", "issues"),
    [
        (0, {}, 2, ["lookalike"]),
        (4, {}, 2, ["lookalike"]),
        (5, {}, 1, ["repeat"]),
        (7, {}, 1, ["repeat"]),
        (14, {}, 1, ["repeat"]),
        (4, {"date": "2026-03-02"}, 2, []),
        (5, {"date": "2026-03-02"}, 2, ["lookalike"]),
        (8, {"players": {"ussr": OWL, "usa": JAY}}, 2, ["lookalike"]),
    ],
)
def test_a_copy_cut_short_and_given_the_other_winner(tmp_path, kept, label, counted, issues):
    game = named(played(), date="2026-03-01")
    found = league(tmp_path, cut(game, kept, {"by": "ussr", "do": "resign"}) | label, game)
    assert (found.totals[0].played, kinds(found), scores(found)[FOX][0]) == (counted, issues, 1)
    assert ("0.json and" in said(found)) == bool(issues)


def test_a_log_cut_anywhere_and_given_the_other_winner_never_counts_as_a_second_game(tmp_path):
    lines = LOG.splitlines(keepends=True)
    loser = {"ussr": "US", "usa": "USSR"}[referee.check(referee.parse(LOG)).winner]
    for end in range(30, 90, 7):
        found = league(tmp_path, LOG, "".join(lines[:end]) + f"{loser} wins by Forfeit\n")
        assert (found.totals[0].played, len(found.issues)) == (1, 1)


def test_a_decision_counts_a_game_that_seemed_a_cut_copy(tmp_path):
    game, decision = named(played()), '[[decision]]\nrecord = "1.json"\nwinner = "usa"'
    found = with_toml(tmp_path, decision, game, cut(game, 9, {"by": "ussr", "do": "resign"}))
    assert (scores(found)[FOX], kinds(found)) == ((1, 0, 1), [])


def test_a_short_game_that_each_says_the_other_gave_up_is_a_conflict(tmp_path):
    found = league(
        tmp_path, *(cut(named(played()), 6, {"by": by, "do": "resign"}) for by in ("ussr", "usa"))
    )
    assert (scores(found), kinds(found)) == ({}, ["conflict"])


@pytest.mark.parametrize(("met", "issues"), [([], ["near-miss"]), ([brief("Mark", "Mary")], [])])
def test_the_forfeits_of_two_near_names_are_two_games(tmp_path, met, issues):
    found = league(tmp_path, brief("Mark", FOX), brief("Mary", FOX), *met)
    assert (scores(found)[FOX], kinds(found)) == ((0, 0, 2), issues)


@pytest.mark.parametrize(
    ("dates", "wins", "issues"),
    [
        (["2026-04-18", "18 April 2026", "18.04.2026", "Apr 18, 2026 7 pm"], 1, []),
        (["2026-04-18 10:00", "18 April 2026, 3 pm"], 2, []),
        (["2026-04-03", "03/04/2026"], 1, ["merged"]),
        ([None, None], 1, ["merged"]),
        ([None, "2026-04-18", "2026-04-25"], 2, ["merged"]),
        (["2026-04-18", "Easter"], 2, ["lookalike"]),
    ],
)
def test_forfeits_between_two_players_by_their_dates(tmp_path, dates, wins, issues):
    found = league(tmp_path, *(brief(FOX, JAY, date=date) for date in dates))
    assert (scores(found)[FOX], kinds(found)) == ((wins, 0, 0), issues)


def test_a_forfeit_that_is_worded_twice_counts_once(tmp_path):
    moves = [{"by": "usa", "do": "forfeit", "reason": "absent"}]
    found = league(
        tmp_path, brief(FOX, JAY, date="2026-04-18"), brief(FOX, JAY, date="18.4.2026", moves=moves)
    )
    assert (scores(found), kinds(found)) == (ONE_WIN, ["repeat"])


def entered(winner=FOX, **more):
    fields = {"players": [JAY, FOX], "winner": winner} | more
    return "[[result]]\n" + "".join(f"{key} = {json.dumps(it)}\n" for key, it in fields.items())


@pytest.mark.parametrize(
    ("result", "logged", "played_by_each", "issues"),
    [
        (entered(date="1 March 2026"), "2026-03-01", 1, ["repeat"]),
        (entered(date="2026-03-01"), None, 2, ["lookalike"]),
        (entered(), "2026-03-01", 2, ["lookalike"]),
        (entered(JAY, date="2026-03-01"), "2026-03-01", 2, ["lookalike"]),
        (entered(date="2026-03-02"), "2026-03-01", 2, []),
        (entered(date="2026-03-01 20:00"), "2026-03-01 18:00", 2, []),
        (entered(game="2X62"), None, 2, []),
        ('[[result]]\nplayers = {usa = "Red Fox", ussr = "Blue Jay"}\nwinner = "usa"', None, 2, []),
    ],
)
def test_a_result_and_a_log_of_the_same_players(tmp_path, result, logged, played_by_each, issues):
    found = with_toml(tmp_path, result, named(played(), date=logged))
    assert (found.rows[0].played, kinds(found)) == (played_by_each, issues)
    assert all(place in said(found) for place in ["league.toml, result 1", "0.json"] * len(issues))


@pytest.mark.parametrize(
    ("results", "played_by_each", "issues"),
    [
        ([entered(date="2026-03-01"), entered(date="1 March 2026")], 1, ["repeat"]),
        ([entered(), entered()], 2, ["lookalike"]),
        ([entered(), entered(JAY)], 2, []),
        ([entered(date="2026-03-01", event=event) for event in ("Cup", "Ladder")], 2, []),
    ],
)
def test_a_result_that_is_entered_twice(tmp_path, results, played_by_each, issues):
    found = with_toml(tmp_path, "".join(results))
    assert (found.rows[0].played, kinds(found)) == (played_by_each, issues)


RESIGNS = {"by": "ussr", "do": "resign"}


def redrawn(record, changed):
    """The game with another piece left over from the draw in each of those moves."""

    def other(move):
        kept = [move["placed"], move["spied"]]
        (back,) = Counter(move["drew"]) - Counter(kept)
        return move | {"drew": [*kept, "range" if back == "antimissile" else "antimissile"]}

    moves = enumerate(record["moves"])
    is_plain = {"do", "by", "drew", "placed", "city", "spied"}.__eq__
    return record | {
        "moves": [other(it) if at in changed and is_plain({*it}) else it for at, it in moves]
    }


def test_a_shared_id_shows_that_two_forfeits_are_one(tmp_path):
    found = league(tmp_path, brief(FOX, JAY, id=7), brief(FOX, JAY, id="7"))
    assert (scores(found), kinds(found)) == (ONE_WIN, [])


def test_a_game_is_not_held_out_for_one_that_does_not_count(tmp_path):
    game = named(played())
    found = league(tmp_path, cut(game, 30), cut(game, 9, RESIGNS))
    assert (scores(found)[JAY], kinds(found)) == ((1, 0, 0), ["lookalike", "unfinished"])


def test_other_play_from_the_same_deal_is_another_game(tmp_path):
    game = named(played())
    found = league(tmp_path, game, cut(redrawn(game, range(6)), 6, RESIGNS))
    assert (scores(found)[FOX], kinds(found)) == ((1, 0, 1), [])


def test_a_copy_with_slips_in_its_opening_and_another_ending_is_found_by_its_middle(tmp_path):
    game = named(played())
    found = league(tmp_path, game, cut(redrawn(game, [2]), -2, RESIGNS))
    assert (len(found.games), kinds(found)) == (1, ["conflict"])


def test_a_view_of_a_game_under_other_names_is_that_game(tmp_path):
    found = league(tmp_path, named(played()), named(view(played(), "usa"), OWL, HARE))
    (issue,) = found.issues
    assert (scores(found), issue.kind, len(issue.evidence)) == ({}, "other-players", 2)


@pytest.mark.parametrize(
    ("label", "slips", "is_listed"),
    [
        ({"id": 2}, [3], True),
        ({"id": 2}, range(8, 30), False),
        ({"players": {"ussr": OWL, "usa": HARE}}, [3], True),
        ({"players": {"ussr": OWL, "usa": HARE}}, range(16, 36), False),
        ({}, range(12, 36), True),
        ({}, range(9, 36), False),
    ],
)
def test_games_that_are_partly_alike_are_two(tmp_path, label, slips, is_listed):
    game = cut(named(played(), id=1), 20, RESIGNS)
    found = league(tmp_path, game, redrawn(game, slips) | label)
    assert (found.totals[0].played, kinds(found)) == (2, ["lookalike"] * is_listed)


def test_the_evidence_on_a_claim_is_both_accounts(tmp_path):
    found = league(
        tmp_path, account("ussr"), account("usa", result={"winner": "usa"}), account("ussr")
    )
    (issue,) = found.issues
    assert sorted(each.viewer for each in issue.evidence) == ["usa", "ussr"]


def test_a_view_is_an_account_though_it_changes_no_result(tmp_path):
    game = cut(named(played()), 20, RESIGNS)
    found = league(tmp_path, game, cut(named(view(played(), "usa")), 20, RESIGNS), game)
    assert sorted(found.games[0].roles) == ["account", "copy", "main"]
