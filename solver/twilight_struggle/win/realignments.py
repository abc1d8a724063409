"""The best order of realignments, where only the final scoring follows them.

Here more influence of one's own, or less of the enemy's, never does harm: the better map can copy
the worse one's attempts, with dice no worse, and scores no less. So a failed attempt is worth no
more than a skipped one, and a roll no more than a better roll.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from math import ceil, floor
from typing import NamedTuple

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.countries import (
    COUNTRIES,
    COUNTRIES_IN,
    REGION_OF,
    STABILITY,
    Country,
    Region,
)
from referee.twilight_struggle.rules import realignment
from referee.twilight_struggle.rules.modifiers import bonus, granted
from referee.twilight_struggle.rules.targets import nato_shields
from referee.twilight_struggle.state import Table
from solver.twilight_struggle.win.scoreboard import Scoreboard, best_gains, net, weight

PAIRS = 36
DIFFERENCES = range(-5, 6)
# The bits that hold the influence which one side has lost in a country.
_LOSS_BITS = 7


class Roll(NamedTuple):
    """What some pairs of dice do. In one of them the side's die is higher by `difference`."""

    pairs: int
    lost: int
    removed: int
    difference: int


@cache
def rolls(edge: int, own: int, enemy: int) -> tuple[Roll, ...]:
    """The distinct results of one attempt, the best first."""
    found: dict[tuple[int, int], Roll] = {}
    for difference in reversed(DIFFERENCES):
        margin = difference + edge
        result = min(own, max(0, -margin)), min(enemy, max(0, margin))
        pairs = 6 - abs(difference) + (found[result].pairs if result in found else 0)
        found[result] = Roll(pairs, *result, difference)
    return tuple(found.values())


def dice_for(side: Superpower, difference: int) -> dict[Superpower, int | None]:
    """A pair of dice in which the side's is so much higher."""
    low = (7 - abs(difference)) // 2
    return {side: low + max(0, difference), OPPONENT[side]: low + max(0, -difference)}


def edge_in(table: Table, side: Superpower, country: Country) -> int:
    """How much more the side adds to its die than the enemy does."""
    own, enemy = (
        len(realignment.advantages(table, each, country))
        + realignment.iran_contra_modifier(table, each)
        for each in (side, OPPONENT[side])
    )
    return own - enemy


class Attempts(NamedTuple):
    """The attempts that are `left`, if all go to countries that keep the regional `bonus`."""

    left: int
    bonus: int

    @classmethod
    def pending(cls, table: Table) -> "Attempts":
        ask = table.ask
        assert ask.side is not None
        assert ask.grant is not None
        tried = ask.choices if ask.topic == "realignment" else ()
        extra = bonus(table, ask.side, ask.grant.card, tried)
        return cls(granted(table, ask.side, ask.grant) + extra - len(tried), extra)


class _Target(NamedTuple):
    """A country as the attempts begin. `neighbours` are those that are targets too, by number."""

    country: Country
    own: int
    enemy: int
    # The side's surplus at the scoring, if no attempt changes it. An event may yet add some.
    surplus: int
    edge: int
    bonus: int
    neighbours: tuple[int, ...]
    # Whether NATO would close it, were the USA to gain control.
    may_close: bool


class Plan(NamedTuple):
    """All that the best realignments depend on. `short` is the VP that the side must gain."""

    side: Superpower
    targets: tuple[_Target, ...]
    tallies: tuple[tuple[Region, int], ...]
    formosa: bool
    short: int


def plan(table: Table, countries: Sequence[Country], end: Table, needed: int) -> Plan:
    """For the attempts that the table waits for. Without them, `end` is the map that is scored."""
    side, card = table.ask.side, table.ask.card
    assert side is not None
    board = Scoreboard(end, side)
    numbers = {country: number for number, country in enumerate(countries)}
    held = table.copy()
    held.influence["usa"] = dict.fromkeys(COUNTRIES, 1 << _LOSS_BITS * 2)
    targets = tuple(
        _Target(
            country,
            table.influence[side][country],
            table.influence[OPPONENT[side]][country],
            end.influence[side][country] - end.influence[OPPONENT[side]][country],
            edge_in(table, side, country),
            bonus(table, side, card, (country,)),
            tuple(numbers[each] for each in COUNTRIES[country].neighbours if each in numbers),
            side == "ussr" and nato_shields(held, country),
        )
        for country in countries
    )
    regions = dict.fromkeys(REGION_OF[country] for country in countries)
    tallies = tuple((region, board.tallies[region]) for region in regions)
    return Plan(side, targets, tallies, board.formosa, needed - board.total)


def surroundings(countries: Sequence[Country]) -> frozenset[Country]:
    """The countries whose influence can bear on realignments in these, or on their score."""
    regions = {REGION_OF[country] for country in countries}
    return frozenset().union(
        *(COUNTRIES_IN[region] for region in regions),
        *(COUNTRIES[country].neighbours for country in countries),
    )


class _Outlook(NamedTuple):
    """A region after some rolls."""

    gained: int
    # The most that it can still gain, by the number of countries that change hands.
    ceilings: list[int]
    # What a single attempt can gain, how many pairs of dice do, and the target.
    shots: list[tuple[int, int, int]]


class _Best(NamedTuple):
    """A chance, and the target that gives it. With no target, the chance is only a ceiling."""

    chance: int
    target: int | None = None


class Realigner:
    """The search for one plan. A chance is an integer out of `_sure`, so it is exact and quick."""

    def __init__(self, plan: Plan, attempts: Attempts, spend: Callable[[], None]) -> None:
        self._plan = plan
        self._attempts = attempts
        self._spend = spend
        self._sure = PAIRS**attempts.left
        self._members = {
            region: [n for n, each in enumerate(plan.targets) if REGION_OF[each.country] == region]
            for region, _ in plan.tallies
        }
        # A map is an integer: the influence lost so far by each side in each target.
        self._regions: list[tuple[Region, int, int, dict[int, _Outlook]]] = [
            (region, tally, self._mask(self._members[region]), {}) for region, tally in plan.tallies
        ]
        self._known: dict[Hashable, _Best] = {}

    def chance(self, floor_: Fraction, enough: Fraction) -> Fraction:
        """The side's best chance; or a ceiling, up to `floor_`; or one that is `enough`."""
        least, goal = floor(floor_ * self._sure), ceil(enough * self._sure)
        return Fraction(self._best(0, *self._attempts, least, goal).chance, self._sure)

    def line(self, *, is_lucky: bool) -> Iterator[do.Action]:
        """The best attempts, with the dice that are best for the side or else the worst."""
        side, losses, (left, extra) = self._plan.side, 0, self._attempts
        while left > 0:
            number = self._best(losses, left, extra, 0, self._sure).target
            if number is None or number < 0:
                yield do.Pass(side)
                return
            target = self._plan.targets[number]
            roll = self._rolls(losses, number)[0 if is_lucky else -1]
            yield do.Realign(side, target.country, dice_for(side, roll.difference))
            losses += _packed(number, roll)
            left, extra = left - 1 - max(0, extra - target.bonus), min(extra, target.bonus)

    def _best(self, losses: int, left: int, extra: int, least: int, goal: int) -> _Best:
        """The exact chance if it is between `least` and `goal`. Target -1 is to stop."""
        known = self._known.get((losses, left, extra))
        if known and (known.target is not None or known.chance <= least):
            return known
        outlooks = [self._outlook(losses, *region) for region in self._regions]
        short = self._plan.short - sum(outlook.gained for outlook in outlooks)
        if short <= 0:
            return _Best(self._sure, -1)
        if left == 1:
            return self._last_attempt(outlooks, short, extra)
        if not left or _ceiling(outlooks, left) < short:
            return _Best(0, -1)
        found = self._search(losses, left, extra, least, goal)
        if found.chance < goal or found.chance == self._sure:
            self._known[losses, left, extra] = found
        return found

    def _last_attempt(self, outlooks: list[_Outlook], short: int, extra: int) -> _Best:
        most, best = 0, -1
        for outlook in outlooks:
            for gain, pairs, number in outlook.shots:
                if gain >= short and pairs > most and self._plan.targets[number].bonus >= extra:
                    most, best = pairs, number
        return _Best(self._sure // PAIRS * most, best)

    def _search(self, losses: int, left: int, extra: int, least: int, goal: int) -> _Best:
        self._spend()
        first = self._best(losses, left - 1, extra, 0, self._sure).target or 0
        best, ceiling = _Best(0, -1), 0
        for number in sorted(range(len(self._plan.targets)), key=lambda each: each != first):
            kept = min(extra, self._plan.targets[number].bonus)
            rest = left - 1 - extra + kept
            if rest < 0:
                continue
            bar = max(least, best.chance)
            chance = self._attempt(losses, number, rest, kept, bar)
            if chance > bar:
                best = _Best(chance, number)
                if chance >= goal:
                    break
            ceiling = max(ceiling, chance)
        return best if best.chance >= ceiling else _Best(ceiling)

    def _attempt(self, losses: int, number: int, rest: int, extra: int, bar: int) -> int:
        """The chance if this target is next; or a ceiling, if it is not above `bar`."""
        results = self._rolls(losses, number)
        if not results or not results[0].removed:
            return 0
        skipped = self._best(losses, rest, extra, 0, self._sure).chance
        hits = sum(roll.pairs for roll in results if roll.removed)
        misses, total = PAIRS - hits, 0
        for roll in results:
            # Each roll still to come is worth no more than this one, nor a miss than a skip.
            alike, besides = (hits, misses * skipped) if hits else (misses, 0)
            least = (PAIRS * bar - total - besides) // alike
            after = losses + _packed(number, roll)
            chance = self._best(after, rest, extra, max(0, least), self._sure).chance
            if chance <= least:
                return -(-(total + alike * chance + besides) // PAIRS)
            total += roll.pairs * chance
            hits, misses = (hits - roll.pairs, misses) if hits else (0, misses - roll.pairs)
        return total // PAIRS

    def _influence(self, losses: int, number: int) -> tuple[int, int]:
        target, mask = self._plan.targets[number], (1 << _LOSS_BITS) - 1
        both = losses >> 2 * _LOSS_BITS * number
        return target.own - (both & mask), target.enemy - (both >> _LOSS_BITS & mask)

    def _control(self, losses: int, number: int) -> int:
        own, enemy = self._influence(losses, number)
        stability = STABILITY[self._plan.targets[number].country]
        return (own - enemy >= stability) - (enemy - own >= stability)

    def _rolls(self, losses: int, number: int) -> tuple[Roll, ...]:
        """None, if the country is no longer a target."""
        target = self._plan.targets[number]
        edge, (own, enemy) = target.edge, self._influence(losses, number)
        if not enemy or (target.may_close and self._control(losses, number) < 0):
            return ()
        edge += _sign(own - enemy) - _sign(target.own - target.enemy)
        for each in target.neighbours:
            if losses >> 2 * _LOSS_BITS * each & (1 << 2 * _LOSS_BITS) - 1:
                edge += self._control(losses, each) - self._control(0, each)
        return rolls(edge, own, enemy)

    def _mask(self, members: list[int]) -> int:
        near = {*members, *(n for each in members for n in self._plan.targets[each].neighbours)}
        return sum((1 << 2 * _LOSS_BITS) - 1 << 2 * _LOSS_BITS * number for number in near)

    def _outlook(
        self, losses: int, region: Region, tally: int, mask: int, seen: dict[int, _Outlook]
    ) -> _Outlook:
        losses &= mask
        if losses not in seen:
            seen[losses] = self._look_at(losses, region, tally)
        return seen[losses]

    def _look_at(self, losses: int, region: Region, start: int) -> _Outlook:
        side, targets, _, formosa, _ = self._plan
        tally, weights, clearings = start, {}, []
        for number in self._members[region]:
            target = targets[number]
            own, enemy = self._influence(losses, number)
            surplus = target.surplus + (own - target.own) - (enemy - target.enemy)
            now = weight(target.country, side, surplus)
            tally += now - weight(target.country, side, target.surplus)
            if change := weight(target.country, side, surplus + enemy) - now:
                clearings.append(((1, change),))
                weights[number] = surplus, now
        score, shots = net(region, tally, side, formosa), []
        for number, (surplus, now) in weights.items():
            pairs, reached = 0, {}
            for roll in self._rolls(losses, number):
                change = weight(targets[number].country, side, surplus + roll.removed) - now
                if not change:
                    break
                reached[change] = pairs = pairs + roll.pairs
            for change, pairs in reached.items():
                shots.append((net(region, tally + change, side, formosa) - score, pairs, number))
        most = self._attempts.left
        gains = best_gains(region, tally, side, formosa, tuple(sorted(clearings)), most)
        ceilings = [0]
        for count in range(1, most + 1):
            ceilings.append(max(ceilings[-1], gains.get(count, gains[0])[0]))
        return _Outlook(score - net(region, start, side, formosa), ceilings, shots)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _packed(number: int, roll: Roll) -> int:
    return (roll.removed << _LOSS_BITS | roll.lost) << 2 * _LOSS_BITS * number


def _ceiling(outlooks: list[_Outlook], attempts: int) -> int:
    """The most that so many attempts could gain in all."""
    best = [0] * (attempts + 1)
    for outlook in outlooks:
        ceilings = outlook.ceilings
        for count in range(attempts, 0, -1):
            for here in range(1, count + 1):
                best[count] = max(best[count], best[count - here] + ceilings[here])
    return best[attempts]
