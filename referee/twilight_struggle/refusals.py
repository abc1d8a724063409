"""Why a step is not open to a side, in the referee's own words."""

from collections import Counter
from collections.abc import Sequence

from referee.record import Action, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle import steps
from referee.twilight_struggle.asks import Ask, Grant, Objection
from referee.twilight_struggle.cards import CHINA, card_name
from referee.twilight_struggle.countries import country_name
from referee.twilight_struggle.events import exchanges
from referee.twilight_struggle.rules import cardplay, placement, rounds, space, targets
from referee.twilight_struggle.rules.cardplay import UN
from referee.twilight_struggle.rules.moves import due
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.steps import USE, Step
from referee.words import side_name


def why_not(table: Table, side: Superpower, begun: Sequence[Step], step: Action) -> str:
    """For a step that is not on offer to the side, after those of the move that it has begun."""
    ask = table.ask
    if (
        ask.topic in ("round", "headline", "take")
        and isinstance(step, steps.Play | steps.Headline | steps.HandOver)
        and step.card != CHINA
        and not table.deck.may_hold(side, step.card)
    ):
        return f"The {side_name(side)} does not hold {card_name(step.card)}."
    if ask.grant and begun[:1] == [USE["influence"]] and isinstance(step, steps.Place):
        placed = Counter(each.country for each in begun if isinstance(each, steps.Place))
        return placement.why_not(table, side, ask.grant, placed, step.country)
    found = (
        _to_ops(table, side, ask.grant, begun, step) if ask.grant else _to_card(table, side, step)
    )
    if found:
        return found.sentence()
    if reason := _nothing_to_use_it_on(table, side, begun, step) or _outside_choice(
        ask, begun, step
    ):
        return reason
    so_far = f', and its last step was "{begun[-1]}"' if begun else ""
    return f'"{step}" is not open now: {due(ask)}{so_far}.'


def _nothing_to_use_it_on(
    table: Table, side: Superpower, begun: Sequence[Step], step: Action
) -> str | None:
    ask, who = table.ask, f"The {side_name(side)}"
    match step:
        case steps.Use("coup") if not begun and do.Coup in ask.accepts:
            return f"{who} has no country in which it may attempt a coup."
        case steps.Use("realignment") if not begun and do.Realign in ask.accepts:
            return f"{who} has no country that it may realign."
        case steps.Use("event") if not begun and do.Event in ask.accepts and ask.card == UN:
            return f"{who} holds no event of the opponent's to go with UN Intervention."
    return None


def _outside_choice(ask: Ask, begun: Sequence[Step], step: Action) -> str | None:
    """For a country that an event or the set-up does not offer."""
    if ask.topic not in ("setup", "influence", "norad", "war"):
        return None
    if not isinstance(step, steps.Place | steps.Remove | steps.Target):
        return None
    fault = "has had its share" if step in begun else "is not open at this step"
    return f"{country_name(step.country)} {fault}: {due(ask)}."


def _to_card(table: Table, side: Superpower, step: Action) -> Objection | None:
    match table.ask.topic, step:
        case "round", steps.Play(card):
            return rounds.objection_to_play(table, side, card)
        case "round", steps.Discard(card):
            return rounds.objection_to_escape(table, side, card)
        case "round", steps.Pass():
            return rounds.objection_to_pass(table, side)
        case "partner", steps.Pass():
            return exchanges.objection_to_no_partner(table, side)
        case "take", steps.HandOver(card):
            return exchanges.objection_to_envy(table, side, card)
    return None


def _to_ops(
    table: Table, side: Superpower, grant: Grant, begun: Sequence[Step], step: Action
) -> Objection | None:
    ask = table.ask
    is_coup = begun == [USE["coup"]]
    is_aiming = is_coup or begun == [USE["realignment"]] or ask.topic == "realignment"
    match step:
        case steps.Target(country) if is_aiming:
            return targets.objection(table, side, grant, country, is_coup=is_coup)
        case steps.Use("event") if not begun and do.Event in ask.accepts:
            return cardplay.objection_to_event(table, side, grant.card, for_ops_only=ask.is_forced)
        case steps.Use("space") if not begun and do.Space in ask.accepts:
            return space.objection(table, side, grant.card)
    return None
