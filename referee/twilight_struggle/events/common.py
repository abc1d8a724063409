"""What many events do: place, remove, pick countries, fight a war, score, give Ops."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from referee.errors import Illegal
from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle.asks import Ask, Asking, Grant, Quota, Script
from referee.twilight_struggle.cards import SCORING, Card, card_name
from referee.twilight_struggle.countries import (
    COUNTRIES_IN,
    STABILITY,
    Area,
    Country,
    area_name,
    country_name,
)
from referee.twilight_struggle.events.registry import EVENT_RULES, event
from referee.twilight_struggle.outcomes import NoCards, Roll
from referee.twilight_struggle.record import Contest, War
from referee.twilight_struggle.rules import hands, scoring
from referee.twilight_struggle.rules.choices import choose_influence
from referee.twilight_struggle.rules.dice import FACES, break_off, read_dice, read_die
from referee.twilight_struggle.rules.modifiers import worth
from referee.twilight_struggle.rules.operations import offer
from referee.twilight_struggle.rules.realignment import support
from referee.twilight_struggle.state import Table
from referee.words import listed, side_name

ALL = 999
RANSOM = 3


class Where(Struct, frozen=True):
    """Some countries, and how a message names them."""

    countries: Sequence[Country]
    words: str


def inside(*areas: Area) -> Where:
    countries = [country for area in areas for country in COUNTRIES_IN[area]]
    return Where(countries, listed(map(area_name, areas), "or"))


def among(*countries: Country) -> Where:
    return Where(countries, listed(map(country_name, countries), "or"))


def not_controlled_by(table: Table, side: Superpower, where: Where) -> Where:
    held = table.listing().controlled(side, where.countries)
    countries = [country for country in where.countries if country not in held]
    return Where(countries, f"{where.words}, not under {side_name(side)} control")


def add_to_each(table: Table, side: Superpower, points: int, *countries: Country) -> None:
    for country in countries:
        table.shift(side, country, points)


def clear(table: Table, side: Superpower, country: Country) -> None:
    table.shift(side, country, -table.influence[side][country])


def take_control(table: Table, side: Superpower, country: Country) -> None:
    needed = table.influence[OPPONENT[side]][country] + STABILITY[country]
    table.shift(side, country, max(0, needed - table.influence[side][country]))


def spread(side: Superpower, total: int, where: Where, cap: int = 2) -> Quota:
    """So many points to add, at most `cap` in a country."""
    return Quota(
        side, 1, dict.fromkeys(where.countries, cap), total, f"{where.words}; at most {cap} each"
    )


def add_in(
    side: Superpower, count: int, where: Where, each: int = 1, *, may: bool = False
) -> Quota:
    """The same number of points in each of so many countries."""
    limits = dict.fromkeys(where.countries, each)
    return Quota(side, 1, limits, count, f"{where.words}; {each} each", whole=True, at_most=may)


def drain(table: Table, victim: Superpower, total: int, where: Where, cap: int = 2) -> Quota:
    """So many points to remove, at most `cap` from a country."""
    limits = _present(table, victim, where.countries, cap)
    return Quota(victim, -1, limits, total, f"{where.words}; at most {cap} each")


def remove_in(
    table: Table, victim: Superpower, count: int, where: Where, each: int, *, may: bool = False
) -> Quota:
    """The same number of points, or `ALL`, from each of so many countries."""
    limits = _present(table, victim, where.countries, each)
    text = f"{where.words}; {'all of it' if each == ALL else f'{each} each'}"
    return Quota(victim, -1, limits, count, text, whole=True, at_most=may)


def _present(
    table: Table, side: Superpower, countries: Iterable[Country], cap: int
) -> dict[Country, int]:
    own = table.listing().influence[side]
    return {country: min(cap, own[country]) for country in countries if own[country]}


def choose(table: Table, side: Superpower, card: Card, *quotas: Quota) -> Script:
    yield from choose_influence(table, side, card, *quotas)


def give_ops(table: Table, side: Superpower, grant: Grant) -> Script:
    yield from offer(table, side, grant)


def war(
    table: Table,
    side: Superpower,
    card: Card,
    targets: Sequence[Country],
    *,
    needed: int = 4,
    points: int = 2,
    military_ops: int = 2,
) -> Script:
    ask = Ask(side, "war", f"roll for {card_name(card)}", (War,), card, choices=targets)
    move: War = yield ask
    country, defender = move.country, OPPONENT[side]
    if country not in targets:
        message = f"{card_name(card)} cannot be fought in {country_name(country)} now."
        table.foul(EVENT_RULES[card], f"{message} {EVENT_RULES[card].text}")
    die = yield from read_die(table, side, move.die)
    against = support(table, defender, country)
    if card == "arab-israeli-war" and table.controls(defender, country):
        against.append(country_name(country))
    is_won = die - len(against) >= needed
    table.explain(
        rule.WAR,
        f"A roll of {die}{f', less {len(against)} for {listed(against)},' if against else ''} "
        f"{'reaches' if is_won else 'is short of'} the {needed} needed.",
    )
    table.report(Roll("war", is_won, needed, -len(against)))
    if is_won:
        converted = table.influence[defender][country]
        clear(table, defender, country)
        table.shift(side, country, converted)
        table.award(side, points)
    table.earn_military_ops(side, military_ops)


def scoring_card(card: Card, text: str) -> None:
    event(card, text)(lambda table, side: scoring.score(table, SCORING[card]))


def pays_ransom(table: Table, card: Card) -> Asking[bool]:
    """Whether the USA gives up a card to stop an event."""
    task = f"discard a card worth {RANSOM} Ops or more against {card_name(card)}, or pass"
    paid = yield from hands.discard(table, "usa", card, 0, 1, task, price=RANSOM)
    for each in paid:
        if (ops := worth(table, "usa", each)) < RANSOM:
            message = f"{card_name(card)} takes {RANSOM} Ops, but {card_name(each)} is worth {ops}."
            table.foul(EVENT_RULES[card], message)
    if not paid:
        table.mention(NoCards("usa"))
    return bool(paid)


def spy(table: Table, side: Superpower, grant: Grant) -> Script:
    yield from hands.reveal(table, OPPONENT[side], grant.card)
    yield from offer(table, side, grant)


def contest(
    table: Table, side: Superpower, card: Card, edge: dict[Superpower, int], *, may_tie: bool
) -> Asking[Superpower | None]:
    """Both sides roll and add their edge. Returns the winner, or None for a tie that stands."""
    cited, gap = EVENT_RULES[card], edge["usa"] - edge["ussr"]
    edges = f"the USSR adds {edge['ussr']} and the USA {edge['usa']}"

    def winner_of(usa_margin: int) -> str:
        return "usa" if usa_margin > 0 else "ussr" if usa_margin else "tie"

    while True:
        move: Contest = yield Ask(side, "contest", f"roll for {card_name(card)}", (Contest,), card)
        if move.dice and None not in move.dice.values():
            dice = yield from read_dice(table, side, move.dice)
            possible = {winner_of(dice["usa"] - dice["ussr"] + gap)}
            table.explain(cited, f"The USSR rolls {dice['ussr']}, the USA {dice['usa']}; {edges}.")
        elif move.winner is None:
            return (yield from break_off(table, side, f"the result of {card_name(card)}"))
        else:
            usa, ussr = (_faces(move, each) for each in ("usa", "ussr"))
            possible = {winner_of(ours - theirs + gap) for ours in usa for theirs in ussr}
            table.note(
                f"Turn {table.turn}: the dice of {card_name(card)} were not recorded, "
                "so the result was checked only to be possible."
            )
        winner = move.winner or min(possible)
        if winner not in possible:
            claim = "a tie" if winner == "tie" else f"a win for the {side_name(winner)}"
            raise Illegal(cited, f"The dice of {card_name(card)} cannot give {claim}: {edges}.")
        if winner != "tie" or may_tie:
            return next((each for each in SUPERPOWERS if each == winner), None)


def _faces(move: Contest, side: Superpower) -> Sequence[int]:
    die = move.dice[side] if move.dice else None
    return [face for face in FACES if die in (None, face)]
