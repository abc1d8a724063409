"""The supporting units that a campaign needs, against any defence or against a given one.

A defender must engage as many units as the attacker is ahead by, and loses them. So several
attacks on one place add up their margins, and support is best kept for the last.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

from referee.defcon_1.rules.combat import defence_of, reserves
from referee.defcon_1.state import Table
from solver.defcon_1.campaign import Campaign
from solver.defcon_1.logic import Claim
from solver.defcon_1.theatre import support_of


class Front(NamedTuple):
    """One bloc's submarines, or its launchers: a stock that all these places draw on."""

    holder: str | None
    at_sea: bool


def front_of(table: Table, place: str) -> Front:
    return Front(table.holder(place), place in table.kit.seas)


def against_any_defence(campaign: Campaign) -> None:
    """Every place falls. The worst that a defender can do is to put all its support in one."""
    base, extra = _budget(campaign)
    for place in campaign.supported:
        is_taken = campaign.taken[place]
        power = _blow(campaign, place) + _probes(campaign, [place])
        spend = base[place] + extra[front_of(campaign.table, place)]
        campaign.given(
            _is_fought(campaign, place), power + spend > support_of(campaign.table, place)
        )
        for probe in (actor.probes[place] for actor in campaign.actors if place in actor.probes):
            # Which attack wins is not known, so none may advance or count on support being left.
            campaign.given(
                probe, is_taken == 1, base[place] == 0, campaign.bombed.get(place, 0) == 0
            )
            for actor in (actor for actor in campaign.actors if place in actor.blows):
                campaign.given([probe, actor.blows[place]], actor.advances == 0)


def against_guards(campaign: Campaign) -> None:
    """The defenders engage whenever they are behind in a `supported` place, and nowhere else.

    The first of those places to fall must use up their support. The model allows more than the
    rules do, so it serves only to prove that something cannot be done.
    """
    base, extra = _budget(campaign)
    fronts: dict[Front, list[str]] = defaultdict(list)
    for place in campaign.supported:
        fronts[front_of(campaign.table, place)].append(place)
    for front, places in fronts.items():
        drain = _probes(campaign, places) + extra[front]
        breach = campaign.any_of(
            campaign.all_of(
                *_is_fought(campaign, place),
                campaign.that(
                    drain + _blow(campaign, place) + base[place] > support_of(campaign.table, place)
                ),
            )
            for place in places
        )
        for place in places:
            campaign.needs(_is_fought(campaign, place), breach)


def _budget(campaign: Campaign) -> tuple[dict[str, Any], dict[Front, Any]]:
    """The support that beats each bare defender, and what is kept in hand for each front."""
    table, model = campaign.table, campaign.model

    def units(place: str) -> Any:
        return model.new_int_var(0, reserves(table, campaign.bloc, place), "")

    base = {place: units(place) for place in campaign.taken}
    extra = {front_of(campaign.table, place): units(place) for place in campaign.supported}
    for place, support in base.items():
        campaign.given(_is_fought(campaign, place), _blow(campaign, place) + support >= 1)
    stocks = {place in campaign.kit.seas: reserves(table, campaign.bloc, place) for place in base}
    for at_sea, stock in stocks.items():
        spent = [
            support for place, support in base.items() if (place in campaign.kit.seas) == at_sea
        ]
        kept = [support for front, support in extra.items() if front.at_sea == at_sea]
        model.add(sum(spent) + sum(kept) <= stock)
    return base, extra


def _is_fought(campaign: Campaign, place: str) -> list[Claim]:
    """It is taken, and not from a defender that bombing has already destroyed."""
    bombed = campaign.bombed.get(place)
    return [campaign.taken[place]] + ([] if bombed is None else [~bombed])


def _blow(campaign: Campaign, place: str) -> Any:
    """By how much the winning attack on the place is stronger, before any support."""
    defence = defence_of(campaign.table, place).strength
    return sum((a.strength - defence) * a.blows.get(place, 0) for a in campaign.actors)


def _probes(campaign: Campaign, places: Collection[str]) -> Any:
    return sum(
        (actor.strength - defence_of(campaign.table, place).strength) * probe
        for actor in campaign.actors
        for place, probe in actor.probes.items()
        if place in places
    )
