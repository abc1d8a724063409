import json
import re

import jsonschema
import pytest

from tests.referee.deterrence_2x62.helpers import FIXTURES

RECORDS = sorted(FIXTURES.rglob("*.json"))


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_every_board_fits_a_terminal(brink, path):
    lines = brink("show", path).out.splitlines()
    assert max(map(len, lines)) <= 80
    assert any(line.startswith("Beijing") for line in lines)


def test_the_schema_takes_the_fixtures_and_refuses_a_false_card(brink):
    validator = jsonschema.Draft202012Validator(json.loads(brink("schema", "2x62").out))
    assert all(validator.is_valid(json.loads(path.read_text())) for path in RECORDS)
    assert not validator.is_valid(json.loads(RECORDS[0].read_text().replace('"AA"', '"AX"')))


def test_one_side_is_not_shown_the_others_hand(brink):
    path = FIXTURES / "positions" / "win-in-two.json"
    assert "Hand: ? ? ? ?" in brink("show", path, "--as", "usa").out
    assert "?" not in brink("show", path).out


def test_the_page_draws_the_attack_and_the_retaliation(brink, tmp_path):
    page = tmp_path / "ruling.html"
    brink("adjudicate", FIXTURES / "rulebook" / "omsk-against-chicago.json", "--html", page)
    assert re.findall(r">(\d v \d)</", page.read_text()) == ["6 v 5", "4 v 4"]


def test_the_line_of_a_win_is_moves_of_the_record_format(brink):
    path = FIXTURES / "positions" / "win-in-two.json"
    [answer] = brink("solve", "win", path, "--json").json
    assert answer["main_line"][0] == answer["line"]
    record = {**json.loads(path.read_text()), "moves": [m for t in answer["main_line"] for m in t]}
    [verdict] = brink("check", "-", "--json", stdin=json.dumps(record)).json
    assert (verdict["status"], verdict["winner"]) == ("legal", answer["side"])


def test_a_missing_line_of_general_mode_is_unreadable(brink):
    text = (FIXTURES / "rulebook" / "refill-one-line.json").read_text().replace(', "line": 1', "")
    run = brink("check", "-", stdin=text)
    assert run.status == 2
    assert '(move 3): "line" is missing' in run.prose
