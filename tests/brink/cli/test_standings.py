import csv
import io
import json
import re
import shlex
import shutil

import pytest

from brink.services.examples import FIXTURES
from brink.services.league.standings import league_of
from tests.brink.services.league.helpers import (
    FOX,
    HARE,
    JAY,
    OWL,
    brief,
    cut,
    named,
    played,
    write,
)

EXAMPLE = FIXTURES / "league"
FIELDS = "player", "rank", "played", "wins", "draws", "losses", "points"


def table(run):
    return [tuple(row[field] for field in FIELDS) for row in run.json]


def test_the_example_league(brink):
    run = brink("standings", EXAMPLE, "--json")
    assert table(run) == [
        (FOX, 1, 4, 2, 1, 1, 2.5),
        (HARE, 2, 4, 1, 1, 2, 1.5),
        (JAY, 3, 4, 1, 0, 3, 1),
        ("Gray Owl", 3, 1, 1, 0, 0, 1),
        (OWL, 3, 2, 1, 0, 1, 1),
    ]
    assert run.status == brink("check", EXAMPLE).status == 1
    assert "For the organiser: 5" in run.err


def test_the_examples_list_for_the_organiser_and_its_commands(brink):
    issues = league_of([str(EXAMPLE)]).issues
    assert [(m.kind, m.records[0].file.removeprefix(f"{EXAMPLE}/")) for m in issues] == [
        ("illegal", "owl-fox.json"),
        ("wrong-result", "hare-own-log.json"),
        ("wrong-result", "jay-hare.json"),
        ("unverified", "april.zip/hare-fox.json"),
        ("near-miss", "hare-owl.json"),
    ]
    commands = re.findall("See why: brink (.*)", brink("standings", EXAMPLE).out)
    rulings = [brink(*shlex.split(each), "--json").json[0] for each in commands]
    assert [ruling["status"] for ruling in rulings] == [
        "illegal",
        "wrong-result",
        "wrong-result",
        "legal",
    ]


def test_the_example_once_the_organiser_has_spoken(brink, tmp_path):
    shutil.copytree(EXAMPLE, tmp_path / "games")
    (sheet := tmp_path / "word.toml").write_text(
        '[aliases]\n"Gray Owl" = "Grey Owl"\n[[decision]]\nrecord = "games/april.zip/hare-fox.json"\nwinner = "ussr"'
    )
    run = brink(
        "standings", tmp_path / "games", "--organiser", sheet, "--win", 3, "--draw", 1, "--json"
    )
    assert table(run) == [
        (HARE, 1, 5, 2, 1, 2, 7),
        (FOX, 2, 5, 2, 1, 2, 7),
        (OWL, 3, 3, 2, 0, 1, 6),
        (JAY, 4, 4, 1, 0, 3, 3),
    ]


def test_workers_and_a_pipe_give_the_same_table(brink):
    games = [named(played(nth=n), FOX, f"Player {n}") for n in range(4)]
    lines = "\n".join(json.dumps(each) for game in games * 20 for each in (cut(game, 12), game))
    one, two = (brink("standings", "-", "--json", "--jobs", jobs, stdin=lines) for jobs in (1, 2))
    assert (one, table(one)[0]) == (two, (FOX, 1, 4, 4, 0, 0, 4))


def test_progress_is_told_and_a_list_of_files_is_taken():
    told, files = [], [EXAMPLE / "fox-jay.json", EXAMPLE / "playdek.txt"]
    found = league_of([*map(str, files)], progress=lambda *now: told.append(now))
    assert told[-1] == (2, sum(file.stat().st_size for file in files))
    assert len(found.games) == 2


def test_names_stay_text(brink, tmp_path):
    name = "=1+1 <b>[red]\x1b[2J\n{{ 7 * 7 }}"
    write(tmp_path, brief(name, JAY), brief(name, OWL, moves=[]), brief(name + "x", HARE))
    run = brink("standings", tmp_path, "--html", tmp_path / "page.html")
    assert "\x1b" not in run.out
    assert "[red]\\x1b" in run.out
    assert "=1+1 &lt;b&gt;" in (page := (tmp_path / "page.html").read_text())
    assert "=1+1 <b>" not in page
    assert next(csv.DictReader(io.StringIO(brink("standings", tmp_path, "--csv").out)))[
        "player"
    ].startswith("'=1+1")


def test_what_cannot_be_read_is_listed_under_any_selection(brink, tmp_path):
    run = brink("standings", write(tmp_path, brief(FOX, JAY), '{"game": '), "--event", "Cup")
    assert (run.status, "Records that could not be read" in run.out) == (2, True)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--json", "--csv"], "choose one"),
        (["--win", "nan"], "points are a number"),
        (["--since", "1/3/2026"], "2026-03-31"),
        (["--since", "2026-03-02", "--until", "2026-03-01"], "later"),
        (["--game", "chess"], "unknown game"),
        (["--organiser", "none.toml"], "none.toml"),
        (["--html", "0.json"], "overwrite"),
        (["--html", "0.json", "--event", "Cup"], "overwrite"),
    ],
)
def test_bad_usage(brink, tmp_path, monkeypatch, flags, cause):
    monkeypatch.chdir(write(tmp_path, brief(FOX, JAY)))
    run = brink("standings", ".", *flags)
    assert (run.status, run.out, cause in run.prose) == (2, "", True)


def test_an_empty_folder_is_an_error(brink, tmp_path):
    run = brink("standings", tmp_path)
    assert (run.status, "no records" in run.err) == (2, True)
