import json
import re

import pytest

from brink.services.examples import FIXTURES
from tests.brink.web.app.helpers import heading, problem, settled, tap

PLAYERS = "Red: Coast, Hills, Steppe\nBlue: Delta, Forest, Lakes"


def test_a_phase_is_rolled_once_and_only_as_it_was_read(client, folder):
    page = client.post("/war", data={"players": PLAYERS})
    revision = re.search(r'name="revision" value="(\w+)"', page.text)[1]
    form = {"revision": revision, "posts": "Red: patrol Coast", "step": "roll"}
    assert ">Roll without Blue<" in client.post("/war/war-1", data=form).text
    form["as-read"] = form["posts"]
    assert ">Roll without Blue?<" in client.post("/war/war-1", data=form).text
    form |= {"step": "go-on"}
    assert "Red patrols Coast" in client.post("/war/war-1", data=form).text
    assert "has moved on" in problem(client.post("/war/war-1", data=form))
    moves = json.loads((folder / "war-1.json").read_text())["moves"]
    assert [move["do"] for move in moves[3:]] == ["patrol", "resolve"]
    assert 'href="/war/war-1"' in client.get("/war").text


def test_phases_in_which_nobody_can_act_are_rolled_to_the_end(client):
    page = client.post("/war", data={"players": PLAYERS})
    posts = "Red: bomb Delta population\nBlue: pass"
    for standing in "Nobody has forces", "Nobody has forces", "The game is over: Red wins":
        revision = re.search(r'name="revision" value="(\w+)"', page.text)[1]
        form = {"revision": revision, "posts": posts, "as-read": posts, "step": "roll"}
        page, posts = client.post("/war/war-1", data=form), ""
        assert standing in page.text
    assert 'id="roll"' not in page.text
    assert heading(client.get(re.search(r'"(/dispute/.*?)"', page.text)[1])).startswith("Red wins")


def test_the_screens_of_a_running_war_keep_its_secrets(client, folder):
    page = client.post("/war", data={"players": PLAYERS})
    revision = re.search(r'name="revision" value="(\w+)"', page.text)[1]
    posts = "Red: build 7 silos in Coast"
    form = {"revision": revision, "posts": posts, "as-read": posts, "step": "save"}
    board = client.post("/war/war-1", data=form).text.partition("The board")[2]
    assert "build" in (folder / "war-1.json").read_text()
    assert board == page.text.partition("The board")[2]
    assert "Red builds" not in client.get("/dispute/ruling?file=war-1.json").text
    refusal = client.get("/dispute/ruling?file=war-1.json.seeds")
    assert "must stay secret" in problem(refusal)
    assert (folder / "war-1.json.seeds").read_text()[8:16] not in refusal.text


@pytest.mark.parametrize(
    ("name", "stem"),
    [("Зимняя  война", "зимняя-война-1"), ("../<b>x</b>", "b-x-b-1"), ("?", "war-1")],
)
def test_a_war_has_a_name(client, folder, name, stem):
    page = client.post("/war", data={"event": name, "players": PLAYERS})
    assert heading(page) == json.loads((folder / f"{stem}.json").read_bytes())["event"]
    assert heading(page).split() == name.split()


def test_a_phase_on_a_phone(phone, audit):
    phone.goto("/war")
    phone.fill("[name=event]", "The Spring War")
    phone.fill("[name=players]", PLAYERS)
    audit(phone)
    tap(phone, "text=Start")
    assert phone.inner_text("h1") == "The Spring War"
    talk = "I wonder whether it would be wise to bomb the Forest, with all that is going on there?"
    phone.fill("#posts", f"Red:\n{talk}\n\nbomb Delta")
    tap(phone, "#read")
    assert "Name one target" in phone.inner_text("#reply-2")
    audit(phone)

    phone.tap("text=Go to line 4")
    assert phone.locator(".numbered .marked").all_text_contents() == [talk, "bomb Delta"]
    assert phone.evaluate("posts.scrollHeight <= posts.clientHeight")
    phone.keyboard.type(" population")
    tap(phone, "text=Line 2 is no order")
    phone.reload()
    assert phone.input_value("#posts") == f"Red:\n// {talk}\n\nbomb Delta population"
    tap(phone, "#read")
    tap(phone, "#roll")
    assert phone.inner_text("#next h2") == "Roll without Blue?"
    audit(phone)

    tap(phone, "text=No, save and wait")
    assert phone.input_value("#posts") == ""
    phone.fill("#posts", "Blue: pass")
    tap(phone, "#read")
    tap(phone, "#save")
    assert phone.locator("#roll").bounding_box()["y"] < 300
    tap(phone, "text=Roll the dice")
    assert "Red gains 2 points" in phone.input_value("#post")
    phone.tap("text=Copy the post")
    assert phone.inner_text("[data-copy=post]") == "Copied"
    audit(phone)


@pytest.mark.parametrize("counts", [(1, 2), (9, 9), (1, 9)])
def test_no_page_but_the_game_masters_tells_a_secret_order(client, folder, brink, counts):
    """Two files of a running war differ in Red's launch, or have more missiles than silos."""
    war = json.loads((FIXTURES / "three-phase-war" / "orders-ahead.json").read_bytes())
    launch = next(move for move in war["moves"] if move["do"] == "launch")
    for name, count in zip("ab", counts, strict=True):
        launch["count"] = count
        (folder / f"{name}.json").write_text(json.dumps(war))
    screens = ["/", "/games", "/games/standings", "/war", "/record", "/board?file=b.json"]
    for page in ("ruling", "ruling.html", "review"):
        screens += [f"/dispute/{page}?file=b.json", f"/dispute/{page}?file=a.json&other=b.json"]
    pages = {screen: settled(client, screen).text for screen in screens}
    a, b, page = folder / "a.json", folder / "b.json", folder.parent / "page.html"
    for command in ("show", b), ("adjudicate", b), ("adjudicate", a, b), ("standings", folder):
        brink(*command, "--html", page)
        pages[command] = page.read_text(encoding="utf-8")
    secret = re.compile(r"Red[^.<]* launch|Warheads")
    assert secret.search(brink("adjudicate", a, b).out)
    assert [name for name, text in pages.items() if secret.search(text)] == []
