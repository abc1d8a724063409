"""The `review` command: its words, and two accounts."""

from brink.services.examples import FIXTURES
from brink.wording.reviews import Report, ReportOptions
from solver.engine.best_move import Candidate
from solver.review.model import Grade, Review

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


def test_a_repeated_choice_is_told_once():
    draw, treaty = {"do": "draw"}, {"do": "treaty"}
    played = Candidate.estimate(draw, "Draw", 0.4, 0)
    grades = [
        Grade.of(move, "usa", Candidate.estimate(treaty, "Make a treaty", chance, 0), played)
        for move, chance in [(2, 0.48), (4, 0.55), (6, 0.41), (8, 0.47)]
    ]
    (section,) = Report(Review(grades=grades), ReportOptions()).sections()
    _, (told, _) = section.reasons
    assert told == (
        "Move 4, mistake, about 15 points lost: Draw (about 40%). "
        "Better: Make a treaty (about 55%). Likewise at moves 2 and 8."
    )
    (section,) = Report(Review(grades=grades), ReportOptions(everything=True)).sections()
    assert len(section.reasons) == 5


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
