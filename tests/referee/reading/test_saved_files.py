"""Files as people save them give the clean file's answer."""

import codecs
import gzip
import json

import pytest

import referee
from referee.reading.files import sources
from referee.reading.unpack import CHUNK_BYTES
from tests.referee.deterrence.helpers import build, opening, position, treaty

CLEAN = opening(treaty("ussr", "omsk", 1, "missile"), build("ussr", "omsk")) | {"notes": "Détente?"}
LINE = json.dumps(CLEAN, ensure_ascii=False)
PRETTY = json.dumps(CLEAN, ensure_ascii=False, indent=2)

LAYOUTS = {
    "lines": f"{LINE}\n{LINE}\n",
    "blank lines": f"\n \n{LINE}\n\n\t\n{LINE}",
    "crlf": f"{LINE}\r\n{LINE}\r\n",
    "cr": f"{LINE}\r{LINE}\r",
    "array": f"[{LINE},{LINE}]",
    "indented array": f"[\r\n{PRETTY},\r\n{PRETTY}\r\n]\r\n",
    "concatenated": f"{PRETTY}\n{PRETTY}",
    "concatenated with marks": f"{LINE}\n\ufeff{LINE}",
}
ENCODINGS = {
    "utf-8": str.encode,
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "gzip in parts": lambda text: (
        gzip.compress(text[:2].encode()) + gzip.compress(text[2:].encode())
    ),
    "gzip with padding": lambda text: gzip.compress(text.encode()) + bytes(512),
    "utf-32": lambda text: text.encode("utf-32"),
    "gzip of utf-16": lambda text: gzip.compress(text.encode("utf-16")),
}


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_in_every_encoding(layout, encoding, name, tmp_path):
    (tmp_path / name).write_bytes(ENCODINGS[encoding](LAYOUTS[layout]))
    assert list(referee.read(tmp_path / name)) == [referee.parse(CLEAN)] * 2


@pytest.mark.parametrize(
    ("name", "code_page"),
    [
        ("Артём", "cp1251"),
        ("Ян", "cp1251"),
        ("Иван", "cp866"),
        ("José", "cp1252"),
        ("Michał", "cp1250"),
    ],
)
@pytest.mark.parametrize(
    "text",
    [
        json.dumps(CLEAN)[:-1] + ',\n\n"players": {"usa": "NAME"}}',
        "Deterrence\nresign ussr\nplayer usa NAME",
    ],
    ids=["json", "typed"],
)
def test_a_code_page_is_refused_until_the_file_is_saved_as_utf_8(text, name, code_page, tmp_path):
    path = tmp_path / "game.txt"
    path.write_text(text.replace("NAME", name), code_page)
    with pytest.raises(referee.Unreadable, match="save it as UTF-8") as refusal:
        list(referee.read(path))
    assert refusal.value.line == 3
    path.write_text(path.read_text(code_page), "utf-8")
    assert [record.players["usa"] for record in referee.read(path)] == [name]


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('"san-diego"', '"San Diego"'),
        ('"san-diego"', '" SAN_DIEGO "'),
        ('"ussr"', '"Soviet Union"'),
        ('"ussr"', '"U.S.S.R."'),
        ('"antimissile"', '"Anti-Missiles"'),
        ('"missile"', '"Mísseis"'),
        ('"money"', '"dinheiro"'),
        ('"warsaw"', '"Varsóvia"'),
        ('"space": 1', '"Space ": "1"'),
        ('"space": 1', '"space": 1.0, "_why": {"any": [1]}'),
        ('"game": "deterrence"', '"$schema": "x", "GAME": "Deterrence", "format": "1"'),
    ],
)
def test_spelling_is_forgiven(clean, typed):
    assert referee.parse(LINE.replace(clean, typed)) == referee.parse(
        CLEAN | ({"format": 1} if "format" in typed else {})
    )


def test_a_city_as_one_string():
    spelt_out = [
        "range",
        ["missile", "antimissile"],
        "empty",
        ["missile", "antimissile", "range", "money", "command"],
    ]
    for typed in "R M/A - ?", " r, m / a  - ? ", "range M/antimissile - ?":
        assert referee.parse(position(omaha=typed)) == referee.parse(position(omaha=spelt_out))


@pytest.mark.parametrize("layout", ["{}\n", "[{}]", "{}"])
def test_lines_are_counted_across_chunks(layout, tmp_path):
    number = 2 * CHUNK_BYTES // len(LINE)
    record, joint = (PRETTY, "\n") if layout == "{}" else (LINE, ",\n" if "[" in layout else "\n")
    (tmp_path / "a.json").write_text(layout.format(joint.join([record] * number)), encoding="utf-8")
    height = record.count("\n") + 1
    found = list(sources([str(tmp_path)]))
    assert [source.line for source in found] == list(range(1, number * height + 1, height))
    assert {source.data.strip() for source in found} == {record.encode()}


def test_a_folder_is_read_in_order_without_its_notes_or_loops(tmp_path):
    for name in "b/2.JSON", "a.json", "b/1.jsonl", "saved.txt", ".git/x.json":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(LINE, encoding="utf-8")
    (tmp_path / "readme.txt").write_text("Round 1")
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    names = [source.file.removeprefix(f"{tmp_path}/") for source in sources([str(tmp_path)])]
    assert names == ["a.json", "b/1.jsonl", "b/2.JSON", "saved.txt"]
