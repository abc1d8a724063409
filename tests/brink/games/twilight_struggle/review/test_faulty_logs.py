"""A log is reviewed up to the point where it turns illegal or unreadable."""

import re

import pytest

from tests.referee.twilight_struggle.helpers import FIXTURES

PROVED_ONLY = ("review", "--effort", 0)
LOG = (FIXTURES / "simulated-playdek-log.txt").read_text()
START, REST = re.split("(?=Turn 3, US AR2)", LOG)
FAULTY = {
    "illegal": START + re.sub(r"\[\d\]\[", "[19][", REST, count=1),
    "unreadable": START + REST.replace("\n", "\nwell played!\n", 1),
}
STATUS = {"illegal": 1, "unreadable": 2}


@pytest.fixture(params=FAULTY)
def log(request, tmp_path):
    path = tmp_path / f"{request.param}.txt"
    path.write_text(FAULTY[request.param])
    return path


def test_json_is_the_verdict_with_a_review_of_the_whole_plays_before(brink, log):
    run = brink(*PROVED_ONLY, log, "--json")
    (verdict,), (whole,) = run.json, brink(*PROVED_ONLY, "-", "--json", stdin=LOG).json
    rows = verdict.pop("review")["timeline"]
    assert (run.status, [verdict]) == (STATUS[log.stem], brink("check", log, "--json").json)
    assert rows == whole["timeline"][: len(rows)]
    assert rows[-1]["turn"] == 3


def test_the_text_and_the_page_say_where_and_why_it_stops(brink, log, tmp_path):
    (verdict,) = brink("check", log, "--json").json
    line = [verdict, *verdict["violations"]][-1]["line"]
    run = brink(*PROVED_ONLY, log, "--html", tmp_path / "page.html")
    assert run.status == STATUS[log.stem]
    for text in (run.prose, (tmp_path / "page.html").read_text(encoding="utf-8")):
        assert "Only a part is reviewed" in text
        assert f"line {line}" in text
        assert "Biggest swings in VP" in text


def test_a_fault_does_not_carry_over_to_the_next_log(brink, log):
    run = brink(*PROVED_ONLY, log, FIXTURES / "simulated-playdek-log.txt", "--jobs", 1)
    assert (run.status, run.prose.count("Only a part")) == (STATUS[log.stem], 1)


def test_a_fault_in_the_first_play_leaves_only_the_verdict(brink):
    record = FIXTURES / "illegal-overspent.json"
    assert brink(*PROVED_ONLY, record) == brink("check", record)


def test_cards_at_is_refused_in_a_game_without_rounds(brink):
    record = FIXTURES.parent / "deterrence" / "disputes" / "wrong-mark.json"
    run = brink(*PROVED_ONLY, record, "--cards-at", "2.1")
    assert (run.status, run.err) == (
        2,
        "brink: --cards-at names an action round, and Deterrence has none\n",
    )
