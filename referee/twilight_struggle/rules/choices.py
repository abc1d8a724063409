"""Choices that are limited by a list or by a quota of influence."""

from collections.abc import Sequence

from referee.errors import Illegal
from referee.record import Superpower
from referee.rule import Rule
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle.asks import Ask, Asking, Quota, Topic
from referee.twilight_struggle.cards import Card, card_name
from referee.twilight_struggle.countries import country_name
from referee.twilight_struggle.events.registry import EVENT_RULES
from referee.twilight_struggle.record import Action, Pass, Place, Remove
from referee.twilight_struggle.rules.dice import break_off
from referee.twilight_struggle.state import Table
from referee.words import counted, listed, side_name


def rule_of(card: Card | None) -> Rule:
    return EVENT_RULES[card] if card else rule.SPACE


def require_choice(table: Table, ask: Ask) -> Asking[str]:
    """The option that is chosen; "pass" where that is accepted."""
    move = yield ask
    if isinstance(move, Pass):
        return "pass"
    if move.option is None:
        return (yield from break_off(table, move.by, "the option chosen"))
    require_among(ask, move.option)
    return str(move.option)


def require_among(ask: Ask, option: object) -> None:
    if option not in ask.choices:
        message = f"The choice here is {listed(ask.choices, 'or')}, not {option}."
        raise Illegal(rule_of(ask.card), message)


def describe_quota(quota: Quota) -> str:
    verb = "add" if quota.sign > 0 else "remove"
    number = counted(quota.most, "country", "countries") if quota.whole else str(quota.most)
    number = "up to " * quota.at_most + number
    whose = f"{side_name(quota.side)} influence"
    chosen = f"{whose} in {number}" if quota.whole else f"{number} {whose}"
    parts = [f"{n} in {country_name(country)}" for country, n in quota.fixed.items()]
    return f"{verb} {listed(parts + [f'{chosen} ({quota.where})'] * bool(quota.total))}"


def choose_influence(
    table: Table, side: Superpower, card: Card, *quotas: Quota, topic: Topic = "influence"
) -> Asking[int]:
    """Let a side meet one of the quotas. Returns the points moved."""
    usable = [quota for quota in quotas if quota.most or quota.fixed]
    if not usable:
        return 0
    accepts: list[type[Action]] = [Place if quota.sign > 0 else Remove for quota in usable]
    if any(not quota.least and not quota.fixed for quota in quotas):
        accepts.append(Pass)
    task = f"{', or '.join(map(describe_quota, usable))} for {card_name(card)}"
    move = yield Ask(side, topic, task, tuple(accepts), card, quotas=usable)
    if isinstance(move, Pass):
        return 0
    sign = 1 if isinstance(move, Place) else -1
    quota = _quota_met(table, card, [quota for quota in usable if quota.sign == sign], move)
    for country, points in move.influence.items():
        table.shift(quota.side, country, sign * points)
    if move.partial and quota.count(move.influence) < quota.most:
        yield from break_off(table, side, f"the rest of {card_name(card)}")
    return int(sum(move.influence.values()))


def _quota_met(table: Table, card: Card, quotas: Sequence[Quota], move: Place | Remove) -> Quota:
    for quota in quotas:
        fault = quota.fault(move.influence, may_fall_short=move.partial)
        if fault is None:
            return quota
    allowed = ", or ".join(map(describe_quota, quotas))
    message = f"{card_name(card)} has the {side_name(move.by)} {allowed}. {fault}."
    table.foul(EVENT_RULES[card], message)
    return quota
