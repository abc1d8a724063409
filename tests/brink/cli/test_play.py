import json
from random import Random

import pytest

from brink.services.examples import FIXTURES
from brink.services.hosting import SEALED, HostedGame, Terms
from referee.errors import Unreadable

both_games = pytest.mark.parametrize("game", ["deterrence", "deterrence-2x62"])


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.json"


@pytest.fixture
def play(brink, file):
    def run(lines, *flags, game="deterrence"):
        return brink("play", game, file, *flags, stdin="".join(f"{line}\n" for line in lines))

    return run


@both_games
@pytest.mark.parametrize("side", ["ussr", "usa"])
def test_a_whole_game_is_a_legal_record_with_its_result(brink, play, file, game, side):
    run = play(["1"] * 150, "--as", side, "--level", "easy", "--seed", 1, game=game)
    [verdict] = brink("check", file, "--json").json
    assert (verdict["status"], verdict["outcome"]) == ("legal", "win")
    assert ("You win." if verdict["winner"] == side else "You lose.") in run.out
    assert 'Type "review"' in run.out
    assert json.loads(file.read_text())["result"]["winner"] == verdict["winner"]


def test_until_the_end_the_file_is_the_players_own_log(brink, play, file):
    play(["draw", "1"], "--seed", 3)
    record = json.loads(file.read_text())
    assert (record["viewer"], record["setup"]["omaha"][1]) == ("ussr", None)
    assert [move["placed"] for move in record["moves"] if "drew" in move][1] is None
    assert brink("solve", "strike", file).status == 0


def test_a_draw_is_the_same_after_quitting(play):
    first, again = play(["draw"]), play([])
    [drew] = {line for run in (first, again) for line in run.out.splitlines() if "You drew" in line}
    assert drew in again.out


def test_typed_moves_hints_and_questions(play):
    run = play(["draw", "hint", "strike", "detente?", "place M in moscow show R"], "--seed", 3)
    assert run.status == 0
    assert "by estimate" in run.prose
    assert "may not declare Détente yet" in run.prose
    assert "places a missile in Moscow; the spy is shown a range" in run.prose


def test_undo_stops_at_a_draw(play, file):
    run = play(["treaty omsk 1 M", "undo", "draw", "undo"], "--seed", 3)
    assert "Taken back." in run.out
    assert "only until a draw" in run.prose
    assert not json.loads(file.read_text()).get("moves")


def test_a_refusal_gives_the_rule(play):
    run = play(["attack omsk"], "--seed", 3)
    assert run.status == 1
    assert "needs 4 pieces in every city" in run.prose


def test_resigning_opens_the_secrets_and_offers_the_review(play, file):
    run = play(["review", "draw", "1", "resign"], "--seed", 3)
    assert "waits for the end" in run.prose
    assert "USA wins: USSR resigned" in run.prose
    assert json.loads(file.read_text())["setup"]["omaha"][1] is not None
    assert "is over" in play([]).prose


def test_a_text_log_is_not_called_a_damaged_game(play, file):
    log = (FIXTURES / "league" / "playdek.txt").read_bytes()
    file.write_bytes(log)
    assert "was not played in brink" in play([]).prose
    assert file.read_bytes() == log


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda record: record["moves"].pop(), "its moves were changed"),
        (lambda record: record.update({SEALED: "x"}), "is damaged"),
        (lambda record: record.pop(SEALED), "was not played in brink"),
    ],
)
def test_a_changed_file_is_refused_and_left_alone(play, file, change, message):
    play(["draw", "1"], "--seed", 3)
    record = json.loads(file.read_text())
    change(record)
    file.write_text(text := json.dumps(record))
    run = play(["draw"])
    assert (run.status, message in run.prose, file.read_text()) == (2, True, text)


def test_notes_added_by_hand_survive(play, file):
    play(["draw"])
    file.write_text(json.dumps(json.loads(file.read_text()) | {"event": "Club night"}))
    play(["1"], "--level", "easy")
    assert json.loads(file.read_text())["event"] == "Club night"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["defcon-1"], "only Deterrence, Deterrence 2X62 or Twilight Struggle"),
        (["deterrence", "--level", "godlike"], "level"),
        (["deterrence-2x62", "--option", "mode=fast"], "--option mode"),
    ],
)
def test_bad_flags_save_nothing(brink, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    run = brink("play", *arguments)
    assert (run.status, message in run.prose, list(tmp_path.iterdir())) == (2, True, [])


@both_games
def test_two_peoples_file_is_legal_and_opens_as_it_was_at_every_step(brink, file, game):
    hosted, rng = HostedGame.begin(file, Terms(game, seed=5), {}), Random(5)
    for _ in range(12):
        hosted.take(hosted.match.random_action(rng))
        again = HostedGame.open(file)
        assert (again.match.record(), again.match.drew) == (
            hosted.match.record(),
            hosted.match.drew,
        )
    assert "viewer" not in json.loads(file.read_text())
    assert brink("check", file).status == 0


def test_a_second_copy_cannot_overwrite_newer_play(file):
    one = HostedGame.begin(file, Terms("deterrence", seed=5), {})
    other = HostedGame.open(file)
    one.take(one.match.legal()[0])
    with pytest.raises(Unreadable, match="changed by something else"):
        other.take(other.match.legal()[1])
