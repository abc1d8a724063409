import json

from tests.referee.twilight_struggle.helpers import FIXTURES, SU, US, event, idle, position

LOG = FIXTURES / "simulated-playdek-log.txt"


def test_the_terminal_shows_every_part(brink):
    run = brink("review", LOG, "--cards-at", "2.1")
    assert run.status == 0
    assert max(map(len, run.out.splitlines())) <= 80
    for heading in ("The lead in VP", "Biggest swings in VP", "After each turn", "Luck", "Ops"):
        assert f"\n{heading}" in run.out
    assert run.out.index("Hands, with hindsight") < run.out.index("Cards, as shown so far")


def test_json_has_the_timeline(brink):
    (review,) = brink("review", LOG, "--json").json
    assert {"move", "turn", "lead", "defcon"} <= review["timeline"][0].keys()
    assert review["cards"][0]["seen"]["china-card"] == SU


def test_a_position_without_moves_has_an_empty_review(brink, tmp_path):
    run = brink("review", FIXTURES / "mid-war.json", "--html", tmp_path / "page.html")
    assert (run.status, run.prose.count("No error that can be proved")) == (0, 2)


def test_a_moment_that_the_game_lacks_is_refused(brink):
    run = brink("review", LOG, "--cards-at", "10.9")
    assert (run.status, "no round 9 of turn 10" in run.err) == (2, True)


def test_a_summary_adds_up_the_games_and_names_those_left_out(brink):
    games = [
        position(event(SU, "duck-and-cover"), defcon=2),
        position(event(US, "duck-and-cover")),
        position(event(US, "wargames"), defcon=2, vp={US: 7}),
        position(idle(SU), idle(SU)),
    ]
    lines = "".join(json.dumps(game) + "\n" for game in games)
    run = brink("review", "-", "--summary", "--json", stdin=lines)
    (summary,) = run.json
    assert (run.status, ":4: left out, illegal" in run.err) == (1, True)
    assert (summary["games"], summary["wins"]) == (3, {US: 1, "nobody": 2})
    assert summary["endings"] == {"defcon": {US: 1}, "unfinished": {"nobody": 2}}
    assert summary["wargames"] == {US: 1}
    assert summary["cards"]["duck-and-cover"] == {SU: {"ops": 1}, US: {"event": 1}}
    assert "Duck and Cover - 0/1 1/0" in brink("review", "-", "--summary", stdin=lines).prose
