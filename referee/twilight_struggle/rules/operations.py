"""Spending Ops, whether a card or an event gives them."""

from collections.abc import Sequence

from referee.record import Superpower
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle.asks import Ask, Asking, Grant, Script
from referee.twilight_struggle.cards import card_name
from referee.twilight_struggle.countries import Country
from referee.twilight_struggle.outcomes import Ops
from referee.twilight_struggle.record import Action, Coup, Pass, Place, Realign, Space
from referee.twilight_struggle.rules import coup, placement, realignment, space
from referee.twilight_struggle.rules.dice import break_off, read_dice, read_die
from referee.twilight_struggle.rules.modifiers import bonus, granted
from referee.twilight_struggle.rules.targets import degrades_defcon, objection
from referee.twilight_struggle.state import Table
from referee.words import counted, side_name


def offer(table: Table, side: Superpower, grant: Grant) -> Asking[Action]:
    """Let a side spend the Ops that an event gives it, or decline them."""
    task = f"use the Ops that {card_name(grant.card)} gives, or pass"
    move: Action = yield Ask(side, "ops", task, (*grant.uses, Pass), grant.card, grant)
    yield from spend(table, side, grant, move)
    return move


def spend(table: Table, side: Superpower, grant: Grant, move: Action) -> Script:
    ops = granted(table, side, grant)
    table.mention(Ops(grant.printed, ops))
    if ops != grant.printed:
        text = f"Events in play turn the {counted(grant.printed, 'Op')} into {ops}."
        table.explain(rule.OPS, text)
    if isinstance(move, Place):
        left = placement.place(table, side, grant, move.influence)
        if left > 0 and move.partial:
            yield from break_off(table, side, "the rest of the placement")
        if left > 0:
            _note_waste(table, side, grant)
    elif isinstance(move, Coup):
        yield from _coup(table, side, grant, move)
    elif isinstance(move, Realign):
        yield from _realign(table, side, grant, move)
    elif isinstance(move, Space):
        yield from space.attempt(table, side, grant.card, move.die)
    elif table.ask.topic == "use":
        _note_waste(table, side, grant)


def _note_waste(table: Table, side: Superpower, grant: Grant) -> None:
    table.has_unspent_ops = True
    table.note(
        f"Turn {table.turn}: the {side_name(side)} leaves Ops of {card_name(grant.card)} unspent, "
        "which we allow."
    )


def _coup(table: Table, side: Superpower, grant: Grant, move: Coup) -> Script:
    if move.country is None:
        coup.lose_if_in_crisis(table, side)
        yield from break_off(table, side, "the coup's target")
        return
    table.uphold(objection(table, side, grant, move.country, is_coup=True))
    if move.die is None:
        coup.lose_if_in_crisis(table, side)
        if table.defcon == 2 and degrades_defcon(table, side, move.country):
            table.set_defcon(1)
            return
    die = yield from read_die(table, side, move.die)
    coup.resolve(table, side, grant, move.country, die)


def realignments_allowed(
    table: Table, side: Superpower, grant: Grant, countries: Sequence[Country]
) -> int:
    return granted(table, side, grant) + bonus(table, side, grant.card, countries)


def _realign(table: Table, side: Superpower, grant: Grant, move: Action) -> Script:
    tried = []
    while isinstance(move, Realign):
        if move.country is None:
            yield from break_off(table, side, "the realignment's target")
            return
        tried.append(move.country)
        table.uphold(objection(table, side, grant, move.country, is_coup=False))
        allowed = realignments_allowed(table, side, grant, tried)
        if len(tried) > allowed:
            table.foul(
                rule.OPS,
                f"This is realignment {len(tried)}, but with this target the {side_name(side)} has "
                f"{counted(allowed, 'Op')}: a regional bonus needs them all in that region.",
            )
        dice = yield from read_dice(table, side, move.dice)
        realignment.resolve(table, move.country, dice)
        if len(tried) >= allowed:
            return
        task = f"make realignment {len(tried) + 1} of {allowed}, or pass"
        move = yield Ask(
            side, "realignment", task, (Realign, Pass), grant.card, grant, choices=tuple(tried)
        )
