import json
import re
from random import Random

import pytest

from brink.services.hosting import HostedGame
from brink.web.app import board_answers, server
from referee import Match
from referee.deterrence.play import Draw, Pass, Place
from scripts.serving import serving
from tests.brink.web.app.helpers import SECRETS, heading, problem, take_seats, tap, two_seats

GAMES = [("deterrence", {}), ("deterrence-2x62", {}), ("deterrence-2x62", {"mode": "general"})]
HOSTILE = "<img src=x onerror=alert(1)>"


def test_a_step_cannot_be_taken_twice_or_out_of_turn(new_browser, folder):
    hosted, seats = two_seats(folder)
    ussr, usa = take_seats(new_browser, seats).values()
    draw = {"step": "draw three pieces", "revision": hosted.revision}
    assert problem(usa.post(seats["usa"], data=draw)) == "It is not your turn"
    assert problem(ussr.post(seats["ussr"], data=draw)) is None
    saved = hosted.path.read_bytes()
    assert "moved on" in problem(ussr.post(seats["ussr"], data=draw))
    assert hosted.path.read_bytes() == saved


def test_only_the_usa_is_asked_to_declare_after_its_build(new_browser, folder):
    hosted, seats = two_seats(folder)
    while len(hosted.match.record().moves) < 2:
        hosted.take(next(it for it in hosted.match.legal() if isinstance(it, Draw | Place)))
    ussr, usa = take_seats(new_browser, seats).values()
    assert heading(usa.get(seats["usa"])) == "USA: declare, or end the turn"
    hosted = HostedGame.open(hosted.path)
    hosted.take(Pass())
    assert heading(ussr.get(seats["ussr"])) == "USSR: your turn"


def test_the_end_says_who_won_and_why(client, folder):
    hosted, seats = two_seats(folder)
    hosted.resign("usa")
    reply = client.get(seats["ussr"])
    assert (heading(reply), "USSR wins: USA resigned." in reply.text) == ("You win.", True)


def test_a_restarted_server_shows_the_same_draw(folder, visitor):
    hosted, seats = two_seats(folder)
    with serving(folder) as site:
        browser = visitor(site)
        browser.post(f"{seats['ussr']}/claim")
        draw = {"step": "draw three pieces", "revision": hosted.revision}
        before = browser.post(seats["ussr"], data=draw).text
    with serving(folder) as site:
        assert browser.get(site.origin + seats["ussr"]).text == before
    assert "Keep one of" in before


def _other_secrets(game, options, steps, side, rng):
    """Steps that differ in one of the opponent's secrets, and look the same to `side` throughout."""

    def looks(candidate):
        match, seen = Match.new(game, options), []
        for step in candidate:
            match.push(step)
            if match.to_act != "chance":
                seen.append((match.view(side), match.drew, match.to_act))
        return seen, match.record()

    seen, truth = looks(steps)
    for at in rng.sample(range(len(steps)), len(steps)):
        match = Match.new(game, options)
        for step in steps[:at]:
            match.push(step)
        for other in match.legal() or [action for action, _ in match.chances()]:
            candidate = [*steps[:at], other, *steps[at + 1 :]]
            try:
                other_seen, other_truth = looks(candidate)
            except ValueError:
                continue
            if other_seen == seen and other_truth != truth:
                return candidate
    raise AssertionError("no secret can be dealt anew")


def _replies(client, seat, side):
    """Every page of the seat, and every page of the app that can be pointed at the game."""
    values = {"game": "game", "secret": SECRETS[side], "module": "main.js"}
    asked = {"file": "game.json", "as": "usa" if side == "ussr" else "ussr"}
    paths = [
        route.path_format.format_map(
            {name: values.get(name, "game.json") for name in route.param_convertors}
        )
        for route in server.ROUTES
        if "GET" in route.methods
    ]
    assert seat in paths
    # The notice of a claimed seat tells the minute, which may pass between two runs.
    return {
        path: re.sub(r" at \d\d:\d\d", "", client.get(path, params=asked).text) for path in paths
    }


@pytest.mark.parametrize(("game", "options"), GAMES)
@pytest.mark.parametrize("side", ["ussr", "usa"])
def test_no_reply_changes_when_the_secrets_are_dealt_anew(
    client, folder, monkeypatch, game, options, side
):
    match, rng, steps = Match.new(game, options), Random(2), []
    while len(match.record().moves) < 8 or match.to_act == "chance":
        steps.append(match.random_action(rng))
        match.push(steps[-1])
    anew = steps
    for _ in range(3):
        anew = _other_secrets(game, options, anew, side, rng)

    def replies(steps):
        (folder / "game.json").unlink(missing_ok=True)
        monkeypatch.setattr(Match, "random_action", lambda *_: waiting.pop(0))
        waiting = list(steps)
        hosted, seats = two_seats(folder, game, **options)
        while waiting:
            hosted.take(waiting.pop(0))
        monkeypatch.undo()
        board_answers._memory.cache_clear()  # Else the board is a step ahead the second time.
        client.post(f"{seats[side]}/claim")
        return hosted.match.record(), _replies(client, seats[side], side)

    (truth, first), (other_truth, second) = replies(steps), replies(anew)
    assert truth != other_truth
    assert first == second


def _take_a_step(page):
    """The first that is offered, by the board where it can be."""
    while True:
        button = ".choices:last-child .taps > *"
        is_last = page.locator(button).first.evaluate("it => it.tagName") == "BUTTON"
        lit = page.locator(button).first.get_attribute("data-on") or ""
        tap(page, f".board {lit}" if lit.startswith("[data-city") else button)
        if is_last:
            return


def test_a_whole_game_against_the_engine(site, new_phone, folder, audit, brink):
    phone = new_phone(site, delay=0)
    phone.goto("/")
    audit(phone)
    phone.tap("text=Play a game")
    tap(phone, "#tap-draw")
    tap(phone, "#hint")
    phone.wait_for_selector("text=The winning chance of the USSR")
    audit(phone)
    while "You " not in phone.inner_text(".controls h1:not(.busy)"):
        _take_a_step(phone)
    [verdict] = brink("check", folder, "--json").json
    assert (verdict["status"], verdict["outcome"]) == ("legal", "win")
    assert phone.inner_text("h1").startswith(
        "You win" if verdict["winner"] == "ussr" else "You lose"
    )
    audit(phone)


def test_two_people_share_a_device_behind_a_curtain(phone, folder, audit):
    phone.goto("/play")
    phone.check("[value=beside]")
    phone.fill("[name=usa]", HOSTILE)
    audit(phone)
    phone.tap("button.main")
    hidden = ".board [data-holds=marks]"
    phone.wait_for_selector("#lift")
    assert phone.locator(hidden).count() == 8
    tap(phone, "#lift")
    assert phone.locator(hidden).count() == 4
    _take_a_step(phone)
    _take_a_step(phone)
    assert phone.inner_text("h1") == f"Pass the device to {HOSTILE} (USA)"
    assert phone.locator(hidden).count() >= 8


def test_two_devices_follow_one_another(folder, new_phone, audit):
    with serving(folder, key="the-key") as site:
        host, guest = new_phone(site), new_phone(site)
        host.goto(f"/play?key={site.key}")
        host.check("[value=deterrence-2x62]")
        host.check("[value=apart]")
        host.tap("button.main")
        guest.goto(host.get_by_label("The link of the USA").input_value())
        audit(host)
        tap(host, "text=Play as the USSR")
        tap(guest, "#claim")
        assert guest.inner_text("h1") == "Waiting for the USSR"
        host.wait_for_selector(".controls")
        _take_a_step(host)
        tap(host, "#undo")
        _take_a_step(host)
        tap(host, ".controls button.picture")
        guest.wait_for_selector("text=USA: 2 actions left")
        audit(guest)
        tap(guest, "#resign")
        tap(guest, "text=Yes, resign")
        host.wait_for_selector("text=You win.")
    moves = json.loads(next(folder.iterdir()).read_text())["moves"]
    assert [move["do"] for move in moves] == ["build", "buy", "resign"]


def test_a_game_begun_in_the_terminal_goes_on_in_the_app(brink, client, folder):
    brink("play", "deterrence", folder / "mine.json", stdin="draw\n")
    assert "Keep one of" in client.get("/play/mine").text
    assert len(HostedGame.open(folder / "mine.json").terms.links) == 1


def test_a_game_resumed_at_another_level_names_that_engine(brink, client, folder):
    brink("play", "deterrence", folder / "mine.json", "--level", "easy", stdin="quit\n")
    brink("play", "deterrence", folder / "mine.json", "--level", "hard", stdin="quit\n")
    record = json.loads((folder / "mine.json").read_text())
    assert record["players"] == {"usa": "brink-hard"}
    assert "changed from easy to hard before the first move" in record["notes"][-1]
    assert "brink-hard" in client.get("/").text
