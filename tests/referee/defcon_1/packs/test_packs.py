import gzip
import hashlib
import json

import pytest

import referee
from referee.defcon_1.packs import audit
from referee.defcon_1.packs.loading import kit_of, shipped_text
from tests.referee.defcon_1.helpers import at, contents, example, m, new_game, table_of

SMALL = {"areas": {"NORTH": {}, "SOUTH I": {}, "SOUTH II": {}}, "seas": {"BAY": {}}}
RED_UPGRADE = {"kind": "upgrade", "red": ["NORTH"]}


def error_of(record):
    with pytest.raises(referee.Unreadable) as caught:
        referee.parse(json.dumps(record, indent=1))
    return caught.value


def test_the_shipped_pack_never_changes():
    """Saved records name it. A correction must be a new pack."""
    content = json.dumps(json.loads(shipped_text("stand-in-1")), sort_keys=True)
    assert hashlib.sha256(content.encode()).hexdigest()[:16] == "e88b4722c1a47a85"


def test_the_shipped_pack_is_sound_and_whole_and_names_every_source():
    kit = kit_of("stand-in-1")
    audit.require_sound(kit)
    assert audit.gaps(kit) == []
    sources = {entry.source for entries in audit.sourced_entries(kit).values() for entry in entries}
    assert sources == {"rulebook", "made-up"}


def test_names_are_forgiven_their_case_accents_and_numerals():
    areas = {"maroc": "fr MOT", "Algerie 2": "French-Republic"}
    record = at(
        "Operations",
        {"france": {}, "aa": {}},
        areas,
        m("fr redeploy", from_="Maroc", to="algerie-ii"),
    )
    assert contents(table_of(record), "ALGÉRIE II") == "FR motorized"


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (
            m("AA coup", "CUBBA"),
            '$.moves[1].area (move 2): unknown area "CUBBA"; did you mean "CUBA"?',
        ),
        (m("AA coup", "usa"), "is a territory; name an area: USA I, USA II, USA III"),
        (m("AA develop", "POLITBURO"), 'unknown technology of AA "POLITBURO"'),
        (m("AA draw", ["M99"]), "$.moves[1].cards[0] (move 2): unknown mission of AA"),
    ],
)
def test_an_unknown_name_is_unreadable_even_after_an_illegal_move(move, message):
    error = error_of(new_game(["AA", "WP"], m("WP end"), move))
    assert message in str(error)
    assert error.line > 10


def board(**fields):
    return {"blocs": {"AA": fields}}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            {"links": [{"from": "NORTH", "to": ["SOTH"]}]},
            "$.pack.links[0].to[0]: unknown territory",
        ),
        ({"links": [{"from": "SOUTH I", "to": ["SOUTH II"]}]}, "SOUTH is linked to itself"),
        ({"seas": {"north": {}}}, "cannot be told apart"),
        ({"areas": {key: {"territory": "BIG"} for key in "ABCD"}}, "BIG has more than 3 areas"),
        ({"areas": {"A": {"core": True}}}, 'a core area is a "main" area'),
        ({"areas": {"A": {"given": ["colour"]}}}, '"given" names "colour"'),
        ({"extends": "stand-in-9"}, "$.pack.extends: unknown pack"),
        (board(setup={"BAY": "bunker"}), "cannot stand in BAY"),
        (board(setup={"NORTH": "bunker"}, units={}), "the set-up takes 1 of bunker"),
        (board(resources={"oil": 3}, limits={"oil": 2}), "3 is above the limit, 2"),
        (board(technologies={"A": {"steps": [1], "requires": ["A"]}}), "require each other"),
        (board(missions={"M": {"conditions": [{"kind": "unit"}]}}), 'needs "unit"'),
        (board(missions={"M": {"conditions": [{"kind": "control", "areas": ["BAY"]}]}}), "BAY"),
        (
            board(
                missions={"M": {"conditions": [{"kind": "action", "action": "coup", "count": 2}]}}
            ),
            'takes no "count"',
        ),
        (
            board(technologies={"T": {"steps": [1], "rewards": [{"of": [RED_UPGRADE]}]}}),
            'takes no "red"',
        ),
        (board(objectives={"O": {}}), "it names no area"),
    ],
)
def test_an_unsound_pack_is_unreadable(change, message):
    assert message in str(error_of(new_game(["AA", "WP"], pack=SMALL | change)))


def test_a_pack_corrects_the_one_that_it_extends():
    pack = {"extends": "stand-in-1", "areas": {"guatemala": {"resources": ["oil"]}}}
    assert contents(table_of(new_game(["AA", "WP"], pack=pack)), "GUATEMALA") == "motorized"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "games" / "packs").mkdir(parents=True)
    text = json.dumps(example(30)["pack"])
    (tmp_path / "outside.json").write_text(text)
    (tmp_path / "games" / "packs" / "mine.json.gz").write_bytes(
        gzip.compress(text.encode("utf-16"))
    )
    (tmp_path / "games" / "link.json").symlink_to(tmp_path / "outside.json")
    (tmp_path / "games" / "bad.json").write_text('{\n"areas": {\n"A": {"main": "UN"}}}')
    return tmp_path / "games"


def read_with(folder, pack):
    (folder / "game.json").write_text(json.dumps(example(30) | {"pack": pack}))
    return next(referee.read(folder / "game.json"))


def test_a_pack_file_is_found_from_the_records_folder(folder):
    assert contents(table_of(read_with(folder, "packs/mine.json.gz")), "BRASIL II") == "WP"


@pytest.mark.parametrize(
    ("pack", "message"),
    [
        ("../outside.json", "must be in the record's folder"),
        ("link.json", "must be in the record's folder"),
        ("{folder}/bad.json", "must be in the record's folder"),
        ("none.json", "no such file"),
        ("nul\0.json", "cannot be read"),
        ("game.json", "this is a record, not a pack"),
        ("bad.json", r'"bad.json", line 3: \$.areas.A.main: unknown word "UN"'),
    ],
)
def test_a_record_reads_no_file_but_a_pack_beside_it(folder, pack, message):
    with pytest.raises(referee.Unreadable, match=message):
        read_with(folder, pack.format(folder=folder))


def test_a_record_without_a_file_reads_no_file(folder, monkeypatch):
    monkeypatch.chdir(folder)
    with pytest.raises(referee.Unreadable, match="beside the record's file"):
        referee.check(example(30) | {"pack": "packs/mine.json.gz"})
