"""How a side can lose its influence in the battlegrounds where the opponent could coup it."""

from collections.abc import Sequence
from contextlib import suppress

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle.asks import Ask, Grant
from referee.twilight_struggle.cards import Card
from referee.twilight_struggle.countries import Country
from referee.twilight_struggle.events.registry import EVENTS
from referee.twilight_struggle.rules import realignment
from referee.twilight_struggle.rules.dice import FACES
from referee.twilight_struggle.rules.targets import degrades_defcon, forbidding_rule, targets
from referee.twilight_struggle.state import Ended, Table
from referee.twilight_struggle.tracks import PEACE


def fatal_targets(table: Table, side: Superpower, grant: Grant) -> list[Country]:
    """Where a coup against the side with these Ops would lower DEFCON."""
    enemy = OPPONENT[side]
    found = targets(table, enemy, grant, is_coup=True)
    return [country for country in found if degrades_defcon(table, enemy, country)]


def until_first_decision(table: Table, owner: Superpower, card: Card) -> tuple[Table, Ask | None]:
    """A table of its own on which the event has run until it asks for something, or ends."""
    trial = table.snapshot()
    trial.defcon, trial.usa_lead = PEACE, 0
    with suppress(Ended, StopIteration):
        if script := EVENTS[card](trial, owner):
            return trial, next(script)
    return trial, None


def moved_out(
    table: Table, side: Superpower, countries: Sequence[Country], points: int
) -> dict[Country, int]:
    """The side's influence there, once it has taken so many points away.

    It begins where the opponent has none, since no realignment can be lost there.
    """
    own, enemy = table.influence[side], table.influence[OPPONENT[side]]
    left = {}
    for country in sorted(countries, key=lambda each: enemy[each] > 0):
        left[country] = max(0, own[country] - points)
        points -= own[country] - left[country]
    return left


def realigned_out(
    table: Table, side: Superpower, grant: Grant, countries: Sequence[Country], rolls: int
) -> dict[Country, int]:
    """The side's influence there, once it has lost so many realignments as badly as it can.

    There is nothing to gain, and the answer is empty, unless it can realign them all.
    """
    if any(forbidding_rule(table, side, grant, each, is_coup=False) for each in countries):
        return {}
    trial = table.copy()
    own = trial.influence[side]
    for _ in range(rolls):
        if country := next((each for each in countries if own[each]), None):
            realignment.resolve(trial, country, worst_dice(side))
    return {each: own[each] for each in countries if own[each] < table.influence[side][each]}


def worst_dice(side: Superpower) -> dict[Superpower, int]:
    return {side: min(FACES), OPPONENT[side]: max(FACES)}
