import pytest

from tests.referee.twilight_struggle.helpers import FIXTURES

LOG = FIXTURES / "simulated-playdek-log.txt"
MID_WAR = FIXTURES / "mid-war.json"
OVERSPENT = FIXTURES / "illegal-overspent.json"


def verdict(brink, *arguments, stdin=b""):
    found = brink("check", *arguments, "--json", stdin=stdin).json[0]
    return found["status"], found["winner"], found["violations"]


def test_a_log_and_its_conversion_get_one_verdict(brink):
    converted = brink("convert", LOG).out
    assert verdict(brink, LOG) == verdict(brink, "-", stdin=converted)
    assert verdict(brink, LOG)[0] == "legal"


def test_a_violation_cites_the_line_of_the_log(brink):
    lines = LOG.read_text().splitlines()
    at = next(n for n, line in enumerate(lines) if line.startswith("DEFCON degrades"))
    lines[at] = "DEFCON degrades to 1"
    text = "\ufeff" + "\r\n".join(lines)
    assert verdict(brink, "-", stdin=text.encode("utf-16-le"))[2][0]["line"] == at + 1


def test_a_ruling_gives_the_numbers_and_the_alternatives(brink):
    prose = brink("adjudicate", OVERSPENT).prose
    assert "costs 4 Ops, but the USSR has 3" in prose
    assert "It could place in" in prose
    assert (
        "Southeast Asia gives the USSR 1 and the USA 0"
        in brink("adjudicate", OVERSPENT, "--let-stand", 2).prose
    )


def test_the_board(brink):
    prose = brink("show", MID_WAR).prose
    assert "Turn 5, action round 4. DEFCON 2. VP: USSR +3." in prose
    assert "* Cuba 3 . [3]" in prose


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("coup --ops 3", "Zaire*! 6/6 6/6 6/6 1 4"),
        ("realign --ops 2", "Zaire* +0 15/36 0/36 2 66%"),
        ("score", "Southeast Asia 1 1 level"),
        ("ops --region asia --goal domination", "Asia domination"),
        ("ops --ops 3", "VP for the USSR in all six regions"),
        ("survive", "with UN Intervention"),
        ("deduce", "The USA has 5 cards"),
        ("deduce", "% in the USA's hand"),
    ],
)
def test_each_question_is_answered_in_words_and_as_json(brink, question, words):
    run = brink("solve", *question.split(), MID_WAR)
    assert words in run.prose
    assert max(map(len, run.out.splitlines())) <= 80
    assert "notes" in brink("solve", *question.split(), MID_WAR, "--json").json[0]


def test_at_asks_about_a_log_that_goes_wrong_later(brink):
    before, mark, after = LOG.read_text().rpartition("DEFCON degrades to ")
    wrong = f"{before}{mark}5{after[1:]}"
    assert verdict(brink, "-", stdin=wrong)[0] == "illegal"
    early = brink("solve", "score", "-", "--at", "1.2", stdin=wrong)
    assert (early.status, early.out) == (0, brink("solve", "score", LOG, "--at", "1.2").out)
    assert brink("solve", "score", "-", "--at", "10.7", stdin=wrong).status == 1


@pytest.mark.parametrize("command", [["show"], ["solve", "score"]])
def test_at_asks_about_a_log_that_is_unreadable_later(brink, command):
    damaged = LOG.read_text().replace("Turn 3, US AR2: ", "Turn 3, US AR2: Nonsense ")
    early = brink(*command, "-", "--at", "1.2", stdin=damaged)
    assert (early.status, early.out) == (0, brink(*command, LOG, "--at", "1.2").out)
    late = brink(*command, "-", "--at", "4.1", stdin=damaged)
    assert (late.status, "nonsense" in (late.out + late.err).lower()) == (2, True)
