"""Deterrence 2X62 step by step. A side makes its moves, and chance draws each card."""

from collections.abc import Mapping, Sequence
from copy import copy
from functools import lru_cache
from typing import Any, Self, cast

from msgspec import to_builtins
from msgspec.structs import replace

from referee.deterrence_2x62.components import LINE_LENGTH, LINES, MARKET, UNSEEN, Card, as_card
from referee.deterrence_2x62.deal import Deal, whole_deck
from referee.deterrence_2x62.legal import as_listed, legal_moves, with_drawn_card
from referee.deterrence_2x62.record import (
    Buy,
    Market,
    OpenCard,
    Options,
    Record2X62,
    Setup,
    TableMove,
)
from referee.deterrence_2x62.rules.buying import cards_drawn
from referee.deterrence_2x62.rules.moves import carry_out, check
from referee.deterrence_2x62.rules.start import first_hands
from referee.deterrence_2x62.rules.turn import end_turn
from referee.deterrence_2x62.state import Table
from referee.errors import Unreadable
from referee.game import Game
from referee.play import CHANCE, Play
from referee.reading.tidy import read_as
from referee.record import SUPERPOWERS, Action
from referee.words import side_name

_STAND_IN_NOTE = "Dealt from a stand-in deck, not the published cards."


class Draw(Action, frozen=True, tag="draw"):
    """Chance's step: the next card off the deck is this one."""

    card: OpenCard

    def __str__(self) -> str:
        return f"draw {self.card}"


class Pass(Action, frozen=True, tag="pass"):
    """End a turn with no card to play and none to buy. A record does not write it down."""

    def __str__(self) -> str:
        return "pass"


Action2X62 = TableMove | Draw | Pass
_draw = lru_cache(maxsize=1024)(Draw)


def undealt(options: Options) -> Record2X62:
    """A new game, of which no card is known yet."""
    whole_deck(options)  # It refuses a list of the wrong size.
    market: Market = [None] * MARKET
    if options.mode == "general":
        market = [[None] * LINE_LENGTH for _ in range(LINES)]
    notes = None if options.deck else _STAND_IN_NOTE
    return Record2X62(notes=notes, options=options, setup=Setup(dict.fromkeys(SUPERPOWERS), market))


def require_open_hands(record: Record2X62) -> None:
    for side, hand in first_hands(record).items():
        if UNSEEN in hand:
            hides = f"the {side_name(side)}'s hand has unknown cards"
            raise ValueError(f"a match knows every secret, but {hides}")


class Play2X62(Play[Action2X62]):
    """A match of 2X62, step by step. A purchase waits for the cards that it takes off the deck."""

    def __init__(self, game: Game[Record2X62, Table], record: Record2X62) -> None:
        """Chance first deals the cards that lie unseen in the hands and the market."""
        self.table = game.replay(record)
        self._game, self._record = game, record
        self._moves = list(record.moves)
        self._deal = Deal.of(record)
        # The places in the deal's row that chance is to turn up, and the purchase that waits.
        self._due = self._deal.unseen()
        self._purchase: Buy | None = None
        self._find_actor()

    def legal(self) -> Sequence[Action2X62]:
        moves = legal_moves(self.table)
        return [*moves, Pass()] if self.table.is_idle else moves

    def odds(self) -> Mapping[Action2X62, int]:
        listed = self._deal.cards[self._due[0]]
        if listed != UNSEEN:
            return {_draw(listed): 1}
        unnamed = self._deal.unnamed
        return dict(zip(map(_draw, unnamed), unnamed.values(), strict=True))

    def apply(self, action: Action2X62) -> None:
        if isinstance(action, Draw):
            self._turn_up(action.card)
        elif isinstance(action, Pass):
            end_turn(self.table)
        elif isinstance(action, Buy) and (drawn := cards_drawn(self.table, action)):
            self._purchase = action
            self._due = list(range(self._deal.dealt, self._deal.dealt + drawn))
        else:
            self._make(action)
        self._find_actor()

    def objection(self, action: Action) -> str | None:
        if self.to_act == CHANCE or not isinstance(action, TableMove):
            return None
        if isinstance(action, Buy) and action.source == "deck" and action.card:
            return "The top card of the deck is face down, so a purchase of it names no card."
        try:
            move = read_as(type(action), to_builtins(action))
        except Unreadable as unreadable:
            return f"This is no move: {unreadable}."
        return next((each.word() for each in check(self.table, move) if not each.is_met), None)

    def read_action(self, move: Mapping[str, Any]) -> Action2X62:
        by = {} if move.get("do") in ("draw", "pass") else {"by": self.table.mover}
        step = read_as(cast("type[Action2X62]", Action2X62), {**by, **move})
        if isinstance(step, Draw):
            return Draw(as_card(step.card))
        return step if isinstance(step, Pass) else as_listed(self.table, step)

    def copy(self) -> Self:
        twin = copy(self)
        twin.table, twin._deal, twin._moves = self.table.copy(), self._deal.copy(), [*self._moves]
        return twin

    def record(self) -> Record2X62:
        return replace(self._deal.written_into(self._record), moves=[*self._moves])

    def _turn_up(self, card: Card) -> None:
        place, *self._due = self._due
        self._deal.name(place, card)
        if self._due:
            return
        if self._purchase is None:
            self.table = self._game.replay(self.record())
            return
        deck = tuple(self._deal.cards[self._deal.dealt :])
        self.table.supply = replace(self.table.supply, deck=deck)
        self._make(with_drawn_card(self.table.supply, self._purchase))
        self._deal.dealt, self._purchase = place + 1, None

    def _make(self, move: TableMove) -> None:
        carry_out(self.table, move)
        self._moves.append(move)

    def _find_actor(self) -> None:
        if self.table.result:
            self.to_act = None
        else:
            self.to_act = CHANCE if self._due else self.table.mover
