import csv
import json
import re
import shutil
import zipfile
from html import unescape

import pytest

from brink.services.examples import FIXTURES
from tests.brink.services.league.helpers import (
    FOX,
    HARE,
    JAY,
    OWL,
    brief,
    cut,
    named,
    played,
    war,
    write,
)
from tests.brink.web.app.helpers import is_in_sight, problem, settled, tap, tap_quickly, two_seats

LEAGUE = FIXTURES / "league"
BY_HAND = b'# Spring\r\n[aliases]\r\nfox = "Red Fox"  # on the forum\r\n'
SO_FAR = (LEAGUE / "playdek-so-far.txt").read_text()


@pytest.fixture
def spring(folder):
    return shutil.copytree(LEAGUE, folder, dirs_exist_ok=True)


def press(client, path, label, near=""):
    """Send the first button with these words that comes after the words `near`."""
    text = unescape(settled(client, path).text).partition('id="contents"')[2]
    form = r'(?s)<form [^>]*action="([^"]*)"(?:(?!</form>).)*?'
    button = rf'name="(\w+)" value="(\w+)"[^>]*>{re.escape(label)}</button>'
    action, name, value = re.search(form + button, text[text.index(near) :]).groups()
    return client.post(action, data={name: value, "back": path})


def table(client):
    rows = csv.DictReader(client.get("/games/standings.csv").text.lstrip("\ufeff").splitlines())
    return {
        row["player"]: (int(row["wins"]), int(row["draws"]), int(row["losses"])) for row in rows
    }


def to_settle(client):
    found = re.search(r">Settle <b>(\d+)", settled(client, "/games/settle").text)
    return int(found[1]) if found else 0


def files(folder):
    paths = (path for path in folder.rglob("*") if ".brink-bin" not in path.parts)
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths if path.is_file()}


def test_a_league_is_settled_as_the_command_then_counts_it_and_undone(brink, client, spring):
    (spring / "league.toml").write_bytes(BY_HAND)
    steps = [
        ("/games/settle", "Let move 1 stand"),
        ("/games/settle", "One player: Grey Owl"),
        ("/games/settle", "Dismiss"),
        ("/games/settle", "Dismiss"),
        ("/games/unfinished", "Snow Hare wins"),
    ]
    states = []
    for step in steps:
        states.append((files(spring), to_settle(client)))
        assert problem(press(client, *step)) is None
    assert ([count for _, count in states], to_settle(client)) == ([5, 4, 3, 2, 1], 0)
    assert (spring / "league.toml").read_bytes().startswith(BY_HAND)
    run = brink("standings", spring, "--csv")
    assert client.get("/games/standings.csv").text.split() == f"\ufeff{run.out}".split()
    assert run.err == ""
    assert table(client) == {FOX: (3, 1, 2), OWL: (2, 0, 2), HARE: (2, 1, 2), JAY: (1, 0, 3)}
    for state in reversed(states):
        press(client, "/games/settle", "Undo")
        assert (files(spring), to_settle(client)) == state


GAME = named(played())
RESULT = f'[[result]]\nplayers = ["{FOX}", "{JAY}"]\nwinner = "{FOX}"\n'
VOID = '[[decision]]\nrecord = "0.json"\noutcome = "void"'
SLIP = brief("Red Foxx", OWL)


@pytest.mark.parametrize(
    ("records", "toml", "label", "fox"),
    [
        ([GAME, SLIP], "", "Two players", (1, 0, 0)),
        ([GAME, SLIP], "", "One player: Red Fox", (2, 0, 0)),
        ([brief(FOX, JAY)] * 2, "", "One game", (1, 0, 0)),
        ([brief(FOX, JAY)] * 2, "", "Two games", (2, 0, 0)),
        ([GAME], RESULT, "One game", (1, 0, 0)),
        ([GAME], RESULT, "Two games", (2, 0, 0)),
        ([GAME, cut(GAME, 12, {"by": "ussr", "do": "resign"})], "", "One game", (1, 0, 0)),
        ([GAME, cut(GAME, 12, {"by": "ussr", "do": "resign"})], "", "Two games", (1, 0, 1)),
        ([GAME, named(GAME, JAY, FOX)], "", f"{JAY} (USSR) v {FOX} (USA)", (0, 0, 1)),
        ([(LEAGUE / "owl-fox.json").read_text()], "", "Grey Owl wins", (0, 0, 1)),
        ([(LEAGUE / "owl-fox.json").read_text()], "", "Draw", (0, 1, 0)),
        ([(LEAGUE / "owl-fox.json").read_text()], "", "Void", None),
        ([cut(GAME, 12), GAME], VOID, "Count it as played", (1, 0, 0)),
        ([cut(GAME, 12), GAME], VOID, "Keep my decision", None),
        ([GAME, '{"game": "deterrence"'], "", "Dismiss", (1, 0, 0)),
        ([GAME], '[[decision]]\nrecord = "gone"\noutcome = "void"', "Take it back", (1, 0, 0)),
    ],
)
def test_each_button_settles_its_card(client, folder, records, toml, label, fox):
    (write(folder, *records) / "league.toml").write_text(toml)
    assert to_settle(client) == 1
    cards = settled(client, "/games/settle").text.partition('class="card issue"')[2]
    assert not re.search(r"\.toml(?!, (result|decision))|brink |\s--[a-z]", cards)
    assert problem(press(client, "/games/settle", label)) is None
    assert (to_settle(client), table(client).get(FOX)) == (0, fox)


def test_a_record_that_cannot_be_read_is_explained_without_a_path(client, folder):
    write(folder, cut(GAME, 2, {"by": "usa", "do": "dance"}))
    for path in ("/games", "/games/settle"):
        shown = settled(client, path).text.partition('id="contents"')[2]
        assert "move 3" in shown.lower()
        assert "$" not in shown


def test_any_entry_can_be_taken_back_but_no_tap_is_taken_twice(client, spring):
    key = re.search(r'value="(\w+)">Void<', settled(client, "/games/settle").text)[1]
    client.post("/games/settle", data={"choice": key})
    assert "meanwhile" in problem(client.post("/games/settle", data={"choice": key}))
    press(client, "/games/settle", "One player: Grey Owl")
    press(client, "/games/settle", "Take back", near="owl-fox.json: void")
    assert (spring / "league.toml").read_text() == '[aliases]\n"Gray Owl" = "Grey Owl"\n'


def test_a_move_that_cannot_be_carried_out_does_not_stand(client, folder):
    write(folder, GAME | {"moves": [*GAME["moves"], {"by": "usa", "do": "resign"}]})
    reply = press(client, "/games/settle", f"Let move {len(GAME['moves']) + 1} stand")
    assert "cannot stand" in problem(reply)
    assert list(files(folder)) == ["0.json"]


def test_the_rest_of_the_sheet_is_decided_at_once_but_not_a_game_in_play(client, folder):
    logs = [SO_FAR.replace(FOX, name).replace(JAY, f"{name} B") for name in ("Ann", "Beatrix")]
    short = [cut(named(played(nth=n), OWL, HARE), 12) for n in range(2)]
    write(folder, logs[0], logs[1].partition("Turn 2, USSR AR3")[0], *short)
    two_seats(folder)
    assert re.search(r"with Ann B \d+ VP ahead", settled(client, "/games/unfinished").text)
    press(client, "/games/unfinished", "Draw", near="2.json")
    press(client, "/games/unfinished", "Void 3 games")
    assert (table(client), to_settle(client)) == ({OWL: (0, 1, 0), HARE: (0, 1, 0)}, 1)
    press(client, "/games/unfinished", "Undo")
    press(client, "/games/unfinished", "Give 2 games to whoever was ahead")
    assert table(client)["Ann B"] == (1, 0, 0)


def test_a_game_is_given_names_a_result_and_a_reason(client, folder):
    write(folder, GAME | {"players": None})
    form = {"file": "0.json", "player-1": OWL, "player-2": "", "result": ""}
    assert problem(client.post("/games/game", data=form)) == "Name every player"
    form["player-2"] = HARE
    client.post("/games/game", data=form)
    assert table(client) == {OWL: (1, 0, 0), HARE: (0, 0, 1)}
    assert "2026-03-31" in problem(client.post("/games/game", data=form | {"date": "3/4/26"}))
    client.post("/games/game", data=form | {"result": "1", "reason": "Took <too> long."})
    assert table(client)[HARE] == (1, 0, 0)
    assert 'value="1" checked' in settled(client, "/games/game", file="0.json").text
    assert "Took &lt;too&gt; long." in (page := client.get("/games/standings.html").text)
    assert str(folder) not in page


def test_several_may_share_a_win(client, folder):
    write(folder, war([FOX, JAY, OWL]))
    form = {"player-1": JAY, "player-2": OWL, "player-3": FOX, "result": "ticked"}
    assert problem(client.post("/games/result", data=form)) == "Name the winner"
    client.post("/games/result", data=form | {"won": ["0"], "game": "defcon-1"})
    client.post("/games/game", data=form | {"won": ["0", "2"], "file": "0.json"})
    assert table(client) == {JAY: (2, 0, 0), FOX: (1, 0, 1), OWL: (0, 0, 2)}


def test_any_two_names_can_be_joined_unless_they_have_met(client, folder):
    write(folder, brief(FOX, JAY), brief("vulpes", OWL))
    assert "0.json" in problem(client.post("/games/names", data={"alias": JAY, "name": FOX}))
    client.post("/games/names", data={"alias": "vulpes", "name": FOX})
    assert table(client)[FOX] == (2, 0, 0)


def test_decisions_follow_a_renamed_file(client, spring):
    press(client, "/games/unfinished", "Snow Hare wins")
    before, counted = files(spring), table(client)
    for name, stem, refusal in [
        ("fox-jay.json", "owl-fox", "already"),
        ("fox-jay.json", "x.schema", "would not be read"),
        ("league.toml", "other", "found by its name"),
        (".brink-bin/1/change.json", "out", "no plain file"),
        ("../elsewhere.json", "in", "not in the folder"),
    ]:
        assert refusal in problem(
            client.post("/games/file/rename", data={"name": name, "stem": stem})
        )
    client.post("/games/file/rename", data={"name": "april.zip", "stem": "../May"})
    assert files(spring)["_May.zip"] == before["april.zip"]
    assert (table(client), "april.zip" in files(spring)) == (counted, False)
    press(client, "/games/files", "Undo")
    assert files(spring) == before


def test_a_replaced_file_waits_in_the_bin_and_takes_its_decision_along(client, folder):
    write(folder, SO_FAR)
    press(client, "/games/unfinished", f"{FOX} wins")

    def replace(data):
        return client.post(
            "/games/file/replace", data={"name": "0.txt"}, files={"files": ("new.txt", data)}
        )

    assert "new.txt" in problem(replace(b"Hello"))
    assert "taken back" in replace((LEAGUE / "playdek.txt").read_bytes()).text
    assert table(client) == {JAY: (1, 0, 0), FOX: (0, 0, 1)}
    press(client, "/games/files", "Put back")
    assert (folder / "0.txt").read_text() == SO_FAR
    assert "In the bin (1)" in settled(client, "/games/files").text


def test_no_command_reads_the_bin(brink, client, folder):
    write(folder, brief(FOX, JAY), brief(OWL, HARE))
    client.post("/games/file/remove", data={"name": "1.json"})
    run = brink("standings", folder, "--json")
    assert ([row["player"] for row in run.json], run.err) == ([FOX, JAY], "")
    press(client, "/games/files", "Put back")
    assert len(table(client)) == 4


def test_a_game_in_play_keeps_its_name(client, folder):
    two_seats(folder)
    reply = client.post("/games/file/rename", data={"name": "game.json", "stem": "other"})
    assert "being played" in problem(reply)


@pytest.mark.parametrize(
    ("fault", "why"),
    [
        ("[[result]\n", "line 4"),
        ('[[result]]\nplayers = ["A", "B"]\nwiner = "A"\n', "unknown key"),
        ('[[decision]]\nrecord = "0.json"\nwinner = "Nobody"\n', "is not in this game"),
    ],
)
def test_a_broken_file_is_mended_in_one_tap(client, folder, fault, why):
    (write(folder, brief("fox", JAY)) / "league.toml").write_bytes(BY_HAND + fault.encode())
    assert why in settled(client, "/games/settle").text
    assert "league.toml" in problem(client.get("/games/standings.csv"))
    press(client, "/games/settle", "Set these lines aside")
    assert table(client)[FOX] == (1, 0, 0)
    assert fault.splitlines()[-1] in (folder / "league.toml").read_text()


def test_a_file_that_is_not_even_text_can_be_retyped(client, folder):
    (write(folder, brief("fox", JAY)) / "league.toml").write_bytes(b'[aliases]\nfox = "Ren\xe9"')
    assert "Ren\ufffd" in settled(client, "/games/settle").text
    assert "line 2" in problem(client.post("/games/mend", data={"text": "[aliases]\r\nfox = René"}))
    client.post("/games/mend", data={"text": '[aliases]\r\nfox = "René"'})
    assert "René" in table(client)
    assert "In the bin (1)" in settled(client, "/games/files").text


def test_a_zipped_file_is_shown_and_used_only_when_asked(client, folder):
    with zipfile.ZipFile(folder / "may.zip", "w") as archive:
        archive.writestr("may/a.json", json.dumps(brief(FOX, JAY)))
        archive.writestr("may/league.toml", '[[decision]]\nrecord = "a.json"\nwinner = "usa"')
    assert "may.zip/may/league.toml is not in use" in settled(client, "/games/standings").text
    assert "a.json: a win for USA." in settled(client, "/games/settle").text
    assert table(client)[FOX] == (1, 0, 0)
    press(client, "/games/settle", "Use it")
    assert (table(client)[FOX], to_settle(client)) == ((0, 0, 1), 0)


def test_a_league_is_settled_on_a_phone(phone, spring, audit):
    phone.goto("/games/settle?fbclid=1")
    phone.wait_for_selector(".issue")
    audit(phone)
    tap(phone, "text=Let move 1 stand")
    assert "Counted: Red Fox wins." in phone.inner_text("#change")
    assert is_in_sight(phone, "#undo")
    tap(phone, "#undo")
    assert "league.toml" not in files(spring)
    tap(phone, "text=Enter a result")
    phone.fill("[name=player-1]", JAY)
    phone.fill("[name=player-2]", OWL)
    phone.tap("[name=result][value='1']")
    phone.reload()
    audit(phone)
    tap(phone, "text=Enter it")
    assert f"{JAY} v {OWL}, {OWL} wins" in phone.inner_text("#change")
    assert phone.input_value("[name=player-1]") == ""
    tap(phone, "#tabs >> text=Standings")
    tap(phone, "text=Opponents' mean score")
    assert "Opp." in phone.inner_text("#standings thead")
    audit(phone)
    with phone.expect_download() as download:
        phone.tap("text=For a spreadsheet")
    assert OWL in download.value.path().read_text(encoding="utf-8")


def test_quick_taps_down_the_sheet_are_all_taken(new_phone, site, client, folder, audit):
    write(folder, *(cut(named(played(nth=n), f"Player {n}", JAY), 12) for n in range(3)))
    phone = new_phone(site, pauses=False)
    phone.goto("/games/unfinished")
    phone.wait_for_selector(".sheet")
    buttons = [f".sheet li:nth-child({n}) button:nth-of-type({n})" for n in (1, 2, 3)]
    tap_quickly(phone, *buttons)
    assert table(client)[JAY] == (1, 1, 1)
    assert all(phone.get_attribute(each, "aria-current") for each in buttons)
    assert phone.inner_text("h1") == "3 of 3 unfinished games decided"
    audit(phone)


def test_files_are_mended_and_moved_on_a_phone(phone, folder, audit):
    (write(folder, GAME) / "league.toml").write_text("[aliases\n")
    phone.goto("/games/standings")
    tap(phone, "text=Mend it")
    audit(phone)
    tap(phone, "text=Set these lines aside")
    tap(phone, "#tabs >> text=1 game")
    tap(phone, "a:text-is('Change')")
    audit(phone)
    tap(phone, "text=Rename, replace or remove")
    audit(phone)
    phone.fill("[name=stem]", "final")
    tap(phone, "button:text-is('Rename')")
    tap(phone, "#tabs >> text=Files")
    tap(phone, "a:text-is('final.json')")
    tap(phone, "text=Move to the bin")
    phone.tap("#bin summary")
    audit(phone)
    tap(phone, "text=Put back")
    assert sorted(files(folder)) == ["final.json", "league.toml"]
