"""A fight or a coup that is told in a few numbers, on a table made up for it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec import Struct

from referee import parse
from referee.defcon_1.components import ARMY, MOST, NAVY, SPELLINGS, STRENGTH, Unit, a
from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary
from solver.deadline import DEFAULT_SECONDS, Deadline
from solver.defcon_1.questions.battle import Battle, battle
from solver.defcon_1.questions.coup import coup
from solver.defcon_1.questions.staging import DefconInquiry
from solver.inquiry import Answer, Inquiry

_BATTLE = "as in: brink solve battle --attacker armored --defender mechanized"
_COUP = "as in: brink solve coup --influence 4 --rival-influence 2"
_UNDEFENDED = {"empty": "WP", "unstable": "WP instability-2"}


class BattleFromFlags(Answer):
    """A `Battle` without a map. Its `verdict` is "illegal" for an attack that could not win."""

    verdict: str
    attack: int
    support: int
    defence: int
    defender_support: int
    least: int
    needs: int


class CoupCase(Struct):
    """A coup under one initiative. `answer` beats the rival's highest `bid`, if it has one."""

    initiative: str
    influence: int
    certain: bool | None
    bid: int | None
    answer: int


class CoupFromFlags(Answer):
    has: int | None
    controlled: bool
    cases: list[CoupCase]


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
        raise Unreadable(f"name a file, or give both --attacker and --defender, {_BATTLE}")
    _require_counts(support=support, defender_support=defender_support)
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
    return battle(_inquiry(pack, position, ruling), "HERE", "THERE").battles[0]


def coup_from_flags(
    rival_influence: int | None = None,
    influence: int | None = None,
    initiative: str | None = None,
    controlled: bool = False,
) -> CoupFromFlags:
    if rival_influence is None:
        raise Unreadable(f"name a file, or for DEFCON 1 give --rival-influence, {_COUP}")
    _require_counts(influence=influence or 0, rival_influence=rival_influence)
    orders = {"mine": ["AA", "WP"], "rival": ["WP", "AA"]}
    others = {"me": "mine", "my": "mine", "you": "mine", "yours": "mine", "theirs": "rival"}
    asked = [Vocabulary(orders, others).read(initiative, "initiative")] if initiative else orders
    cases = []
    for first in asked:
        position = {
            "phase": "coups",
            "to_move": "AA",
            "initiative": orders[first],
            "blocs": {"AA": {"influence": influence or 0}, "WP": {"influence": rival_influence}},
            "areas": {"THERE": "WP instability-2" if controlled else "instability-2"},
        }
        pack = {"areas": {"THERE": {"influence": ["AA", "WP"]}}}
        [plan] = coup(_inquiry(pack, position), "THERE").coups
        bid, answer = next(((each.bid, each.answer) for each in plan.rivals), (None, 0))
        certain = None if influence is None else plan.certain
        cases.append(CoupCase(first, plan.cost + answer, certain, bid, answer))
    return CoupFromFlags(influence, controlled, cases)


def _require_counts(**counts: int) -> None:
    for flag, count in counts.items():
        if not 0 <= count <= MOST:
            raise Unreadable(f"--{flag.replace('_', '-')} takes 0 to {MOST}, not {count}")


def _inquiry(pack: Any, position: Any, *moves: Any) -> DefconInquiry:
    record: Any = parse({"game": "defcon-1", "pack": pack, "position": position, "moves": [*moves]})
    return Inquiry(record, "AA", "cp-sat", Deadline(DEFAULT_SECONDS))
