"""Where the meaning is in doubt, the reader says what and where."""

import gzip
import json
import textwrap

import pytest

import referee
from referee.reading.files import sources
from referee.reading.limits import MAX_RECORD_BYTES
from referee.record import MAX_MOVES
from tests.referee.deterrence.helpers import build, move, opening, position, treaty

CLEAN = opening(treaty("ussr", "omsk", 1, "missile"), build("ussr", "omsk"))
LINE = json.dumps(CLEAN)
PRETTY = json.dumps(CLEAN, indent=1)


def outcomes(tmp_path, content, name="a.json"):
    """For each record, None if it is read, or else the line and the message."""
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    found = []
    for source in sources([str(tmp_path / name)]):
        try:
            found.append(source.read() and None)
        except referee.Unreadable as error:
            found.append((error.line, str(error)))
    return found


@pytest.mark.parametrize(
    ("clean", "typed", "words"),
    [
        ('"space": 1', '"space": 1, "space": 2', 'duplicate key "space"'),
        ('"space": 1', '"space": 1, "SPACE": 1', "mean the same"),
        (
            '"space": 1',
            '"spaec": 1',
            '$.moves[0].spaec (move 1): unknown key "spaec"; did you mean "space"?',
        ),
        ('"space": 1', '"space": true', "expected a whole number, found true"),
        ('"space": 1', '"space": 1.5', "expected a whole number, found 1.5"),
        ('"space": 1', '"space": null', "expected a whole number, found null"),
        ('"space": 1', '"space": 1 // first', "no comments"),
        ('"space": 1', "'space': 1", "straight double quotes"),
        ('"space": 1', '"space": NaN', "bad JSON"),
        ('"spied": "antimissile"', '"spied": "antimissile",', "trailing comma"),
        ('"placed": "missile"', '"placed": "misile"', 'did you mean "missile"?'),
        ('"do": "treaty"', '"do": "pass"', 'unknown word "pass"; use "build"'),
        ('"game": "deterrence"', '"game": "deterence"', 'did you mean "deterrence"?'),
        ('"game": "deterrence"', '"format": 2, "game": "new"', "upgrade brink"),
        (
            '"game": "deterrence"',
            '"format": true, "game": "deterrence"',
            "expected 1 or null, found true",
        ),
    ],
)
def test_the_cause_and_its_line(clean, typed, words, tmp_path):
    ((line, message),) = outcomes(tmp_path, PRETTY.replace(clean, typed))
    assert words in message
    assert line - PRETTY[: PRETTY.index(clean)].count("\n") in (
        (1, 2) if "trailing" in words else (1,)
    )


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "it is empty"),
        (" \n", "it is empty"),
        ("{}", 'must name its "game"'),
        ("7", "a record is a JSON object"),
        (PRETTY[:200], "cut off"),
        (gzip.compress(PRETTY.encode(), mtime=0)[:60], "cut off"),
        (b"\x1f\x8bnonsense", "damaged"),
        ("<!DOCTYPE html><p>{}</p>", "web page"),
        (f"```json\n{PRETTY}\n```", "remove the code fence"),
        ("Dear referee,", "neither JSON nor a game log"),
        ('{"game": "deterrence"}', 'needs "setup"'),
        (json.dumps(CLEAN | position()), "not from both"),
        (
            json.dumps(CLEAN | {"setup": {"omsk": ["missile", None]}}),
            'no entry for "london", "moscow"',
        ),
        (json.dumps(opening(build("ussr", "omsk", "MA"))), "expected 3 items, found 2"),
        (json.dumps(opening(move("ussr", "treaty"))), '"city", "space" and "piece" are missing'),
        (json.dumps(opening({"by": "usa"})), '"do" is missing'),
        (
            json.dumps(opening(move("ussr", "reveal", city="omsk"))),
            '(move 1): a reveal needs "pieces"',
        ),
        (json.dumps(position(omsk="M X")), '$.position.cities.omsk: "X" is not a space'),
        (LINE[:-1] + ', "id": "\\u003a", "date": "", "date": ""}', "duplicate key"),
    ],
)
def test_whole_files(content, words, tmp_path):
    assert words in outcomes(tmp_path, content)[-1][1]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: LINE[:-1] + ', "notes": "' + "x" * 2 * MAX_RECORD_BYTES + '"}', "limit of 4 MB"),
        (lambda: "x" * 2 * MAX_RECORD_BYTES, "limit of 4 MB"),
        (lambda: '{"_deep": ' + "[" * 70 + "]" * 70 + "}", "nested deeper"),
        (lambda: '{"_many": [' + "0," * 300_000 + "0]}", "250,000 values"),
        (lambda: json.dumps(position(omsk="M" + " " * 10**6 + "A")), "4,000 characters"),
        (lambda: json.dumps(position(omsk="M/A " * 10**5)), "4,000 characters"),
        (lambda: json.dumps(CLEAN | {"x" * 10**5: 1}), f"$.{'x' * 60}...: unknown key"),
        (lambda: "[" * 100_000, "nested deeper"),
        (
            lambda: json.dumps(opening(*[move("usa", "resign")] * (MAX_MOVES + 1))),
            "at most 20,000 moves",
        ),
        (lambda: gzip.compress(LINE.encode() + b"\n" * 8 * MAX_RECORD_BYTES), "times its size"),
    ],
)
def test_limits(content, words, tmp_path):
    assert words in outcomes(tmp_path, content())[-1][1]


@pytest.mark.parametrize(
    "bad", [LINE[:90], "nonsense", "[]", '{"a": "' + "x" * 2 * MAX_RECORD_BYTES + '"}'], ids=len
)
@pytest.mark.parametrize("place", range(3))
def test_a_bad_line_costs_only_itself(bad, place, tmp_path):
    lines = [LINE, LINE]
    lines.insert(place, bad)
    found = outcomes(tmp_path, "\n".join(lines), "a.jsonl")
    assert [each and each[0] for each in found] == [
        place + 1 if at == place else None for at in range(3)
    ]


@pytest.mark.parametrize(
    ("content", "read", "words"),
    [
        (f"[{LINE}, 7, {{}}, {LINE}]", 2, "a record is a JSON object"),
        (f"[{LINE},]", 1, "trailing comma"),
        (f"[{LINE} {LINE}]", 1, "comma is missing"),
        (f"[{LINE}, {LINE}", 2, "cut off"),
        (f"[{LINE}] and more", 1, "more text"),
    ],
    ids=range(5),
)
def test_a_fault_in_an_array_keeps_the_records_round_it(content, read, words, tmp_path):
    found = outcomes(tmp_path, content)
    assert found.count(None) == read
    assert words in next(each for each in found if each)[1]


@pytest.mark.parametrize("record", [LINE, PRETTY, textwrap.indent(PRETTY, "  ")], ids=len)
@pytest.mark.parametrize("cut", [30, 95, -1])
def test_a_record_of_an_array_that_never_closes_costs_only_itself(record, cut, tmp_path):
    found = outcomes(tmp_path, "[\n" + ",\n".join([record, record[:cut], record, record]) + "\n]")
    assert [each is None for each in found] == [True, False, True, True]


def test_an_array_without_indentation_is_not_cut_at_its_moves(tmp_path):
    assert outcomes(tmp_path, json.dumps([CLEAN, CLEAN], indent=0)) == [None, None]


def test_a_claimed_ending_is_a_word_like_any_other():
    resigned = opening(move("usa", "resign"))
    assert referee.check(resigned | {"result": {"ended_by": "Resignation"}}).status == "legal"
    with pytest.raises(referee.Unreadable, match=r'result.ended_by: .* did you mean "attack"'):
        referee.check(json.dumps(resigned | {"result": {"ended_by": "atack"}}))
