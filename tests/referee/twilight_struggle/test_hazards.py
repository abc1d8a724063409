"""Each event is played many times at random, and must do just what its hazard declares."""

from collections import defaultdict
from functools import cache
from random import Random
from types import SimpleNamespace

import pytest

from referee.record import OPPONENT
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import CARDS, CHINA, SCORING
from referee.twilight_struggle.countries import COUNTRIES
from referee.twilight_struggle.events.registry import HAZARDS
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.legal import chosen_move
from referee.twilight_struggle.outcomes import EventHappens
from referee.twilight_struggle.rules.targets import targets
from tests.referee.twilight_struggle.helpers import (
    SU,
    US,
    changes,
    coup,
    play,
    position,
    table_of,
    verdict_of,
)

TRIALS = 40
BATTLEGROUNDS = {country for country, land in COUNTRIES.items() if land.is_battleground}
# Their events move nothing that is watched here, so that another event may set them off.
QUIET = {
    US: ["formosan-resolution", "flower-power", "opec"],
    SU: ["shuttle-diplomacy", "u-2-incident", "arab-israeli-war"],
    "discards": ["norad", "arms-race"],
}
NEEDS = {"nato": "marshall-plan", "solidarity": "john-paul-ii-elected-pope"}
SIGNS_OF = {
    None: set(),
    "discards-at-random": {"opponent must discard"},
    "discards-by-choice": {"opponent must reveal", "opponent must discard"},
    "demands-ransom": {"opponent may discard"},
    "sets-off-at-random": {"opponent must discard", "another event"},
    "takes-highest": {"player must take", "another event"},
    "takes-at-random": {"player must take", "player may keep", "another event"},
    "takes-discard": {"player may fetch"},
    "sets-off-discard": {"player may fetch", "another event"},
    "redraws": {"player may discard"},
    "spends-partner": {"player must partner"},
}

every_event = pytest.mark.parametrize("card", sorted(CARDS.keys() - {CHINA}))


def table_for(card, side, rng):
    quiet = {place: [each for each in cards if each != card] for place, cards in QUIET.items()}
    everywhere = dict.fromkeys(COUNTRIES, 1)
    return table_of(
        position(
            turn=7 if card == "cambridge-five" else 8,
            to_move=side,
            defcon=rng.choice([2, 3]),
            usa=everywhere | {"uk": 6, "italy": 3, "jordan": 3},
            ussr=everywhere,
            space={side: rng.choice([2, 4]), OPPONENT[side]: 3},
            china={"holder": OPPONENT[side]},
            effects={US: [NEEDS[card]] if card in NEEDS else []},
            hands={side: [card, *quiet[side]], OPPONENT[side]: quiet[OPPONENT[side]]},
            discards=quiet["discards"],
        )
    )


def decide(table, rng):
    """Ops are declined, so that all that changes is the event's own doing."""
    ask = table.ask
    if ask.grant:
        return do.Pass(ask.side)
    if ask.topic == "defcon":
        return do.SetDefcon(ask.side, rng.choice(ask.choices))
    return chosen_move(table, rng.choice)


def trial(card, rng):
    """The table before and after the event, and what was asked; None if it did not happen."""
    side = CARDS[card].side or rng.choice([US, SU])
    table = table_for(card, side, rng)
    before, asks = table.copy(), []
    GAME.play(
        table, [do.Play(side, card)] if card in SCORING else [do.Play(side, card), do.Event(side)]
    )
    outcomes = [*table.outcomes]
    while table.events_under_way and table.result is None:
        asks.append(table.ask)
        GAME.play(table, [decide(table, rng)])
        outcomes += table.outcomes
    events = {outcome.card for outcome in outcomes if isinstance(outcome, EventHappens)}
    if card not in events:
        return None
    return SimpleNamespace(side=side, before=before, after=table, asks=asks, events=events)


@cache
def open_at_defcon_2(side):
    """The battlegrounds in which some event lets the opponent coup this side."""
    everywhere = dict.fromkeys(BATTLEGROUNDS, 1)
    table = table_of(position(defcon=2, usa=everywhere, ussr=everywhere))
    grants = [h.coup for card, h in HAZARDS.items() if h.coup and CARDS[card].side != side]
    return {c for grant in grants for c in targets(table, OPPONENT[side], grant, is_coup=True)}


def defcon_levels(hazard, defcon):
    return {
        None: {hazard.defcon_level or defcon + hazard.defcon_change},
        "player": {1, 2, 3, 4, 5},
        "opponent": {defcon - 1, defcon},
        "winner": {defcon - 1, defcon, defcon + 1},
    }[hazard.defcon_moved_by]


def coups(card, run):
    """The Ops of the event that can coup a battleground. Nobody is made to boycott, and give them."""
    if any("boycott" in ask.choices for ask in run.asks):
        return []
    grants = [ask.grant for ask in run.asks if ask.grant and ask.grant.card == card]
    return [
        grant
        for grant in grants
        if do.Coup in grant.uses and BATTLEGROUNDS.intersection(grant.within or COUNTRIES)
    ]


def exposed(run):
    return {
        (side, country)
        for side in (US, SU)
        for country in open_at_defcon_2(side)
        if run.after.influence[side][country] > run.before.influence[side][country]
    }


def signs_of_other_cards(card, run):
    signs = {"another event"} if run.events != {card} else set()
    for ask in run.asks:
        if ask.topic in ("reveal", "discard", "take", "keep", "fetch", "partner"):
            who = "player" if ask.side == run.side else "opponent"
            is_optional = not ask.count[0] if ask.topic == "discard" else do.Pass in ask.accepts
            signs.add(f"{who} {'may' if is_optional else 'must'} {ask.topic}")
    return signs - {"opponent must reveal"} if len(signs) == 1 else signs


@every_event
def test_an_event_does_what_its_hazard_declares(card):
    hazard, rng = HAZARDS[card], Random(card)
    runs = [run for _ in range(TRIALS) if (run := trial(card, rng))]
    assert runs

    levels = defaultdict(set)
    for run in runs:
        levels[run.before.defcon].add(run.after.defcon)
        assert run.after.space[run.side] - run.before.space[run.side] == hazard.space_boxes
        facing = "face-up" if run.after.china_face_up else "face-down"
        assert (facing if run.after.china_holder == run.side else None) == hazard.takes_china
    assert levels == {defcon: defcon_levels(hazard, defcon) for defcon in levels}
    offered = [grant for run in runs for grant in coups(card, run)] or [None]
    assert all(grant == hazard.coup for grant in offered)
    declared = {
        (side, country) for side, countries in hazard.exposes.items() for country in countries
    }
    assert set.intersection(*map(exposed, runs)) == declared
    assert (
        set().union(*(signs_of_other_cards(card, run) for run in runs))
        == SIGNS_OF[hazard.other_card]
    )


def a_coup_by(side, effects):
    """What a coup with a plain card of 3 Ops comes to, whatever it does to the country."""
    held = {"angola": 1}
    record = position(
        play(side, "arms-race", coup(side, "angola", 1)), usa=held, ussr=held, effects=effects
    )
    if verdict_of(record).status != "legal":
        return "refused"
    moved = changes(record)
    return moved.get("defcon"), moved.get(f"{side} military")


@every_event
def test_an_event_in_play_changes_later_plays_only_if_it_says_so(card):
    effects = {CARDS[card].side or US: [card] if CARDS[card].lasts else []}
    differs = any(a_coup_by(side, effects) != a_coup_by(side, {}) for side in (US, SU))
    assert differs == HAZARDS[card].changes_later_plays
