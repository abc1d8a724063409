"""The steps on offer add up to just the moves that the referee accepts."""

from collections import Counter
from itertools import product
from random import Random

import pytest

import referee
from referee.errors import Illegal
from referee.record import OPPONENT, SUPERPOWERS
from referee.twilight_struggle import record as do
from referee.twilight_struggle import steps
from referee.twilight_struggle.branch import Branch
from referee.twilight_struggle.cards import CARDS, CHINA
from referee.twilight_struggle.countries import COUNTRIES, REGIONS
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.legal import chosen_move
from referee.twilight_struggle.redeal import deal_anew
from tests.referee.twilight_struggle.event_cases import CASES

OPTIONS = ["participate", "boycott", "end-game", "reshuffle", *REGIONS]
PURPOSES = {
    do.Event: "event",
    do.Place: "influence",
    do.Coup: "coup",
    do.Realign: "realignment",
    do.Space: "space",
}
ONES = dict.fromkeys(SUPERPOWERS, 1)


def is_made_of_steps(table, move):
    """Whether taking the steps that the move names, as they are offered, comes to that move."""
    cards = getattr(move, "cards", [getattr(move, "card", None)])
    wanted = Counter(getattr(move, "influence", {}))
    wanted.update(getattr(move, field, None) for field in ("country", "option", "level"))
    wanted.update([PURPOSES.get(type(move)), *cards])
    kind = {do.Escape: "discard", do.Play: "play", do.Place: "place", do.Remove: "remove"}

    def choose(offer):
        for step in offer:
            value = next((getattr(step, field) for field in step.__struct_fields__), None)
            fits = step.do in ("use", kind.get(type(move), step.do))
            if fits and value is not None and wanted[value] > 0:
                # A card that is drawn in Tehran is named again to be discarded.
                wanted[value] -= step.do != "draw"
                return step
        return steps.PASS if steps.PASS in offer else offer[0]

    made = chosen_move(table, choose)
    if isinstance(made, do.Discard) and isinstance(move, do.Discard):
        return sorted(made.cards) == sorted(move.cards)
    return made == move


def is_accepted(branch, move):
    """An event that leaves its side no legal move does not count."""
    trial = branch.copy()
    try:
        trial.make(move)
    except Illegal:
        return False
    ask = trial.table.ask
    if ask.topic == "partner" and do.Pass not in ask.accepts and not trial.table.result:
        return any(is_accepted(trial, do.Play(ask.side, card)) for card in CARDS)
    return True


def near(influence, countries):
    """That influence with a point more, a point less, or a country's points elsewhere."""
    base = Counter(influence)
    for country in countries:
        variants = [base + Counter([country]), base - Counter([country])]
        for source, points in [*base.items()][:1]:
            variants.append(base - Counter({source: points}) + Counter({country: points}))
        yield from (tuple(each.items()) for each in variants)


def candidates(table, side, sample, rng):
    """Moves of every kind that the decision takes, legal or not, made without `legal`'s help."""
    held = [card for hand in table.deck.hands.values() for card in sorted(hand.known)]
    cards = [*held, table.ask.card or CHINA, CHINA, "un-intervention", *rng.sample([*CARDS], 8)]
    cards += sorted(table.deck.discards)[:4]
    influence = getattr(sample, "influence", {})
    occupied = [country for country, n in table.influence[OPPONENT[side]].items() if n]
    countries = [*influence, *rng.sample(occupied, min(6, len(occupied)))]
    countries += rng.sample([*COUNTRIES], {"influence": 30, "war": 84}.get(table.ask.topic, 4))
    amounts = [dict(each) for each in sorted({*near(influence, countries)}) if each]
    some = getattr(sample, "cards", None) or []
    by_kind = {
        do.Headline: product(cards),
        do.Play: product(cards),
        do.Take: product(cards),
        do.Escape: product(cards, [1]),
        do.Discard: product([[*some[cut:], card] for card in cards for cut in (0, 1)]),
        do.Place: product(amounts),
        do.Remove: product(amounts),
        do.Coup: product(countries, [1]),
        do.War: product(countries, [1]),
        do.Realign: product(countries, [ONES]),
        do.Contest: [[ONES]],
        do.Space: [[1]],
        do.Choose: product(OPTIONS),
        do.SetDefcon: product(range(7)),
        do.Event: [[]],
        do.Pass: [[]],
        do.Reveal: [],
    }
    return [kind(side, *fields) for kind in table.ask.accepts for fields in by_kind[kind]]


def check_decision(branch, rng):
    table = branch.table
    sample = chosen_move(table, rng.choice)
    assert is_accepted(branch, sample), sample
    for move in candidates(table, sample.by, sample, rng):
        if table.ask.topic == "setup" and sum(move.influence.values()) > table.ask.count[0] > 0:
            continue  # The handicap is placed by steps of its own.
        assert is_made_of_steps(table, move) == is_accepted(branch, move), move


def decisions(record):
    """The game before each move of the record, and at its end."""
    branch = Branch(GAME, referee.parse({**record, "moves": []}))
    for move in [*referee.parse(record).moves, None]:
        if branch.table.result is None and branch.table.ask.topic != "unseen":
            yield branch.copy()
        if move:
            branch.make(move)


@pytest.mark.parametrize("card", sorted(CARDS))
def test_every_event_with_the_hands_unseen_and_dealt(card):
    rng = Random(card)
    for record, _, _ in CASES[card]:
        for view in decisions(record):
            ask = view.table.ask
            if ask.topic != "round" or view.table.effects:
                check_decision(view, rng)
                if ask.card == "un-intervention" or not (ask.grant or ask.quotas):
                    check_decision(deal_anew(view, rng).branch, rng)


@pytest.mark.parametrize("seed", range(3))
def test_the_decisions_of_whole_games(seed):
    rng, record = Random(seed), GAME.simulate(Random(seed), {})
    branch, met = Branch(GAME, do.TwilightRecord(setup=record.setup)), Counter()
    for move in record.moves:
        ask, is_bound = branch.table.ask, {"bear-trap", "quagmire", "missile-envy"}
        kind = ask.topic, ask.card == CHINA, *sorted(is_bound & branch.table.effects.keys())
        if isinstance(move, do.Action) and met[kind] < 4:
            met[kind] += 1
            check_decision(branch, rng)
        branch.make(move)
    assert len(met) > 8
