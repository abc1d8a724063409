import pytest

from referee.twilight_struggle.cards import card_name
from tests.referee.twilight_struggle.helpers import FIXTURES

PROVED_ONLY = ("review", "--effort", 0)
LOG = FIXTURES / "simulated-playdek-log.txt"


@pytest.fixture
def review(brink, tmp_path):
    return brink(*PROVED_ONLY, LOG, "--json", "--html", tmp_path / "page.html").json[0]


@pytest.fixture(params=[390, 1280])
def page(request, review, browser, tmp_path):
    page = browser.new_page(viewport={"width": request.param, "height": 800}, offline=True)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto((tmp_path / "page.html").as_uri())
    yield page
    page.close()
    assert errors == []


def test_a_click_on_a_curve_shows_that_board(page, review):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    swing = review["swings"][0]
    lead = review["timeline"][swing["row"]]["lead"]
    page.locator(f".graph g[data-move='{swing['move']}']").click()
    track = page.locator("[data-part=vp]").inner_text()
    assert f"{'USA' if lead > 0 else 'USSR'} +{abs(lead)}" in track
    assert page.locator(".graph rect.shown").count() == page.locator(".graph").count() == 8


def test_the_cards_follow_the_move_shown(page, review):
    def pile(label):
        return page.locator("#piles details", has_text=label).first.text_content()

    first = next(each for each in review["plays"] if each["use"] == "space")
    name = card_name(first["card"])
    page.evaluate(f"replay.go({first['move'] - 2})")
    assert name in pile("Unseen")
    assert name in pile(f"The {first['by'].upper()} held (")
    page.keyboard.press("ArrowRight")
    assert name in pile("Discarded")
    assert name not in pile("Unseen")
