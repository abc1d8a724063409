"""A game that the map can open at any move, and the steps that are then tried on it."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from brink.document.model import Document, Span
from brink.games.twilight_struggle.app.drafts import Draft, draft_of
from brink.games.twilight_struggle.app.stepping import Stepper
from brink.games.twilight_struggle.wording import begins_a_play, ending
from brink.wording.timeline import step_line
from referee import IllegalAction
from referee.errors import Illegal, Unreadable
from referee.record import SUPERPOWERS, Superpower
from referee.rule import Rule
from referee.state import Trace
from referee.twilight_struggle.branch import Branch
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.record import TwilightMove, TwilightRecord
from referee.twilight_struggle.state import Table
from referee.words import counted
from solver.twilight_struggle.hindsight import DeducedHand, Hindsight, hindsight_of
from solver.twilight_struggle.puzzles.positions import position_of

# No tap replays more of a game than this.
_MOVES_A_CHECKPOINT = 24


class History:
    """The moments of a record from which the rules can go on. `after` counts moves.

    They end at `last`, and `why_no_further` tells of any moves beyond that.
    """

    def __init__(self, record: TwilightRecord) -> None:
        if record.position and record.position.unknown:
            raise Unreadable("this position gives only some facts, and the map needs them all")
        try:
            table = GAME.start(record)
        except Illegal as illegal:
            raise Unreadable(f"this position cannot be true. {illegal.message}") from None
        # The moves after which a play begins.
        self.starts, self.last, self.why_no_further = [0], 0, ""
        for after, move in enumerate(record.moves, 1):
            try:
                GAME.play(table, [move])
            except Illegal:
                self.why_no_further = f"Move {after} is illegal, so this is the table before it."
                break
            if why := _why_no_play_on(table):
                self.last, self.why_no_further = self.starts[-1], why
                break
            self.last = after
            if begins_a_play(table):
                # A hand that is written down is part of the moment before it.
                self.starts[len(self.starts) - move.is_aside :] = [after]
        self._whole, self.length = record, len(record.moves)

    def start_of_play(self, after: int) -> int:
        """Of the play that is under way, or about to begin."""
        return max((start for start in self.starts if start <= after), default=0)

    def previous(self, after: int) -> int:
        return self.start_of_play(after - 1)

    def next(self, after: int) -> int:
        return next((start for start in self.starts if start > after), self.last)

    def branch(self, after: int) -> Branch:
        branch = self._checkpoints[after // _MOVES_A_CHECKPOINT].copy()
        for move in self.moves(len(branch.moves), after):
            branch.make(move)
        return branch

    def moves(self, since: int, after: int) -> Sequence[TwilightMove]:
        return self._whole.moves[since:after]

    def hand(self, side: Superpower, after: int) -> DeducedHand:
        """As the later plays reveal it."""
        return self._hindsight.hand(side, after)

    def draft(self, after: int) -> Draft | None:
        """The position as the play under way began. There is none during the set-up."""
        start = self.start_of_play(after)
        table = self.branch(start).table
        if table.ask.topic == "setup":
            return None
        held = {side: self.hand(side, start).must_hold for side in SUPERPOWERS}
        return draft_of(position_of(table, held), self._whole.options)

    @cached_property
    def _hindsight(self) -> Hindsight:
        return hindsight_of(replace(self._whole, moves=[]), self._whole.moves)

    @cached_property
    def _checkpoints(self) -> list[Branch]:
        branch, found = Branch(GAME, replace(self._whole, moves=[], result=None)), []
        for since in range(0, self.last + 1, _MOVES_A_CHECKPOINT):
            found.append(branch.copy())
            for move in self.moves(since, min(since + _MOVES_A_CHECKPOINT, self.last)):
                branch.make(move)
        return found


def _why_no_play_on(table: Table) -> str:
    if table.result or table.final_result:
        return "The game is over after this, so the map shows the table before its last play."
    if table.needs_search or table.ask.topic == "unseen":
        return "The record does not give all of the next play, so this is the table before it."
    return ""


class Trial:
    """A game after some move, with the steps that have been tapped since.

    The first step that is not open ends them, with the referee's `refusal`.
    """

    def __init__(self, history: History, after: int, keys: Sequence[str]) -> None:
        self._history, self._after = history, after
        self._since = history.previous(after)
        self._branch = branch = history.branch(self._since)
        self.table, self._trace = branch.table, Trace()
        self.table.trace = self._trace
        # The table as the latest play began.
        self.before = self.table.copy()
        for move in history.moves(self._since, after):
            branch.make(move)
        for side in SUPERPOWERS:
            for card in history.hand(side, after).must_hold:
                self.table.deck.see(side, card)
        self.stepper = Stepper.on(branch)
        self.keys: list[str] = []
        self.refusal = ""
        try:
            for key in keys:
                self._take(key)
        except IllegalAction as refused:
            later = len(keys) - len(self.keys) - 1
            rest = f" The play stops here, without the {counted(later, 'step')} after it."
            self.refusal = f"{refused}{rest if later else ''}"

    @property
    def is_over(self) -> bool:
        return self.stepper.play.to_act is None

    @property
    def is_between_plays(self) -> bool:
        return self.is_over or (begins_a_play(self.table) and not self.stepper.play.begun)

    def record(self) -> TwilightRecord:
        return self._branch.record()

    def hand(self, side: Superpower) -> DeducedHand:
        if not self.keys:
            return self._history.hand(side, self._after)
        deck = self.table.deck
        known = deck.hands[side].known
        others = [card for card in deck.possible_hand(side) if card not in known]
        return DeducedHand(len(deck.hands[side]), sorted(known), others)

    def ruling(self) -> Document:
        """On the latest play: how the game ended, if it did, and each move with what followed."""
        moves = [
            Document(
                GAME.describe(move),
                reasons=[step_line(step) for step in self._trace.steps if step.move == number],
            )
            for number, move in enumerate(self._branch.moves[self._since :], self._since + 1)
            if not move.is_aside
        ]
        if result := self.table.result or self.table.final_result:
            return Document(ending(result), Span("over", "strong"), body=moves)
        if not self.keys:
            return Document("The last play" if self.is_between_plays else "So far", body=moves)
        if self.is_between_plays:
            return Document("That play is legal.", Span("legal", "good"), body=moves)
        return Document("So far", body=moves)

    def rules_cited(self) -> list[Rule]:
        cited = {step.rule for step in self._trace.steps}
        return [rule for rule in GAME.rules if rule.id in cited]

    def _take(self, key: str) -> None:
        opening = (self.table.move, self.table.copy()) if self.is_between_plays else None
        self.stepper.take(key)
        self.keys.append(key)
        if opening:
            self._since, self.before = opening
