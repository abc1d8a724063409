"""The Twilight Struggle engine on the map: its best move, and a game against it."""

import shutil

from brink.services.examples import FIXTURES
from brink.services.hosting import HostedGame, SeatLink, Terms
from brink.web.app.briefing import brief
from tests.brink.web.app.helpers import country, is_in_sight, tap, tap_quickly, words_of

SEAT = "/seat/game/secret"


def against_the_engine(folder, seed=3):
    links = (SeatLink("secret", ("ussr",)),)
    terms = Terms("twilight-struggle", seed, {"usa_extra": "2"}, {"usa": "easy"}, links=links)
    return HostedGame.begin(folder / "game.json", terms, {})


def test_a_game_is_begun_set_up_by_quick_taps_and_played_with_a_hint(
    new_phone, site, folder, audit
):
    phone = new_phone(site, pauses=False)
    phone.goto("/map")
    tap(phone, "#engine")
    tap(phone, "button.main")
    assert phone.inner_text("h1") == "The USSR is to set up 6 influence in Eastern Europe."
    audit(phone)
    tap_quickly(phone, *[country("poland")] * 4, country("east-germany"), country("austria"))
    phone.wait_for_selector("text=is to choose a headline")
    assert phone.inner_text("#news").startswith(
        "USSR places 4 in Poland, 1 in East Germany and 1 in Austria. USA places"
    )
    assert all(is_in_sight(phone, it) for it in (".zoomed", "#news", ".choices button"))
    tap(phone, "#hint")
    phone.wait_for_selector("#advice h2")
    assert phone.inner_text("#advice h2").startswith("Headline ")
    assert is_in_sight(phone, "#advice h2")
    audit(phone)
    tap(phone, ".choices button")
    phone.wait_for_selector("#news:has-text('USA headlines')")
    [path] = folder.glob("*.json")
    assert HostedGame.open(path).match.record().setup.handicap == {"usa": 2}


def test_a_seat_shows_no_card_of_the_engine(client, folder):
    game = against_the_engine(folder)
    for _ in range(6):
        game.take(game.match.legal()[0])
    game.play_engine()
    hands, page = game.match.play.table.deck.hands, client.get(SEAT)
    assert all(
        f"headline.{card}" in page.text for card in hands["ussr"].known - {"un-intervention"}
    )
    assert not any(f".{card}" in page.text for card in hands["usa"].known)
    assert "USA hand: 8 unseen" in words_of(page)


def test_the_map_follows_a_play_in_another_region(phone):
    phone.goto("/map?turn=5&iran=1-0&cuba=0-1&ussr-hand=fidel+junta")
    phone.tap(".zoom button[data-region=middle-east]")
    tap(phone, '[id="tap-play.fidel"]')
    assert phone.inner_text(".zoom [aria-pressed=true]") == "Middle East"
    tap(phone, '[id="tap-use.event"]')
    assert phone.inner_text(".zoom [aria-pressed=true]") == "Central America"


def test_the_best_move_is_asked_on_the_map(phone, folder, audit):
    shutil.copy(FIXTURES / "twilight-struggle" / "mid-war.json", folder)
    phone.goto("/map?file=mid-war.json")
    tap(phone, "text=Best move")
    phone.wait_for_selector("text=by estimate")
    assert "opinion, not a proof" in phone.inner_text("main")
    assert "--" not in phone.inner_text("main")
    audit(phone)
    assert all(
        it.evaluate("it => it.scrollWidth <= it.clientWidth")
        for it in phone.locator(".tabs a").all()
    )


def test_a_side_with_no_choice_is_told_who_is_ahead(client):
    asked = {"turn": 5, "as": "usa", "usa-hand": "fidel"}
    assert "its winning chance is" in words_of(client.get("/map/answer/move", params=asked))
    asked = {"turn": 5, "china": "usa-up"}
    assert "Name its hand under Set up" in words_of(client.get("/map/answer/move", params=asked))


def test_every_move_of_the_engine_is_told_even_across_a_forced_step(folder):
    game, told = against_the_engine(folder), ""
    while not game.is_over:
        told += brief(game, game.known_to("ussr"), "ussr").news
        seen = game.known_to("ussr").moves
        game.take(game.match.legal()[0])
        game.play_engine()
    engines = [game.rules.describe(it) for it in seen if it.by == "usa" and not it.is_aside]
    assert len(engines) > 10
    assert [it for it in engines if it not in told] == []
