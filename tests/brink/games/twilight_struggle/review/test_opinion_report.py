import json

import pytest

from tests.referee.twilight_struggle.helpers import SU, US, coup, decline, idle, play, position


@pytest.fixture
def thrown_away(tmp_path):
    """The USSR's last round could have taken enough of the Middle East to win."""
    record = position(
        play(SU, "muslim-revolution", decline(SU)),
        idle(US, "one-small-step"),
        turn=10,
        round=7,
        defcon=2,
        ussr={"iraq": 1},
        discards=[],
        china={"holder": US, "face_up": False},
        hands={SU: ["muslim-revolution", "nasser"], US: ["one-small-step"]},
    )
    (path := tmp_path / "game.json").write_text(json.dumps(record))
    return path


def test_the_opinion_stands_apart_from_what_is_proved(brink, thrown_away):
    proved, _, opinion = brink("review", thrown_away, "--effort", 24).prose.partition(
        "The engine's opinion"
    )
    assert "The USSR's costliest decisions" in opinion
    assert "(A) Turn 10" in opinion
    assert "blunder" not in proved
    assert "The swing came from" in opinion
    assert "opinion" not in brink("review", thrown_away, "--effort", 0).prose


def test_the_page_draws_the_better_play_on_the_map(brink, thrown_away, tmp_path):
    brink("review", thrown_away, "--effort", 24, "--html", page := tmp_path / "page.html")
    text = page.read_text()
    assert "better for the USSR" in text
    assert 'class="badge best"' in text


def test_the_luck_of_a_roll_comes_as_json(brink):
    record = position(play(SU, "junta", coup(SU, "iran", 6)), usa={"iran": 2}, discards=[])
    [review] = brink("review", "-", "--effort", 2, "--json", stdin=json.dumps(record)).json
    assert review["chance_swings"][0]["own_dice"] > 0
    assert review["grades"][0]["played"]["plan"][1]["country"] == "iran"
