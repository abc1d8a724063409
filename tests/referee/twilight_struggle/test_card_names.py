import pytest

import referee
from referee.reading.spelling import Vocabulary
from referee.twilight_struggle.cards import CARDS
from referee.twilight_struggle.game import GAME
from tests.referee.twilight_struggle.helpers import US, play, position


def read(name):
    return referee.parse(position(play(US, name))).moves[0].card


@pytest.mark.parametrize(
    ("name", "card"),
    [
        ("CIA", "cia-created"),
        ("decol", "decolonization"),
        ("De-Stal", "de-stalinization"),
        ("Bury You", "we-will-bury-you"),
        ("Tehran", "our-man-in-tehran"),
        ("U-2", "u-2-incident"),
        ("WWBY", "we-will-bury-you"),
        ("VoA", "voice-of-america"),
        ("D&C", "duck-and-cover"),
        ("5YP", "five-year-plan"),
        ("UN", "un-intervention"),
        ("China", "china-card"),
        ("Asia Scoring", "asia-scoring"),
    ],
)
def test_a_short_name_that_fits_one_card_is_read(name, card):
    assert read(name) == card


@pytest.mark.parametrize(
    "name", ["Iran", "Nuclear", "Latin American", "Asia", "War", "for", "Sou", "SAS"]
)
def test_a_name_that_fits_several_is_refused(name):
    with pytest.raises(referee.Unreadable):
        read(name)


def test_the_refusal_lists_them():
    with pytest.raises(referee.Unreadable, match='"nuclear-subs" or "nuclear-test-ban"'):
        read("Nuclear")


def test_no_short_name_takes_the_place_of_another_word():
    cards, sides = Vocabulary(CARDS, GAME.spellings), Vocabulary([US], GAME.spellings)
    assert [cards.read(face.name) for face in CARDS.values()] == [*CARDS]
    assert {sides.read(name) for name in ("US", "us", "America")} == {US}
