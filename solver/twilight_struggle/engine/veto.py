"""The steps that the engine may take: a win if one is there, or else those of least `Danger`.

It sees only what the acting side does. A win is one that this card or these Ops give at once,
whatever the dice. `solve win` finds the longer ones.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import cast

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle import steps
from referee.twilight_struggle.cards import CARDS, CHINA, SCORING, Card
from referee.twilight_struggle.events.exchanges import GRAIN_OPS, partners
from referee.twilight_struggle.play import TwilightPlay
from referee.twilight_struggle.progress import WARGAMES, progress
from referee.twilight_struggle.rules.cardplay import (
    BURY,
    ENVY,
    UN,
    objection_to_event,
    play_as_event,
)
from referee.twilight_struggle.rules.coup import CRISIS
from referee.twilight_struggle.rules.targets import degrades_defcon, targets
from referee.twilight_struggle.state import Ended, Table
from referee.twilight_struggle.steps import PASS, USE, Step
from referee.twilight_struggle.tracks import WINNING_LEAD
from solver.twilight_struggle.engine.danger import LOWER_DEFCON, STAR_WARS, safest
from solver.twilight_struggle.survival.withdrawal import fatal_targets

# Events are tried only from so great a lead: a scoring card gives up to 18 VP, and OPEC 7.
_SCORING_LEAD, _EVENT_LEAD = WINNING_LEAD - 18, WINNING_LEAD - 7
_ON_THE_MAP = ("setup", "influence", "norad", "realignment", "war")
_COUP, _EVENT = USE["coup"], USE["event"]
_BOYCOTT, _END_GAME = steps.Choose("boycott"), steps.Choose("end-game")


def sound_steps(play: TwilightPlay) -> Sequence[Step]:
    """Some of the legal steps of the side to act, and at least one."""
    table, offer, begun = play.table, play.legal(), play.begun
    side = cast("Superpower", play.to_act)
    is_aiming = bool(begun) and begun[0] == _COUP
    if len(offer) == 1 or table.ask.topic in _ON_THE_MAP:
        return offer
    if begun and table.ask.grant and not is_aiming:
        return offer
    lifts: list[Step] = []
    if CRISIS in table.effects:
        lifts = [step for step in offer if isinstance(step, steps.Lift)]
        offer = offer[: len(offer) - len(lifts)]
    if wins := _wins(table, side, offer):
        return wins
    offer = _without_losses(table, side, offer) or offer
    return [*(offer if is_aiming else safest(table, side, offer, begun)), *lifts]


def _wins(table: Table, side: Superpower, offer: Sequence[Step]) -> list[Step]:
    ask = table.ask
    if table.phasing != side and (wins := _to_defcon_1(table, side, offer)):
        return wins
    if ask.topic == "round" or (ask.topic, ask.card) == ("fetch", STAR_WARS):
        return [
            step
            for step in offer
            if isinstance(step, steps.Play | steps.Take) and _event_wins(table, side, step.card)
        ]
    if ask.topic == "use" and ask.card and _EVENT in offer and _event_wins(table, side, ask.card):
        return [_EVENT]
    if ask.topic == "keep" and ask.card and _event_wins(table, side, ask.card):
        return [steps.PLAY[ask.card]]
    is_ending = ask.topic == "option" and _END_GAME in offer
    return [_END_GAME] if is_ending and progress(table).wargames == side else []


def _to_defcon_1(table: Table, side: Superpower, offer: Sequence[Step]) -> list[Step]:
    """The steps that set DEFCON to 1, or lead to a coup that does. The phasing side then loses."""
    ask = table.ask
    if ask.topic == "defcon":
        return [step for step in offer if step == steps.SetDefcon(1)]
    if table.defcon > 2:
        return []
    if ask.topic == "option":
        return [step for step in offer if step == _BOYCOTT]
    if table.suffers(side, CRISIS):
        return []
    if ask.topic == "keep":
        return [PASS] if fatal_targets(table, OPPONENT[side], GRAIN_OPS) else []
    if ask.grant and _COUP in offer:
        return [_COUP] if fatal_targets(table, OPPONENT[side], ask.grant) else []
    return [
        step
        for step in (offer if ask.grant else ())
        if isinstance(step, steps.Target) and degrades_defcon(table, side, step.country)
    ]


def _without_losses(table: Table, side: Superpower, offer: Sequence[Step]) -> Sequence[Step]:
    """Leave out what loses on the spot, with no event between."""
    ask, is_phasing = table.ask, table.phasing == side
    losses: list[Step] = []
    if ask.grant and _COUP in offer:
        if table.suffers(side, CRISIS) or (is_phasing and _has_only_fatal_coups(table, side)):
            losses = [_COUP]
    elif ask.card == WARGAMES and _END_GAME in offer:
        losses = [_END_GAME]
    elif is_phasing and ask.topic not in ("round", "headline", "keep"):
        losses = _to_defcon_1(table, side, offer)
    return [step for step in offer if step not in losses] if losses else offer


def _has_only_fatal_coups(table: Table, side: Superpower) -> bool:
    if table.defcon > 2 or not table.ask.grant:
        return False
    countries = targets(table, side, table.ask.grant, is_coup=True)
    return all(degrades_defcon(table, side, country) for country in countries)


def _event_wins(table: Table, side: Superpower, card: Card) -> bool:
    """Whether the referee gives the side the game, before the event asks the opponent anything."""
    lead, is_enemy_phasing = table.lead(side), table.phasing != side
    if not (
        lead >= (_SCORING_LEAD if card in SCORING else _EVENT_LEAD)
        or card == WARGAMES
        or (card == "europe-scoring" and table.controls(side, "west-germany"))
        or (is_enemy_phasing and table.defcon == 2 and card in LOWER_DEFCON)
    ):
        return False
    is_hostile = CARDS[card].side == OPPONENT[side]
    if card in (CHINA, ENVY) or (is_hostile and not is_enemy_phasing):
        return False
    if objection_to_event(table, side, card) or (card == UN and not partners(table, side)):
        return False
    trial = table.snapshot()
    trial.is_burial_due |= table.ask.topic == "round" and side == "usa" and BURY in table.effects
    event = play_as_event(trial, side, card)
    with suppress(Ended, StopIteration):
        next(event)
        if card == WARGAMES:
            event.send(do.Choose(side, "end-game"))
    return trial.result is not None and trial.result.winner == side
