"""The attack, with its four requirements. Retaliation is worked out, and is never a move."""

from functools import partial

from referee.deterrence_2x62 import catalogue as rule
from referee.deterrence_2x62.components import CARDS_TO_ATTACK, RING, City
from referee.deterrence_2x62.forces import gets_through, retaliations, salvo, waves
from referee.deterrence_2x62.record import Attack
from referee.deterrence_2x62.rules import war_words as words
from referee.deterrence_2x62.rules.requirement import Requirement, Requirements, are_met, impossible
from referee.deterrence_2x62.rules.turn import check_action_left, check_own, spend_action
from referee.deterrence_2x62.state import Table
from referee.record import Superpower
from referee.ring import Salvo
from referee.verdict import Result
from referee.words import side_name, title


def check_attack(table: Table, move: Attack) -> Requirements:
    yield from check_action_left(table, move.by, move.doing)
    yield from check_own(move.by, move.source)
    if not table.needs_search:
        yield from readiness(table, move.by)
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


def readiness(table: Table, side: Superpower) -> Requirements:
    """The first two requirements, which are the same for every city."""
    short = [city for city in RING.of[side] if len(table.stacks[city]) < CARDS_TO_ATTACK]
    yield Requirement(rule.CONSTRUCTIONS, not short, partial(words.cards, table, side, short))
    has_none = not any(table.treaties.values())
    yield Requirement(rule.NO_TREATIES, has_none, partial(words.treaties_in_effect, table))


def launch_requirements(table: Table, source: City) -> Requirements:
    icons = table.icons[source]
    is_armed = bool(icons.commands and icons.missiles)
    yield Requirement(rule.LAUNCH, is_armed, partial(words.arms, table, source, is_armed))
    aims_at_enemy = RING.target(source, icons.ranges) is not None
    yield Requirement(rule.AIM, aims_at_enemy, partial(words.aim, table, source))


def outcome_requirements(table: Table, strike: Salvo[City]) -> Requirements:
    """The last two: the strike hits, and no city's retaliation does."""
    yield Requirement(rule.HIT, strike.hits, partial(words.hit, strike))
    if not strike.hits:
        return
    hit = strike.target
    answers = retaliations(table.icons, hit)
    answering = [answer.source for answer in answers]
    for city in RING.of[RING.owner[hit]]:
        if city not in answering:
            yield Requirement(rule.RETALIATION, True, partial(words.silence, table, city, hit))
    for wave in waves(answers, table.options):
        is_stopped = not gets_through(wave)
        yield Requirement(rule.RETALIATION, is_stopped, partial(words.retaliation, wave, strike))
