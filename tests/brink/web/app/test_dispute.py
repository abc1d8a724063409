import json
import re
import shutil
from html import unescape
from io import BytesIO
from zipfile import ZipFile

import pytest

from brink.services.examples import FIXTURES
from referee.registry import GAMES
from tests.brink.web.app.helpers import heading, problem, tap

DISPUTES = FIXTURES / "deterrence" / "disputes"
LOG = FIXTURES / "twilight-struggle" / "simulated-playdek-log.txt"


PLAYERS = {"ussr": "Red Fox", "usa": "Blue Jay"}
TIED = (DISPUTES / "tied-detente.json").read_text(encoding="utf-8")
LANDING = (FIXTURES / "defcon-1" / "landing.json").read_text(encoding="utf-8")


def account(name):
    return json.dumps(json.loads((DISPUTES / f"{name}.json").read_bytes()) | {"players": PLAYERS})


def zipped(**accounts):
    with ZipFile(packed := BytesIO(), "w") as archive:
        for stem, name in accounts.items():
            archive.writestr(f"{stem}.json", account(name))
    return packed.getvalue()


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize("game", GAMES)
def test_a_pasted_record_gets_the_ruling_of_its_file(client, folder, game):
    text = (FIXTURES / game / "templates" / "record.json").read_text(encoding="utf-8")
    pasted = client.post("/dispute", data={"text": text.replace("\n", "\r\n")})
    assert (problem(pasted), pasted.url.params["file"]) == (None, "pasted.json")
    assert (folder / "pasted.json").read_text(encoding="utf-8").strip() == text.strip()


def test_a_pasted_log_is_read_as_a_log(client):
    reply = client.post("/dispute", data={"text": LOG.read_text(encoding="utf-8")})
    assert heading(reply).startswith("Player 1 (USSR) wins")


def test_typed_lines_that_lack_a_fact_are_asked_for_it_and_not_saved(client, folder):
    plays = "USA plays Wargames\nUSA ends the game"
    reply = client.post("/dispute", data={"text": f"Twilight Struggle\n{plays}"})
    assert "depends on DEFCON and the score" in problem(reply)
    assert list(folder.glob("*.txt")) == []
    reply = client.post(
        "/dispute", data={"text": f"Twilight Struggle\ndefcon 2\nvp usa 7\n{plays}"}
    )
    assert heading(reply).startswith("USA wins")


def test_a_picked_account_is_heard_with_a_dropped_one(client, folder):
    shutil.copy(DISPUTES / "account-ussr.json", folder)
    assert 'value="account-ussr.json"' in client.get("/dispute").text
    dropped = {"files": ("theirs.json", (DISPUTES / "account-usa.json").read_bytes())}
    reply = client.post("/dispute", data={"file": "account-ussr.json"}, files=dropped)
    assert dict(reply.url.params) == {"file": "theirs.json", "other": "account-ussr.json"}
    assert heading(reply).startswith("USSR wins")


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({}, "Choose a file, or paste"),
        ({"text": '{"game": "deterence"}'}, 'did you mean "deterrence"?'),
        ({"text": "a", "other_text": "b", "file": "c.json"}, "two accounts of one game, not 3"),
        ({"file": "../out.json"}, "not in the folder"),
        ({"text": TIED, "file": "gone.json"}, "no file"),
        ({"text": TIED, "other_text": LANDING}, "different games: Deterrence and DEFCON 1"),
        ({"text": LANDING, "page": "review"}, "not for DEFCON 1"),
        ({"text": account("illegal-fourth-treaty"), "page": "review"}, "illegal at move 1"),
        (
            {"text": account("account-usa").replace('"city": "omsk"', '"city": "omks"')},
            'The pasted text, line 1: unreadable\n  In move 12: unknown word "omks"',
        ),
        ({"text": TIED.replace('"omsk"', '"omks"')}, 'Under "position", "cities"'),
    ],
)
def test_what_cannot_be_heard_is_refused_and_not_kept(client, folder, form, message):
    assert message in problem(client.post("/dispute", data=form))
    assert names_in(folder) == []


def test_a_refusal_leaves_the_files_that_were_there(client, folder):
    (folder / "old.json").write_text(TIED, encoding="utf-8")
    files = [("files", ("again.json", TIED)), ("files", ("landing.json", LANDING))]
    assert "different games" in problem(client.post("/dispute", files=files))
    assert names_in(folder) == ["old.json"]


@pytest.mark.parametrize("pair", [("account-ussr", "account-usa"), ("table-ussr", "table-usa")])
def test_a_zip_of_both_accounts_is_one_dispute(client, pair):
    sent = client.post("/dispute", files={"files": ("both.zip", zipped(a=pair[0], b=pair[1]))})
    assert dict(sent.url.params) == {"file": "both.zip/a.json", "other": "both.zip/b.json"}
    assert client.get("/dispute/ruling?file=both.zip&fbclid=x").url == sent.url


def counted(client, ruling):
    slot = re.search(r'id="counted".*?data-load="(.*?)"', ruling.text)[1]
    return unescape(re.sub("<.*?>", "", client.get(unescape(slot)).text)).strip()


@pytest.mark.parametrize(
    ("other", "opening", "standings"),
    [
        ("account-usa", "Red Fox (USSR) wins:", "Red Fox wins"),
        ("account-usa-differing", "Red Fox (USSR) wins either way", "Red Fox wins"),
        ("illegal-careless-usa", "The accounts conflict at moves 13 and 16, so no", "not counted"),
    ],
)
def test_a_ruling_opens_with_a_winner_just_if_games_counts_one(client, other, opening, standings):
    files = {"files": ("both.zip", zipped(fox="account-ussr", jay=other))}
    ruling = client.post("/dispute", files=files)
    assert heading(ruling).startswith(opening)
    assert counted(client, ruling) == f"In the standings: {standings}. Decide it"


def test_a_ruling_tells_where_the_standings_go_by_something_else(client, folder):
    (folder / "league.toml").write_text('[[decision]]\nrecord = "a.json"\nwinner = "usa"\n')
    for stem, name in ("a", "account-ussr"), ("b", "forgotten-bonus"):
        (folder / f"{stem}.json").write_text(account(name))
    ruling = client.get("/dispute/ruling?file=a.json")
    assert "Blue Jay wins, on the organiser's word" in counted(client, ruling)
    ruling = client.get("/dispute/ruling?file=a.json&other=b.json")
    assert "take these for two games. a.json: Blue Jay wins, on" in counted(client, ruling)


def test_a_zip_of_two_games_is_asked_about(client):
    files = {"files": ("two.zip", zipped(a="tied-detente", b="account-usa"))}
    asked = client.post("/dispute", files=files)
    assert heading(asked) == "two.zip holds several records. Which one?"
    assert "file=two.zip%2Fa.json&amp;other=two.zip%2Fb.json" in asked.text


def test_a_wrong_claim_in_one_of_two_accounts_is_told_with_its_file(client):
    claiming = json.dumps(json.loads(account("account-usa")) | {"result": {"winner": "usa"}})
    files = [("files", ("fox.json", account("account-ussr"))), ("files", ("jay.json", claiming))]
    assert (
        "Wrong result: jay.json claims a win for USA" in client.post("/dispute", files=files).text
    )


@pytest.mark.parametrize("damage", ["", "Turn 3, USSR AR1: gibberish\n"])
@pytest.mark.parametrize("fields", [("text", "other_text"), ("other_text", "text")])
def test_a_whole_log_is_preferred_to_a_damaged_copy(client, fields, damage):
    lines = LOG.read_text(encoding="utf-8").splitlines(keepends=True)
    damaged = "".join([*lines[:60], damage, *lines[63:]])
    reply = client.post("/dispute", data=dict(zip(fields, (damaged, "".join(lines)), strict=True)))
    assert heading(reply).startswith("Player 1 (USSR) wins")
    assert "is a damaged copy" in reply.text
    assert "is a damaged copy" in client.get(reply.url.copy_with(path="/dispute/ruling.html")).text


def test_a_refusal_names_no_flag(client, folder):
    (folder / "two.json").write_bytes((DISPUTES / "account-usa.json").read_bytes() * 2)
    assert problem(client.get("/board?file=two.json")).endswith("goes on after its first record")


def test_a_dispute_on_a_phone(phone, folder, audit):
    phone.goto("/dispute")
    phone.fill("[name=text]", '{"game": "deterence"}')
    phone.tap("text=Rule on it")
    phone.wait_for_selector("#problem:has-text('did you mean')")
    assert phone.input_value("[name=text]") == '{"game": "deterence"}'
    audit(phone)

    phone.tap("#other summary")
    phone.fill("[name=other_text]", "half of it")
    phone.reload()
    assert phone.locator("[name=other_text]:visible").input_value() == "half of it"
    phone.tap("text=Clear")
    phone.reload()
    phone.set_input_files("[name=files]", DISPUTES / "illegal-fourth-treaty.json")
    tap(phone, "text=Rule on it")
    assert phone.inner_text("h1") == "Illegal at move 1, by USSR."
    audit(phone)

    tap(phone, "text=Let move 1 stand")
    assert "wins" in phone.inner_text("h1")
    last = phone.inner_html("#board")
    phone.tap("#first")
    assert phone.inner_html("#board") != last
    with phone.expect_download() as download:
        phone.tap("text=Download")
    assert download.value.suggested_filename == "illegal-fourth-treaty-ruling.html"
    assert phone.inner_text("h1") in download.value.path().read_text(encoding="utf-8")


def test_two_accounts_on_a_phone(phone, audit):
    both = zipped(fox="account-ussr", jay="account-usa-differing")
    phone.goto("/dispute")
    phone.set_input_files("[name=files]", {"name": "both.zip", "mimeType": "", "buffer": both})
    tap(phone, "text=Rule on it")
    assert phone.inner_text("h1").startswith("Red Fox (USSR) wins either way.")
    phone.wait_for_selector("#counted:has-text('Red Fox wins')")
    difference = phone.inner_text("header li")
    assert re.fullmatch(
        r"(?s)Move 8: the city.*fox.json: .*Moscow.*jay.json: .*Warsaw.*", difference
    )
    assert "the USSR wins" in phone.inner_text("#steps")
    audit(phone)

    phone.tap("header li [data-move]")
    assert re.match("Move 8: .* in Moscow", phone.inner_text("#play"))
    phone.wait_for_url("**#move-8")
    phone.reload()
    assert phone.inner_text("#play").startswith("Move 8")
    tap(phone, ".versions >> text=jay.json")
    phone.tap("header li [data-move]")
    assert re.match("Move 8: .* in Warsaw", phone.inner_text("#play"))
    tap(phone, "text=As USA")
    assert "/board?" in phone.url
