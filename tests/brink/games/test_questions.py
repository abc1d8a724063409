"""Every game's answers, as documents."""

import re

import pytest

from brink.document.html import as_html
from brink.document.text import as_text
from brink.games.best_move import MOST_SHOWN, best_move
from brink.games.registry import presenter_of
from brink.services.examples import FIXTURES
from referee import read
from referee.errors import WrongMoment
from solver import solve
from solver.engine.best_move import Candidate, MoveAnswer

OVER = "deterrence/disputes/account-ussr.json"
MID_WAR = "twilight-struggle/mid-war.json"


def document(question, file, **flags):
    [record] = read(FIXTURES / file)
    wording = presenter_of(record.game).questions_by_name[question]
    return wording.document(solve(question, record, **flags))


@pytest.mark.parametrize("question", ["strike", "batteries", "defend", "detente"])
@pytest.mark.parametrize("file", [OVER, "deterrence/under-threat.json"])
def test_a_board_answer_has_a_verdict_and_names_no_flag(question, file):
    answer = document(question, file)
    assert answer.verdict.text
    assert not re.search("--[a-z]|brink ", as_html(answer))


def test_a_refusal_names_its_flag_only_for_the_command_line():
    with pytest.raises(WrongMoment) as refusal:
        document("retaliate", OVER)
    assert "--" not in refusal.value.cause
    assert str(refusal.value) == f"{refusal.value.cause} with --after"


def test_a_page_has_every_option_and_a_terminal_says_where_the_rest_are():
    options = [Candidate.estimate({"do": n}, f"Option {n}", 0.5, 0) for n in range(MOST_SHOWN + 12)]
    answer = best_move(MoveAnswer.of("usa", options, []))
    assert "12 more, which --json lists" in as_text(answer)
    page = as_html(answer)
    assert "--json" not in page
    assert all(f">{option.text}<" in page for option in options)


def test_a_coup_that_loses_the_game_is_warned_of_before_the_table():
    answer = document("coup", MID_WAR, ops=3)
    assert answer.warnings == [
        "A coup loses the game in Zaire, Panama, Venezuela or South Africa: it takes DEFCON to 1."
    ]
    for shown in as_text(answer), as_html(answer):
        assert shown.index("loses the game") < shown.index("Colombia")


def test_an_answer_keeps_its_notes():
    assert "earn no Military Ops" in as_html(document("realign", MID_WAR, ops=2))
