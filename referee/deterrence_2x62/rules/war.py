"""The attack, with its four requirements. Retaliation is worked out, and is never a move."""

from collections.abc import Iterator

from referee.deterrence_2x62 import catalogue as rule
from referee.deterrence_2x62.components import CARDS_TO_ATTACK, RING, City, batteries, treaties
from referee.deterrence_2x62.forces import gets_through, retaliations, salvo, strength, waves
from referee.deterrence_2x62.record import Attack
from referee.deterrence_2x62.rules.requirement import Requirement, enforce
from referee.deterrence_2x62.rules.turn import require_action, require_own, spend_action
from referee.deterrence_2x62.state import Table
from referee.errors import Illegal
from referee.record import Superpower
from referee.ring import Salvo
from referee.verdict import Result
from referee.words import counted, listed, side_name, title


def attack(table: Table, move: Attack) -> None:
    side, source = move.by, move.source
    require_action(table, side, "attack")
    require_own(side, source)
    if table.needs_search:
        table.result = Result("undetermined", ended_by="attack")
        return
    enforce(table, readiness(table, side))
    enforce(table, launch_requirements(table, source))
    strike = salvo(table.icons, source)
    if strike is None:
        raise Illegal(rule.AIM, f"{title(source)} has nothing to fire at an enemy city.")
    if enforce(table, outcome_requirements(table, strike)):
        table.salvos = (strike, *retaliations(table.icons, strike.target))
        table.result = Result("win", (side,), "attack")
        text = f"The attack hits and no retaliation does, so the {side_name(side)} wins."
        table.explain(rule.VICTORY, text)
    else:
        table.explain(rule.VICTORY, "Such an attack wins nothing. It uses an action; play goes on.")
        spend_action(table, side)


def readiness(table: Table, side: Superpower) -> Iterator[Requirement]:
    """The first two requirements, which are the same for every city."""
    sizes = {city: len(table.stacks[city]) for city in RING.of[side]}
    short = {city: size for city, size in sizes.items() if size < CARDS_TO_ATTACK}
    counts = listed(
        f"{title(city)} has {size or 'none'}" for city, size in (short or sizes).items()
    )
    needs = f"To attack, the {side_name(side)} needs {CARDS_TO_ATTACK} cards in every city"
    yield Requirement(
        rule.CONSTRUCTIONS, not short, f"{needs}{', but' if short else ':'} {counts}."
    )

    held = [f"{side_name(who)} has {treaties(n)}" for who, n in table.treaties.items() if n]
    text = f"The {listed(held)} in effect, so nobody may attack."
    yield Requirement(rule.NO_TREATIES, not held, text if held else "No treaty is in effect.")


def launch_requirements(table: Table, source: City) -> Iterator[Requirement]:
    icons = table.icons[source]
    has = f"{counted(icons.commands, 'command centre')} and {counted(icons.missiles, 'missile')}"
    is_armed = bool(icons.commands and icons.missiles)
    text = f"{title(source)} has {has}" + ("." if is_armed else ", so it cannot attack.")
    yield Requirement(rule.LAUNCH, is_armed, text)
    aims_at_enemy = RING.target(source, icons.ranges) is not None
    yield Requirement(rule.AIM, aims_at_enemy, f"{RING.describe_aim(source, icons.ranges)}.")


def outcome_requirements(table: Table, strike: Salvo[City]) -> Iterator[Requirement]:
    """The last two: the strike hits, and no city's retaliation does."""
    hit = strike.target
    fate = f"{title(hit)} is destroyed" if strike.hits else "the attack does not hit"
    yield Requirement(rule.HIT, strike.hits, f"{strike}: {fate}.")
    if not strike.hits:
        return
    answers = retaliations(table.icons, hit)
    for city in RING.of[RING.owner[hit]]:
        if all(answer.source != city for answer in answers):
            text = f"{title(city)} cannot retaliate: {_why_silent(table, city, hit)}."
            yield Requirement(rule.RETALIATION, True, text)
    for wave in waves(answers, table.options):
        is_stopped = not gets_through(wave)
        fate = "is stopped" if is_stopped else "gets through"
        text = f"The retaliation for {title(hit)} {fate}: {describe_wave(wave)}."
        yield Requirement(rule.RETALIATION, is_stopped, text)


def describe_wave(wave: list[Salvo[City]]) -> str:
    """As in "New York fires 4 missiles at Warsaw, which has 4 batteries"."""
    sources = listed(title(answer.source) for answer in wave)
    fire = "fires" if len(wave) == 1 else "together fire"
    target = f"{title(wave[0].target)}, which has {batteries(wave[0].defence)}"
    return f"{sources} {fire} {counted(strength(wave), 'missile')} at {target}"


def _why_silent(table: Table, city: City, hit: City) -> str:
    icons = table.icons[city]
    if city not in RING.retaliators(hit):
        return f"it is not a neighbour of {title(hit)}"
    if city != hit and not icons.commands:
        return "it is not the target, and has no command centre"
    return RING.describe_aim(city, icons.ranges) if icons.missiles else "it has no missiles"
