import json

import jsonschema
import pytest

from tests.referee.three_phase_war.helpers import FIXTURES, NUCLEAR, SIDES, game, patrol, position

AHEAD, WINTER = FIXTURES / "orders-ahead.json", FIXTURES / "brink-of-winter.json"


def test_the_board_with_a_capture(brink):
    run = brink("show", FIXTURES / "hand-rolled.json")
    assert "Lakes 3 1 - 2 Green" in run.prose
    assert "Green wins by score (Red 5, Blue 2, Green 12)" in run.prose


def test_a_side_is_not_shown_the_secrets_of_another(brink):
    assert "Red launches" in brink("show", AHEAD).out
    assert "Red launches" not in brink("show", AHEAD, "--as", "blue").out


@pytest.mark.parametrize("typed", ["ussr", "Soviet Union", "ссср"])
@pytest.mark.parametrize("command", [["show"], ["solve", "odds"], ["solve", "strike"]])
def test_a_flag_names_a_side_as_the_record_may(brink, command, typed):
    record = position(NUCLEAR, {"R1": {"silos": 1}}, score={"Red": 2})
    text = json.dumps(record).replace("Red", "СССР")
    run = brink(*command, "-", "--as", typed, stdin=text)
    assert (run.err, "СССР" in run.out) == ("", True)


def test_the_russian_example_is_shown_as_the_ussr(brink):
    assert "as СССР sees it" in brink("show", FIXTURES / "russian.json", "--as", "ussr").out


def test_names_stay_text_in_the_terminal_and_the_page(brink, tmp_path):
    side = "[red]<script>x"
    record = {**game(patrol(side, "R1")), "setup": {side: SIDES["Red"], "Blue": SIDES["Blue"]}}
    run = brink("show", "-", "--html", tmp_path / "page.html", stdin=json.dumps(record))
    assert side in run.out
    assert "<script>x" not in (tmp_path / "page.html").read_text()


def test_records_fit_the_schema(brink):
    validator = jsonschema.Draft202012Validator(json.loads(brink("schema", "three-phase-war").out))
    validator.validate(json.loads(WINTER.read_text()))
    for record in brink("simulate", "three-phase-war", "--games", 2).json:
        validator.validate(record)


def test_odds(brink):
    assert "Red 142/63 (2.25) 70/243 (28.8%)" in brink("solve", "odds", AHEAD).prose
    (answer,) = brink("solve", "odds", AHEAD, "--json").json
    assert answer["sides"][0]["win"] == {"value": 70 / 243, "exact": "70/243", "error": None}


def test_odds_for_a_side_do_not_depend_on_what_is_secret_from_it(brink):
    def odds(record):
        (answer,) = brink(
            "solve", "odds", "-", "--as", "red", "--json", stdin=json.dumps(record)
        ).json
        return answer["sides"], answer["regions"]

    full = json.loads(AHEAD.read_text())
    own = {**full, "moves": [move for move in full["moves"] if move["by"] == "Red"]}
    assert odds(full) == odds(own) != odds({**full, "viewer": "Red"})


def test_sampled_odds_state_their_error(brink, monkeypatch):
    monkeypatch.setattr("solver.three_phase_war.odds.STEPS_FOR_FATES", 0)
    prose = brink("solve", "odds", AHEAD, "--samples", 100).prose
    assert "Nuclear winter: under 0.1% ± 3.7%" in prose
    assert "100 random games" in prose


def test_strike(brink):
    prose = brink("solve", "strike", WINTER).prose
    assert "so 4 missiles can go without any risk" in prose
    assert "6 missiles at population, for 28 points It risks winter" in prose
    assert "The best safe strike: 4 missiles at population, for 56/3 (18.67) points" in prose


def test_a_strike_without_silos(brink):
    run = brink("solve", "strike", "-", "--as", "red", stdin=json.dumps(position(NUCLEAR, {})))
    assert "The best strike: fire nothing" in run.prose


def test_batteries(brink):
    flags = ("--attack", "hills=3", "--missiles", 4, "--under", 4)
    prose = brink("solve", "batteries", WINTER, *flags).prose
    assert "Red against the stated attack: 3 at Hills" in prose
    assert "The fewest systems that keep the average loss under 4: 2." in prose
    assert "under 4: 6, which is beyond the budget." in prose


def test_batteries_says_what_it_counts_and_where_the_missiles_aim(brink):
    record = position(NUCLEAR, {"R1": {"population": 4}}, options={"score_regions": "held"})
    flags = ("--attack", "r1=1:facilities", "--attack", "r1=2", "--under", "4/3", "--as", "red")
    prose = brink("solve", "batteries", "-", *flags, stdin=json.dumps(record)).prose
    assert "Red against the stated attack: FPP at R1" in prose
    assert "the average loss under 4/3" in prose
    assert "2 points for each dead agglomeration" in prose


def test_a_new_position_can_be_asked_about(brink, tmp_path):
    assert brink("new", "three-phase-war", tmp_path / "war.json").status == 0
    assert "The best strike: 4 missiles" in brink("solve", "strike", tmp_path / "war.json").prose


def test_a_new_record_can_be_played_with_its_own_examples(brink, tmp_path):
    path = tmp_path / "war.json"
    brink("new", "three-phase-war", path, "--record")
    brink("resolve", path)
    record = json.loads(path.read_text())
    path.write_text(json.dumps({**record, "moves": record["moves"] + record["_examples"]}))
    for phase in ("pre-nuclear", "nuclear", "post-nuclear"):
        assert brink("resolve", path, "--phase", phase, "--go-on").status == 0
    (verdict,) = brink("check", path, "--json").json
    assert (verdict["status"], verdict["winner"], verdict["notes"]) == ("legal", "Red", [])
