"""Each requirement of an attack in words, with its numbers, whether it is met or not."""

from referee.deterrence_2x62.components import CARDS_TO_ATTACK, RING, City, batteries, treaties
from referee.deterrence_2x62.forces import gets_through, strength
from referee.deterrence_2x62.state import Table
from referee.record import Superpower
from referee.ring import Salvo
from referee.words import counted, listed, side_name, title


def cards(table: Table, side: Superpower, short: list[City]) -> str:
    needs = f"To attack, the {side_name(side)} needs {CARDS_TO_ATTACK} cards in every city"
    sizes = (f"{title(c)} has {len(table.stacks[c]) or 'none'}" for c in short or RING.of[side])
    return f"{needs}{', but' if short else ':'} {listed(sizes)}."


def treaties_in_effect(table: Table) -> str:
    held = [f"{side_name(side)} has {treaties(n)}" for side, n in table.treaties.items() if n]
    if not held:
        return "No treaty is in effect."
    return f"The {listed(held)} in effect, so nobody may attack."


def arms(table: Table, source: City, is_armed: bool) -> str:
    icons = table.icons[source]
    has = f"{counted(icons.commands, 'command centre')} and {counted(icons.missiles, 'missile')}"
    return f"{title(source)} has {has}" + ("." if is_armed else ", so it cannot attack.")


def aim(table: Table, source: City) -> str:
    return f"{RING.describe_aim(source, table.icons[source].ranges)}."


def hit(strike: Salvo[City]) -> str:
    fate = f"{title(strike.target)} is destroyed" if strike.hits else "the attack does not hit"
    return f"{flight([strike])}: {fate}."


def silence(table: Table, city: City, target: City) -> str:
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


def retaliation(wave: list[Salvo[City]], strike: Salvo[City]) -> str:
    if gets_through(wave):
        hits = f"{title(strike.source)} would hit {title(strike.target)}"
        return f"{hits}, but a retaliation gets through: {flight(wave)}."
    return f"A retaliation is stopped: {flight(wave)}."


def flight(wave: list[Salvo[City]]) -> str:
    """As in "New York fires 4 missiles at Warsaw, which has 4 batteries"."""
    sources = listed(title(each.source) for each in wave)
    fire = "fires" if len(wave) == 1 else "together fire"
    target = f"{title(wave[0].target)}, which has {batteries(wave[0].defence)}"
    return f"{sources} {fire} {counted(strength(wave), 'missile')} at {target}"
