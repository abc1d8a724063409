import shutil

import pytest

from brink.services.examples import FIXTURES
from referee.registry import GAMES
from tests.brink.web.app.helpers import heading, problem, tap

DISPUTES = FIXTURES / "deterrence" / "disputes"
LOG = FIXTURES / "twilight-struggle" / "simulated-playdek-log.txt"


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
    ],
)
def test_what_cannot_be_heard_is_refused_and_not_kept(client, folder, form, message):
    assert message in problem(client.post("/dispute", data=form))
    assert names_in(folder) == []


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

    phone.tap("text=Clear")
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


def test_a_tap_on_a_country_gives_its_odds(phone, folder, audit):
    shutil.copy(FIXTURES / "twilight-struggle" / "mid-war.json", folder / "ts.json")
    phone.goto("/dispute/ruling?file=ts.json")
    phone.tap(".zoom button:has-text('Middle East')")
    phone.tap("[data-country=iran]")
    phone.wait_for_selector("#odds .prose:has-text('Iran')")
    assert phone.input_value("#odds select") == "iran"
    audit(phone)
