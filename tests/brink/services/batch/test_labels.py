import csv
import io
import json

import pytest

import referee
import solver
from brink.services.examples import FIXTURES

LABELS = {"players": {"ussr": "=Red Fox", "usa": "Blue Jay"}, "date": "2026-03-01", "event": "Cup"}


def labelled(name):
    return json.loads((FIXTURES / name).read_text()) | LABELS


def test_a_verdict_repeats_players_date_and_event(brink):
    record = labelled("deterrence/disputes/tied-detente.json")
    verdicts = [
        brink(command, "-", "--json", stdin=json.dumps(record)).json[0]
        for command in ("check", "adjudicate")
    ]
    verdicts += [
        json.loads(referee.to_json(check(record))) for check in (referee.check, solver.check)
    ]
    assert [{key: verdict[key] for key in LABELS} for verdict in verdicts] == [LABELS] * 4


def test_the_csv_has_them_after_its_older_columns(brink):
    record = labelled("deterrence-2x62/rulebook/fifteen-against-sixteen.json")
    verdict = referee.check(record)
    header, row = csv.reader(
        io.StringIO(brink("check", "-", "--csv", stdin=json.dumps(record)).out)
    )
    assert header[12:] == ["item", "players", "date", "event", "score", "turn", "winning_players"]
    assert row[13:16] == ["ussr: =Red Fox | usa: Blue Jay", "2026-03-01", "Cup"]
    assert row[16] == "ussr: {ussr} | usa: {usa}".format(**verdict.score)
    assert row[18] == {"ussr": "'=Red Fox", "usa": "Blue Jay"}[verdict.winner]


@pytest.mark.parametrize(
    ("name", "turn"),
    [("three-phase-war/new-game.json", 1), ("three-phase-war/hand-rolled.json", 3)],
)
def test_the_turn_of_a_war_is_its_phase(brink, name, turn):
    assert brink("check", FIXTURES / name, "--json").json[0]["turn"] == turn


def test_the_turn_of_a_log_with_unknowns_is_its_round_of_builds(brink):
    record = labelled("deterrence/disputes/account-usa.json")
    ussr_builds = sum(move["do"] == "build" and move["by"] == "ussr" for move in record["moves"])
    assert solver.check(record).turn == ussr_builds
