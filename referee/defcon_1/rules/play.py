"""One move: the rule for its kind, with what comes before and after every move."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from referee.defcon_1 import catalogue as rule
from referee.defcon_1 import moves
from referee.defcon_1.components import Bloc
from referee.defcon_1.rules import (
    cards,
    layout,
    nuclear,
    operations,
    politics,
    production,
    research,
    rewards,
    rulings,
    turn,
    victory,
)
from referee.defcon_1.rules.turn import next_bloc
from referee.defcon_1.state import Table
from referee.errors import Illegal
from referee.record import AnyMove, Forfeit, Resign
from referee.rule import WITHDRAWAL
from referee.verdict import Result


def withdraw(table: Table, move: Resign[Any] | Forfeit[Any]) -> None:
    bloc: Bloc = move.by
    if bloc not in table.powers or bloc in table.gone:
        raise Illegal(WITHDRAWAL, f"{bloc} is not in this game.")
    table.gone |= {bloc}
    table.last_play, table.conquest = table.move, None
    left = [each for each in table.powers if each not in (*table.gone, table.variant.divided)]
    if len(teams := {table.team(each) for each in left}) == 1:
        table.explain(WITHDRAWAL, f"{bloc} {move.do}s, which leaves one side in the game.")
        winners = tuple(each for each in teams.pop() if each not in table.gone)
        table.result = Result("win", winners, move.do)
        return
    table.explain(WITHDRAWAL, f"{bloc} {move.do}s and loses. Its pieces stay, and play goes on.")
    _drop_its_business(table, bloc)
    cards.refresh_stale(table)
    victory.check(table)
    table.queue = (table.queue[0], *(each for each in table.queue[1:] if each != bloc))
    if table.queue[0] == bloc and table.result is None:
        next_bloc(table)


def _drop_its_business(table: Table, bloc: Bloc) -> None:
    table.to_draw = tuple(each for each in table.to_draw if each != bloc)
    if table.to_discard == bloc:
        table.to_discard = None
    if fight := table.fight:
        table.fight = None
        if fight.by != bloc:
            operations.continue_fight(table, fight)
    if struggle := table.struggle:
        if struggle.by == bloc:
            table.struggle = None
        elif struggle.rival is None:
            asked = tuple(each for each in struggle.asked if each != bloc)
            politics.ask_next_rival(table, replace(struggle, asked=asked))
        elif struggle.owed_by == bloc:
            table.struggle = replace(struggle, first_bid=0)


def _pass(table: Table, move: moves.Pass) -> None:
    """A pass by a bloc that had no choice may be written down or left out."""
    struggle, fight = table.struggle, table.fight
    if struggle and struggle.rival is None and move.by == struggle.owed_by:
        politics.ask_next_rival(table, replace(struggle, asked=struggle.asked[1:]))
    elif struggle and move.by == struggle.owed_by:
        politics.bid(table, moves.Bid(move.by, 0))
    elif fight and move.by == fight.owed_by:
        operations.decline_support(table, fight)
    elif move.by not in table.excused:
        raise turn.refuse(table, move.by, "pass")


RULES_OF: dict[type[AnyMove], Callable[[Table, Any], None]] = {
    moves.End: turn.end,
    moves.Draw: cards.refill,
    moves.SideWith: turn.side_with,
    moves.Develop: research.develop,
    moves.Use: research.use,
    moves.Activate: research.activate,
    moves.Space: research.invest,
    moves.Exchange: research.exchange,
    moves.Spy: research.spy,
    moves.Coup: politics.coup,
    moves.Contest: politics.contest,
    moves.Bid: politics.bid,
    moves.Pass: _pass,
    moves.Garrison: politics.garrison,
    moves.Destabilize: politics.destabilize,
    moves.Produce: production.produce,
    moves.Upgrade: production.upgrade,
    moves.Strike: nuclear.strike,
    moves.Arm: nuclear.arm,
    moves.Redeploy: operations.redeploy,
    moves.Swap: operations.swap,
    moves.Attack: operations.attack,
    moves.Engage: operations.engage,
    moves.Advance: operations.advance,
    moves.Bombard: operations.bombard,
    moves.Discard: rewards.discard,
    moves.Complete: rewards.complete,
    moves.TakeReward: rewards.claim,
    moves.Reveal: victory.reveal,
    moves.Ruling: rulings.apply,
}
# Moves that only round off a conquest, even the one that won the game.
FOLLOW_UPS = (moves.Pass, moves.Advance, moves.Garrison)
# Moves that belong to the action before them, and so leave its rewards on offer.
_SEQUELS = (*FOLLOW_UPS, moves.Contest, moves.Engage, moves.Reveal, moves.Ruling)


def after_forced_bids(table: Table) -> Table:
    """The table if no more is written down: without the bids that nobody can make."""
    if politics.penniless_bidder(table):
        _imply_passes(table := table.copy(), None)
    return table


def _imply_passes(table: Table, following: AnyMove | None) -> None:
    """A bloc with no influence gives up its bid, unless the next move writes that down."""
    while (bloc := politics.penniless_bidder(table)) and not table.result:
        if isinstance(following, moves.Bid | moves.Pass) and following.by == bloc:
            return
        politics.bid(table, moves.Bid(bloc, 0))
        cards.refresh_stale(table)
        victory.check(table)


def act(table: Table, move: AnyMove) -> None:
    """Make a move whose names are spelt as in the pack, without looking for a winner."""
    layout.require_played(table, move.by)
    if move.by in table.gone:
        raise Illegal(rule.BLOCS, f"{move.by} has left the game.")
    if table.struggle and not isinstance(move, moves.Ruling | moves.Contest):
        _imply_passes(table, move)
    if not isinstance(move, _SEQUELS):
        table.conquest, table.excused = None, frozenset()
        is_forced = isinstance(move, moves.Discard) and not move.bonus
        if not is_forced and not isinstance(move, moves.TakeReward):
            table.bonus = None
    RULES_OF[type(move)](table, move)


def play(table: Table, move: AnyMove) -> None:
    control = table.owner.copy()
    act(table, table.kit.names.spell(move))
    cards.refresh_stale(table)
    if not move.is_aside and not isinstance(move, FOLLOW_UPS):
        table.last_play = table.move
    if table.owner != control or isinstance(move, moves.Ruling):
        victory.check(table)
