import pytest

from referee.verdict import Progress
from referee.words import describe_progress
from tests.referee.twilight_struggle.helpers import (
    SU,
    US,
    decline,
    event,
    idle,
    play,
    position,
    verdict_of,
)


def test_an_unfinished_game_says_where_it_stops():
    progress = verdict_of(position(idle(US), round=3, vp={SU: 4}, defcon=3)).progress
    assert progress == Progress(turn=8, round=4, lead=-4, defcon=3, wargames=None)
    assert describe_progress(progress) == (
        "It stops in action round 4 of turn 8, at DEFCON 3, with the USSR 4 VP ahead."
    )


def test_a_finished_game_has_no_progress():
    assert verdict_of(position(event(US, "duck-and-cover"), defcon=2)).progress is None


@pytest.mark.parametrize(
    ("moves", "start", "winner"),
    [
        (event(US, "wargames"), {}, US),
        (play(US, "wargames"), {}, US),
        (event(US, "wargames"), {"vp": {US: 6}}, None),
        (play(US, "wargames"), {"defcon": 3}, None),
        (event(SU, "wargames"), {}, None),
        (event(US, "wargames", decline(US)), {}, None),
        (event(US, "wargames"), {"effects": {SU: ["we-will-bury-you"]}}, None),
    ],
)
def test_a_stop_at_wargames_says_whether_it_would_win(moves, start, winner):
    record = position(moves, **{"vp": {US: 7}, "defcon": 2, **start})
    assert verdict_of(record).progress.wargames == winner
