import json
import re
import sys

import pytest

from brink.cli import main as entry
from brink.cli.main import COMMANDS
from brink.services.examples import FIXTURES
from referee.registry import GAMES
from tests.referee.deterrence.helpers import QUIET_CITIES, build, move, opening, position

FIRST_STRIKE = FIXTURES / "deterrence" / "first-strike.json"
CONSTRUCTION = FIXTURES / "deterrence" / "rulebook" / "construction.json"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command, brink):
    run = brink(command, "--help")
    assert (run.status, run.out.startswith(f"Usage: brink {command}")) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["chek"], "No such command"),
        (["check", "-", "--csv", "--json"], "choose one"),
        (["rules", "deterrence.treaty.limt"], 'did you mean "deterrence.treaty.limit"?'),
        (["schema", "chess"], 'unknown game "chess"'),
        (
            ["simulate", "deterrence", "--option", "max_treaties=9"],
            "--option max_treaties: expected 3 or 4",
        ),
        (["show", FIRST_STRIKE, "--as", "france"], 'unknown side "france"'),
        (["show", FIRST_STRIKE, "--after", 1], "no move 1"),
        (["show", FIXTURES / "deterrence"], "several files"),
        (["show", FIXTURES / "puzzles.jsonl"], "--line N"),
        (["show", FIRST_STRIKE, "--html", FIRST_STRIKE], "would overwrite"),
        (["show", FIRST_STRIKE, "--html", "/no/such/folder/a.html"], "there is no folder"),
        (["solve", "strike", FIRST_STRIKE, "--engine", "guess"], 'unknown engine "guess"'),
        (["solve", "strike", FIRST_STRIKE, "--missiles", 2], "does not take --missiles"),
        (["examples", FIXTURES], "exists already"),
    ],
)
def test_bad_usage_says_what_is_wrong(arguments, words, brink):
    run = brink(*arguments)
    assert run.status == 2
    assert words in run.prose


def test_rules_by_game_family_or_id(brink):
    every, family, one = (
        brink("rules", name, "--json").json
        for name in ("Deterrence", "deterrence.treaty", "game.over")
    )
    assert [rule["id"].rpartition(".")[2] for rule in family] == ["piece", "space", "limit"]
    assert all(rule in every for rule in family + one)


def test_simulate_repeats_with_its_seed(brink):
    first, again, other = (
        brink("simulate", "deterrence", "--games", 3, "--seed", seed).out for seed in (1, 1, 2)
    )
    assert first == again != other
    assert brink("check", "-", stdin=first).err.startswith("3 records: 3 legal")


def test_show_keeps_the_opponents_secrets(brink):
    def moscow(*options):
        return next(
            line
            for line in brink("show", CONSTRUCTION, *options).out.splitlines()
            if line.startswith("Moscow")
        )

    assert moscow().split()[2:5] == ["$", "A", "$"]
    assert moscow("--as", "U.S.A.").split()[2:5] == ["$", "M/A", "M/$"]
    assert moscow("--after", 0).split()[2:5] == ["$", "A", "no"]
    assert "places one of them" in brink("show", CONSTRUCTION, "--as", "usa").prose


def test_show_stops_before_an_illegal_move(brink):
    run = brink("show", "-", stdin=json.dumps(opening(*[build("ussr", "omsk")] * 2)))
    assert (run.status, "after move 1" in run.out, "illegal at move 2" in run.err) == (
        1,
        True,
        True,
    )


def test_solve_reports_illegal_records_and_time_outs(brink):
    illegal = brink(
        "solve",
        "strike",
        "-",
        "--as",
        "usa",
        "--json",
        stdin=json.dumps(opening(build("usa", "omaha"))),
    )
    assert (illegal.status, illegal.json[0]["status"]) == (1, "illegal")
    late = brink("solve", "strike", FIRST_STRIKE, "--time-limit", 0, "--json")
    assert (late.status, late.json[0]["status"], "safe" in late.json[0]) == (3, "undecided", False)


def test_the_examples_can_be_copied(brink, tmp_path):
    assert brink("examples", tmp_path / "new").status == 0
    assert (
        tmp_path / "new" / "deterrence" / "first-strike.json"
    ).read_text() == FIRST_STRIKE.read_text()


def test_show_knows_a_result_that_only_the_search_finds(brink):
    strike = move("ussr", "attack", "vladivostok")
    won = position(strike, vladivostok="R M M M C", san_diego="R A/$ $ $")
    assert "USSR wins" in brink("show", "-", stdin=json.dumps(won)).out
    unsettled = position(strike, vladivostok="R M C $", san_diego="R M/A $ $")
    assert "if the attack hit" in brink("show", "-", stdin=json.dumps(unsettled)).out


@pytest.mark.parametrize("question", ["strike", "batteries", "defend", "deduce", "detente"])
def test_a_bare_board_has_answers(question, brink):
    bare = position(**dict.fromkeys(QUIET_CITIES, ""))
    assert brink("solve", question, "-", "--as", "usa", stdin=json.dumps(bare)).status == 0


@pytest.mark.parametrize("marks", ["M/A", "M/A/$", "M/A/R/$"])
def test_no_column_of_a_full_board_is_cut_off(marks, brink):
    out = brink("show", "-", stdin=json.dumps(position(omsk=f"{marks} " * 10))).out
    omsk = next(line for line in out.splitlines() if line.startswith("Omsk"))
    assert omsk.replace("/", "").split().count(marks.replace("/", "")) == 10
    assert "Aims at" in out


def test_a_page_never_overwrites_its_record_under_another_name(brink, tmp_path):
    (record := tmp_path / "a.json").write_text(text := json.dumps(opening()))
    (tmp_path / "page.html").hardlink_to(record)
    run = brink("show", record, "--html", tmp_path / "page.html")
    assert (run.status, "would overwrite" in run.err) == (2, True)
    assert (tmp_path / "page.html").read_text() == text


def test_typer_is_left_to_read_the_arguments_so_that_it_expands_wildcards(monkeypatch):
    given = []
    monkeypatch.setattr(sys, "argv", ["brink", "check", "*.json"])
    monkeypatch.setattr(entry, "_build", lambda _: lambda arguments, **_: given.append(arguments))
    with pytest.raises(SystemExit):
        entry.main()
    assert given == [None]


BROKEN = "North\nAll is legal"
WAR = {
    "game": "three-phase-war",
    "setup": {BROKEN: [BROKEN + "!", "B", "C"], "Blue": ["D", "E", "F"]},
    "moves": [{"by": BROKEN, "do": "build", "region": BROKEN + "!", "abm": 1}],
}
DEFCON = {
    "game": "defcon-1",
    "pack": {"areas": {BROKEN: {}, "South": {}}, "links": [{"from": BROKEN, "to": ["South"]}]},
    "position": {
        "phase": "ground",
        "to_move": "WP",
        "blocs": {"WP": {"oil": 2}, "AA": {}},
        "areas": {BROKEN: "WP armored", "South": "AA motorized"},
    },
}


@pytest.mark.parametrize(
    ("record", "command"),
    [
        (opening(move("usa", "forfeit", reason=BROKEN)), "show"),
        (opening(move("usa", "forfeit", reason=BROKEN)), "adjudicate"),
        (opening() | {"id": BROKEN}, "check"),
        (opening() | {BROKEN: 1}, "check"),
        (WAR, "show"),
        (DEFCON, "show"),
        (DEFCON, "solve battle"),
    ],
)
def test_a_line_break_in_a_name_is_spelt_out(record, command, brink):
    run = brink(*command.split(), "-", stdin=json.dumps(record))
    assert "North\\nAll" in run.prose
    assert "North All" not in run.prose


def test_show_does_not_replay_a_huge_record_after_the_time_limit(brink, monkeypatch):
    monkeypatch.setattr(sys.modules["referee.judge"], "_UNTIMED_MOVES", 1)
    run = brink("show", FIXTURES / "three-phase-war" / "hand-rolled.json", "--time-limit", 0)
    assert (run.status, run.out) == (3, "")


@pytest.mark.parametrize("game", GAMES)
def test_the_recorder_offers_the_games_that_it_takes(game, brink, tmp_path):
    is_offered = game in re.split(r"[\s,]+", brink("record", "--help").out)
    assert is_offered == (brink("record", game, tmp_path / "game.json", stdin="").status == 0)
