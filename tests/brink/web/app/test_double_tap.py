"""Real touches, as the browser gets them from a screen."""

from random import Random
from time import time

import pytest

from brink.services.hosting import HostedGame, SeatLink, Terms
from referee.deterrence.play import Detente, Draw, Pass, Place

SEAT = "/seat/game/secret"


@pytest.fixture
def phone(site, new_phone):
    return new_phone(site, pauses=False)


def touch(page, point, at):
    """The time is the touch's own, so a slow computer changes no gap."""
    screen = page.context.new_cdp_session(page)
    for kind, points, when in (("touchStart", [point], at), ("touchEnd", [], at + 0.03)):
        event = {"type": kind, "touchPoints": points, "timestamp": when}
        screen.send("Input.dispatchTouchEvent", event)


def double_tap(page, first, second, seconds):
    """`second` is moved under the finger, so that no case passes by the luck of the layout."""
    page.locator(first).scroll_into_view_if_needed()
    box, at = page.locator(first).bounding_box(), time()
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    touch(page, point, at)
    page.wait_for_selector(second)
    page.wait_for_load_state()
    page.locator(second).first.evaluate(
        """(it, {x, y}) => {
          const [left, top] = [`${x - 30}px`, `${y - 20}px`];
          Object.assign(it.style, {position: "fixed", left, top, zIndex: 9});
          it.addEventListener("pointerup", () => { it.dataset.touched = ""; });
        }""",
        point,
    )
    posts = []
    page.on("request", lambda it: "watch" not in it.url and posts.append(it.url))
    touch(page, {"x": point["x"] + 4, "y": point["y"] - 3}, at + seconds)
    page.wait_for_timeout(200)
    assert (posts, page.locator("[data-touched]").count()) == ([], 1)
    return point


@pytest.fixture
def late_game(folder):
    """On one device, at the start of a turn in which the USSR may declare Détente."""
    terms = Terms("deterrence", 1, links=(SeatLink("secret", ("ussr", "usa")),))
    game, rng = HostedGame.begin(folder / "game.json", terms, {}), Random(0)
    while not (game.match.to_act == "ussr" and Detente() in game.match.legal()):
        steps = [it for it in game.match.legal() if isinstance(it, Draw | Place | Pass)]
        size = game.match.play.table.size
        game.take(
            min(steps, key=lambda it: (isinstance(it, Place) and size(it.city), rng.random()))
        )
    return game


@pytest.mark.parametrize("seconds", [0.1, 0.25, 0.4])
def test_the_second_half_of_a_double_tap_takes_no_step(phone, late_game, seconds):
    saved = late_game.path.read_bytes()
    for address, first, second in [
        (SEAT, "#lift", "#tap-draw"),
        (f"{SEAT}?as=ussr", "#tap-detente", "#tap-detente-yes"),
        (f"{SEAT}?as=ussr&tap=treaty", "[data-city=omsk] .name", "[id^=tap-treaty-omsk-]"),
        (f"{SEAT}?as=ussr", "#resign", "text=Yes, resign"),
        ("/", ".card[href='/play/game']", "#lift"),
    ]:
        phone.goto(address)
        phone.evaluate("sessionStorage.clear()")
        double_tap(phone, first, second, seconds)
    assert late_game.path.read_bytes() == saved


def test_after_a_pause_the_same_spot_takes_the_step(phone, late_game):
    phone.goto(f"{SEAT}?as=ussr")
    point = double_tap(phone, "#resign", "text=Yes, resign", 0.2)
    touch(phone, point, time() + 1)
    phone.wait_for_selector("text=USSR resigned")


def test_a_key_that_takes_no_step_may_be_tapped_quickly(phone):
    phone.goto("/board?at=omsk")
    at = time()
    for taps, words in enumerate(("M", "M+M")):
        box = phone.locator("#key-M").bounding_box()
        touch(phone, {"x": box["x"] + 9, "y": box["y"] + 9}, at + 0.2 * taps)
        phone.wait_for_url(lambda url, words=words: f"omsk={words}&" in url)
