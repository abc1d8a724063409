"""The odds of a coup in each legal target. Every roll is played by the referee's own rule."""

from contextlib import suppress

from msgspec import Struct

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle.asks import Grant
from referee.twilight_struggle.countries import COUNTRIES, Country
from referee.twilight_struggle.record import Coup
from referee.twilight_struggle.rules import coup as rules
from referee.twilight_struggle.rules.dice import FACES
from referee.twilight_struggle.rules.modifiers import bonus, granted
from referee.twilight_struggle.rules.targets import targets
from referee.twilight_struggle.rules.turn import shortfall
from referee.twilight_struggle.state import Ended, Table
from solver.inquiry import Answer
from solver.twilight_struggle.questions.flags import TwilightInquiry, spending


class CoupRoll(Struct):
    """The influence that a die leaves in the country."""

    die: int
    usa: int
    ussr: int


class CoupTarget(Struct):
    """One country to coup. `succeeds`, `clears` and `controls` count faces of the die.

    The rest is as it would be after the coup.
    """

    country: Country
    battleground: bool
    ops: int
    modifier: int
    succeeds: int
    clears: int
    controls: int
    rolls: list[CoupRoll]
    defcon: int
    military_ops: int
    shortfall: int
    winner: str | None
    ended_by: str | None


class CoupAnswer(Answer):
    """The odds of a coup in each legal target."""

    side: Superpower
    ops: int
    defcon: int
    targets: list[CoupTarget]


def coup(
    inquiry: TwilightInquiry,
    ops: int | None = None,
    card: str | None = None,
    at: str | None = None,
    event: bool = False,
) -> CoupAnswer:
    table, side, grant, notes = spending(inquiry, at, ops, card, event=event)
    legal = targets(table, side, grant, is_coup=True) if Coup in grant.uses else []
    rows = [coup_odds(table, side, grant, country) for country in legal]
    rows.sort(key=lambda row: (row.winner == OPPONENT[side], not row.battleground, -row.controls))
    if table.suffers(side, rules.CRISIS):
        notes.append("Any coup loses the game until the Cuban Missile Crisis is lifted.")
    if card and not event:
        notes.append("Only the card's Ops are counted, not its event.")
    return CoupAnswer(side, granted(table, side, grant), table.defcon, rows, notes=notes)


def coup_odds(table: Table, side: Superpower, grant: Grant, country: Country) -> CoupTarget:
    afters = [table.copy() for _ in FACES]
    for die, after in zip(FACES, afters, strict=True):
        with suppress(Ended):
            rules.resolve(after, side, grant, country, die)
    enemy, last = OPPONENT[side], afters[-1]
    left = [after.influence[enemy][country] for after in afters]
    return CoupTarget(
        country=country,
        battleground=COUNTRIES[country].is_battleground,
        ops=granted(table, side, grant) + bonus(table, side, grant.card, [country]),
        modifier=rules.die_modifier(table, side, country),
        succeeds=sum(points < table.influence[enemy][country] for points in left),
        clears=left.count(0),
        controls=sum(after.controls(side, country) for after in afters),
        rolls=[
            CoupRoll(die, after.influence["usa"][country], after.influence["ussr"][country])
            for die, after in zip(FACES, afters, strict=True)
        ],
        defcon=last.defcon,
        military_ops=last.military_ops[side],
        shortfall=shortfall(last, side),
        winner=last.result.winner if last.result else None,
        ended_by=last.result.ended_by if last.result else None,
    )
