"""A bloc leaves the game. Its pieces stay on the map, and do nothing."""

from typing import Any

from msgspec.structs import replace

from referee.defcon_1.components import Bloc
from referee.defcon_1.rules import cards, combat, politics, victory
from referee.defcon_1.rules.turn import next_bloc
from referee.defcon_1.state import Table
from referee.errors import Illegal
from referee.record import Forfeit, Resign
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
            combat.continue_fight(table, fight)
    if struggle := table.struggle:
        if struggle.by == bloc:
            table.struggle = None
        elif struggle.rival is None:
            asked = tuple(each for each in struggle.asked if each != bloc)
            politics.ask_next_rival(table, replace(struggle, asked=asked))
        elif struggle.owed_by == bloc:
            table.struggle = replace(struggle, first_bid=0)
