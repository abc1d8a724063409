"""What each side did with its cards and its Ops."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import CARDS, SCORING, Card
from referee.twilight_struggle.countries import REGION_OF, Region
from referee.twilight_struggle.rules.cardplay import ENVY, UN
from referee.twilight_struggle.rules.modifiers import bonus, granted
from referee.twilight_struggle.rules.placement import cost
from solver.twilight_struggle.review.history import MadeMove

CardUse = Literal["headline", "event", "ops", "space", "un-intervention", "discarded"]
OpsUse = Literal["influence", "coup", "realignment", "space"]


class CardPlay(Struct, frozen=True):
    """One use of a card. The opponent's counts as played for "ops", though its event happens."""

    move: int
    turn: int
    by: Superpower
    card: Card
    use: CardUse


class OpsSpent(Struct, frozen=True):
    """A total of Ops after modifiers, with those that events gave. Space has no `region`."""

    side: Superpower
    use: OpsUse
    region: Region | None
    ops: int


def plays(history: Iterable[MadeMove]) -> list[CardPlay]:
    return [
        CardPlay(made.number, made.before.turn, made.move.by, card, use)
        for made in history
        for card, use in _uses(made)
    ]


def ops_spent(history: Iterable[MadeMove]) -> list[OpsSpent]:
    totals: Counter[tuple[Superpower, OpsUse, Region | None]] = Counter()
    for made in history:
        for use, region, ops in _ops(made):
            totals[made.move.by, use, region] += ops
    spent = [OpsSpent(*key, ops) for key, ops in totals.items() if ops]
    return sorted(spent, key=lambda each: (SUPERPOWERS.index(each.side), each.use, -each.ops))


def _uses(made: MadeMove) -> list[tuple[Card, CardUse]]:
    ask, move = made.before.ask, made.move
    match move:
        case do.Headline():
            return [(move.card, "headline")]
        case do.Escape():
            return [(move.card, "discarded")]
        case do.Discard():
            return [(card, "discarded") for card in move.cards]
        case do.Play() if ask.topic == "partner":
            return [(move.card, "un-intervention")]
        case do.Play() if ask.card and ask.card != move.card:  # With the card of Grain Sales.
            return [(UN, "event"), (ask.card, "un-intervention")]
        case do.Play() if move.card in SCORING:
            return [(move.card, "event")]
        case do.Take() if ask.card == "star-wars" or (
            ask.card == ENVY and CARDS[move.card].side != OPPONENT[move.by]
        ):
            return [(move.card, "event")]
    # The space race is on offer just once for a card: when its use is chosen.
    if not ask.card or do.Space not in ask.accepts or isinstance(move, do.Lift):
        return []
    if isinstance(move, do.Event) and CARDS[ask.card].side != OPPONENT[move.by]:
        return [(ask.card, "event")]
    return [(ask.card, "space" if isinstance(move, do.Space) else "ops")]


def _ops(made: MadeMove) -> Iterator[tuple[OpsUse, Region | None, int]]:
    table, move, side = made.before, made.move, made.move.by
    if not (grant := table.ask.grant):
        return
    match move:
        case do.Place():
            for country, points in move.influence.items():
                yield "influence", REGION_OF[country], cost(table, side, country, points)
        case do.Coup() if move.country:
            extra = bonus(table, side, grant.card, [move.country])
            yield "coup", REGION_OF[move.country], granted(table, side, grant) + extra
        case do.Realign() if move.country:
            yield "realignment", REGION_OF[move.country], 1
        case do.Space():
            yield "space", None, granted(table, side, grant)
