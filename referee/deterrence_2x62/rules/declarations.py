"""Declaring an attack or peace. Retaliation is worked out, and is never a move."""

from functools import partial

from referee.deterrence_2x62 import catalogue as rule
from referee.deterrence_2x62.components import (
    CARDS_TO_ATTACK,
    RING,
    TREATIES_FOR_PEACE,
    City,
    batteries,
    treaties,
)
from referee.deterrence_2x62.forces import gets_through, retaliations, salvo, strength, waves
from referee.deterrence_2x62.record import Attack, Peace
from referee.deterrence_2x62.rules.requirement import Requirement, Requirements, are_met, impossible
from referee.deterrence_2x62.rules.turn import (
    check_action_left,
    check_own,
    count_score,
    spend_action,
)
from referee.deterrence_2x62.state import Table
from referee.record import OPPONENT, Superpower
from referee.ring import Salvo
from referee.verdict import Result
from referee.words import counted, listed, side_name, title


def check_attack(table: Table, move: Attack) -> Requirements:
    yield from check_action_left(table, move.by, move.doing)
    yield from check_own(move.by, move.source)
    if not table.needs_search:
        yield from readiness_requirements(table, move.by)
        yield from check_strike(table, move.source)


def check_strike(table: Table, source: City) -> Requirements:
    yield from launch_requirements(table, source)
    if strike := salvo(table.icons, source):
        yield from outcome_requirements(table, strike)
    else:
        yield impossible(rule.AIM, lambda: f"{title(source)} has nothing to fire at an enemy city.")


def attack(table: Table, move: Attack) -> None:
    side, strike = move.by, salvo(table.icons, move.source)
    if table.needs_search:
        table.result = Result("undetermined", ended_by="attack")
    elif strike and are_met(outcome_requirements(table, strike)):
        table.salvos = (strike, *retaliations(table.icons, strike.target))
        table.result = Result("win", (side,), "attack")
        text = f"The attack hits and no retaliation does, so the {side_name(side)} wins."
        table.explain(rule.VICTORY, text)
    else:
        table.explain(rule.VICTORY, "Such an attack wins nothing. It uses an action; play goes on.")
        spend_action(table, side)


def readiness_requirements(table: Table, side: Superpower) -> Requirements:
    """The first two requirements, which are the same for every city."""
    short = [city for city in RING.of[side] if len(table.stacks[city]) < CARDS_TO_ATTACK]
    yield Requirement(rule.CONSTRUCTIONS, not short, partial(_describe_sizes, table, side, short))
    has_none = not any(table.treaties.values())
    yield Requirement(rule.NO_TREATIES, has_none, partial(_describe_treaties, table))


def launch_requirements(table: Table, source: City) -> Requirements:
    icons = table.icons[source]
    is_armed = bool(icons.commands and icons.missiles)
    yield Requirement(rule.LAUNCH, is_armed, partial(_describe_arms, table, source, is_armed))
    aims_at_enemy = RING.target(source, icons.ranges) is not None
    yield Requirement(
        rule.AIM, aims_at_enemy, lambda: f"{RING.describe_aim(source, icons.ranges)}."
    )


def outcome_requirements(table: Table, strike: Salvo[City]) -> Requirements:
    """The last two: the strike hits, and no city's retaliation does."""
    yield Requirement(rule.HIT, strike.hits, partial(_describe_hit, strike))
    if not strike.hits:
        return
    hit = strike.target
    answers = retaliations(table.icons, hit)
    answering = [answer.source for answer in answers]
    for city in RING.of[RING.owner[hit]]:
        if city not in answering:
            yield Requirement(rule.RETALIATION, True, partial(_describe_idle, table, city, hit))
    for wave in waves(answers, table.options):
        word = partial(_describe_retaliation, wave, strike)
        yield Requirement(rule.RETALIATION, not gets_through(wave), word)


def _describe_sizes(table: Table, side: Superpower, short: list[City]) -> str:
    needs = f"To attack, the {side_name(side)} needs {CARDS_TO_ATTACK} cards in every city"
    sizes = (f"{title(c)} has {len(table.stacks[c]) or 'none'}" for c in short or RING.of[side])
    return f"{needs}{', but' if short else ':'} {listed(sizes)}."


def _describe_treaties(table: Table) -> str:
    held = [f"{side_name(side)} has {treaties(n)}" for side, n in table.treaties.items() if n]
    if not held:
        return "No treaty is in effect."
    return f"The {listed(held)} in effect, so nobody may attack."


def _describe_arms(table: Table, source: City, is_armed: bool) -> str:
    icons = table.icons[source]
    has = f"{counted(icons.commands, 'command centre')} and {counted(icons.missiles, 'missile')}"
    return f"{title(source)} has {has}" + ("." if is_armed else ", so it cannot attack.")


def _describe_hit(strike: Salvo[City]) -> str:
    fate = f"{title(strike.target)} is destroyed" if strike.hits else "the attack does not hit"
    return f"{describe_wave([strike])}: {fate}."


def _describe_idle(table: Table, city: City, target: City) -> str:
    icons = table.icons[city]
    if city not in RING.retaliators(target):
        why = f"it is not a neighbour of {title(target)}"
    elif city != target and not icons.commands:
        why = "it is not the target, and has no command centre"
    elif not icons.missiles:
        why = "it has no missiles"
    else:
        why = RING.describe_aim(city, icons.ranges).replace(title(city), "it", 1)
    return f"{title(city)} cannot retaliate: {why}."


def _describe_retaliation(wave: list[Salvo[City]], strike: Salvo[City]) -> str:
    if gets_through(wave):
        hits = f"{title(strike.source)} would hit {title(strike.target)}"
        return f"{hits}, but a retaliation gets through: {describe_wave(wave)}."
    return f"A retaliation is stopped: {describe_wave(wave)}."


def describe_wave(wave: list[Salvo[City]]) -> str:
    """As in "New York fires 4 missiles at Warsaw, which has 4 batteries"."""
    sources = listed(title(each.source) for each in wave)
    fire = "fires" if len(wave) == 1 else "together fire"
    target = f"{title(wave[0].target)}, which has {batteries(wave[0].defence)}"
    return f"{sources} {fire} {counted(strength(wave), 'missile')} at {target}"


def check_peace(table: Table, move: Peace) -> Requirements:
    yield from check_action_left(table, move.by, move.doing)
    if not table.needs_search:
        yield from peace_requirements(table, move.by)


def declare_peace(table: Table, move: Peace) -> None:
    count_score(table, move.do)


def peace_requirements(table: Table, side: Superpower) -> Requirements:
    held = table.treaties[side]
    yield Requirement(rule.PEACE_TREATIES, held >= TREATIES_FOR_PEACE, lambda: _held(side, held))

    by_score = table.options.peace_needs == "score"
    measure, unit = (table.score, "point") if by_score else (table.investments, "investment")
    own, other = measure(side), measure(OPPONENT[side])
    yield Requirement(rule.PEACE_LEAD, own > other, lambda: _lead(side, own, other, unit))


def _held(side: Superpower, number: int) -> str:
    has = f"The {side_name(side)} has {treaties(number)} in effect"
    return f"{has}, and peace takes {TREATIES_FOR_PEACE}."


def _lead(side: Superpower, own: int, other: int, unit: str) -> str:
    has = f"The {side_name(side)} has {counted(own, unit)}"
    so = "so it leads" if own > other else "and peace takes more"
    return f"{has} against the {side_name(OPPONENT[side])}'s {other}, {so}."
