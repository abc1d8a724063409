from random import Random

import pytest

from brink.games.taps import Wizard, menu
from brink.games.twilight_struggle.app.stepping import Stepper
from referee import IllegalAction, Match
from referee.errors import Unreadable
from referee.twilight_struggle import steps
from referee.twilight_struggle.branch import Branch
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.record import Setup, TwilightRecord
from referee.twilight_struggle.steps import key_of, step_of


def tapped_games(count):
    """Each moment of some random games in which no hand is seen, with the key tapped next."""
    for rng in map(Random, range(count)):
        stepper = Stepper.on(Branch(GAME, TwilightRecord(setup=Setup())))
        while stepper.play.to_act:
            key = rng.choice(stepper.ways())[1]
            yield stepper, key
            stepper.take(key)


def test_the_taps_lead_to_the_open_steps_and_the_barred_ones_say_why():
    kinds = set()
    for stepper, key in tapped_games(6):
        ways = stepper.ways()
        assert sorted(meaning for _, meaning in ways) == sorted(map(key_of, stepper.offer))
        taps = next(taps for taps, meaning in ways if meaning == key)
        assert Wizard(menu(ways), [tap.key for tap in taps]).meaning == key
        assert stepper.question()
        kinds.add(key.partition(".")[0])
        for [tap], reason in stepper.barred_ways()[:2]:
            assert '"' not in reason
            with pytest.raises(IllegalAction) as refused:
                stepper.take(tap.key)
            assert str(refused.value) == reason
    assert kinds >= {"headline", "play", "use", "place", "remove", "target", "roll", "pass"}


def test_the_map_shows_a_begun_move_as_the_referee_then_makes_it():
    compared = 0
    for stepper, key in tapped_games(6):
        step = step_of(key)
        if isinstance(step, steps.Place | steps.Remove) and len(stepper.play.begun) > 1:
            shown, after = stepper.table().influence, stepper.play.copy()
            while after.begun:
                rest = [
                    it
                    for it in after.legal()
                    if getattr(it, "country", None) not in touched(stepper)
                ]
                if not rest:
                    break
                after.apply(rest[0])
            else:
                made = [it for it in after.table.outcomes if hasattr(it, "change")]
                for country in touched(stepper):
                    first = next(it for it in made if it.country == country)
                    assert (shown["usa"][country], shown["ussr"][country]) == (
                        first.usa,
                        first.ussr,
                    )
                    compared += 1
    assert compared > 100


def touched(stepper):
    return {step.country for step in stepper.play.begun if hasattr(step, "country")}


def test_it_also_steps_through_a_match_that_deals():
    match, rng = Match.new("twilight-struggle"), Random(1)
    while match.to_act == "chance":
        match.push(match.random_action(rng))
    stepper = Stepper(match.play)
    for _ in range(13):
        stepper.take(stepper.ways()[0][1])
    hand = match.play.table.deck.hands["ussr"].known - {"un-intervention"}
    assert {key for _, key in stepper.ways()} == {f"headline.{card}" for card in hand}
    assert all(len(taps) == 1 for taps, _ in stepper.ways())


@pytest.mark.parametrize("key", ["", "fly", "play", "play.nothing", "roll.usa.x", "pass.now"])
def test_a_key_that_names_no_step_is_unreadable(key):
    with pytest.raises(Unreadable, match="is not a step"):
        step_of(key)
