"""The `review` command: its words, and two accounts."""

from brink.services.examples import FIXTURES
from solver import OutOfTime
from solver.twilight_struggle.review.reviewer import TwilightReviewer

DISPUTES = FIXTURES / "deterrence" / "disputes"
ACCOUNTS = DISPUTES / "account-ussr.json", DISPUTES / "account-usa.json"
PEACE = FIXTURES / "deterrence-2x62" / "disputes" / "peace-ussr.json"
QUICKLY = "--effort", 20, "--time-limit", 600


def test_json_keeps_the_findings_and_adds_the_grades(brink):
    run = brink("review", DISPUTES / "wrong-mark.json", "--json", *QUICKLY)
    (answer,) = run.json
    assert (run.status, answer["sides"]) == (0, ["ussr", "usa"])
    assert [set(finding) for finding in answer["findings"]] == [{"move", "by", "kind", "text"}]
    *_, attack = answer["grades"]
    assert (attack["move"], attack["by"], attack["best"]) == (3, "usa", {"do": "pass"})
    assert 0.1 < attack["loss"] < attack["winning_chance"] < 1
    assert brink("review", DISPUTES / "wrong-mark.json", "--json", *QUICKLY) == run


def test_only_a_proof_is_worded_as_one(brink):
    proved = brink("review", PEACE, *QUICKLY).prose
    assert "Move 31, blunder, 100 points lost: Declare peace (a proved loss). Better:" in proved
    assert "USA is not reviewed" in proved
    estimated = brink("review", DISPUTES / "wrong-mark.json", *QUICKLY).prose
    assert "points lost: Attack from London (about" in estimated
    assert "a proved" not in estimated


def test_two_accounts_are_one_game(brink):
    run = brink("review", *ACCOUNTS, "--effort", 0)
    assert "reviewed together" in run.err
    assert "not reviewed" not in run.prose
    assert "not reviewed" in brink("review", *ACCOUNTS, "--effort", 0, "--separately").prose


def test_json_has_an_object_for_each_record_unless_told(brink):
    def sides(*flags):
        run = brink("review", *ACCOUNTS, "--effort", 0, "--json", "--jobs", 1, *flags)
        return [answer["sides"] for answer in run.json]

    assert sides() == [["ussr"], ["usa"]]
    assert sides("--together") == [["ussr", "usa"]]


def test_accounts_that_differ_are_not_merged(brink):
    files = ACCOUNTS[0], DISPUTES / "account-usa-differing.json"
    assert "records differ" in brink("review", *files, "--effort", 0, "--jobs", 1).err
    assert brink("review", *files, "--together").status == 1


def test_a_page_is_for_one_game_and_never_replaces_it(brink, tmp_path):
    record = tmp_path / "game.json"
    record.write_bytes(PEACE.read_bytes())
    assert "would overwrite" in brink("review", record, "--html", record).prose
    assert "for one game" in brink("review", record, record, "--html", tmp_path / "p.html").prose
    assert record.read_bytes() == PEACE.read_bytes()


def test_a_review_out_of_time_says_so_on_its_page_and_clears_nobody(brink, tmp_path, monkeypatch):
    def too_slow(*_):
        raise OutOfTime

    monkeypatch.setattr(TwilightReviewer, "findings", too_slow)
    page = tmp_path / "page.html"
    run = brink("review", FIXTURES / "twilight-struggle" / "cia-at-defcon-2.json", "--html", page)
    for text in (run.prose, page.read_text(encoding="utf-8")):
        assert "The time limit passed before every error was looked for." in text
        assert "No error that can be proved" not in text
