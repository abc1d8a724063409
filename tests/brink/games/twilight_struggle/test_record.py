import pytest

import referee
from brink.cli.dialogue import _completions
from brink.games.twilight_struggle.questions import QUESTIONS
from brink.services.recording.session import RecordingSession
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.record import Coup

TABLE = """position
turn 10 round 7 usa
defcon 2
vp level
china ussr down
influence Nigeria 1/0, Zaire 0/1, UK 5/0
hand usa Camp David
hand ussr none
"""


@pytest.fixture
def record(brink, tmp_path):
    def run(lines):
        file = tmp_path / "game.json"
        done = brink("record", "twilight-struggle", file, stdin=lines)
        return done, next(iter(referee.read(file)))

    return run


def test_a_game_is_corrected_and_resumed(record):
    record("place poland 6\nplace italy 7\nussr hl Nasser\nusa hl Containment\n")
    done, saved = record("play Fidel coup Iran\nfix 6\nfix 6 coup iran 5\nplay NATO\nundo\n")
    assert (done.status, saved.moves[5:]) == (0, [Coup("ussr", "iran", 5)])
    assert "fix 6 ussr coup iran ?" in done.prose


def test_a_partial_board_shows_only_what_was_given(record):
    done, _ = record("defcon 2\nusa has 1 in Panama\neffect NATO\nboard\n")
    assert done.prose.endswith("Given: DEFCON 2, USA 1 in Panama and NATO in play.")


def test_a_play_waits_for_the_fact_that_it_needs(record):
    done, saved = record("usa has 1 in Panama\nusa plays Lone Gunman\nussr coups Panama\n")
    assert (done.status, len(saved.moves)) == (3, 1)
    assert "depends on DEFCON" in done.prose
    done, _ = record("defcon 2\nussr coups Panama\nboard\n")
    assert "USSR wins when DEFCON reaches 1" in done.prose
    assert "Turn" not in done.prose


@pytest.mark.parametrize("question", [question.name for question in QUESTIONS])
def test_every_question_is_at_hand(question, record):
    done, saved = record(f"{TABLE}{question}? {'Camp David' * (question in ('coup', 'realign'))}\n")
    assert (done.status, saved.moves) == (0, [])
    assert done.out.count("\n") > TABLE.count("\n")


def test_cards_and_countries_are_completed(tmp_path):
    session = RecordingSession(GAME, tmp_path / "game.json")
    assert "lone-gunman" in _completions(session, ["usa", "plays"])
    assert "panama" in _completions(session, ["coup"])
