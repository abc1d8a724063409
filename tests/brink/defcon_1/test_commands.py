import json

import jsonschema
import pytest

from referee.defcon_1.loading import shipped_text
from tests.referee.defcon_1.helpers import ALL, FIXTURES, example, m, new_game

LANDING, EARLY = FIXTURES / "landing.json", FIXTURES / "illegal-too-early.json"


def test_a_copy_of_the_shipped_pack_can_be_corrected_and_played_on(brink, tmp_path):
    pack, game = tmp_path / "mine.json", tmp_path / "game.json"
    assert brink("pack", "copy", pack).status == 0
    assert brink("pack", "copy", pack).status == 2
    assert "not the published game" in brink("pack", "check", pack).out
    text = pack.read_text(encoding="utf-8")
    pack.write_text(text.replace('"source": "made-up"', '"source": "owner"'), encoding="utf-8")
    assert "made up" not in brink("pack", "check", pack).out
    game.write_text(json.dumps(example(28) | {"pack": "mine.json"}))
    [verdict] = brink("check", game, "--json").json
    assert (verdict["status"], verdict["notes"]) == ("legal", [])


def test_pack_check_says_what_is_missing(brink):
    run = brink("pack", "check", "-", "--json", stdin='{"Areas": {"CUBA": {"Silo": "yes"}}}')
    [report] = run.json
    assert (run.status, report["status"]) == (0, "partial")
    assert {"seas", "any link of CUBA", "the reach of the silo in CUBA"} <= set(report["missing"])
    assert brink("pack", "check", "stand-in-1", "--json").json[0]["status"] == "complete"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            '{"areas": {"A": {}},\n"links": [{"from": "A", "to": ["B"]}]}',
            "-:2: unreadable $.links[0].to[0]",
        ),
        ('{"format": 2}', "upgrade brink"),
        ('{"areas": {"A": {}, "A": {}}}', "duplicate key"),
        ("[]", "expected an object"),
    ],
)
def test_pack_check_places_a_fault(brink, text, message):
    run = brink("pack", "check", "-", stdin=text)
    assert run.status == 2
    assert message in run.prose


def test_the_schemas_accept_what_ships(brink):
    jsonschema.validate(
        json.loads(shipped_text("stand-in-1")), json.loads(brink("pack", "schema").out)
    )
    validator = jsonschema.Draft202012Validator(json.loads(brink("schema", "defcon-1").out))
    for path in FIXTURES.rglob("*.json"):
        validator.validate(json.loads(path.read_text(encoding="utf-8")))


def test_the_board_fits_and_keeps_other_blocs_cards_secret(brink):
    record = json.dumps(new_game({bloc: {"objectives": ["O1", "O2"]} for bloc in ALL}))
    lines = brink("show", "-", "--as", "wp", stdin=record).out.splitlines()
    assert max(map(len, lines)) <= 80
    assert lines.count("  Objectives: O1, O2") == 1
    assert "The map is a stand-in, not that of the published game." in lines


def test_a_ruling_gives_the_numbers_and_may_let_the_move_stand(brink):
    run = brink("adjudicate", EARLY)
    assert run.status == 1
    assert "only from DEFCON 2, and it is DEFCON 5" in run.prose
    assert "Legal: WP attacks SKANDINAVIA from DDR." in run.prose
    assert "3 + 0 support, against 2 + 0" in brink("adjudicate", EARLY, "--let-stand", 8).prose


def test_a_tables_words_stay_text(brink, tmp_path):
    page = tmp_path / "page.html"
    record = json.dumps(new_game(ALL, m("AA ruling", "<script>[red]\x1b[2J{0}")))
    run = brink("adjudicate", "-", "--html", page, stdin=record)
    assert "<script>[red]\\x1b[2J{0}" in run.prose
    assert "&lt;script&gt;[red]" in page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (
            ["conquer", LANDING, "--area", "cuba", "--area", "venezuela"],
            "If the defender engages 1",
        ),
        (["conquer", LANDING, "--area", "chile"], "AA cannot be sure to take CHILE."),
        (["battle", LANDING], "A4 A2 2+0 1+0 0 certain"),
        (
            ["battle", LANDING, "--from", "usa ii", "--to", "chile"],
            "CHILE is not adjacent to USA II",
        ),
        (["strike", FIXTURES / "first-strike.json"], "WP can leave AA no missile."),
        (
            ["coup", FIXTURES / "examples" / "11-sahara.json", "--after", 0],
            "SAHARA: certain; it takes 3",
        ),
    ],
)
def test_each_question_is_answered_in_words(brink, arguments, words):
    run = brink("solve", *arguments)
    assert run.status == 0
    assert words in run.prose
    assert "made-up facts" in run.prose
