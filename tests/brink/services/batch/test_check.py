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
            "turn": 1,
        }
    ]


def test_a_missing_file_costs_only_itself(brink, tmp_path):
    run = brink("check", tmp_path / "gone.json", "-", "--json", stdin=LEGAL)
    assert [verdict["status"] for verdict in run.json] == ["unreadable", "legal"]
    assert "no such file" in run.json[0]["message"]


def test_the_totals_count_claims_that_are_not_borne_out(brink):
    claimed = json.dumps(opening() | {"result": {"winner": "usa"}})
    run = brink("check", "-", stdin=f"{claimed}\n{LEGAL}\n{claimed}")
    assert (run.status, "Unverified claims: 2 " in run.err) == (0, True)


@pytest.mark.parametrize(
    ("text", "game", "id_"),
    [
        ('{"ID": "r3", "Game": "2X62", "_id": 1, "movs": []}', "deterrence-2x62", "r3"),
        ('{"game": "deterrence", "setup": {"id": 1}, "id": 14}', "deterrence", 14),
        ('{"game": "deterrence", "id": "r3", "moves": [{"by', "deterrence", "r3"),
        ('{"game": "deterrence", "id": 12', "deterrence", None),
        ('{"game": "chess", "id": "r3"}', None, "r3"),
        ('{"game": ["deterrence"], "id": 1.5}', None, None),
        ("SETUP: Red will play as USSR.\nUSSR +6 in Narnia [0][6]", "twilight-struggle", None),
    ],
)
def test_an_unreadable_record_keeps_its_id_and_game(text, game, id_, brink):
    (verdict,) = brink("check", "-", "--json", stdin=text).json
    assert (verdict["status"], verdict["game"], verdict.get("id")) == ("unreadable", game, id_)


def test_a_missing_flag_is_no_fault_of_the_file(brink):
    run = brink("solve", "strike", "-", stdin=json.dumps(opening()))
    assert (run.status, run.out, run.err[:16]) == (2, "", "brink: say whose")
    many = "\n".join(map(json.dumps, [opening(), opening() | {"viewer": "usa"}, {"game": "?"}]))
    run = brink("solve", "strike", "-", "--json", "--jobs", 1, stdin=many)
    assert [each["status"] for each in run.json] == ["usage-error", "answered", "unreadable"]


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
