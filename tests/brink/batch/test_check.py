import csv
import io
import json
from xml.etree import ElementTree

import pytest

from tests.referee.deterrence.helpers import build, move, opening

LEGAL = json.dumps(opening(move("usa", "resign")))
ILLEGAL = json.dumps(opening(build("usa", "omaha")))
WRONG = json.dumps(opening(move("usa", "resign")) | {"result": {"winner": "usa"}})
MIXED = "\n".join([LEGAL, ILLEGAL, "{oops", WRONG, LEGAL])
HOSTILE = "=1+1;@x [red]:smile:[/b]\x1b[2J<b>Привет"


@pytest.mark.parametrize(
    ("text", "status"), [(LEGAL, 0), (ILLEGAL, 1), (WRONG, 1), (MIXED, 2), ("[]", 2)]
)
def test_the_highest_status_wins(text, status, brink):
    assert brink("check", "-", stdin=text).status == status


def test_failures_are_listed_and_the_totals_add_up(brink):
    run = brink("check", "-", stdin=MIXED)
    assert [line[:5] for line in run.out.splitlines() if line[0] != " "] == [
        "-:2: ",
        "-:3: ",
        "-:4: ",
    ]
    assert run.err.splitlines() == [
        "5 records: 2 legal, 1 illegal, 1 unreadable, 1 wrong-result",
        "  Games: 4 deterrence, 1 not known",
        "  Results: 3 USSR",
        "  Rules broken: 1 deterrence.turn.order",
    ]
    assert brink("check", "-", "--all", stdin=MIXED).out.count("legal; USSR wins") == 2


def test_the_json_verdict(brink, tmp_path):
    (file := tmp_path / "a.json").write_text(pretty := json.dumps(json.loads(ILLEGAL), indent=1))
    assert brink("check", file, "--json").json == [
        {
            "file": str(file),
            "line": 1,
            "game": "deterrence",
            "status": "illegal",
            "outcome": "unfinished",
            "winners": [],
            "winner": None,
            "ended_by": None,
            "score": None,
            "violations": [
                {
                    "move": 1,
                    "line": pretty[: pretty.index('"by"')].count("\n"),
                    "by": "usa",
                    "rule": "deterrence.turn.order",
                    "section": "Turn Order",
                    "message": "The USA may not build now: the USSR is to attack, declare Détente, "
                    "make a treaty or build.",
                }
            ],
            "notes": [],
        }
    ]


def test_a_missing_file_costs_only_itself(brink, tmp_path):
    run = brink("check", tmp_path / "gone.json", "-", "--json", stdin=LEGAL)
    assert [verdict["status"] for verdict in run.json] == ["unreadable", "legal"]
    assert "no such file" in run.json[0]["message"]


def test_an_empty_folder_is_an_error(brink, tmp_path):
    run = brink("check", tmp_path)
    assert (run.status, "no records in" in run.err) == (2, True)


def test_csv_cells_cannot_become_formulas(brink):
    record = json.dumps(json.loads(ILLEGAL) | {"id": HOSTILE})
    (row,) = csv.DictReader(io.StringIO(brink("check", "-", "--csv", stdin=record).out))
    assert row["id"] == "'=1+1;'@x [red]:smile:[/b]\\x1b[2J<b>Привет"
    assert (row["file"], row["status"], row["move"]) == ("'-", "illegal", "1")


def test_junit_counts_match_its_cases(brink):
    hostile = json.dumps(json.loads(ILLEGAL) | {"id": HOSTILE + "\uffff"})
    suite = ElementTree.fromstring(brink("check", "-", "--junit", stdin=f"{MIXED}\n{hostile}").out)[
        0
    ]
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["6", "3", "1"]
    assert [len(suite.findall(path)) for path in ("testcase", ".//failure", ".//error")] == [
        6,
        3,
        1,
    ]


@pytest.mark.parametrize("command", ["check", "show", "adjudicate"])
def test_players_text_stays_text(command, brink):
    record = opening(move("usa", "forfeit", reason=HOSTILE)) | {"id": HOSTILE}
    run = brink(command, "-", stdin=json.dumps(record))
    assert "[red]:smile:[/b]\\x1b[2J<b>Привет" in run.out
    assert "\x1b" not in run.out
