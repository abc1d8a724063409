"""What the state of every game has in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from referee.errors import Illegal
from referee.record import AgreeDraw, Forfeit, Resign
from referee.rule import AGREED_DRAW, WITHDRAWAL, Rule
from referee.verdict import Result
from referee.words import side_name


class TraceStep(Struct, frozen=True):
    """One step of the rules' reasoning, with its numbers."""

    move: int
    rule: str
    section: str
    text: str


class PendingDecision(Struct, frozen=True):
    """The sides that must act next, and a phrase that completes "The USA is to ..."."""

    sides: tuple[str, ...]
    task: str


class Trace(Struct):
    """The rules' reasoning as a replay gathers it, and the illegal moves that it may let stand."""

    let_stand: frozenset[int] = frozenset()
    steps: list[TraceStep] = []
    fouls: list[tuple[int, Illegal]] = []


class State(ABC):
    """A game in progress. Rules change it in place.

    In the two Deterrence games a refused move changes nothing but `move`. In the others, the state
    is not to be used after `Illegal`.
    """

    def __init__(self, sides: Sequence[str], trace: Trace | None) -> None:
        self.sides = sides
        self.trace = trace
        self.move = 0
        self.result: Result | None = None
        self.notes: list[str] = []
        # Set where only a search of the unknowns can tell legal from illegal.
        self.needs_search = False
        # The facts of the start that were not given. This state has stand-ins for them.
        self.unknown: Sequence[str] = ()

    @abstractmethod
    def pending(self) -> PendingDecision:
        """The decision that an unfinished game is waiting for."""

    @abstractmethod
    def turn_reached(self) -> int | None:
        """How far the game has come, counted from 1, if the record shows that."""

    def foul(self, rule: Rule, message: str) -> None:
        """Refuse a move that could physically be made, unless the trace lets it stand.

        What nobody could do at a table is a plain `raise Illegal`.
        """
        self.refuse(Illegal(rule, message))

    def refuse(self, illegal: Illegal) -> None:
        if self.trace is None or self.move not in self.trace.let_stand:
            raise illegal
        self.trace.fouls.append((self.move, illegal))

    def explain(self, rule: Rule, text: str) -> None:
        """Add a step to the reasoning. Where speed counts, test `trace` before wording it."""
        if self.trace is not None:
            self.trace.steps.append(TraceStep(self.move, rule.id, rule.section, text))

    def withdraw(self, move: Resign[Any] | Forfeit[Any]) -> None:
        """End the game against the mover. A game that can go on without one side overrides it."""
        self.require_playing(move.by, WITHDRAWAL)
        self.explain(WITHDRAWAL, f"{side_name(move.by)} {move.do}s, and so loses.")
        self.result = Result("win", tuple(side for side in self.sides if side != move.by), move.do)

    def agree_draw(self, move: AgreeDraw[Any]) -> None:
        self.require_playing(move.by, AGREED_DRAW)
        self.explain(AGREED_DRAW, "The sides agree on a draw.")
        self.result = Result("draw", (), move.do)

    def require_playing(self, side: str, rule: Rule) -> None:
        if side not in self.sides:
            raise Illegal(rule, f"{side_name(side)} is not in this game.")
