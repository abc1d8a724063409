import json

import pytest

from brink.services.hosting import HostedGame, Terms


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.json"


@pytest.fixture
def play(brink, file):
    def run(*lines, flags=("--seed", 3, "--level", "easy")):
        return brink("play", "twilight-struggle", file, *flags, stdin="\n".join(lines))

    return run


def test_a_whole_game_is_a_legal_record_with_its_result(brink, play, file):
    run = play(*["1"] * 400)
    [verdict] = brink("check", file, "--json").json
    assert (verdict["status"], verdict["winner"]) == ("legal", "usa")
    assert "You lose." in run.out
    assert json.loads(file.read_text())["setup"]["handicap"] == {"usa": 2}


def test_a_game_goes_on_from_the_middle_of_a_placement(play):
    play("place poland", "place poland")
    run = play("place peru", "hint", flags=())
    assert "So far: place in Poland (2)." in run.prose
    assert "Peru is not" in run.prose
    assert "by estimate" in run.prose


def test_the_file_keeps_the_engines_hand_back(play, file):
    play(*["1"] * 6)
    hands = [move["by"] for move in json.loads(file.read_text())["moves"] if move["do"] == "hand"]
    assert hands == ["ussr"]


def test_a_headline_stays_face_down_until_both_are_chosen(file):
    game = HostedGame.begin(file, Terms("twilight-struggle", seed=1), {})
    while not game.match.play.table.waiting_headlines:
        game.take(game.match.legal()[0])
    waiting = game.match.to_act
    assert "headline" not in [move.do for move in game.known_to(waiting).moves]
    assert "headline" not in [move["do"] for move in json.loads(file.read_text())["moves"]]
    game.take(game.match.legal()[0])
    assert [move.do for move in game.known_to(waiting).moves].count("headline") == 2
    assert not game.can_undo()
