import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from brink.services import saving
from brink.services.examples import FIXTURES

ROOT = Path(__file__).parents[3]
RECORD = FIXTURES / "deterrence" / "templates" / "record.json"
PAGE_COMMANDS = [["show"], ["adjudicate"], ["review", "--effort", "0"], ["standings"]]
USERS_FILES = {
    "record": RECORD.read_bytes(),
    "page": b'<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n<title>Club</title>',
    "table": b"player,points\nRed Fox,3\n",
    "seeds": b"0123456789abcdef\n",
    "picture": b"\x89PNG\r\n\x1a\n\xff",
}
MINE = Path("mine")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def start_war(brink, file, *more):
    players = "Red: Coast, Hills, Bay\nBlue: Delta, Forest, Lakes"
    return brink("resolve", file, "--players", "-", *more, stdin=players)


def files_here():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.mark.parametrize("what", USERS_FILES)
@pytest.mark.parametrize("command", PAGE_COMMANDS, ids=str)
def test_a_page_replaces_nothing_of_the_users(brink, command, what):
    MINE.write_bytes(USERS_FILES[what])
    run = brink(*command, "--html", MINE, RECORD)
    assert (run.status, run.out, files_here()) == (2, "", {"mine": USERS_FILES[what]})
    assert "would overwrite mine, which is not a page that brink wrote" in run.err


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("command", PAGE_COMMANDS, ids=str)
def test_a_page_replaces_an_empty_file_and_then_itself(brink, command, line_end):
    MINE.touch()
    assert brink(*command, "--html", MINE, RECORD).status == 0
    MINE.write_bytes(MINE.read_bytes().replace(b"\n", line_end) + b"stale")
    assert brink(*command, "--html", MINE, RECORD).status == 0
    assert MINE.read_bytes().rstrip().endswith(b"</html>")


@pytest.mark.parametrize(("path", "cause"), [(".", "is a folder"), ("no/p.html", "no folder no")])
def test_a_place_that_cannot_take_a_page_is_refused_first(brink, path, cause):
    run = brink("adjudicate", RECORD, "--html", path)
    assert (run.status, run.out, cause in run.err) == (2, "", True)


@pytest.mark.parametrize("what", USERS_FILES)
def test_no_other_output_replaces_a_users_file(brink, what):
    start_war(brink, "war.json")
    brink("pack", "export", "stand-in-1", "sheets")
    for name in "mine", "deterrence.schema.json":
        Path(name).write_bytes(USERS_FILES[what])
    before = files_here()
    for command in (
        ["resolve", "war.json", "--go-on", "--public", MINE],
        ["resolve", "new.json", "--players", "war.json.seeds", "--public", MINE],
        ["new", "defcon-1", MINE],
        ["new", "deterrence", "new.json"],
        ["examples", MINE],
        ["pack", "copy", MINE],
        ["pack", "export", "stand-in-1", MINE],
        ["pack", "import", "sheets", MINE, "--force"],
    ):
        assert (brink(*command).status, files_here()) == (2, before), command


def test_a_schema_replaces_its_earlier_self(brink):
    assert [brink("new", "deterrence", name).status for name in ("a.json", "b.json")] == [0, 0]


def test_a_public_copy_replaces_only_that_of_the_same_war(brink):
    start_war(brink, "war.json", "--public", "public.json")
    start_war(brink, "other.json", "--seeds", "elsewhere", "--public", "other-public.json")
    brink("resolve", "war.json", "--orders", "-", stdin="Red: patrol Coast")
    shutil.copy("war.json", "backup.json")
    before = files_here()
    for name in "war.json", "backup.json", "other.json", "other-public.json", "elsewhere":
        run = brink("resolve", "war.json", "--go-on", "--public", name)
        assert (run.status, files_here()) == (2, before), name
    assert brink("resolve", "war.json", "--go-on", "--public", "public.json").status == 0
    assert '"do": "resolve"' in Path("public.json").read_text()


def race(program, processes=3):
    """Each process waits, with brink loaded, until all can start at once."""
    preamble = "import filelock, sys, brink.cli.main, brink.cli.record, brink.web.app.folder\n"
    code = f"import sys; sys.path.insert(0, {str(ROOT)!r})\n{preamble}print(flush=True); input()\n"
    racers = [
        subprocess.Popen(
            [sys.executable, "-c", code + program, str(number)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        for number in range(processes)
    ]
    for racer in racers:
        racer.stdout.readline()
    for racer in racers:
        racer.stdin.write("\n")
        racer.stdin.flush()
    said = [racer.communicate(timeout=120)[0] for racer in racers]
    assert [racer.returncode for racer in racers] == [0] * processes
    return "".join(said).split()


def test_no_line_that_a_recorder_accepted_is_lost_to_another(brink):
    shutil.copy(RECORD, "game.json")
    accepted = race("""
import io
from contextlib import redirect_stderr, redirect_stdout
for attempt in range(20):
    note, said = f"{sys.argv[1]}-{attempt}", io.StringIO()
    sys.stdin = io.TextIOWrapper(io.BytesIO(f"note {note}".encode()))
    try:
        with redirect_stdout(said), redirect_stderr(said):
            brink.cli.main.main(["record", "deterrence", "game.json"])
    except SystemExit as stop:
        if not stop.code:
            print(note)
""")
    assert accepted
    assert set(accepted) <= set(json.loads(Path("game.json").read_text())["notes"])
    assert list(files_here()) == ["game.json"]


def test_processes_take_no_name_twice_and_lose_no_progress():
    race("""
from pathlib import Path
from brink.services.saving import save_over
from brink.web.app.folder import Upload, upload_store
from brink.web.app.puzzles import note
folder = brink.web.app.folder.Folder(Path())
for attempt in range(10):
    note(folder, int(sys.argv[1]) * 10 + attempt, "solved")
    with upload_store(folder) as store:
        store.keep(Upload("upload", ".txt", f"{sys.argv[1]} {attempt}".encode()))
    with folder.new_file("game") as path:
        save_over(path, None, f"{sys.argv[1]}/{attempt}")
""")
    files = files_here()
    assert len(json.loads(files.pop(".brink-puzzles"))) == 30
    assert len(set(files.values())) == len(files) == 60


def test_a_scan_during_a_save_finds_no_possible_game_in_the_lock(brink):
    shutil.copy(RECORD, "game.json")
    with saving.locked(Path()):
        assert "may hold a game" not in brink("check", ".").err


@pytest.mark.parametrize("use", ["replace", "read_bytes"])
def test_a_file_that_windows_holds_for_a_moment_is_tried_again(monkeypatch, use):
    refusals, real = [PermissionError(13, "Access is denied")] * 3, getattr(Path, use)

    def busy(*arguments):
        if refusals:
            raise refusals.pop()
        return real(*arguments)

    MINE.write_bytes(b"old")
    monkeypatch.setattr(saving, "_BUSY_SECONDS", 60)
    monkeypatch.setattr(Path, use, busy)
    saving.save_over(MINE, b"old", b"new")
    assert (refusals, files_here()) == ([], {"mine": b"new"})
