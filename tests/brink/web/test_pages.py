"""The page in a real browser. CI insists on one; elsewhere these are skipped without it."""

import json
from random import Random

import pytest

from brink.services.examples import FIXTURES
from referee import registry
from referee.writing import dump_line
from tests.referee.deterrence.helpers import move, opening

DISPUTES = FIXTURES / "deterrence" / "disputes"
LOG = FIXTURES / "twilight-struggle" / "simulated-playdek-log.txt"
# The board and the page's width at a dozen points of the game.
STEP_THROUGH = """() => {
  const last = Number([...document.querySelectorAll("#moves button")].at(-1).dataset.move);
  return Array.from({ length: 12 }, (_, at) => {
    replay.go(Math.round((last * at) / 11));
    return [document.getElementById("board").innerHTML, document.documentElement.scrollWidth];
  });
}"""
HOSTILE = "</script><img src=x onerror=\"document.title='owned'\">{{ 7 * 7 }}"


@pytest.fixture
def open_page(browser, brink, tmp_path):
    """Run a command, and open its page offline on a small phone. Nothing else may load or fail."""
    context = browser.new_context(viewport={"width": 360, "height": 640}, offline=True)
    page, requests, errors = context.new_page(), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))

    def show(*arguments, stdin=""):
        assert brink(*arguments, "--html", tmp_path / "page.html", stdin=stdin).status in (0, 1)
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield show
    context.close()
    assert (requests, errors) == ([(tmp_path / "page.html").as_uri()], [])


def caption(page):
    return page.locator("#play").inner_text()


def test_stepping_by_button_and_key(open_page):
    page = open_page("adjudicate", DISPUTES / "account-ussr.json", DISPUTES / "account-usa.json")
    assert page.locator("h1").inner_text().startswith("USSR wins: the USA's attack on Warsaw hit")
    assert (caption(page)[:8], page.locator(".salvo:visible").count()) == ("Move 22:", 2)
    page.keyboard.press("ArrowLeft")
    assert (caption(page)[:8], page.locator(".salvo:visible").count()) == ("Move 21:", 0)
    page.click("#first")
    page.keyboard.press("ArrowLeft")
    assert (caption(page), page.is_disabled("#back")) == ("The start", True)
    page.click("#forward")
    page.keyboard.press("ArrowRight")
    assert caption(page).startswith("Move 2:")


def test_a_fault_is_told_once_with_its_rule_a_click_away(open_page):
    page = open_page("adjudicate", DISPUTES / "illegal-fourth-treaty.json")
    text = page.locator("body").inner_text()
    assert (text.count("already made 3 treaties"), "treaty.limit" in text) == (1, False)
    page.click("header .rule")
    quoted = page.locator(":popover-open").inner_text()
    assert quoted == "A side makes at most three treaties.\nTreaties Phase"


def test_a_sides_view_hides_only_the_others_pieces(open_page):
    page = open_page("adjudicate", DISPUTES / "account-ussr.json", DISPUTES / "account-usa.json")

    def marks():
        return [page.locator(f".{side} [data-holds=marks]").count() > 0 for side in ("usa", "ussr")]

    assert marks() == [False, False]
    page.click("[data-view=usa]")
    assert marks() == [False, True]
    page.click("[data-view=ussr]")
    assert marks() == [True, False]


def test_the_map_follows_the_log_and_zooms(open_page):
    page = open_page("show", LOG)
    record = registry.load("twilight-struggle").read_log(LOG.read_text(encoding="utf-8")).record
    for number in (150, 20, len(record.moves)):
        page.evaluate(f"replay.go({number})")
        table = registry.load(record.game).replay(record, number)
        for side, influence in table.influence.items():
            shown = page.locator(f"[data-country] .influence.{side} text").all_text_contents()
            assert list(map(int, shown)) == [points for points in influence.values() if points]
    widths = []
    for view in ("World", "Middle East"):
        page.get_by_role("button", name=view, exact=True).click()
        widths.append(page.locator(".country[data-country=iran]").bounding_box()["width"])
    assert widths[1] > 2 * widths[0]


def test_players_text_stays_text(open_page):
    record = opening(move("usa", "forfeit", reason=HOSTILE)) | {
        "players": [HOSTILE],
        "notes": HOSTILE,
    }
    page = open_page("adjudicate", "-", stdin=json.dumps(record))
    assert page.locator("body").inner_text().count(HOSTILE) >= 3
    assert (page.locator("img").count(), page.title()) == (0, "Deterrence: ruling")


@pytest.mark.parametrize("name", registry.GAMES)
def test_every_games_replay_steps_and_fits_a_phone(name, open_page):
    record = registry.load(name).simulate(Random(0), {})
    page = open_page("show", "-", stdin=dump_line(record))
    assert page.locator("#moves button").last.get_attribute("data-move") == str(len(record.moves))
    end = page.locator("#board").inner_html()
    boards, widths = zip(*page.evaluate(STEP_THROUGH), strict=True)
    assert (boards[-1], boards[0] != end, max(widths)) == (end, True, 360)


def test_a_click_on_a_reviews_graph_shows_that_board(open_page):
    page = open_page("review", DISPUTES / "wrong-mark.json", "--effort", 20, "--time-limit", 600)
    page.locator(".graph rect[data-move='1']").click()
    assert caption(page).startswith("Move 1:")
    assert page.locator(".graph .shown").get_attribute("data-move") == "1"
    page.locator(".graph g[data-move]").last.click()
    assert "Better: Declare nothing" in page.locator("#steps").inner_text()
    end = page.locator("#board").inner_html()
    boards, widths = zip(*page.evaluate(STEP_THROUGH), strict=True)
    assert (boards[-1], boards[0] != end, max(widths)) == (end, True, 360)
