"""Forced wins, in the referee's own tables and moves."""

from collections.abc import Iterator
from contextlib import suppress

from referee.deterrence_2x62.components import LAST_TURN, UNSEEN
from referee.deterrence_2x62.legal import (
    FinishedTurn,
    after_turn,
    is_first_purchase,
    legal_turns,
    winning_declarations,
)
from referee.deterrence_2x62.record import Build, Turn
from referee.deterrence_2x62.state import Table
from referee.errors import Illegal
from referee.record import Superpower
from solver.deadline import Deadline
from solver.deterrence_2x62.search.tree import Branch, TreeSearch, as_turn
from solver.deterrence_2x62.search.turns import Allowance, LaterUse
from solver.inquiry import Refuted, confirm


class ForcedWins:
    """What `side` can force from a table, or from any later table of the same game.

    `turns` always counts that side's own turns, with the current one if it is to move. A win
    never rests on an unseen card. Unless it is `wary`, the opponent's are taken to be blanks.
    The referee has played every turn that is returned.
    """

    def __init__(
        self, table: Table, side: Superpower, deadline: Deadline, *, wary: bool = True
    ) -> None:
        self.side = side
        self._search = TreeSearch(table, deadline, wary=wary)
        # Finding a declaration is slow, and one that won before mostly wins again.
        self._declarations: list[Turn] = []

    def is_won(self, table: Table, turns: int) -> bool:
        """Whether the side wins within so many turns, whoever is to move."""
        if table.result:
            return table.result.winner == self.side
        node, plies = self._search.node(table), self._plies(table, turns)
        if table.mover != self.side:
            if table.may_move:
                return self._search.holds(node, plies)
            return (
                plies > 0
                and not self._search.has_unseen_defence(node)
                and self.defence(table, turns) is None
            )
        if table.may_move:
            return self._search.wins(node, plies)
        return self.winning_turn(table, turns) is not None

    def winning_turn(self, table: Table, turns: int) -> FinishedTurn | None:
        """A turn of the side, which is to move, that forces a win within so many."""
        if turns < 1:
            return None
        if declaration := self._declaration(table):
            return declaration
        node, plies = self._search.node(table), self._plies(table, turns)
        if plies == 1 and table.turn != LAST_TURN:
            return None
        branch = self._search.winning_branch(node, plies, Allowance.of(table))
        return branch and _refereed(table, branch)

    def shortest(self, table: Table, turns: int) -> tuple[int, FinishedTurn] | None:
        """The fewest turns in which the side, which is to move, wins, and the first of them."""
        for needed in range(1, turns + 1):
            if played := self.winning_turn(table, needed):
                return needed, played
        return None

    def winning_turns(self, table: Table, turns: int) -> Iterator[FinishedTurn]:
        """Every distinct turn of the side, which is to move, that forces a win within so many.

        Where what it buys cannot matter, it buys in one way only.
        """
        for played in self.turns_of(table, turns):
            is_blind = table.turn != LAST_TURN and builds_unseen(played.moves)
            if not is_blind and self.is_won(played.table, turns - 1):
                yield played

    def defence(self, table: Table, turns: int) -> FinishedTurn | None:
        """A turn of the opponent, who is to move, that leaves no win within so many turns."""
        if declaration := next(winning_declarations(table), None):
            return declaration
        plies = max(1, self._plies(table, turns))
        branch = self._search.escape(self._search.node(table), plies, Allowance.of(table))
        return branch and _refereed(table, branch)

    def turns_of(self, table: Table, turns: int) -> Iterator[FinishedTurn]:
        """The mover's legal turns that can differ in their result within so many."""
        market_matters = LaterUse.before(self._plies(table, turns) - 1) is not LaterUse.NONE
        for played in (
            legal_turns(table) if market_matters else legal_turns(table, is_first_purchase)
        ):
            self._search.deadline.remaining()
            yield played

    def _plies(self, table: Table, turns: int) -> int:
        """The turns of both sides to look at. After the USA's last, the USSR's is played out."""
        plies = 2 * turns - (table.mover == self.side)
        if table.turn is not None and plies >= 0 and table.turn + plies >= LAST_TURN:
            return LAST_TURN + 1 - table.turn
        return max(0, plies)

    def _declaration(self, table: Table) -> FinishedTurn | None:
        if table.may_move and not self._search.can_declare(self._search.node(table)):
            return None
        for moves in self._declarations:
            with suppress(Illegal):
                after = after_turn(table, moves)
                if after.result and after.result.winner == self.side:
                    return FinishedTurn(moves, after)
        found = next(winning_declarations(table), None)
        confirm(found is not None or not table.may_move, "a winning declaration")
        if found:
            self._declarations.append(found.moves)
        return found


def builds_unseen(turn: Turn) -> bool:
    return any(isinstance(move, Build) and move.card == UNSEEN for move in turn)


def _refereed(table: Table, branch: Branch) -> FinishedTurn:
    moves = as_turn(table.mover, branch)
    try:
        return FinishedTurn(moves, after_turn(table, moves))
    except Illegal as illegal:
        raise Refuted(f"could not confirm a turn: {illegal.message}") from None
