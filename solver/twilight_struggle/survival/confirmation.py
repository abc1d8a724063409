"""Playing a step of a plan through the referee, against an opponent who goes for DEFCON."""

from copy import deepcopy
from random import Random

from msgspec.structs import replace

from referee.errors import Illegal
from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.asks import Ask, Script
from referee.twilight_struggle.cards import CHINA, SCORING, Card
from referee.twilight_struggle.deck import KnownHand
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.legal import chosen_move
from referee.twilight_struggle.rules import coup, turn
from referee.twilight_struggle.rules.cardplay import UN, play_as_event
from referee.twilight_struggle.rules.targets import degrades_defcon, targets
from referee.twilight_struggle.state import Table
from solver.twilight_struggle.survival.hazards import Hazards
from solver.twilight_struggle.survival.search import PlayFromState


def referee_confirms(hazards: Hazards, planned: PlayFromState, *, must_survive: bool) -> bool:
    """Whether the step is legal; and if it must, whether the side gets past it."""
    side, table = hazards.side, _table_for(hazards, planned)
    try:
        for move in _opening(side, planned):
            if table.result is None:
                GAME.play(table, [move])
        rng = Random(0)
        while table.result is None and table.ask.topic not in ("round", "headline"):
            GAME.play(table, [_reply(table, side) or chosen_move(table, rng.choice)])
    except Illegal:
        return False
    result = table.result
    is_lost = result and result.ended_by == "defcon" and result.winner != side
    return not (must_survive and is_lost)


def _table_for(hazards: Hazards, planned: PlayFromState) -> Table:
    side, state = hazards.side, planned.state
    table = hazards.table_at(state).copy()
    table.deck, table.waiting_headlines = deepcopy(table.deck), {}
    table.deck.hands = {side: KnownHand(), OPPONENT[side]: KnownHand()}
    table.deck.hands[side].known = set(state.hand)
    table.deck.discards -= state.hand
    table.options = replace(table.options, outcomes="some")
    table.round, table.usa_lead = planned.step.round, 0
    if state.has_china:
        table.china_holder, table.china_face_up = side, True
    if planned.step.round:
        table.script = turn.play_on(table)
    else:
        table.script = _lone_headline(table, side, str(planned.step.card))
    table.ask = next(table.script)
    return table


def _lone_headline(table: Table, side: Superpower, card: Card) -> Script:
    """The opponent's headline is not known, so this one is played by itself."""
    yield Ask(side, "headline", "choose a headline", (do.Headline,))
    table.deck.take(side, card)
    yield from play_as_event(table, side, card)
    yield Ask(None, "round", "go on", ())


def _opening(side: Superpower, planned: PlayFromState) -> list[do.TwilightMove]:
    card, use = planned.step.card or CHINA, planned.step.use
    if use == "event" and card in SCORING:
        return [do.Play(side, card)]
    by_use: dict[str, list[do.TwilightMove]] = {
        "pass": [do.Pass(side)],
        "headline": [do.Headline(side, card)],
        "escape": [do.Escape(side, card, 6)],
        "event": [do.Play(side, card), do.Event(side)],
        "ops": [do.Play(side, card), do.Pass(side)],
        "space": [do.Play(side, card), do.Space(side, 6)],
        "un-intervention": [do.Play(side, UN), do.Event(side), do.Play(side, card), do.Pass(side)],
    }
    return by_use[use]


def _reply(table: Table, side: Superpower) -> do.TwilightMove | None:
    ask, enemy = table.ask, OPPONENT[side]
    if ask.side == side:
        return do.Pass(side) if do.Pass in ask.accepts else None
    if ask.topic == "defcon":
        return do.SetDefcon(enemy, min(ask.choices))
    if "boycott" in ask.choices:
        return do.Choose(enemy, "boycott")
    if ask.grant and do.Coup in ask.accepts and not table.suffers(enemy, coup.CRISIS):
        for country in targets(table, enemy, ask.grant, is_coup=True):
            if degrades_defcon(table, enemy, country):
                return do.Coup(enemy, country, 1)
    return None
