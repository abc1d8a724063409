"""Each record has a place of its own, by which the other commands find it."""

import csv
import io
import json
from xml.etree import ElementTree

import pytest

from tests.brink.services.batch.test_check import ILLEGAL, LEGAL

ARRAY = f"[{LEGAL}, {ILLEGAL}, 7,\n{LEGAL},\n{LEGAL},]"
ADDRESSES = [(1, 1), (1, 2), (1, 3), (2, None), (3, 1), (3, 2)]


def test_records_on_one_line_differ_in_every_report(brink):
    def report(flag):
        return brink("check", "-", flag, stdin=ARRAY)

    assert [(each["line"], each.get("item")) for each in report("--json").json] == ADDRESSES
    rows = csv.DictReader(io.StringIO(report("--csv").out))
    assert [(int(row["line"]), int(row["item"] or 0) or None) for row in rows] == ADDRESSES
    cases = ElementTree.fromstring(report("--junit").out).iter("testcase")
    assert " ".join(case.get("name") for case in cases) == "-:1.1 -:1.2 -:1.3 -:2 -:3.1 -:3.2"
    assert "-:1.2: illegal" in report("--all").out
    answers = brink("solve", "strike", "-", "--as", "usa", "--json", "--jobs", 1, stdin=ARRAY).json
    assert [each.get("item") for each in answers] == [item for _, item in ADDRESSES]


@pytest.mark.parametrize("command", ["adjudicate", "show", "convert", "puzzle try"])
def test_a_line_of_several_records_is_not_guessed_at(command, brink):
    run = brink(*command.split(), "-", "--line", 1, stdin=ARRAY)
    assert (run.status, run.out, "--line 1.2" in run.err) == (2, "", True)


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("1.1", 0),
        ("1.2", 1),
        ("1.3", 2),
        ("1.4", 2),
        ("2", 0),
        ("2.1", 0),
        ("9", 2),
        ("0", 2),
        ("x", 2),
    ],
)
def test_an_address_picks_its_record(line, status, brink):
    assert brink("adjudicate", "-", "--line", line, stdin=ARRAY).status == status


def test_the_line_of_a_violation_picks_its_record_too(brink):
    text = json.dumps([json.loads(each) for each in (LEGAL, ILLEGAL, LEGAL)], indent=1)
    (violation,) = brink("check", "-", "--json", stdin=text).json[1]["violations"]
    assert brink("adjudicate", "-", "--line", violation["line"], stdin=text).status == 1
