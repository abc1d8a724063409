from random import Random
from xml.etree import ElementTree

from brink.games.deterrence import picture
from brink.games.deterrence_2x62 import picture as card_picture
from brink.games.drawing.picture import Arrow, Badge, Overlay
from referee.deterrence.game import GAME
from referee.deterrence_2x62.game import GAME as CARD_GAME


def ring_of(markup):
    text = str(markup)
    return ElementTree.fromstring(text[text.index("<svg") : text.index("</svg>") + 6])


def inside(ring, city, attribute):
    found = ring.findall(f".//*[@data-city='{city}']//*[@{attribute}]")
    return [element.get(attribute) for element in found]


def test_every_space_is_drawn_as_what_it_holds():
    for seed in range(5):
        table = GAME.replay(GAME.seen_by(GAME.simulate(Random(seed), {}), "usa"))
        ring = ring_of(picture.DeterrencePicture(table).draw(table))
        for city, spaces in table.cities.items():
            held = [
                "gap" if space == "empty" else "piece" if isinstance(space, str) else "marks"
                for space in spaces
            ]
            assert inside(ring, city, "data-holds") == held + ["free"] * (10 - len(held))


def test_every_card_lies_on_its_city_in_order():
    table = CARD_GAME.replay(CARD_GAME.simulate(Random(1), {}))
    ring = ring_of(card_picture.Picture2X62(table).draw(table))
    assert {city: tuple(inside(ring, city, "data-card")) for city in table.stacks} == table.stacks


def test_an_overlay_keeps_its_labels_as_text():
    table = GAME.replay(GAME.simulate(Random(0), {}), 0)
    overlay = Overlay(
        cities=["omsk"],
        proof=[("omaha", 2)],
        arrows=[Arrow("omaha", "omsk", "safe", "good")],
        badges=[Badge("omsk", "<b>")],
    )
    laid = ring_of(picture.DeterrencePicture(table).draw(table, overlay)).find(
        ".//*[@data-part='overlay']"
    )
    assert [text.text for text in laid.iter("text")] == ["safe", "<b>"]
    assert [each.get("class") for each in laid[:2]] == ["lit", "proof"]
