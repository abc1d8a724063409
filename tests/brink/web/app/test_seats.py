import json
from base64 import b64decode, b64encode

import pytest

from brink.services.hosting import SEALED
from referee.deterrence.play import Draw, Place
from tests.brink.web.app.helpers import heading, take_seats, tap, two_seats

TAKEN_OVER = "The seat of the USA was taken over by another browser before the first move"


def holder_of(path, side):
    sealed = json.loads(b64decode(json.loads(path.read_text())[SEALED]))
    return next(it["holder"] for it in sealed["terms"]["links"] if it["sides"] == [side])


@pytest.mark.parametrize("page", ["", "/record.json", "/hint", "/claim?sure=1"])
def test_a_preview_of_a_link_claims_nothing_and_sees_nothing(client, folder, page):
    hosted, seats = two_seats(folder)
    saved = hosted.path.read_bytes()
    reply = client.get(seats["usa"] + page)
    assert heading(reply) == "Deterrence: the seat of the USA"
    assert 'data-city="omaha"' not in reply.text
    assert hosted.path.read_bytes() == saved


def test_a_stale_page_neither_opens_nor_takes_a_seat(new_browser, folder):
    hosted, seats = two_seats(folder)
    host, guest = new_browser(), new_browser()
    assert "Play as the USA" in host.get("/play/game").text
    guest.post(f"{seats['usa']}/claim")
    saved = hosted.path.read_bytes()
    assert "Another browser holds" in host.post(f"{seats['usa']}/claim").text
    resigning = {"step": "resign", "revision": hosted.revision}
    assert "Another browser holds" in host.post(seats["usa"], data=resigning).text
    assert host.post("/play/game", data={"side": "usa"}).status_code == 405
    assert hosted.path.read_bytes() == saved
    assert heading(guest.get(seats["usa"])) == "Waiting for the USSR"


@pytest.mark.parametrize("is_taken", [False, True])
def test_a_player_cannot_have_the_other_seat(new_browser, folder, is_taken):
    hosted, seats = two_seats(folder)
    ussr = take_seats(new_browser, seats if is_taken else {"ussr": seats["ussr"]})["ussr"]
    saved = hosted.path.read_bytes()
    reply = ussr.post(f"{seats['usa']}/claim", data={"holder": holder_of(hosted.path, "usa")})
    assert "cannot have this seat too" in reply.text
    assert f'href="{seats["ussr"]}">Go on as the USSR' in reply.text
    assert hosted.path.read_bytes() == saved


def test_a_takeover_is_told_to_everybody_and_outlasts_the_game(new_browser, folder):
    hosted, seats = two_seats(folder)
    ussr, usa = take_seats(new_browser, seats).values()
    assert "The seat of" not in hosted.path.read_text()
    newcomer = new_browser()
    newcomer.post(f"{seats['usa']}/claim", data={"holder": holder_of(hosted.path, "usa")})
    assert heading(newcomer.get(seats["usa"])) == "Waiting for the USSR"
    assert TAKEN_OVER in ussr.post(f"{seats['ussr']}/watch?revision={hosted.revision}").text
    displaced = usa.post(f"{seats['usa']}/watch?revision={hosted.revision}").text
    assert (TAKEN_OVER in displaced, "Another browser holds" in displaced) == (True, True)
    ussr.post(seats["ussr"], data={"step": "resign", "revision": hosted.revision + 1})
    record = json.loads(hosted.path.read_text())
    assert record["result"]["winner"] == "usa"
    assert [note.startswith(TAKEN_OVER) for note in record["notes"]] == [False, True]


def test_a_game_from_before_seats_had_holders_goes_on(new_browser, folder):
    hosted, seats = two_seats(folder)
    while not hosted.match.record().moves:
        hosted.take(next(it for it in hosted.match.legal() if isinstance(it, Draw | Place)))
    written = json.loads(hosted.path.read_text())
    sealed = b64decode(written[SEALED]).replace(b'"holder":""', b'"is_taken":true')
    written[SEALED] = b64encode(sealed.replace(b',"notices":[]', b"")).decode()
    hosted.path.write_text(json.dumps(written))
    usa = take_seats(new_browser, seats)["usa"]
    page = usa.get(seats["usa"])
    assert heading(page) == "USA: your turn"
    assert "The seat of the USSR was claimed by a browser after move 1" in page.text


def test_taking_over_on_a_phone(site, new_phone, folder, audit):
    _, seats = two_seats(folder)
    old, new = new_phone(site), new_phone(site)
    old.goto(seats["usa"])
    audit(old)
    tap(old, "#claim")
    new.goto(seats["usa"])
    tap(new, "#take-over")
    tap(new, "#claim")
    assert new.inner_text("h1") == "Waiting for the USSR"
    old.wait_for_selector("#take-over")
    assert TAKEN_OVER in old.inner_text("main")
