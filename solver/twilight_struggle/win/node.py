"""A point in the search: a game that the referee is playing, and the rounds that still count."""

from collections.abc import Hashable, Iterable, Set
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from referee.record import OPPONENT, AnyMove, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.branch import Branch
from referee.twilight_struggle.cards import Card
from referee.twilight_struggle.countries import Country
from referee.twilight_struggle.game import GAME, TwilightStruggle
from referee.twilight_struggle.rules.hands import HELD
from referee.twilight_struggle.rules.modifiers import bonus
from referee.twilight_struggle.state import Phase, Table
from referee.twilight_struggle.tracks import LAST_TURN, usual_rounds
from solver.twilight_struggle.win.watch import Watch, stop_watching, unwatched

Shifts = Iterable[tuple[Superpower, Country, int]]


class Suppose(Struct, frozen=True):
    """A stand-in for a choice on the map: influence shifts, whether or not the rules allow it."""

    shifts: Shifts


class Holds(Struct, frozen=True):
    """Some cards that a side is known to hold, although the record has not shown them."""

    side: Superpower
    cards: tuple[Card, ...]


Move = do.Action | Suppose | Holds


class _Rules(TwilightStruggle):
    """The referee, taught the two moves that only the search makes."""

    def play(self, state: Table, moves: Iterable[AnyMove | Suppose | Holds]) -> None:
        for move in moves:
            if isinstance(move, Holds):
                state.move += 1
                for card in move.cards:
                    state.deck.see(move.side, card)
            elif isinstance(move, Suppose):
                _suppose(state, move.shifts)
            else:
                GAME.play(state, (move,))


RULES = _Rules({})


def _suppose(table: Table, shifts: Shifts) -> None:
    for side, country, change in shifts:
        unwatched(table.influence[side])[country] += change
    ask = table.ask
    assert ask.side is not None
    nothing: do.Action = do.Pass(ask.side)
    if do.Pass not in ask.accepts:
        nothing = (do.Place if do.Place in ask.accepts else do.Remove)(ask.side, {})
    table.overlooks_fouls = True
    GAME.play(table, (nothing,))
    table.overlooks_fouls = False


class Node:
    """A game at a decision, or at the end of what counts. It is never changed.

    The `asker` aims to win, and the other side to stop that, so one of them always succeeds.
    """

    def __init__(self, branch: Branch, asker: Superpower, plays: int) -> None:
        self._branch = branch
        self.table = branch.table
        self.asker = asker
        self.plays = plays
        # If the last move was watched: the countries looked at to list the pending choice.
        self.listed: Set[Country] = frozenset()
        # The asker's lead as the last turn ended.
        self._lead: int | None = None
        self._has_drawn = False
        # Shared by the nodes that differ only in one round's realignments.
        self._origin = object()
        self._passed: tuple[Node, Watch] | None = None

    @classmethod
    def at_end_of(cls, record: do.TwilightRecord, asker: Superpower, plays: int) -> "Node":
        options = replace(record.options, outcomes="some")
        return cls(Branch(RULES, replace(record, options=options)), asker, plays)

    def after(self, move: Move, watch: Watch | None = None) -> "Node":
        """The node that a move leads to. The `watch` ends with the round, before any scoring."""
        child = Node(self._branch.copy(), self.asker, self.plays)
        child.table.after_phase = child._after_phase
        if watch:
            watch.start(child.table)
            child.listed = watch.listed
        child._branch.make(cast(do.TwilightMove, move))
        stop_watching(child.table)
        ask = self.table.ask
        draws = isinstance(move, do.Discard) and ask.card == "ask-not" and ask.side == self.asker
        child._has_drawn = self._has_drawn or draws
        if isinstance(move, do.Realign) and child.table.ask.topic == "realignment":
            child._origin = self._origin
        return child

    def _after_phase(self, phase: Phase) -> None:
        stop_watching(self.table)
        self.plays = self.plays - 1 if phase == "action-round" else 0
        if phase == "end-of-turn" and self.table.turn == LAST_TURN and not self.table.result:
            self._lead = self.table.lead(self.asker)

    def end_if_passed(self) -> "Node | None":
        """The end that a pass leads to, if nothing on the way asks or looks at the map."""
        if self._passed is None:
            watch = Watch()
            self._passed = self.after(do.Pass(self.mover), watch), watch
        end, watch = self._passed
        return end if end.is_over and not (watch.read or watch.listed) else None

    def record(self) -> do.TwilightRecord:
        return self._branch.record()

    @property
    def mover(self) -> Superpower:
        return self.table.ask.side or self.table.phasing

    @property
    def opponent(self) -> Superpower:
        return OPPONENT[self.asker]

    @property
    def may_be_scored(self) -> bool:
        """Whether the final scoring may come within the rounds that count."""
        return self.table.turn == LAST_TURN and self.may_end_turn

    @property
    def may_end_turn(self) -> bool:
        table = self.table
        later = 2 * (usual_rounds(table.turn) - table.round) + (table.phasing == "ussr")
        return later < self.plays

    @property
    def is_over(self) -> bool:
        return self.plays <= 0 or self.table.result is not None

    def succeeds(self, side: Superpower) -> bool:
        """Whether a side has reached its aim, once the node is over."""
        result = self.table.result or self.table.final_result
        has_won = bool(result and result.winner == self.asker and not self._may_be_caught())
        return has_won == (side == self.asker)

    def needed(self, side: Superpower) -> int | None:
        """The VP that a side needed from the regions, net, if it came to the final scoring."""
        result = self.table.result
        if self._lead is None or (result and result.ended_by == HELD) or self._may_be_caught():
            return None
        lead = self._lead + (1 if self.table.china_holder == self.asker else -1)
        return 1 - lead if side == self.asker else lead

    def _may_be_caught(self) -> bool:
        """Whether the asker may have drawn a scoring card, and kept it to the end of the turn."""
        held = self.table.may_have_held
        return bool(self._has_drawn and held and held[self.asker])

    def key(self) -> Hashable | None:
        """The same for nodes with the same future, where different lines can meet."""
        table, deck = self.table, self.table.deck
        if table.ask.topic not in ("round", "realignment"):
            return None
        board = tuple(tuple(points.values()) for points in table.influence.values())
        if table.ask.topic == "realignment":
            tried = table.ask.choices
            bonus_kept = bonus(table, self.mover, table.ask.card, tried)
            return self._origin, self.mover, board, len(tried), bonus_kept
        hands = tuple(
            (frozenset(hand.known), hand.hidden, *(frozenset(draw.may_be) for draw in hand.draws))
            if hand.hidden
            else frozenset(hand.known)
            for hand in deck.hands.values()
        )
        return (
            (self.plays, self._has_drawn, table.round, table.phasing, table.oil_round),
            (board, table.defcon, table.usa_lead, table.china_holder, table.china_face_up),
            (*table.military_ops.values(), *table.space.values(), *table.space_attempts.values()),
            (frozenset(table.effects.items()), table.chernobyl),
            (hands, frozenset(deck.discards), frozenset(deck.unseen), deck.size),
        )
