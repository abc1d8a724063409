"""Whether an attack succeeds whatever the defender engages, and with how little support.

A fight that is told in a few flags is fought on a table made up for it.
"""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from referee.defcon_1.candidates import attacks
from referee.defcon_1.components import ARMY, MOST, NAVY, SPELLINGS, STRENGTH, Unit, a
from referee.defcon_1.moves import Attack
from referee.defcon_1.rules.operations import defence_of, reserves, support_kinds
from referee.defcon_1.rules.passives import strength
from referee.defcon_1.state import Table
from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary
from solver.deadline import Deadline
from solver.defcon_1.questions.staging import (
    DefconInquiry,
    attempt,
    begin_phase,
    made_up_inquiry,
    remark_on_obstacles,
    require_counts,
    table_and_bloc,
)
from solver.defcon_1.replay import has_fallen, sure_outcomes
from solver.inquiry import Answer, confirm
from solver.strikes import FROM

_EXAMPLE = "as in: brink solve battle --attacker armored --defender mechanized"
_UNDEFENDED = {"empty": "WP", "unstable": "WP instability-2"}


class Battle(Struct, rename=FROM):
    """One attack. It `needs` so much support to be certain, and `least` to stand a chance."""

    source: str
    to: str
    verdict: str
    obstacle: str | None
    attack: int
    support: int
    defence: int
    defender_support: int
    least: int
    needs: int


class BattleAnswer(Answer):
    """The answer of `battle`: the attack that was asked about, or each that is legal."""

    side: str
    battles: list[Battle]


def battle(inquiry: DefconInquiry, from_: str | None = None, to: str | None = None) -> BattleAnswer:
    table, bloc = table_and_bloc(inquiry)
    begin_phase(table, bloc, "naval")
    origin, target = (name and table.kit.names.read(name) for name in (from_, to))
    if origin and target:
        battles = [_weigh(table, Attack(bloc, origin, target), inquiry.deadline)]
    else:
        asked = (
            move
            for move in attacks(table, bloc)
            if origin in (None, move.origin) and target in (None, move.to)
        )
        weighed = [_weigh(table, move, inquiry.deadline) for move in asked]
        battles = [each for each in weighed if each.obstacle is None]
        if not battles:
            remark_on_obstacles(table, (each.obstacle for each in weighed))
    return BattleAnswer(bloc, battles, notes=table.notes)


def _weigh(table: Table, move: Attack, deadline: Deadline) -> Battle:
    force = table.forces.get(move.origin)
    attack = strength(table, force, "attack") if force and force.bloc == move.by else 0
    defender, defence = defence_of(table, move.to)
    support, against = reserves(table, move.by, move.to), reserves(table, defender, move.to)
    least, needs = max(0, defence + 1 - attack), max(0, defence + against + 1 - attack)
    obstacle = attempt(table, table.copy(), move)
    verdict = "illegal" if obstacle else "certain" if support >= needs else "stoppable"
    if obstacle is None:
        is_least = needs == 0 or not _is_certain(table, move, needs - 1, deadline)
        confirm(is_least and _is_certain(table, move, needs, deadline), f"the fight for {move.to}")
    return Battle(
        move.origin, move.to, verdict, obstacle, attack, support, defence, against, least, needs
    )


def _is_certain(table: Table, move: Attack, support: int, deadline: Deadline) -> bool:
    copy, bloc = table.copy(), move.by
    for at, kind in enumerate(support_kinds(table, move.to)):
        copy.powers[bloc].ready[kind] = 0 if at else support
    ends = sure_outcomes(copy, bloc, [move], lambda end: has_fallen(end, bloc, move.to), deadline)
    return bool(ends)


class BattleFromFlags(Answer):
    """A `Battle` without a map. Its `verdict` is "illegal" for an attack that could not win."""

    verdict: str
    attack: int
    support: int
    defence: int
    defender_support: int
    least: int
    needs: int


class _Side(NamedTuple):
    """A unit, or a word of `_UNDEFENDED`, and the strength that is added to it."""

    word: str
    extra: int = 0


def battle_from_flags(
    attacker: str | None = None,
    defender: str | None = None,
    support: int = 0,
    defender_support: int = 0,
) -> BattleFromFlags:
    if attacker is None or defender is None:
        raise Unreadable(f"name a file, or give both --attacker and --defender, {_EXAMPLE}")
    require_counts(support=support, defender_support=defender_support)
    ours, theirs = _side(attacker, "attacker", NAVY + ARMY), _side(defender, "defender", STRENGTH)
    is_at_sea = ours.word in NAVY or theirs.word in NAVY
    weakest = (NAVY if is_at_sea else ARMY)[0]
    ours, theirs = (side._replace(word=side.word or weakest) for side in (ours, theirs))
    if (ours.word in NAVY) != (theirs.word in NAVY):
        target = f"an area that is {theirs.word}" if theirs.word in _UNDEFENDED else a(theirs.word)
        raise Unreadable(f"{a(ours.word)} cannot attack {target}: ships fight only ships")
    if defender_support and theirs.word in _UNDEFENDED:
        raise Unreadable("only a unit can be supported, so leave out --defender-support")
    fight = _fight(ours, theirs, support, defender_support, is_at_sea=is_at_sea)
    keys = set(BattleFromFlags.__struct_fields__) - {"notes"}
    return BattleFromFlags(**{key: getattr(fight, key) for key in keys})


def _side(typed: str, role: str, units: Iterable[Unit]) -> _Side:
    """A strength stands for the weakest unit, which is left blank, with the rest added."""
    is_defender = role == "defender"
    least = 0 if is_defender else 1
    if typed.strip().removeprefix("-").isdecimal():
        strength = int(typed) if len(typed) < 9 else -1
        if not least <= strength <= MOST:
            raise Unreadable(f"--{role} takes a strength from {least} to {MOST}")
        return _Side("", strength - 1) if strength else _Side("empty")
    words: list[str] = [*units, *(_UNDEFENDED if is_defender else ())]
    return _Side(Vocabulary(words, SPELLINGS).read(typed, role))


def _fight(ours: _Side, theirs: _Side, support: int, against: int, *, is_at_sea: bool) -> Battle:
    kind, places = ("ssn", "seas") if is_at_sea else ("tactical-launcher", "areas")
    pack = {places: {"HERE": {}, "THERE": {}}, "links": [{"from": "HERE", "to": ["THERE"]}]}
    position = {
        "phase": "naval",
        "defcon": 1,
        "blocs": {"AA": {"oil": 1, "special": {kind: support}}, "WP": {"special": {kind: against}}},
        "areas": {
            "HERE": f"AA {ours.word}",
            "THERE": _UNDEFENDED.get(theirs.word, f"WP {theirs.word}"),
        },
    }
    extras = {
        place: side.extra for place, side in (("HERE", ours), ("THERE", theirs)) if side.extra
    }
    ruling = {"by": "AA", "do": "ruling", "text": "As asked", "strength": extras}
    return battle(made_up_inquiry(pack, position, ruling), "HERE", "THERE").battles[0]
