"""A place in the log, beside the record made of it so far."""

from collections.abc import Iterator
from itertools import islice

from referee.record import Superpower
from referee.twilight_struggle.asks import Ask
from referee.twilight_struggle.outcomes import AnyOutcome, Outcome, Roll
from referee.twilight_struggle.playdek.draft import Draft
from referee.twilight_struggle.playdek.tokens import (
    HeadlineHeader,
    Rolled,
    RoundHeader,
    Token,
    Winner,
)
from referee.twilight_struggle.record import Pass


class Cursor:
    def __init__(self, draft: Draft, tokens: list[Token], lines: list[int]) -> None:
        self.draft = draft
        self.table = draft.table
        self.add = draft.add
        self.tokens = tokens
        self._lines = lines
        self._at = 0
        self.notes: list[str] = []
        self.token = self.peek(0)
        self.line = self.previous_line = lines[0] if lines else 1
        # Outcomes that are printed before the move that they follow from.
        self.held_back: list[tuple[AnyOutcome, int]] = []
        # Whether the round's card is the opponent's, and its Ops are yet to be read.
        self.are_ops_to_come = False

    @property
    def ask(self) -> Ask:
        return self.table.ask

    @property
    def side(self) -> Superpower:
        """The side whose decision is awaited."""
        return self.table.ask.side or self.table.phasing

    @property
    def is_at_end(self) -> bool:
        return self.token is None or type(self.token) is Winner

    def peek(self, ahead: int) -> Token | None:
        at = self._at + ahead
        return self.tokens[at] if at < len(self.tokens) else None

    def advance(self) -> int:
        """Move past the current token, and return its line."""
        line = self.previous_line = self.line
        self._at = at = self._at + 1
        if at < len(self.tokens):
            self.token, self.line = self.tokens[at], self._lines[at]
        else:
            self.token = None
        return line

    def rest_of_entry(self) -> Iterator[Token]:
        for token in islice(self.tokens, self._at + 1, None):
            if isinstance(token, RoundHeader | HeadlineHeader):
                return
            yield token

    def is_last_entry(self) -> bool:
        return self._at + 1 + sum(1 for _ in self.rest_of_entry()) == len(self.tokens)

    def skip_explained(self) -> bool:
        """Move past the current token if it is an outcome that the rules have worked out."""
        if isinstance(self.token, Outcome) and self.draft.account_for(self.token, self.line):
            self.advance()
            return True
        return False

    def refuse(self, outcome: AnyOutcome) -> None:
        """Put a line that follows from nothing where the referee will find it."""
        if self.draft.entries:
            self.draft.state_of_last(outcome, self.advance())
        else:
            self.add(Pass(self.side), self.line, (outcome, self.line))

    def claim_trap_die(self) -> int | None:
        """The die of this entry's trap roll. Its outcome stays, to be read in turn."""
        for at in range(self._at, len(self.tokens)):
            token = self.tokens[at]
            if isinstance(token, RoundHeader | HeadlineHeader):
                break
            if isinstance(token, Rolled) and isinstance(token.outcome, Roll):
                self.tokens[at] = token.outcome
                return token.die
        return None
