import csv
import io
import json
import re

import pytest

from referee.defcon_1.packs.loading import full_pack, sound_pack, text_in
from referee.defcon_1.sheets.reading import FaultySheets, read_sheets
from referee.defcon_1.sheets.writing import write_sheets

STAND_IN = full_pack("stand-in-1")
NAMES = [
    "=1+1",
    "-A",
    "@B",
    "1-2",
    "MAR 3",
    "007",
    "TRUE",
    "none",
    "'C",
    'D, "E"; F: G',
    "H?I",
    "4.0",
]
PASSIVE = [{"kind": "cost", "action": "attack", "change": -1}, {"kind": "range", "reach": NAMES}]
AWKWARD = sound_pack(
    {
        "notes": "+ one note, on\ntwo lines,\ror three\r\nor four",
        "areas": {name: {"silo": True, "reach": [name]} for name in NAMES},
        "links": [{"from": NAMES[0], "to": NAMES[1:], "strait": True}, {"from": "007", "to": []}],
        "blocs": {
            "AA": {
                "setup": dict.fromkeys(NAMES, "motorized"),
                "technologies": {
                    "1 May": {"steps": [0], "passive": PASSIVE, "text": "=cmd", "action": {}},
                    "T": {"steps": [1, 2], "action": {"phases": [2, 5]}},
                },
            },
            "WP": {"units": {}, "missiles": 0},
            "FR": {},
        },
    }
)


def grid(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def saved(rows, separator=",", encoding="utf-8", **style):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, **style).writerows(rows)
    return stream.getvalue().encode(encoding, errors="replace")


def retyped(rows, decimals, truth):
    def cell(text):
        return text + decimals if re.fullmatch(r"-?\d+", text) else truth if text == "yes" else text

    return [[*map(cell, row)] for row in rows]


def padded(rows):
    blank = [""] * (len(rows[0]) + 3)
    return [["My box", *blank[1:]], blank, *(x for r in rows for x in (["", *r, "", ""], blank))]


SPREADSHEETS = {
    "Excel, UTF-8": lambda rows: saved(retyped(rows, "", "TRUE"), encoding="utf-8-sig"),
    "Excel, French": lambda rows: saved(retyped(rows, ",0", "VRAI"), ";", "utf-8-sig"),
    "accents lost": lambda rows: saved(retyped(rows, "", "TRUE"), ";", "ascii"),
    "Excel, old Mac": lambda rows: saved(rows, lineterminator="\r"),
    "Unicode text": lambda rows: saved(rows, "\t", "utf-16"),
    "decimals, quoted": lambda rows: saved(retyped(rows, ".0", "true"), quoting=csv.QUOTE_ALL),
    "blank rows and columns": lambda rows: saved(padded(rows), ";"),
    "reordered": lambda rows: saved(row[::-1] for row in [[*map(str.upper, rows[0])], *rows[1:]]),
    "a hint and a column of notes": lambda rows: (
        b"sep=;\r\n" + saved([[*rows[0], "_mine"], *([*row, "seen"] for row in rows[1:])], ";")
    ),
}


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("pack", [STAND_IN, AWKWARD], ids=["stand-in", "awkward"])
def test_a_pack_comes_back_unchanged(pack, separator):
    assert read_sheets(write_sheets(pack, separator)) == pack


@pytest.mark.parametrize("spreadsheet", SPREADSHEETS)
def test_so_it_does_as_spreadsheets_save_it(spreadsheet):
    save = SPREADSHEETS[spreadsheet]
    for pack in STAND_IN, AWKWARD:
        files = {file: save(grid(text)) for file, text in write_sheets(pack).items()}
        assert (
            read_sheets({file: text_in(io.BytesIO(data)) for file, data in files.items()}) == pack
        )


def test_no_cell_passes_for_a_formula_a_date_or_a_number_that_it_is_not():
    cells = {cell for text in write_sheets(AWKWARD).values() for row in grid(text) for cell in row}
    assert {"'=1+1", "'-A", "'@B", "'1-2", "'MAR 3", "'007", "'TRUE", "'1 May", "'=cmd"} <= cells
    assert {cell for cell in cells if re.match(r"[=+@\d-]", cell)} == {"-1", "0", "1 + 2", "2 + 5"}


def faults_after(*edits):
    texts = write_sheets(STAND_IN)
    for file, old, new in edits:
        assert old in texts[file]
        texts[file] = texts[file].replace(old, new, 1)
    with pytest.raises(FaultySheets) as refusal:
        read_sheets(texts)
    return [str(fault) for fault in refusal.value.faults]


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("areas.csv", "USA II,,AA", "USA II,,XX", 'row 3, column C (main): unknown word "XX"'),
        ("areas.csv", "USA II,", "usa i,", 'row 3, column A (name): "usa i" is already in row 2'),
        ("areas.csv", "USA II,", ",", "row 3, column A (name): this must be filled in"),
        ("areas.csv", "USA II,", "K?LN,", 'row 3, column A (name): "K?LN" has lost a letter'),
        ("areas.csv", "A1, A2", "A1, OZ", 'row 4, column I (reach): unknown territory or sea "OZ"'),
        ("areas.csv", "USA II,,AA,,", "USA II,,,x,", "row 3, column D (core): a core area is"),
        ("areas.csv", "silo", "sylo", 'row 1, column H: unknown heading "sylo"; did you mean'),
        ("seas.csv", "MA,,made-up,", "MA,,made-up,,7", 'row 2, column E: "7" stands under no'),
        ("seas.csv", "MN,1", "MN,1.5", "row 3, column B (oil): expected a whole number"),
        ("space.csv", "\n2,", "\n1,", "row 3, column B (name): row 2 says otherwise"),
        ("passives.csv", "\n", "\nAA,CIB,income\n", "row 2, column B (name): unknown entry of tec"),
        ("passives.csv", "\n", "\nAA,CIA,income,1\n", "row 2: a passive effect of the kind"),
    ],
)
def test_a_fault_is_placed(file, old, new, fault):
    [found] = faults_after((file, old, new))
    assert found.startswith(f"{file}, {fault}")


@pytest.mark.parametrize("row", ["USA II,", "CUBA,"])
@pytest.mark.parametrize("line_end", ["\r\n", "\n", "\r"])
def test_an_unclosed_quotation_mark_swallows_no_rows(row, line_end):
    texts = write_sheets(STAND_IN)
    rows = texts["areas.csv"].splitlines()
    [at] = [at for at, line in enumerate(rows) if line.startswith(row)]
    for kept in rows, rows[: at + 2]:
        texts["areas.csv"] = line_end.join([*kept[:at], row + '"Big', *kept[at + 1 :]])
        with pytest.raises(FaultySheets, match=f"areas.csv, row {at + 1}: a quotation mark"):
            read_sheets(texts)


def test_a_carriage_return_survives_the_commands(brink, tmp_path):
    notes = ["one\rtwo", "three\r\nfour\nfive"]
    (tmp_path / "pack.json").write_text(json.dumps({"extends": "stand-in-1", "notes": notes}))
    brink("pack", "export", tmp_path / "pack.json", tmp_path / "sheets")
    again = json.loads(brink("pack", "import", tmp_path / "sheets", "-").out)
    assert again["notes"][-2:] == notes


def test_the_faults_of_all_sheets_come_at_once():
    edits = ("seas.csv", "MN,1", "MN,one"), ("areas.csv", "USA II,,AA", "USA II,,XX")
    assert len(faults_after(*edits)) == 2


def test_every_row_that_names_a_renamed_area_comes_at_once():
    faults = faults_after(("areas.csv", "\nCUBA,", "\nLA HABANA,"))
    assert {"areas.csv", "links.csv", "objectives.csv"} <= {fault.split(",")[0] for fault in faults}
    assert all('"CUBA"' in fault for fault in faults)


def test_a_missing_sheet_is_not_an_empty_one():
    texts = write_sheets(STAND_IN)
    del texts["mission-rewards.csv"]
    with pytest.raises(FaultySheets, match=r"mission-rewards\.csv: this sheet is missing"):
        read_sheets(texts)
