import json
import re
import shutil
from html import unescape

import referee
from brink.services.examples import FIXTURES
from referee.deterrence.components import CITIES
from referee.deterrence.record import Build
from referee.deterrence_2x62.components import BOX
from referee.deterrence_2x62.game import GAME as CARD_GAME
from tests.brink.web.app.helpers import (
    USA_STRIKES,
    is_in_sight,
    problem,
    tap,
    tap_quickly,
    to_act,
    two_seats,
)


def started(client, game="deterrence", **fields):
    return client.post("/record", data={"game": game, "viewer": "ussr", **fields})


def send(client, page, line, **fields):
    revision = re.search(r'name="revision" value="(\w+)"', page.text)[1]
    return client.post(page.url, data={"revision": revision, "line": line, **fields})


def saved(folder):
    (record,) = referee.read(folder)
    return record


def test_a_stale_tap_enters_nothing(client, folder):
    page = started(client)
    send(client, page, "b mos MAR M")
    assert "has changed" in problem(send(client, page, "b lon MAR M"))
    assert len(saved(folder).moves) == 1


def test_a_missed_round_is_put_in_move_by_move(client, folder):
    send(client, page := started(client), "b mos MAR M; b lon MAR A")
    refused = send(client, client.get(f"{page.url}?how=insert&at=1"), "b war MMA A", near="taps")
    another = unescape(re.search(r'id="another"[^>]*href="([^"]+)"', refused.text)[1])
    send(client, client.get(another), "b oma MMA A")
    assert [move.city for move in saved(folder).moves] == ["warsaw", "omaha", "moscow", "london"]


def test_a_change_by_hand_is_taken_up(client, folder):
    page = started(client, ussr="<i>Red Fox</i>")
    (file,) = folder.iterdir()
    moves = [{"by": "usa", "do": "resign"}]
    file.write_text(json.dumps(json.loads(file.read_text()) | {"moves": moves}))
    assert "USA resigns" in client.get(page.url).text
    assert "&lt;i&gt;Red Fox" in client.get("/record").text


def test_a_game_under_way_is_not_opened(client, folder):
    two_seats(folder)
    assert "hosting" in problem(client.get("/record/game"))
    assert "/record/game" not in client.get("/record").text
    assert "no file" in problem(client.get("/record/missing"))


def key(*keys):
    return f'[id="tap-{"-".join(keys)}"]'


def tap_all(phone, *keys):
    for count in range(1, len(keys) + 1):
        is_city = keys[count - 1] in CITIES
        tap(phone, f".board [data-city={keys[count - 1]}]" if is_city else key(*keys[:count]))


def test_recording_and_mending_on_a_phone(phone, folder, audit):
    phone.goto("/record")
    audit(phone)
    phone.tap("text=Start")
    phone.wait_for_selector(".record")
    for city in ("AM", "$A", "MM", "RA", "M", "A"):
        tap_all(phone, *city)
    assert saved(folder).setup["omsk"] == ("missile", "missile")
    pieces = (f"[data-key={piece}]" for piece in "CCMM")
    tap_quickly(phone, *pieces, ".board [data-city=moscow] .name")
    assert saved(folder).moves == [
        Build("ussr", ("command", "command", "missile"), "missile", "moscow", None)
    ]
    phone.tap("#typing summary")
    phone.fill("#line", "b lon CCA A; b war C$R R")
    tap(phone, "#typing button")
    tap_all(phone, "C", "A", "R", "R", "omaha")
    assert "Refused" in phone.inner_text("#reply")
    audit(phone)
    tap(phone, ".suspect:has-text('If move 1 drew')")
    assert (len(saved(folder).moves), saved(folder).moves[0].drew.count("command")) == (4, 1)

    phone.tap("[id^=move-2-] summary")
    audit(phone)
    phone.tap("[id^=move-2-] >> text=Fix")
    phone.wait_for_selector("#cancel")
    tap_all(phone, "?", "?", "?", "marks", "M", "A", "washington")
    assert saved(folder).moves[1].marks == ["missile", "antimissile"]
    tap(phone, "#undo")
    assert saved(folder).moves[1].city == "london"
    assert phone.inner_text("#news") == "Taken back: the last change."


def test_from_a_game_in_progress_to_the_board_and_back(phone, folder, audit):
    phone.goto("/board/example")
    tap(phone, "#record-from-here")
    for count in range(1, 5):
        tap(phone, key(*"MARA"[:count]))
    phone.go_back()
    phone.wait_for_selector("text=Which was kept?")
    tap(phone, "#sections .name")
    tap(phone, "a.card:has-text('no moves')")
    tap(phone, "[data-key=R]")
    assert all(
        is_in_sight(phone, f"[data-city={city}] .plate") for city in ("warsaw", "vladivostok")
    )
    tap(phone, ".board [data-city=warsaw] .name")
    assert (saved(folder).position.to_move, saved(folder).moves[0].placed) == ("ussr", "range")
    tap(phone, "#to-board")
    phone.wait_for_selector("#answer-strike:has-text('wait')")
    audit(phone)
    tap(phone, "#to-record")
    phone.fill("#note", "<b>Bo</b> hesitated; twice")
    tap(phone, "[data-key=M]")
    phone.reload()
    tap(phone, "#add-note")
    assert (phone.inner_text("#notes"), phone.input_value("#note")) == (saved(folder).notes[0], "")
    assert saved(folder).notes == ["<b>Bo</b> hesitated; twice"]
    audit(phone)


def test_a_set_up_that_was_skipped_is_asked_for(client):
    page = send(client, started(client), "b mos MAR M")
    assert "Finish the set-up" in page.text
    assert "first piece?" in client.get(page.url, params={"tap": "resume"}).text
    board = client.get("/board/answers?file=deterrence-1.json&record=deterrence-1").text
    assert ("Finish the set-up" in board, 'id="answer-' in board) == (True, False)


def test_a_game_won_by_a_hit_that_nothing_can_answer_is_not_under_way(client):
    page = client.post(USA_STRIKES.replace("/board", "/board/record"))
    assert "Under way" in client.get("/").text
    won = send(client, page, "attack omaha")
    assert ("USA wins" in won.text, to_act(won.text)) == (True, "")
    assert "Under way" not in client.get("/").text


def test_cards_are_put_together_from_their_icons(client, folder):
    page = started(client, "deterrence-2x62")

    def tapped(*keys):
        shown = client.get(page.url, params={"tap": keys[:-1]})
        button = re.search(rf'id="tap-{re.escape("-".join(keys))}"[^>]*value="([^"]*)"', shown.text)
        assert problem(send(client, shown, unescape(button[1]))) is None

    tapped("name", "M", "M", "done", "A", "done", "M", "$", "T", "done", "C", "done")
    tapped("name", "R", "done", "R", "R", "done", "A", "done", "$", "done")
    tapped("MM", "omsk")
    send(client, client.get(page.url), "buy RR")
    tapped("name", "F", "C", "done")
    tapped("other", "A", "T", "done", "treaty")
    table = CARD_GAME.replay(saved(folder))
    assert (table.stacks["omsk"], table.treaties["usa"]) == (("MM",), 1)
    assert sorted(table.supply.market) == ["$", "A", "CF", "R"]


def test_a_card_game_in_progress_goes_on_with_the_rest_of_the_box_as_its_deck(client, folder):
    table = "omsk=C&chicago=A&ussr-hand=MM+A+R+C&market=A+R+MM+C"
    page = client.post(f"/board/record?game=deterrence-2x62&as=ussr&{table}")
    assert f"Deck: {BOX - 14} " in page.text  # Two are played, and twelve in hands and market.
    refused = send(client, page, "build MM omsk; build A omsk", near="taps").text
    assert ("The rulebook has this under" in refused, "play.city" in refused) == (True, False)
    bought = send(client, page, "build MM omsk; build A moscow; buy R")
    assert "Next, what was turned up." in bought.text
    send(client, bought, "dealt RR")
    assert "RR" in CARD_GAME.replay(saved(folder)).supply.market


def test_an_illegal_record_is_not_offered_to_go_on_with(client, folder):
    shutil.copy(
        FIXTURES / "deterrence" / "disputes" / "illegal-fourth-treaty.json", folder / "bad.json"
    )
    assert [path for path in ("/", "/record") if "/record/bad" in client.get(path).text] == []
