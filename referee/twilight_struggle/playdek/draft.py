"""One way of reading an entry: the moves made so far, and the lines not yet accounted for."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import Illegal
from referee.game import Game
from referee.record import Superpower
from referee.twilight_struggle.asks import Ask
from referee.twilight_struggle.outcomes import (
    FIGURES,
    AnyOutcome,
    DefconLevel,
    EventHappens,
    Logged,
    Outcome,
    Reshuffle,
    strike_off,
)
from referee.twilight_struggle.playdek import entries as says
from referee.twilight_struggle.playdek.entries import AnyLine, Entry, LogLine, Token
from referee.twilight_struggle.record import Action, Pass, TwilightMove, TwilightRecord
from referee.twilight_struggle.state import Table

T = TypeVar("T", bound=Token)
_NUMBER, _TOKEN = attrgetter("number"), attrgetter("token")


class Candidate(Struct, frozen=True, gc=False):
    """A move that some lines may stand for, with those lines, its own first.

    Without a move the lines are passed over; without lines too, the log stops here. Nobody is
    blamed for what goes wrong after a move that `is_guess`.
    """

    move: TwilightMove | None
    lines: Sequence[AnyLine] = ()
    is_guess: bool = False


class DraftMove(Struct, eq=False, gc=False):
    """A move, with what followed from it by the rules and what the log says of that."""

    move: TwilightMove
    number: int
    ask: Ask
    lines: Sequence[AnyLine]
    is_foul: bool = False
    outcomes: Sequence[AnyOutcome] = ()
    # Those that the log has yet to give, and those that it may leave out.
    owed: list[AnyOutcome] = []
    optional: list[AnyOutcome] = []
    stated: list[LogLine[AnyOutcome]] = []
    # Figures in the move's own lines that the rules do not bear out as they stand.
    unconfirmed: list[LogLine[AnyOutcome]] = []
    is_cut_short: bool = False

    def bears_out(self, outcome: AnyOutcome, number: int) -> bool:
        is_true = strike_off(outcome, self.owed) or strike_off(outcome, self.optional)
        if is_true:
            self.stated.append(LogLine(outcome, number))
        return is_true

    def counterpart(self, figure: AnyOutcome) -> AnyOutcome | None:
        """What the log has yet to give of this figure's kind."""
        return next((outcome for outcome in self.owed if type(outcome) is type(figure)), None)

    def misstate(self, figure: AnyOutcome, number: int) -> None:
        if true := self.counterpart(figure):
            self.owed.remove(true)
        self.stated.append(LogLine(figure, number))

    def finished(self) -> TwilightMove:
        if not (self.stated or self.is_cut_short) or not isinstance(self.move, Action):
            return self.move
        self.stated.sort(key=_NUMBER)
        then = Logged(map(_TOKEN, self.stated))
        then.lines = [*map(_NUMBER, self.stated)]
        if self.is_cut_short:
            then.append(None)
        return replace(self.move, then=then)


class Refused(Exception):
    """The last move could not be carried out, so there is no telling what later lines mean."""


class Draft:
    """One reading of an entry, in the making. `taken` are its lines that end the turn before."""

    def __init__(
        self,
        game: Game[TwilightRecord, Table],
        table: Table,
        entry: Entry,
        taken: Sequence[AnyLine],
    ) -> None:
        self._game = game
        self.table = table
        self.entry = entry
        self.read = list(taken)
        self._said: list[Token] = [*map(_TOKEN, taken)]
        self.unread = [x for x in entry.lines if x not in taken] if taken else entry.lines.copy()
        self.taken_from_next: list[AnyLine] = []
        self.made: list[DraftMove] = []
        self.has_guessed = False
        self.unwritten_round: DraftMove | None = None

    @property
    def ask(self) -> Ask:
        return self.table.ask

    @property
    def side(self) -> Superpower:
        """The side whose decision is awaited."""
        return self.table.ask.side or self.table.phasing

    @property
    def is_accounted_for(self) -> bool:
        """Whether lines and moves agree to the letter, in an entry that the log has whole."""
        for made in self.made:
            if made.owed or made.unconfirmed:
                return False
        return not (self.unread or self.entry.is_last)

    @property
    def is_between_entries(self) -> bool:
        return self.table.ask.topic in ("round", "headline")

    def find(self, kind: type[T], among: Sequence[AnyLine] | None = None) -> list[LogLine[T]]:
        """The unread lines of one kind."""
        lines: Sequence[LogLine[Any]] = self.unread if among is None else among
        return [line for line in lines if type(line.token) is kind]

    def first(self, kind: type[T]) -> LogLine[T] | None:
        """The first unread line of one kind."""
        lines: Sequence[LogLine[Any]] = self.unread
        for line in lines:
            if type(line.token) is kind:
                return line
        return None

    def is_repeat(self, line: AnyLine) -> bool:
        return line.token in self._said

    def has_news(self) -> bool:
        return not all(map(self.is_repeat, self.unread))

    def under(self, heading: AnyLine | None) -> list[AnyLine]:
        """The unread lines from a heading, or from the top, to the next heading."""
        lines = []
        for line in self.unread:
            if heading is None or line.number > heading.number:
                kind = type(line.token)
                if kind in (says.OpsHeading, says.Target) or (
                    kind is EventHappens and not self.is_repeat(line)
                ):
                    break
                lines.append(line)
        return lines

    def event_heading(self) -> AnyLine | None:
        """The line that names the event whose question is awaited."""
        events = self.find(EventHappens, self.read)
        named = [line for line in events if line.token.card == self.ask.card]
        return named[-1] if named else None

    def ends_with(self, lines: Sequence[AnyLine]) -> bool:
        """Whether the log stops with these lines, perhaps in the middle of their move."""
        return self.entry.is_last and bool(lines) and self.entry.lines[-1] in lines

    def make(self, candidate: Candidate, number: int | None = None) -> None:
        """Make a move, and strike off the lines that report it, wherever in the entry they are."""
        table, move, lines = self.table, candidate.move, candidate.lines
        if lines:
            self._mark_read(lines)
        self.has_guessed |= candidate.is_guess
        if move is None:
            return
        if number is None:
            number = lines[0].number if lines else self._last_line_read()
        ask, fouls = table.ask, table.fouls_overlooked
        made = DraftMove(move, number, ask, lines)
        if self.made and ask.topic == "round" and isinstance(move, Pass):
            self.unwritten_round = made
        self.made.append(made)
        try:
            self._game.play(table, (move,))
        except Illegal:
            made.is_foul = True
            raise Refused from None
        made.is_foul = table.fouls_overlooked > fouls
        if isinstance(move, Action):
            made.outcomes, made.optional = table.outcomes, table.mentions
            made.owed += table.outcomes
            for line in lines:
                _claim(made, line)
            if made.owed or made.optional:
                self._collect_reports(made)

    def _mark_read(self, lines: Sequence[AnyLine]) -> None:
        for line in lines:
            self.unread.remove(line)
            self.read.append(line)
            self._said.append(line.token)

    def _last_line_read(self) -> int:
        return max(map(_NUMBER, self.read), default=self.entry.number)

    def _collect_reports(self, made: DraftMove) -> None:
        following = self.entry.next
        if following and type(following.header) is says.HeadlineHeader and not self.table.round:
            openings = [line for line in following.lines if opens_turn(line.token)]
            self.taken_from_next += _collect(made, made.owed, openings)
        for outcomes in made.owed, made.optional:
            if outcomes:
                self._mark_read(_collect(made, outcomes, self.unread))
        # Only logs that mark the end of a turn are sure to print the VP for Military Ops.
        if (penalty := self.table.penalty) in made.optional and self.entry.marks_turn_ends:
            made.optional.remove(penalty)
            made.owed.insert(0, penalty)


def opens_turn(outcome: Token) -> bool:
    """The app prints a turn's rise in DEFCON and its reshuffle with the headlines."""
    return type(outcome) is Reshuffle or (type(outcome) is DefconLevel and bool(outcome.improves))


def _collect(
    made: DraftMove, outcomes: list[AnyOutcome], lines: Sequence[AnyLine]
) -> list[AnyLine]:
    """Strike off the outcomes that some lines report, and return those lines."""
    found: list[AnyLine] = []
    for outcome in tuple(outcomes):
        for line in lines:
            if line.token == outcome and line not in found:
                found.append(line)
                outcomes.remove(outcome)
                made.stated.append(LogLine(outcome, line.number))
                break
    return found


def _claim(made: DraftMove, line: AnyLine) -> None:
    """Hold a move's own line to the rules."""
    token, number = line.token, line.number
    if type(token) is says.OpsHeading:
        token = token.ops
    elif type(token) is says.Rolled:
        token = token.outcome
    if isinstance(token, Outcome) and not made.bears_out(token, number) and type(token) in FIGURES:
        made.unconfirmed.append(LogLine(token, number))
