"""A first game, for one who has read no rulebook."""

import re
from random import Random

import pytest

from brink.services.hosting import HostedGame, SeatLink, Terms
from referee.deterrence.play import Attack, Draw, Pass, Place
from tests.brink.web.app.helpers import (
    SHORTHAND,
    heading,
    is_in_sight,
    settled,
    take_seats,
    tap,
    tap_quickly,
    to_act,
    two_seats,
    words_of,
)

SEAT = "/seat/game/secret"


def one_device(folder, game, seed=1):
    terms = Terms(game, seed, links=(SeatLink("secret", ("ussr", "usa")),))
    return HostedGame.begin(folder / "game.json", terms, {})


@pytest.fixture
def hit(folder):
    """Both sides spread missiles and ranges, until one makes a hit that can be answered."""
    game = one_device(folder, "deterrence", seed=1)
    while True:
        for attack in (it for it in game.match.legal() if isinstance(it, Attack)):
            then = game.match.copy()
            then.push(attack)
            if then.to_act:
                game.take(attack)
                return game
        legal, size = game.match.legal(), game.match.play.table.size
        places = [it for it in legal if isinstance(it, Place) and not it.spied]
        places.sort(
            key=lambda it: (size(it.city), it.placed == "antimissile", it.placed == "money")
        )
        game.take(next(iter(places or [it for it in legal if isinstance(it, Draw | Pass)])))


def test_the_first_turn_teaches_refuses_and_loses_no_tap(phone, folder, audit):
    game = one_device(folder, "deterrence")
    phone.goto(f"{SEAT}?as=ussr&fbclid=x")
    assert phone.inner_text("#lesson").startswith("How to win.")
    assert all(is_in_sight(phone, it) for it in ("#lesson", "[data-city=london]", "#tap-draw"))
    tap(phone, "#why-attack")
    assert "needs 4 pieces in every city, but Warsaw has 2" in phone.inner_text("#why")
    assert is_in_sight(phone, "#why")
    audit(phone)
    tap(phone, "#tap-draw")
    assert phone.inner_text("#lesson").startswith("The pieces.")
    tap_quickly(phone, ".choices a", "[data-city=london] .name")
    assert phone.inner_text("#why") == "Not allowed. London is a city of the USA, not the USSR."
    tap(phone, "#back")
    tap_quickly(phone, ".choices a", "[data-city=omsk] .name")
    assert [move.city for move in HostedGame.open(game.path).match.record().moves] == ["omsk"]


def test_a_hit_shows_what_was_fired_and_who_may_answer(phone, hit, audit):
    [strike], side = hit.match.play.table.salvos, hit.match.to_act
    arsenal = hit.match.play.table.arsenal(strike.source)
    phone.goto(f"{SEAT}?as={side}")
    told = phone.inner_text("#alert").lower().replace(" ", "-")
    assert told.startswith(f"{strike.target}-is-hit.-{strike.source}-showed-{arsenal.missiles}-mis")
    assert f"{arsenal.ranges}-range" in told
    assert f"strength-{strike.strength}-against-your-{strike.defence}." in told
    assert phone.text_content(".pill.bad >> nth=-1") == "hit"
    assert phone.locator("text=Fire from").first.bounding_box()["width"] > 44
    audit(phone)
    tap(phone, "text=Fire from")
    assert phone.inner_text("h1") == "The game is over."
    assert is_in_sight(phone, "#result")
    assert re.search("The retaliation (hits|is stopped), so", phone.inner_text("#ending"))
    audit(phone)


def test_the_board_says_who_is_to_act(new_browser, folder):
    game, seats = two_seats(folder)
    while len(game.match.record().moves) < 2:
        game.take(next(it for it in game.match.legal() if isinstance(it, Draw | Place)))
    ussr, _ = take_seats(new_browser, seats).values()
    assert to_act(ussr.get(seats["ussr"]).text).startswith("USA ")
    HostedGame.open(game.path).take(Pass())
    assert to_act(ussr.get(seats["ussr"]).text) == "USSR to move"


def test_the_last_turn_of_the_opponent_is_told_throughout_ones_own(client, folder):
    game = one_device(folder, "deterrence-2x62")
    while game.match.to_act == "ussr":
        game.take(next(it for it in game.match.legal() if it.do in ("build", "buy")))
    while game.match.to_act == "usa":
        assert (
            "The USSR builds" in words_of(client.get(SEAT, params={"as": "usa"})).split("All m")[0]
        )
        game.take(next(it for it in game.match.legal() if it.do in ("build", "buy")))


def test_a_game_of_cards_shows_no_letters_from_the_deal_to_the_review(client, folder):
    game, rng = one_device(folder, "deterrence-2x62"), Random(1)
    for _ in range(8):
        page = client.get(SEAT, params={"as": game.match.to_act, "why": "attack"})
        assert SHORTHAND.findall(words_of(page)) == []
        game.take(rng.choice(game.match.legal()))
    game.resign("usa")
    assert heading(client.get(SEAT)) == "The game is over."
    assert SHORTHAND.findall(words_of(settled(client, f"{SEAT}/review"))) == []


@pytest.mark.parametrize("side", ["ussr", "usa"])
def test_a_review_opens_with_the_turning_points_of_its_seat(phone, folder, audit, side):
    game, seats = two_seats(folder, "deterrence-2x62")
    game.resign("ussr")
    phone.goto(f"{seats[side]}/review")
    phone.wait_for_selector("#replay")
    own = f"text=Your turning points, as the {side.upper()}"
    assert is_in_sight(phone, own)
    assert ("Resign" in phone.locator(own).locator("..").inner_text()) == (side == "ussr")
    audit(phone)
