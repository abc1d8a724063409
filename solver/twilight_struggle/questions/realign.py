"""The odds of realigning each legal target. Every roll is played by the referee's own rule."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from msgspec import Struct

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle.asks import Grant
from referee.twilight_struggle.countries import COUNTRIES, Country
from referee.twilight_struggle.record import Realign
from referee.twilight_struggle.rules import realignment as rules
from referee.twilight_struggle.rules.dice import FACES
from referee.twilight_struggle.rules.modifiers import bonus, granted
from referee.twilight_struggle.rules.targets import targets
from referee.twilight_struggle.state import Table
from solver.inquiry import Answer
from solver.twilight_struggle.questions.flags import TwilightInquiry, spending

# Only the difference of the dice matters: one pair for each, and how many of the 36 give it.
_PAIRS = {usa - ussr: (usa, ussr) for usa, ussr in product(FACES, FACES)}
_WAYS = Counter(usa - ussr for usa, ussr in product(FACES, FACES))


class RealignResult(Struct):
    """The influence left after one attempt, in so many `ways` of 36."""

    usa: int
    ussr: int
    ways: int


class RealignTarget(Struct):
    """One country to realign.

    `removes` and `loses` count the ways of 36 in which one attempt costs each side something.
    `clears` is the chance, as a fraction, that `attempts` here remove all enemy influence.
    """

    country: Country
    battleground: bool
    edge: int
    removes: int
    loses: int
    results: list[RealignResult]
    attempts: int
    clears: str


class RealignAnswer(Answer):
    """The odds of realigning each legal target."""

    side: Superpower
    defcon: int
    targets: list[RealignTarget]


def realign(
    inquiry: TwilightInquiry,
    ops: int | None = None,
    card: str | None = None,
    at: str | None = None,
    event: bool = False,
) -> RealignAnswer:
    table, side, grant, notes = spending(inquiry, at, ops, card, event=event, default=1)
    rows = []
    for country in targets(table, side, grant, is_coup=False) if Realign in grant.uses else []:
        inquiry.deadline.remaining()
        if row := realignment_odds(table, side, grant, country):
            rows.append(row)
    rows.sort(key=lambda row: (not row.battleground, -Fraction(row.clears), -row.edge))
    notes.append("Realignments leave DEFCON as it is, and earn no Military Ops.")
    return RealignAnswer(side, table.defcon, rows, notes=notes)


def realignment_odds(
    table: Table, side: Superpower, grant: Grant, country: Country
) -> RealignTarget | None:
    """None if the attempts that have been made leave none for that country."""
    is_under_way = grant is table.ask.grant and table.ask.topic == "realignment"
    tried = list(table.ask.choices) if is_under_way else []
    extra = bonus(table, side, grant.card, [*tried, country])
    attempts = granted(table, side, grant) + extra - len(tried)
    return _target(table.copy(), side, country, attempts) if attempts > 0 else None


class _Influence(Struct, frozen=True):
    """Both sides' influence in the target."""

    own: int
    enemy: int


def _target(table: Table, side: Superpower, country: Country, attempts: int) -> RealignTarget:
    enemy = OPPONENT[side]
    own, other = table.influence[side], table.influence[enemy]
    start = _Influence(own[country], other[country])
    edge = sum(
        sign
        * (len(rules.advantages(table, each, country)) + rules.iran_contra_modifier(table, each))
        for each, sign in ((side, 1), (enemy, -1))
    )

    @cache
    def one_attempt(before: _Influence) -> Counter[_Influence]:
        ways: Counter[_Influence] = Counter()
        for difference, (usa, ussr) in _PAIRS.items():
            own[country], other[country] = before.own, before.enemy
            rules.resolve(table, country, {"usa": usa, "ussr": ussr})
            ways[_Influence(own[country], other[country])] += _WAYS[difference]
        return ways

    @cache
    def clears(before: _Influence, left: int) -> Fraction:
        if not before.enemy:
            return Fraction(1)
        if not left:
            return Fraction(0)
        ways = one_attempt(before).items()
        return Fraction(sum(n * clears(after, left - 1) for after, n in ways), 36)

    first = one_attempt(start)
    best_first = sorted(first, key=lambda after: after.enemy - after.own)
    return RealignTarget(
        country=country,
        battleground=COUNTRIES[country].is_battleground,
        edge=edge,
        removes=sum(n for after, n in first.items() if after.enemy < start.enemy),
        loses=sum(n for after, n in first.items() if after.own < start.own),
        results=[
            RealignResult(ways=first[after], **{side: after.own, enemy: after.enemy})
            for after in best_first
        ],
        attempts=attempts,
        clears=str(clears(start, attempts)),
    )
