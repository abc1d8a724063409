import pytest

import referee
from brink.services.rulebook import look_up, readings
from referee import registry
from referee.twilight_struggle.cards import CARDS, CHINA


def ids(*typed):
    return [rule.id for rule in look_up(typed)]


def test_every_card_finds_its_own_rule_first():
    for card, face in CARDS.items():
        own = "china-card" if card == CHINA else f"card.{card}"
        assert ids("twilight-struggle", face.name)[0] == f"twilight-struggle.{own}"


@pytest.mark.parametrize(
    ("typed", "first", "other"),
    [
        ("nato", "twilight-struggle.card.nato", "twilight-struggle.card.brush-war"),
        ("D&C", "twilight-struggle.card.duck-and-cover", "twilight-struggle.readings"),
        ("Camp David Accords", "twilight-struggle.card.camp-david-accords", "arab-israeli-war"),
        ("coups", "twilight-struggle.coup", "defcon-1.coup.area"),
        ("treaty", "deterrence.treaty.piece", "deterrence.readings"),
        ("2x62 peace", "deterrence-2x62.peace.treaties", "deterrence-2x62.readings"),
        ("winter", "three-phase-war.launch.winter", "three-phase-war.readings"),
        ("held scoring card", "twilight-struggle.scoring.held", "twilight-struggle.readings"),
    ],
)
def test_a_word_finds_its_rules_and_readings(typed, first, other):
    found = ids(*typed.split())
    assert found[0] == first
    assert any(each.endswith(other) for each in found)


def test_a_game_in_front_narrows_the_search():
    assert {each.partition(".")[0] for each in ids("defcon-1", "coup")} == {"defcon-1"}


@pytest.mark.parametrize("game", registry.GAMES)
def test_each_games_readings_are_plain_text_and_name_its_options(game):
    text = " ".join(reading.text for reading in readings(game))
    assert not {*"|`*"} & {*text}
    assert all(reading.text.endswith(".") for reading in readings(game))
    assert all(reading.option in text for reading in registry.load(game).readings)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("olympcs", '"olympic games"'), ("deterence", '"deterrence"'), ("?", "name a game, a card")],
)
def test_a_near_miss_is_named(typed, advice):
    with pytest.raises(referee.Unreadable, match=advice):
        look_up([typed])
