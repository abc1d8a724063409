import json

import pytest

from brink.games.twilight_struggle.review.report import TwilightReport
from brink.wording.reviews import ReportOptions
from tests.referee.twilight_struggle.helpers import (
    FIXTURES,
    SU,
    US,
    coup,
    event,
    idle,
    place,
    play,
    position,
)
from tests.solver.twilight_struggle.review.helpers import proved

PROVED_ONLY = ("review", "--effort", 0)
LOG = FIXTURES / "simulated-playdek-log.txt"


def test_the_terminal_shows_every_part(brink):
    run = brink(*PROVED_ONLY, LOG, "--cards-at", "2.1")
    assert run.status == 0
    assert max(map(len, run.out.splitlines())) <= 80
    for heading in ("The lead in VP", "Biggest swings in VP", "After each turn", "Luck", "Ops"):
        assert f"\n{heading}" in run.out
    assert run.out.index("Hands, with hindsight") < run.out.index("Cards, as shown so far")


def test_json_has_the_timeline(brink):
    (review,) = brink(*PROVED_ONLY, LOG, "--json").json
    assert {"move", "turn", "lead", "defcon"} <= review["timeline"][0].keys()
    assert review["cards"][0]["seen"]["china-card"] == SU


def test_a_position_without_moves_has_an_empty_review(brink, tmp_path):
    run = brink(*PROVED_ONLY, FIXTURES / "mid-war.json", "--html", tmp_path / "page.html")
    assert (run.status, run.prose.count("No error that can be proved")) == (0, 2)


def test_a_moment_that_the_game_lacks_is_refused(brink):
    run = brink(*PROVED_ONLY, LOG, "--cards-at", "10.9")
    assert (run.status, "no round 9 of turn 10" in run.err) == (2, True)


def test_a_summary_adds_up_the_games_and_names_those_left_out(brink):
    games = [
        position(event(SU, "duck-and-cover"), defcon=2),
        position(event(US, "duck-and-cover")),
        position(event(US, "wargames"), defcon=2, vp={US: 7}),
        position(idle(SU), idle(SU)),
        position(event(US, "wargames"), defcon=2, vp={US: 8}),
    ]
    lines = "".join(json.dumps(game) + "\n" for game in games)
    run = brink("review", "-", "--summary", "--jobs", 1, "--json", stdin=lines)
    (summary,) = run.json
    assert (run.status, ":4: left out, illegal" in run.err) == (1, True)
    assert (summary["games"], summary["wins"]) == (4, {US: 1, "nobody": 3})
    assert summary["endings"] == {"defcon": {US: 1}, "unfinished": {"nobody": 3}}
    assert summary["wargames"] == {US: 2}
    assert summary["cards"]["duck-and-cover"] == {SU: {"ops": 1}, US: {"event": 1}}
    text = brink("review", "-", "--summary", "--jobs", 1, stdin=lines).prose
    assert text.startswith(
        "Wins in 4 games Ending USSR USA Nobody Unfinished 0 0 3 DEFCON 0 1 0 In all 0 1 3 "
        "Unfinished games that stop at a Wargames which would win: 2 for the USA. How each card"
    )
    assert "Duck and Cover - 0/1 1/0" in text


def report(*moves, everything=False, **start):
    review = proved(position(*moves, **start))
    return TwilightReport(review, ReportOptions(everything))


def tables(report):
    return {each.headline: each.body[0].rows for each in report.tables()}


def opening(report):
    (lead,) = report.opening()
    return [lead.headline, *(line if isinstance(line, str) else line[0] for line in lead.reasons)]


def test_it_opens_with_three_lines_before_the_graph(brink):
    lead = (
        brink(*PROVED_ONLY, LOG).out.split("What decided the game\n")[1].split("The lead in VP")[0]
    )
    assert [line[:2] for line in lead.splitlines() if line[:1].strip()] == ["- "] * 3


def test_the_opening_names_the_move_that_took_europe():
    lands = {"france": 9, "italy": 9, "west-germany": 9, "east-germany": 9, "uk": 9, "poland": 2}
    moves = play(US, "nato", place(US, poland=4)), idle(SU, "nasser"), event(US, "europe-scoring")
    assert opening(report(*moves, usa=lands, china={"holder": US}))[:2] == [
        "What decided the game",
        "Turn 8, round 1, USA (NATO): the USA took control of Europe, gaining Poland.",
    ]


def test_the_opening_leads_with_the_losers_error_and_not_with_the_winners():
    fatal = play(SU, "fidel", coup(SU, "mexico", 1))
    start = {"usa": {"mexico": 1}, "defcon": 2, "vp": {US: 7}, "hands": {US: ["wargames", "nato"]}}
    shown = report(idle(US, "nato"), fatal, **start)
    assert [each.by for each in shown.review.findings] == [US, SU]
    assert opening(shown)[1:] == [
        "Turn 8, round 2: The USSR's coup in Mexico took DEFCON to 1, and lost the game."
    ]


CHILE = (
    play(SU, "arms-race", coup(SU, "peru", 6)),
    play(US, "abm-treaty", place(US, chile=3)),
    event(SU, "south-america-scoring"),
)


def test_the_tables_give_the_reviews_figures():
    shown = tables(report(*CHILE, usa={"peru": 1, "argentina": 1}))
    rows = {heading: ["|".join(row) for row in table] for heading, table in shown.items()}
    assert rows["After each turn"] == ["8|USA +1|5|0|0|0|0|0|+1"]
    assert rows["Luck with the dice"] == ["USSR coup|1|6.0|5|2.5|-"]
    assert rows["Ops"][:2] == ["USSR influence|-|-|-|-|-|-|-", "USSR coup|3|-|-|-|-|-|3"]
    assert rows["Cards played"] == ["USSR|0|1|1|0|0|0", "USA|0|0|1|0|0|0"]


def test_a_swing_names_its_cards_and_leads_to_its_board():
    shown = report(*CHILE, usa={"peru": 1, "argentina": 1})
    assert shown.headline().endswith("round 2 of turn 8, at DEFCON 5, with the USA 1 VP ahead.")
    assert shown.highlights()["Biggest swings on the map"] == [
        ("Turn 8, round 1, USA (ABM Treaty): South America went from USSR +2 to USA +1.", 4)
    ]


@pytest.mark.parametrize(("side", "edge"), [(US, 1), (SU, -1)])
def test_control_of_europe_is_named_and_drawn_at_the_edge(side, edge):
    lands = ("france", "italy", "west-germany", "east-germany", "poland", "greece")
    shown = report(idle(SU), everything=True, **{side: dict.fromkeys(lands, 4)})
    (row,) = tables(shown)["After each phase"]
    assert row[:5] == ["Turn 8, round 1, USSR (Arms Race)", "level", "5", side.upper(), "0"]
    _, defcon, europe, *_ = shown.graphs()
    assert ([*defcon.levels], defcon.ticks) == ([1, 2, 3, 4, 5], {2: "8"})
    assert europe.series[0].points == [(2, edge * max(europe.levels))]


def test_the_last_phases_have_their_own_names():
    start = {"turn": 10, "round": 7, "military_ops": {US: 5, SU: 5}, "usa": {"peru": 2}}
    rows = tables(report(idle(US), everything=True, **start))["After each phase"]
    assert [row[0] for row in rows[1:]] == ["End of turn 10", "Final scoring"]
