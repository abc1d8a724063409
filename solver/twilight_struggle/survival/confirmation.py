"""Playing a step of a plan through the referee, against an opponent who goes for DEFCON."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from referee.errors import Illegal
from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle import steps
from referee.twilight_struggle.asks import Ask, Script
from referee.twilight_struggle.cards import CHINA, SCORING, Card
from referee.twilight_struggle.countries import COUNTRIES
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.legal import chosen_move
from referee.twilight_struggle.rules import coup, turn
from referee.twilight_struggle.rules.cardplay import UN, play_as_event
from referee.twilight_struggle.state import Table
from solver.twilight_struggle.survival.plays import PlannedPlay, Plays
from solver.twilight_struggle.survival.search import PlayFromState
from solver.twilight_struggle.survival.withdrawal import fatal_targets, worst_dice


def referee_confirms(plays: Plays, planned: PlayFromState, *, must_survive: bool) -> bool:
    """Whether the step is legal; and if it must, whether the side gets past it as planned."""
    side, table, rng = plays.hazards.side, _table_for(plays, planned), Random(0)

    def pick(offer: Sequence[steps.Step]) -> steps.Step:
        return rng.choice([step for step in offer if not _is_into_battleground(step)] or offer)

    try:
        for move in _opening(side, planned.step):
            if table.result is None:
                GAME.play(table, [move])
        while table.result is None and table.ask.topic not in ("round", "headline"):
            is_own = table.ask.side == side
            reply = _own_reply(table, side, planned) if is_own else _worst_reply(table, side)
            GAME.play(table, [reply or chosen_move(table, pick)])
    except Illegal:
        return False
    if result := table.result:
        return not (must_survive and result.ended_by == "defcon" and result.winner != side)
    planned_influence = dict(planned.after.influence)
    return not must_survive or all(
        table.influence[side][country] <= planned_influence[country]
        for country in planned.step.leaves
    )


def _is_into_battleground(step: steps.Step) -> bool:
    return isinstance(step, steps.Place) and COUNTRIES[step.country].is_battleground


def _table_for(plays: Plays, planned: PlayFromState) -> Table:
    table = plays.table_for(planned.state, planned.step.round).snapshot()
    table.deck.discards -= planned.state.hand
    table.options, table.usa_lead = replace(table.options, outcomes="some"), 0
    if planned.step.round:
        table.script = turn.play_on(table)
    else:
        table.script = _lone_headline(table, plays.hazards.side, str(planned.step.card))
    table.ask = next(table.script)
    return table


def _lone_headline(table: Table, side: Superpower, card: Card) -> Script:
    """The opponent's headline is not known, so this one is played by itself."""
    yield Ask(side, "headline", "choose a headline", (do.Headline,))
    table.deck.take(side, card)
    yield from play_as_event(table, side, card)
    yield Ask(None, "round", "go on", ())


def _opening(side: Superpower, step: PlannedPlay) -> list[do.TwilightMove]:
    """The moves up to the spending of Ops."""
    if step.lifts:
        return [do.Lift(side, step.lifts), *_opening(side, replace(step, lifts=None))]
    card, use = step.card or CHINA, step.use
    if use == "event" and card in SCORING:
        return [do.Play(side, card)]
    by_use: dict[str, list[do.TwilightMove]] = {
        "pass": [do.Pass(side)],
        "headline": [do.Headline(side, card)],
        "escape": [do.Escape(side, card, 6)],
        "event": [do.Play(side, card), do.Event(side)],
        "ops": [do.Play(side, card)],
        "space": [do.Play(side, card), do.Space(side, 6)],
        "un-intervention": [do.Play(side, UN), do.Event(side), do.Play(side, card)],
    }
    return by_use[use]


def _own_reply(table: Table, side: Superpower, planned: PlayFromState) -> do.TwilightMove | None:
    """It gives up the influence that the plan says, and declines all else that it can."""
    ask, step, own = table.ask, planned.step, table.influence[side]
    excess = {country: own[country] - n for country, n in sorted(planned.after.influence)}
    if do.Realign in ask.accepts and ask.card == step.card:
        for country in step.realigns:
            if excess[country] > 0:
                return do.Realign(side, country, {**worst_dice(side)})
    if step.leaves and ask.quotas and (ask.quotas[0].side, ask.quotas[0].sign) == (side, -1):
        return do.Remove(side, {country: excess[country] for country in step.leaves})
    return do.Pass(side) if do.Pass in ask.accepts else None


def _worst_reply(table: Table, side: Superpower) -> do.TwilightMove | None:
    ask, enemy = table.ask, OPPONENT[side]
    if ask.topic == "defcon":
        return do.SetDefcon(enemy, min(ask.choices))
    if "boycott" in ask.choices:
        return do.Choose(enemy, "boycott")
    if ask.grant and do.Coup in ask.accepts and not table.suffers(enemy, coup.CRISIS):
        for country in fatal_targets(table, side, ask.grant):
            return do.Coup(enemy, country, 1)
    return None
