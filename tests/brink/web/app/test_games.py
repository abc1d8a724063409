import json
import re
import shutil
from html import unescape

import pytest

from brink.services.examples import FIXTURES
from brink.web.app.folder import Upload
from tests.brink.web.app.helpers import problem, settled, tap, two_seats

LEAGUE = FIXTURES / "league"
GAME, OTHER_GAME = ((LEAGUE / name).read_bytes() for name in ("fox-jay.json", "jay-hare.json"))
HOSTILE = "<img src=x onerror=alert(1)>"


def add(client, files):
    """The lines of the report."""
    reply = client.post("/games", files=[("files", each) for each in files.items()])
    report = re.search(r'(?s)<section id="report".*?</section>', reply.text)[0]
    return [unescape(line) for line in re.findall(r"(?s)<(?:summary|li)>(.*?)</", report)]


def titles(reply):
    return [unescape(title) for title in re.findall(r"<div>\s*<h2>(.*?)</h2>", reply.text)]


def test_the_standings_are_the_commands(brink, client, folder):
    shutil.copytree(LEAGUE, folder, dirs_exist_ok=True)
    rows = brink("standings", folder, "--json").json
    text = settled(client, "/games/standings").text
    places = [text.index(f">{row['player']}<") for row in rows if "player" in row]
    assert places == sorted(places)
    assert len(places) == 5
    assert str(folder) not in text
    assert not re.search(r"brink (adjudicate|show|check)|\s--[a-z]", text.partition("<article")[2])


def test_an_upload_replaces_nothing_and_is_kept_once(client, folder):
    assert add(client, {"game.json": GAME}) == ["1 file added", "game.json"]
    assert add(client, {"game.json": OTHER_GAME, "again.json": GAME}) == [
        "1 file added",
        "game.json, as game-2.json",
        "1 file already here",
        "again.json, as game.json",
    ]
    kept = {path.name: path.read_bytes() for path in folder.iterdir()}
    assert kept == {"game.json": GAME, "game-2.json": OTHER_GAME}


def test_a_bad_file_is_named_and_holds_up_no_other(client, folder):
    added, name, refused, why = add(client, {"bad.json": b'{"game": 1', "good.json": GAME})
    assert (added, name, refused) == ("1 file added", "good.json", "1 file not added")
    assert why.startswith("bad.json, line 1: unreadable")
    assert [path.name for path in folder.iterdir()] == ["good.json"]


def test_the_organisers_file_is_never_replaced(client, folder):
    (folder / "league.toml").write_text("# Mine\n")
    assert "which stays" in add(client, {"league.toml": b"# Theirs\n"})[1]
    assert (folder / "league.toml").read_text() == "# Mine\n"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("../../up.json", "up.json"),
        ("C:\\Users\\me\\game.json", "game.json"),
        (".hidden.json", "hidden.json"),
        ("con.json", "_con.json"),
        ("a:b\n.json", "a_b_.json"),
        ("Партия 1.json", "Партия 1.json"),
        ("x" * 300 + ".json", "x" * 50 + ".json"),
    ],
)
def test_a_file_arrives_under_a_plain_name(typed, name):
    assert Upload.named(typed, GAME).name == name


def test_the_list_follows_the_folder_and_can_be_searched(client, folder):
    assert "No games yet" in settled(client, "/games").text
    (folder / "one.json").write_bytes(GAME)
    (folder / "two.json").write_bytes(OTHER_GAME)
    assert len(titles(settled(client, "/games"))) == 2
    assert titles(settled(client, "/games", q="HARE jay")) == ["Blue Jay (USSR) v Snow Hare (USA)"]


def test_a_fault_in_the_organisers_file_leaves_the_list(client, folder):
    (folder / "one.json").write_bytes(GAME)
    (folder / "league.toml").write_text("[aliases\n")
    reply = settled(client, "/games")
    assert "has a fault, so there are no standings" in reply.text
    assert (len(titles(reply)), problem(reply)) == (1, None)


def test_a_link_out_of_the_folder_is_not_listed_as_a_game(client, folder):
    (folder / "link.json").symlink_to(LEAGUE / "fox-jay.json")
    assert "Red Fox" not in settled(client, "/games/standings").text


def test_a_game_under_way_is_offered_at_home_and_in_the_list(client, folder):
    two_seats(folder)
    for path in ("/", "/games"):
        assert 'href="/play/game"' in settled(client, path).text


def test_a_league_is_dropped_in_on_a_phone(phone, tmp_path, audit):
    hostile = json.loads(GAME) | {"players": {"ussr": HOSTILE, "usa": "Blue Jay"}}
    (tmp_path / "hostile.json").write_text(json.dumps(hostile))
    phone.goto("/games")
    phone.wait_for_selector("text=No games yet")
    audit(phone)
    dropped = [tmp_path / "hostile.json", LEAGUE / "april.zip", LEAGUE / "owl-fox.json"]
    phone.set_input_files("[name=files]", dropped)
    phone.wait_for_selector("#report:has-text('3 files added')")
    phone.wait_for_selector(".listing")
    assert f"{HOSTILE} (USSR) v Blue Jay (USA)" in phone.locator(".listing h2").all_inner_texts()
    audit(phone)
    tap(phone, "#tabs >> text=Standings")
    assert HOSTILE in phone.inner_text(".league table")
    audit(phone)
    tap(phone, "#tabs >> text=Settle")
    tap(phone, ".issue:has-text('owl-fox.json') >> text=See why")
    assert phone.inner_text("h1").startswith("Illegal at move 1")
