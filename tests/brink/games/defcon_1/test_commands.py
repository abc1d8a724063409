import json

import jsonschema
import pytest

from referee.defcon_1.packs.loading import shipped_text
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
    assert lines.count("Objectives: O1, O2") == 1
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


def test_a_pack_goes_through_its_sheets_and_overwrites_nothing(brink, tmp_path):
    sheets, pack = tmp_path / "sheets", tmp_path / "mine.pack.json"
    assert brink("pack", "export", "stand-in-1", sheets).status == 0
    assert brink("pack", "import", sheets, pack).status == 0
    assert json.loads(pack.read_text(encoding="utf-8")) == json.loads(shipped_text("stand-in-1"))
    assert brink("pack", "export", pack, sheets).status == 2
    assert brink("pack", "import", sheets, pack).status == 2

    (sheets / "seas.csv").write_text("name;oil\nMA;lots\n")
    assert brink("pack", "import", sheets, pack, "--force").status == 2
    [fault] = brink("pack", "check", sheets, "--json").json[0]["faults"]
    assert (fault["sheet"], fault["row"], fault["column"]) == ("seas.csv", 2, "B (oil)")


def test_a_list_marks_the_stand_ins(brink):
    pack = '{"extends": "stand-in-1", "areas": {"CUBA": {"silo": true}}}'
    run = brink("pack", "list", "-", "areas", stdin=pack)
    assert "* USA I main: AA; core;" in run.prose
    assert " CUBA silo " in run.prose
    assert "* CUBA" not in run.prose
    cards = brink("pack", "list", "cards", "--bloc", "fr", "--json").json
    assert (len(cards), {card["bloc"] for card in cards}) == (32, {"FR"})


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("battle --attacker 3 --defender 2", "The attack wins"),
        ("battle --attacker 5 --defender cvbg --defender-support 2", "can stop"),
        ("battle --attacker mot --defender empty", "The attack wins"),
        ("battle --attacker mot --defender unstable", "not allowed"),
        ("battle --attacker arm --defender bunker --support 1", "It takes 1 support to be sure."),
        ("coup --influence 3 --rival-influence 3 --initiative mine", "Your 3 is enough."),
        ("coup --influence 3 --rival-influence 3", "rival is ahead, the coup takes 4"),
        ("coup --rival-influence 0", "The coup takes 1 influence"),
        ("coup --rival-influence 0 --controlled", "The coup takes 2 influence"),
    ],
)
def test_a_question_is_asked_with_flags_alone(brink, flags, words):
    run = brink("solve", *flags.split())
    assert run.status == 0
    assert words in run.prose


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("battle", "as in: brink solve battle --attacker"),
        ("battle --from cuba", "--from needs a file"),
        ("battle --attacker tank --defender 1", 'unknown attacker "tank"'),
        ("battle --attacker cruiser --defender armored", "ships fight only ships"),
        ("battle --attacker 2 --defender 0 --defender-support 1", "only a unit"),
        ("battle --attacker 2 --defender 1 --support -1", "--support takes 0 to 99"),
        ("battle game.json --attacker 2", "leave out game.json"),
        ("coup --influence 3", "give --rival-influence"),
    ],
)
def test_flags_that_ask_nothing_say_what_would(brink, flags, words):
    run = brink("solve", *flags.split())
    assert run.status == 2
    assert words in run.err


def test_a_stray_row_of_a_sheet_is_named_on_import(brink, tmp_path):
    brink("pack", "export", "stand-in-1", tmp_path)
    assert "Missing" not in brink("pack", "import", tmp_path, "-").err
    with (tmp_path / "seas.csv").open("a", encoding="utf-8") as sheet:
        sheet.write("Total,5,,\n")
    assert "Missing: any link of Total." in brink("pack", "import", tmp_path, "-").err
