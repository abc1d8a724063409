"""A hand-set Twilight Struggle player: the usual advice, with every step valued in rough VP.

It fights for the battlegrounds of regions that have yet to score, coups for its Military Ops, sends
the opponent's worst events to space, and times its scoring cards. It looks no further than a card.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from random import Random
from statistics import fmean

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import steps
from referee.twilight_struggle.asks import Grant, Quota
from referee.twilight_struggle.cards import CARDS, CHINA, ERA_OF, SCORING, Card
from referee.twilight_struggle.countries import COUNTRIES, REGION_OF, STABILITY, Country, as_region
from referee.twilight_struggle.events.conditions import barred, unmet
from referee.twilight_struggle.events.registry import EVENTS, HAZARDS
from referee.twilight_struggle.play import TwilightPlay
from referee.twilight_struggle.rules import coup, placement, realignment, scoring, space, turn
from referee.twilight_struggle.rules.cardplay import UN
from referee.twilight_struggle.rules.dice import FACES
from referee.twilight_struggle.rules.hands import rounds_left
from referee.twilight_struggle.rules.modifiers import granted, worth
from referee.twilight_struggle.rules.targets import degrades_defcon, targets
from referee.twilight_struggle.state import Ended
from referee.twilight_struggle.steps import Step
from solver.twilight_struggle.win.scoreboard import Scoreboard, weight

# The VP that an Op is usually worth.
OP = 0.8
OPENINGS = {
    "ussr": {"poland": 4, "east-germany": 4, "yugoslavia": 1},
    "usa": {"west-germany": 4, "italy": 4, "iran": 2},
}
# The events that the map and the score do not show the worth of, in VP for the side that has them.
EVENT_WORTHS = {
    "red-scare-purge": 4.5,
    "containment": 3,
    "brezhnev-doctrine": 3,
    "quagmire": 3,
    "bear-trap": 3,
    "de-stalinization": 4.5,
    "we-will-bury-you": 3,
    "grain-sales-to-soviets": 3.5,
    "missile-envy": 2,
    "aldrich-ames-remix": 2.5,
    "terrorism": 2,
    "junta": 3.5,
    "defectors": 1,
    UN: 1.5,
}


def choose(play: TwilightPlay, offer: Sequence[Step], rng: Random) -> Step:
    """A little noise breaks ties, and keeps its games apart."""
    advice = Advice(play)
    return max(offer, key=lambda step: advice.value(step) + 0.05 * rng.random())


class Advice:
    """The worth of each step to the side to act. It reads only that side's hand."""

    def __init__(self, play: TwilightPlay) -> None:
        self.table, self.begun, self.ask = play.table, play.begun, play.table.ask
        self.side, self.enemy = play.to_act, OPPONENT[play.to_act]
        self.hand = play.table.deck.hands[self.side].known
        self.placed: dict[Country, int] = {}
        for step in play.begun:
            if isinstance(step, steps.Place | steps.Remove):
                self.placed[step.country] = self.placed.get(step.country, 0) + 1
        self._worths: dict[tuple[Country, int, int], float] = {}

    def value(self, step: Step) -> float:
        match step:
            case steps.Place(country) | steps.Remove(country):
                return self._influence(country, 1 if isinstance(step, steps.Place) else -1)
            case steps.Target(country):
                return self._target(country)
            case steps.Use(purpose):
                return self._use(purpose)
            case steps.Headline(card):
                return self._event(card) - 0.6 * OP * CARDS[card].ops * (not self._is_hostile(card))
            case steps.Play(card):
                return self._play(card)
            case steps.Discard(card) | steps.HandOver(card):
                return self._discard(card)
            case steps.Take(card):
                return self._event(card) if self.ask.card == "star-wars" else self._in_hand(card)
            case steps.SetDefcon(level):
                return 1 - abs(level - 2)
        return -1 if isinstance(step, steps.Lift) or step == steps.Choose("boycott") else 0

    @cached_property
    def _scoreboard(self) -> Scoreboard:
        return Scoreboard(self.table, self.side)

    @cached_property
    def _urgency(self) -> dict[str, float]:
        """How soon each region will score."""
        deck, urgency = self.table.deck, {}
        for card, area in SCORING.items():
            usual = 0.45 if ERA_OF[card] not in deck.eras else 0.65 if card in deck.discards else 1
            urgency[area] = 1.5 if card in self.hand else usual
        return urgency

    def _country(self, country: Country, own: int, enemy: int) -> float:
        """What the country is worth with so much influence in it."""
        if (known := self._worths.get(key := (country, own, enemy))) is not None:
            return known
        influence, region, side = self.table.influence, REGION_OF[country], self.side
        now = weight(country, side, influence[side][country] - influence[self.enemy][country])
        scored = self._scoreboard.gain(region, weight(country, side, own - enemy) - now)
        stability, surplus = STABILITY[country], abs(own - enemy)
        grip = 0.5 * min(surplus / stability, 1) + 0.5 * (surplus >= stability)
        grip += 0.1 * (surplus > stability)
        held = grip * (1 if own > enemy else -1) + 0.1 * ((own > 0) - (enemy > 0))
        land = COUNTRIES[country]
        total = held * (2.8 if land.is_battleground else 0.4) + 0.4 * max(-8, min(scored, 8))
        if own and not influence[side][country]:
            opened = [it for it in land.neighbours if not placement.in_reach(self.table, side, it)]
            total += 0.5 * sum(COUNTRIES[it].is_battleground for it in opened)
        self._worths[key] = total * self._urgency[region]
        return self._worths[key]

    def _change(self, country: Country, whose: Superpower, points: int, done: int = 0) -> float:
        """The gain from adding so many points, after those that are `done`."""

        def after(change: int) -> float:
            there = {side: own[country] for side, own in self.table.influence.items()}
            there[whose] = max(0, there[whose] + change)
            return self._country(country, there[self.side], there[self.enemy])

        return after(done + points) - after(done)

    def _influence(self, country: Country, sign: int) -> float:
        ask, done = self.ask, self.placed.get(country, 0)
        if ask.topic == "setup":
            there = self.table.influence[self.side][country] + done
            return (there < OPENINGS[self.side].get(country, 0)) * STABILITY[country]
        if ask.grant:
            left = placement.unspent(self.table, self.side, ask.grant, self.placed)
            return self._placing(country, left)
        quota = next(each for each in ask.quotas if each.sign == sign)
        points = sign * quota.portion(country)
        # De-Stalinization takes influence away only to place it again.
        refund = 1.2 * OP * (quota.side == self.side and sign < 0)
        return self._change(country, quota.side, points, points * done) + refund

    def _placing(self, country: Country, ops: int) -> float:
        """The best gain for each Op, of putting some of them here."""
        table, side, done, best = self.table, self.side, self.placed.get(country, 0), 0.01
        paid = placement.cost(table, side, country, done)
        surplus = table.influence[side][country] + done - table.influence[self.enemy][country]
        for points in range(1, ops + 1):
            if (cost := placement.cost(table, side, country, done + points) - paid) > ops:
                break
            # Control that is only broken is soon mended, at half the price.
            share = 0.6 if cost > points and surplus + points < 0 else 1
            best = max(best, share * self._change(country, side, points, done) / cost)
        return best

    def _target(self, country: Country) -> float:
        if self.ask.topic == "war":
            there = self.table.influence[self.enemy][country]
            odds = 0.5 - len(realignment.support(self.table, self.enemy, country)) / 6
            return odds * (2 + self._seized(country, 2 * there))
        is_coup = self.begun == [steps.USE["coup"]]
        return self._coup(country, self.ask.grant) if is_coup else self._realignment(country)

    def _seized(self, country: Country, margin: int) -> float:
        own, enemy = (self.table.influence[side][country] for side in (self.side, self.enemy))
        after = own + max(margin - enemy, 0), max(enemy - max(margin, 0), 0)
        return self._country(country, *after) - self._country(country, own, enemy)

    def _coup(self, country: Country, grant: Grant) -> float:
        table, side = self.table, self.side
        margins = [coup.margin(table, side, grant, country, die) for die in FACES]
        earned = min(turn.shortfall(table, side), granted(table, side, grant)) * (not grant.is_free)
        # The coup that brings DEFCON to 2 is one that the opponent does not get.
        denied = table.defcon == 3 and degrades_defcon(table, side, country)
        return fmean(self._seized(country, margin) for margin in margins) + 0.6 * earned + denied

    def _realignment(self, country: Country) -> float:
        own, enemy = (
            realignment.advantages(self.table, s, country) for s in (self.side, self.enemy)
        )
        gaps = [one - other + len(own) - len(enemy) for one in FACES for other in FACES]
        losses = {
            gap: self._change(country, self.enemy if gap > 0 else self.side, -abs(gap))
            for gap in set(gaps)
        }
        return fmean(map(losses.__getitem__, gaps))

    def _use(self, purpose: steps.Purpose) -> float:
        table, side, grant, card = self.table, self.side, self.ask.grant, self.ask.card
        ops = granted(table, side, grant)
        match purpose:
            case "influence":
                open_ = placement.open_to_placement(table, side)
                best = sorted((self._placing(country, ops) for country in open_), reverse=True)
                return ops * fmean(best[: (ops + 1) // 2] or [0])
            case "coup":
                open_ = targets(table, side, grant, is_coup=True)
                is_fatal = table.defcon == 2
                calm = [it for it in open_ if not (is_fatal and degrades_defcon(table, side, it))]
                return max((self._coup(country, grant) for country in calm), default=0)
            case "realignment":
                open_ = targets(table, side, grant, is_coup=False)
                return 0.6 * ops * max(map(self._realignment, open_))
            case "space":
                return 1 - min(self._event(card), 0) if self._is_hostile(card) else 1
        if self._is_hostile(card):  # It goes first, so that the Ops can mend what it does.
            return self._use("influence") + 0.1
        return self._event(card) + (ops * OP if card == UN else 0)

    def _is_hostile(self, card: Card) -> bool:
        return CARDS[card].side == self.enemy

    def _in_hand(self, card: Card) -> float:
        if card == CHINA:
            return 2 * OP
        ops, event = OP * worth(self.table, self.side, card), self._event(card)
        if card in SCORING or self._is_hostile(card):
            return ops + event
        return max(ops, event)

    def _play(self, card: Card) -> float:
        if self.ask.topic == "partner":
            return OP * CARDS[card].ops - self._event(card)
        value = self._in_hand(card)
        if card in SCORING:  # A bad region is left for later, in the hope of mending it.
            return 2 + value if value > 0 else -1 + 3 * (rounds_left(self.table, self.side) <= 2)
        if self._is_hostile(card) and not space.objection(self.table, self.side, card):
            return max(value, 1)
        return value - 1.5 * OP * (self.ask.topic == "keep")

    def _discard(self, card: Card) -> float:
        if self.ask.topic == "discard" and self.ask.side != self.side:
            return OP * CARDS[card].ops + 2 * (CARDS[card].side == self.enemy)
        is_ransom = self.ask.price > 0
        return (6 if is_ransom else OP) - self._in_hand(card)

    def _event(self, card: Card) -> float:
        """Its worth to this side: what it does at once, and a guess at its first choice."""
        table, owner = self.table, CARDS[card].side or self.side
        sign = 1 if owner == self.side else -1
        if barred(table, card) or unmet(table, owner, card):
            return 0
        if card in EVENT_WORTHS:
            return sign * EVENT_WORTHS[card]
        if card in SCORING:
            return self._scoring(card)
        trial, ask = table.snapshot(), None
        with suppress(Ended, StopIteration):
            ask = next(EVENTS[card](trial, owner) or iter(()))
        value = trial.lead(self.side) - table.lead(self.side) + sign * HAZARDS[card].space_boxes
        for side, after in trial.influence.items():
            before = table.influence[side]
            changed = [it for it in COUNTRIES if after[it] != before[it]] if after != before else []
            value += sum(self._change(it, side, after[it] - before[it]) for it in changed)
        if ask and ask.quotas:
            return value + self._quota(ask.quotas[0], sign)
        if ask and ask.grant:
            return value + sign * OP * ask.grant.printed
        return value + sign * (2.2 if ask and ask.topic == "war" else 1 if ask else 0)

    def _quota(self, quota: Quota, sign: int) -> float:
        gains = [
            sign * self._change(it, quota.side, quota.sign * quota.portion(it))
            for it in quota.limits
        ]
        return sign * (sum(sorted(gains, reverse=True)[: quota.most]) + OP * len(quota.fixed))

    def _scoring(self, card: Card) -> float:
        if region := as_region(SCORING[card]):
            return -self._scoreboard.gain(region, -self._scoreboard.tallies[region])
        own, enemy = (scoring.southeast_asia(self.table, side) for side in (self.side, self.enemy))
        return own - enemy
