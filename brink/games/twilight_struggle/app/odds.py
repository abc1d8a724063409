"""The odds of a coup and of a realignment in one country, with a lost game told first."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from brink.document.model import Document, Span, Table
from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle import state, steps
from referee.twilight_struggle.asks import Grant
from referee.twilight_struggle.cards import CARDS, Card, card_name
from referee.twilight_struggle.catalogue import CLOSED_REGIONS
from referee.twilight_struggle.countries import (
    REGION_OF,
    STABILITY,
    Country,
    area_name,
    country_name,
)
from referee.twilight_struggle.play import TwilightPlay
from referee.twilight_struggle.rules import placement
from referee.twilight_struggle.rules.targets import objection, targets
from referee.words import capitalised, counted, percent, side_name
from solver.twilight_struggle.questions.coup import coup_odds
from solver.twilight_struggle.questions.flags import PLAIN_CARD
from solver.twilight_struggle.questions.realign import RealignTarget, realignment_odds

_ENDINGS = {
    "defcon": "It takes DEFCON to 1 while the {phasing} is the phasing side.",
    "cuban-missile-crisis": "The Cuban Missile Crisis is in force.",
    "victory-points": "Yuri and Samantha gives the USSR its last VP.",
}


class CountryOdds(NamedTuple):
    """What each side can do in a country. It `counts_on_ops` if it had to assume a card."""

    document: Document
    counts_on_ops: bool


def country_odds(table: state.Table, country: Country, ops: int) -> CountryOdds:
    """The side to act comes first, with the Ops that it is spending if it has put a card down.

    Otherwise a side has so many `ops`, in a round of its own.
    """
    first = table.ask.side or SUPERPOWERS[0]
    sides, blocks, counts_on_ops = (first, OPPONENT[first]), list[Document | str](), False
    control = []
    for side in sides:
        own, grant = _spending(table, side, ops)
        control.append(_control(own, side, country))
        if table.influence[OPPONENT[side]][country]:
            found = [*_coup_and_realignment(own, side, grant, country)]
            counts_on_ops |= own is not table and any(isinstance(it, Document) for it in found)
            blocks += [it for it in found if it not in blocks]
    nobody = f"Nobody has influence in {country_name(country)} to coup or realign."
    return CountryOdds(Document(body=[*(blocks or [nobody]), " ".join(control)]), counts_on_ops)


def odds_of_the_roll(play: TwilightPlay) -> Document | None:
    """While the dice of a coup or a realignment are awaited."""
    table = play.table
    side, grant = table.ask.side, table.ask.grant
    country = next((step.country for step in play.begun if isinstance(step, steps.Target)), None)
    if not (side and grant and country):
        return None
    if play.begun[0] == steps.USE["coup"]:
        return _coup(table, side, grant, country)
    odds = realignment_odds(table, side, grant, country)
    return _realignment(side, odds) if odds else None


def losing_coups(table: state.Table) -> list[Country]:
    """The targets in which the side that is spending Ops would lose the game."""
    side, grant = table.ask.side, table.ask.grant
    assert side
    assert grant
    countries = targets(table, side, grant, is_coup=True)
    return [it for it in countries if coup_odds(table, side, grant, it).winner == OPPONENT[side]]


def _spending(table: state.Table, side: Superpower, ops: int) -> tuple[state.Table, Grant]:
    ask = table.ask
    if ask.grant and ask.side == side and do.Coup in ask.accepts:
        return table, ask.grant
    own = table.copy()
    own.phasing = side
    return own, Grant(PLAIN_CARD, ops, is_from_event=False)


def _coup_and_realignment(
    table: state.Table, side: Superpower, grant: Grant, country: Country
) -> Iterator[Document | str]:
    barred = objection(table, side, grant, country, is_coup=True)
    if barred and barred.rule == CLOSED_REGIONS:
        region = capitalised(area_name(REGION_OF[country]))
        yield f"{region} is closed to coups and realignments at DEFCON {table.defcon}."
        return
    yield (barred.sentence() if barred else _coup(table, side, grant, country))
    if do.Realign not in grant.uses:
        return
    if barred := objection(table, side, grant, country, is_coup=False):
        yield barred.sentence()
    elif odds := realignment_odds(table, side, grant, country):
        yield _realignment(side, odds)


def _control(table: state.Table, side: Superpower, country: Country) -> str:
    who, name = f"The {side_name(side)}", country_name(country)
    if table.controls(side, country):
        return f"{who} controls {name}."
    if country not in placement.open_to_placement(table, side):
        return f"{who} cannot place there with Ops."
    own, enemy = table.influence[side][country], table.influence[OPPONENT[side]][country]
    cost = placement.cost(table, side, country, STABILITY[country] + enemy - own)
    return f"{who} needs {counted(cost, 'Op')} to control {name}."


def _coup(table: state.Table, side: Superpower, grant: Grant, country: Country) -> Document:
    odds = coup_odds(table, side, grant, country)
    coup = f"A coup by the {side_name(side)} in {country_name(odds.country)}"
    if odds.winner:
        verdict = Span("wins", "good") if odds.winner == side else Span("loses", "bad")
        why = _ENDINGS[str(odds.ended_by)].format(phasing=side_name(table.phasing))
        body = [f"{coup} ends the game, whatever the die. {why}"]
        return Document(f"This coup {verdict.text} the game", verdict, body=body)
    rolls = [
        [side_name(each), *(str(getattr(roll, each)) for roll in odds.rolls)]
        for each in ("usa", "ussr")
    ]
    faces = [str(roll.die) for roll in odds.rolls]
    defcon = "stays at" if odds.defcon == table.defcon else "falls to"
    military = f"the {side_name(side)}'s Military Ops are then {odds.military_ops}"
    after = f"DEFCON {defcon} {odds.defcon}, and {military}."
    if card := _event_to_follow(table, side, grant):
        after += f" The event of {card_name(card)} follows, which these odds leave out."
    return Document(
        f"{coup}, with {counted(odds.ops, 'Op')}, succeeds on {odds.succeeds} of 6 rolls",
        body=[Table(["Influence after a roll of", *faces], rolls, faces), after],
    )


def _event_to_follow(table: state.Table, side: Superpower, grant: Grant) -> Card | None:
    is_still_to_come = grant is table.ask.grant and do.Event in table.ask.accepts
    return grant.card if is_still_to_come and CARDS[grant.card].side == OPPONENT[side] else None


def _realignment(side: Superpower, odds: RealignTarget) -> Document:
    who, enemy = side_name(side), side_name(OPPONENT[side])
    edge = f"{odds.edge:+}" if odds.edge else "even"
    removes, loses = (percent(Fraction(ways, 36), 0) for ways in (odds.removes, odds.loses))
    risk = f", and {loses} to lose some of its own" if odds.loses else ""
    return Document(
        f"A realignment by the {who} in {country_name(odds.country)} is rolled at {edge}",
        body=[
            f"One attempt is {removes} to remove {enemy} influence{risk}. With "
            f"{counted(odds.attempts, 'attempt')} it is {percent(Fraction(odds.clears), 0)} to "
            "remove it all."
        ],
    )
