"""The steps that are open at each decision, and the move that they add up to.

No rule is stated here. Each list is what the referee's own checks have no objection to. Where a
hand is partly unknown, the lists have every card that it may hold. Ops are placed only where
Chernobyl is sure to allow it.
"""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Any, TypeVar

from referee.play import CHANCE, Actor
from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle import steps
from referee.twilight_struggle.asks import Ask, Grant, Quota, Topic
from referee.twilight_struggle.cards import CHINA, SCORING, Card
from referee.twilight_struggle.countries import Country
from referee.twilight_struggle.deck import Deck
from referee.twilight_struggle.events import exchanges
from referee.twilight_struggle.rules import cardplay, placement, rounds, space, targets, turn
from referee.twilight_struggle.rules.cardplay import UN
from referee.twilight_struggle.rules.modifiers import granted, worth
from referee.twilight_struggle.rules.operations import realignments_allowed
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.steps import PASS, PLACE, PLAY, REMOVE, ROLLS, TARGET, USE, Step

T = TypeVar("T")
# Who acts, and the steps that are open. Chance takes each entry of its list equally often.
Offer = tuple[Actor, Sequence[Step]]
# A move in the making: it yields each offer, is sent the step that is taken, and returns a T.
Stepping = Generator[Offer, Any, T]


def next_move(table: Table) -> Stepping[do.Action]:
    """The steps of the move that the table waits for. They leave the table as it is."""
    ask = table.ask
    return _STEPS[ask.topic](table, ask, ask.side or SUPERPOWERS[0])


def chosen_move(table: Table, choose: Callable[[Sequence[Step]], Step]) -> do.Action:
    """The move that comes of choosing one step from each offer, chance's too."""
    stepping = next_move(table)
    try:
        _, offer = next(stepping)
        while True:
            _, offer = stepping.send(choose(offer))
    except StopIteration as finished:
        move: do.Action = finished.value
        return move


def deal(deck: Deck) -> Stepping[list[do.Hand]]:
    """Deal the cards that have just been drawn, by turns, and write down the hands.

    What was left of the deck goes before any card that was shuffled in.
    """
    hands = {side: hand for side, hand in deck.hands.items() if hand.hidden}
    dealt: dict[Superpower, list[Card]] = {side: [] for side in hands}
    piles = [sorted(deck.unseen - deck.pile), sorted(deck.pile)]
    for number in range(max(hand.hidden for hand in hands.values())):
        for side, hand in hands.items():
            if number < hand.hidden:
                pile = piles[0] or piles[1]
                step = yield CHANCE, [*map(steps.DEAL[side].__getitem__, pile)]
                pile.remove(step.card)
                dealt[side].append(step.card)
    return [do.Hand(side, sorted([*hand.known, *dealt[side]])) for side, hand in hands.items()]


def _passing(ask: Ask) -> list[Step]:
    return [PASS] if do.Pass in ask.accepts else []


def _roll(side: Superpower) -> Stepping[int]:
    roll: steps.Roll = yield CHANCE, ROLLS[side]
    return roll.die


def _roll_both() -> Stepping[dict[Superpower, int | None]]:
    return {"ussr": (yield from _roll("ussr")), "usa": (yield from _roll("usa"))}


def _headline(table: Table, _ask: Ask, side: Superpower) -> Stepping[do.Action]:
    cards = [card for card in table.deck.possible_hand(side) if turn.may_headline(card)]
    step = yield side, [*map(steps.Headline, cards)]
    return do.Headline(side, step.card)


def _round(table: Table, _ask: Ask, side: Superpower) -> Stepping[do.Action]:
    hand = table.deck.possible_hand(side)
    offer: list[Step] = [
        PLAY[card] for card in (*hand, CHINA) if not rounds.objection_to_play(table, side, card)
    ]
    if rounds.is_trapped(table, side):
        offer += [
            steps.Discard(card)
            for card in hand
            if not rounds.objection_to_escape(table, side, card)
        ]
    if not rounds.objection_to_pass(table, side):
        offer.append(PASS)
    step = yield side, offer
    if isinstance(step, steps.Play):
        return do.Play(side, step.card)
    if isinstance(step, steps.Discard):
        return do.Escape(side, step.card, (yield from _roll(side)))
    return do.Pass(side)


def _use(table: Table, ask: Ask, side: Superpower) -> Stepping[do.Action]:
    grant = ask.grant
    assert grant is not None
    step = yield side, [*map(USE.__getitem__, _purposes(table, ask, side, grant)), PASS]
    match getattr(step, "purpose", None):
        case "event":
            return do.Event(side)
        case "influence":
            return do.Place(side, (yield from _place_with_ops(table, side, grant)))
        case "space":
            return do.Space(side, (yield from _roll(side)))
        case "coup":
            step = yield side, _aim(targets.targets(table, side, grant, is_coup=True))
            return do.Coup(side, step.country, (yield from _roll(side)))
        case "realignment":
            step = yield side, _aim(targets.targets(table, side, grant, is_coup=False))
            return do.Realign(side, step.country, (yield from _roll_both()))
    return do.Pass(side)


def _purposes(table: Table, ask: Ask, side: Superpower, grant: Grant) -> Iterable[steps.Purpose]:
    """The uses that can be carried through."""
    card, accepts = grant.card, ask.accepts
    if (
        do.Event in accepts
        and not cardplay.objection_to_event(table, side, card, for_ops_only=ask.is_forced)
        and (card != UN or exchanges.partners(table, side))
    ):
        yield "event"
    if do.Place in accepts and placement.can_place(table, side, grant):
        yield "influence"
    if do.Coup in accepts and targets.has_target(table, side, grant, is_coup=True):
        yield "coup"
    if do.Realign in accepts and targets.has_target(table, side, grant, is_coup=False):
        yield "realignment"
    if do.Space in accepts and not space.objection(table, side, card):
        yield "space"


def _aim(countries: Iterable[Country]) -> list[Step]:
    return [TARGET[country] for country in countries]


def _place_with_ops(table: Table, side: Superpower, grant: Grant) -> Stepping[dict[Country, int]]:
    placed: dict[Country, int] = {}
    countries = placement.open_to_placement(table, side)
    while countries := placement.affordable(table, side, grant, placed, countries):
        offer: list[Step] = [PLACE[country] for country in countries]
        step = yield side, [*offer, PASS] if placed else offer
        if isinstance(step, steps.Pass):
            break
        placed[step.country] = placed.get(step.country, 0) + 1
    return placed


def _realign_again(table: Table, ask: Ask, side: Superpower) -> Stepping[do.Action]:
    grant, tried = ask.grant, ask.choices
    assert grant is not None
    countries = targets.targets(table, side, grant, is_coup=False)
    if len(tried) >= granted(table, side, grant):  # Only a regional bonus is left.
        countries = [
            country
            for country in countries
            if len(tried) < realignments_allowed(table, side, grant, (*tried, country))
        ]
    step = yield side, [*_aim(countries), PASS]
    if isinstance(step, steps.Pass):
        return do.Pass(side)
    return do.Realign(side, step.country, (yield from _roll_both()))


def _set_up(table: Table, ask: Ask, side: Superpower) -> Stepping[do.Action]:
    """The free influence. A handicap is left until the rules ask for it alone."""
    free, with_handicap = ask.count
    countries = ask.choices or [country for country, n in table.influence[side].items() if n]
    offer = [PLACE[country] for country in countries]
    placed: Counter[Country] = Counter()
    for _ in range(free or with_handicap):
        placed[(yield side, offer).country] += 1
    return do.Place(side, dict(placed))


def _meet_quota(_table: Table, ask: Ask, side: Superpower) -> Stepping[do.Action]:
    chosen: dict[Country, int] = {}
    # The quotas that the steps so far still fit, each with its next steps.
    fitting = [(quota, _quota_steps(quota, chosen)) for quota in ask.quotas]
    may_stop = do.Pass in ask.accepts
    while offer := [step for _, open_ in fitting for step in open_]:
        if len(fitting) > 1:
            offer = [*dict.fromkeys(offer)]
        step = yield side, [*offer, PASS] if may_stop else offer
        if isinstance(step, steps.Pass):
            break
        quotas = [quota for quota, open_ in fitting if step in open_]
        chosen[step.country] = chosen.get(step.country, 0) + quotas[0].portion(step.country)
        fitting = [(quota, _quota_steps(quota, chosen)) for quota in quotas]
        may_stop = any(quota.at_most for quota in quotas)
    if not chosen:
        return do.Pass(side)
    return (do.Place if fitting[0][0].sign > 0 else do.Remove)(side, chosen)


def _quota_steps(quota: Quota, chosen: dict[Country, int]) -> list[Step]:
    by_country = PLACE if quota.sign > 0 else REMOVE
    return [by_country[country] for country in quota.room(chosen)]


def _war(_table: Table, ask: Ask, side: Superpower) -> Stepping[do.Action]:
    step = yield side, _aim(ask.choices)
    return do.War(side, step.country, (yield from _roll(side)))


def _contest(_table: Table, _ask: Ask, side: Superpower) -> Stepping[do.Action]:
    return do.Contest(side, (yield from _roll_both()))


def _option(_table: Table, ask: Ask, side: Superpower) -> Stepping[do.Action]:
    step = yield side, [*map(steps.Choose, ask.choices), *_passing(ask)]
    return do.Pass(side) if step == PASS else do.Choose(side, step.option)


def _defcon(_table: Table, ask: Ask, side: Superpower) -> Stepping[do.Action]:
    step = yield side, [*map(steps.SetDefcon, ask.choices), PASS]
    return do.Pass(side) if step == PASS else do.SetDefcon(side, step.level)


def _take(table: Table, ask: Ask, side: Superpower) -> Stepping[do.Action]:
    victim = OPPONENT[side]
    if ask.picker == CHANCE:
        return do.Take(side, *(yield from _draw_from_hand(table, victim, 1)))
    hand = table.deck.possible_hand(victim)
    cards = [card for card in hand if not exchanges.objection_to_envy(table, victim, card)]
    step = yield victim, [*map(steps.HandOver, cards)]
    return do.Take(side, step.card)


def _fetch(_table: Table, ask: Ask, side: Superpower) -> Stepping[do.Action]:
    step = yield side, [*map(steps.Take, ask.choices), PASS]
    return do.Pass(side) if step == PASS else do.Take(side, step.card)


def _keep(table: Table, ask: Ask, side: Superpower) -> Stepping[do.Action]:
    assert ask.card is not None
    cards = [ask.card, UN] if exchanges.may_mute(table, ask.card) else [ask.card]
    step = yield side, [*map(PLAY.__getitem__, cards), PASS]
    return do.Pass(side) if step == PASS else do.Play(side, step.card)


def _partner(table: Table, ask: Ask, side: Superpower) -> Stepping[do.Action]:
    offer: list[Step] = [PLAY[card] for card in exchanges.partners(table, side)]
    if not exchanges.objection_to_no_partner(table, side):
        offer += _passing(ask)
    step = yield side, offer
    return do.Pass(side) if step == PASS else do.Play(side, step.card)


def _discard(table: Table, ask: Ask, side: Superpower) -> Stepping[do.Action]:
    if ask.picker == CHANCE:
        return do.Discard(side, (yield from _draw_from_hand(table, side, ask.count[1])))

    def candidates(chosen: Sequence[Card]) -> list[Card]:
        hand = table.deck.possible_hand(side, beside=chosen)
        return [card for card in hand if worth(table, side, card) >= ask.price]

    return (yield from _pick_discards(ask, side, candidates))


def _sift(table: Table, ask: Ask, side: Superpower) -> Stepping[do.Action]:
    pile, drawn = sorted(table.deck.pile), []
    for _ in range(min(ask.count[1], len(pile))):
        drawn.append((yield CHANCE, [*map(steps.Draw, pile)]).card)
        pile.remove(drawn[-1])
    return (yield from _pick_discards(ask, side, lambda chosen: sorted({*drawn} - {*chosen})))


def _pick_discards(
    ask: Ask, side: Superpower, candidates: Callable[[Sequence[Card]], list[Card]]
) -> Stepping[do.Action]:
    least, most = ask.count
    chosen: list[Card] = []
    # Even a side that can only pass is asked, or its silence would give its hand away.
    while not chosen or len(chosen) < most:
        offer: list[Step] = [*map(steps.Discard, candidates(chosen))]
        step = yield ask.picker or side, [*offer, PASS] if len(chosen) >= least else offer
        if step == PASS:
            break
        chosen.append(step.card)
    return do.Discard(side, chosen) if chosen else do.Pass(side)


def _draw_from_hand(table: Table, side: Superpower, number: int) -> Stepping[list[Card]]:
    """The odds are exact for a known hand. Else they take its possible cards as equally likely."""
    hand = table.deck.hands[side]
    drawn: list[Card] = []
    for _ in range(number):
        cards = table.deck.possible_hand(side, beside=drawn)
        known = [steps.Draw(card) for card in cards if card in hand.known]
        unseen = [steps.Draw(card) for card in cards if card not in hand.known]
        hidden = len(hand) - len(drawn) - len(known)
        drawn.append((yield CHANCE, known * (len(unseen) or 1) + unseen * hidden).card)
    return drawn


def _reveal(table: Table, ask: Ask, side: Superpower) -> Stepping[do.Action]:
    yield side, [steps.Reveal()]
    hand = table.deck.hands[side]
    if hand.hidden:
        return do.Reveal(side, None)
    is_whole_hand = ask.count[0] > 0
    return do.Reveal(side, sorted(hand.known if is_whole_hand else hand.known & SCORING.keys()))


_STEPS: dict[Topic, Callable[[Table, Ask, Superpower], Stepping[do.Action]]] = {
    "setup": _set_up,
    "headline": _headline,
    "round": _round,
    "use": _use,
    "ops": _use,
    "realignment": _realign_again,
    "influence": _meet_quota,
    "norad": _meet_quota,
    "war": _war,
    "option": _option,
    "contest": _contest,
    "defcon": _defcon,
    "take": _take,
    "fetch": _fetch,
    "keep": _keep,
    "partner": _partner,
    "discard": _discard,
    "sift": _sift,
    "reveal": _reveal,
}
