"""A log as a record: under the options that fit it, and unless an accident has damaged it."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from referee.conclusion import conclusion
from referee.errors import Unreadable
from referee.game import Game, ParsedLog
from referee.record import Claim, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import Card
from referee.twilight_struggle.outcomes import EventHappens
from referee.twilight_struggle.playdek import entries as says
from referee.twilight_struggle.playdek.damage import Accident, Evidence
from referee.twilight_struggle.playdek.draft import Draft, DraftMove
from referee.twilight_struggle.playdek.entries import (
    AnyLine,
    Entry,
    entries_of,
    may_follow,
    name_of,
)
from referee.twilight_struggle.playdek.interpretation import (
    Interpretation,
    best_of,
    interpretations,
    likeliest,
)
from referee.twilight_struggle.playdek.lines import may_be_cut, tokenize
from referee.twilight_struggle.rules.hands import HELD
from referee.twilight_struggle.rules.moves import due
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.tracks import usual_rounds
from referee.words import side_name

TwilightGame = Game[do.TwilightRecord, Table]

# The longest real entry has under 40 lines. The ways to read one multiply with its length.
MOST_LINES_IN_AN_ENTRY = 100
# Effort counts lines read and moves replayed: about 1,000 for a game that reads at once.
# Past the first fault the verdict is fixed, and the record is only for looking at.
EFFORT_PAST_A_FAULT = 10_000
_EFFORT_OF_A_START = 50
_NO_FLAW = float("inf")
# These bound the time that a log can take.
MOST_EFFORT = 250_000
# A trial reads the log again, under another option or mended.
EFFORT_OF_A_TRIAL = 30_000
EFFORT_OF_ALL_TRIALS = 80_000

NOBODY_SHOWN = "Nobody is shown to have broken a rule"
_NO_BLAME = "The log may have lost lines here; nobody is shown to have broken a rule"
_NO_SET_UP = "the log has lost its set-up or a part of it, so the game cannot be judged"

Changes = dict[str, str | bool]
# Where the app's reading is unknown or wrong, by the card at issue: the option that follows it.
_APP_READINGS: dict[Card, Changes] = {
    "flower-power": {"flower_power_with_un": True},
    "shuttle-diplomacy": {"shuttle_keeps_adjacency": True},
    "we-will-bury-you": {"bury_averted_by": "any-un"},
}


class Reader:
    """A reading of the entries under one set of options, as far as the first that is `flawed`."""

    def __init__(
        self, game: TwilightGame, start: do.TwilightRecord, entries: list[Entry], effort: int
    ) -> None:
        self._game, self.effort_left = game, effort
        self.start = start
        self.made: list[DraftMove] = []
        self.flawed: Interpretation | None = None
        self.error: Unreadable | None = None
        self.last_entry = entries[-1]
        self._lines_read: list[AnyLine] = []
        self._taken: Sequence[AnyLine] = ()
        self._notes: list[str] = []
        self._omitted = 0
        self._unwritten_round: DraftMove | None = None
        self._table = self._replay()
        for entry in entries:
            found = self._interpret(entry)
            self.error = self._lost_place(entry, found)
            if found.flaws and self.effort_left <= 0:
                cause = "the log can be read in too many ways to try them all"
                self.error = Unreadable(f"{cause}. {NOBODY_SHOWN}", line=entry.number)
            self._keep(found)
            if found.flaws or self.error:
                self.flawed = found
                break

    @property
    def reach(self) -> float:
        """The line of the first flawed entry."""
        return self.flawed.draft.entry.number if self.flawed else _NO_FLAW

    @property
    def fit(self) -> tuple[float, int]:
        return self.reach, -self._omitted

    @property
    def winners(self) -> tuple[str, ...]:
        return self._game.endings(self._table)[0].winners

    def overturns(self, other: "Reader") -> bool:
        """Whether this gets past the other's flaw; or, if it has none, may change the winner."""
        if other.flawed:
            return self.reach > other.reach
        # The final scoring counts every country, so several lost lines may do what one cannot.
        is_open = self._table.final_result is not None or self.winners != other.winners
        return is_open and not self.flawed

    def may_rest_on_lost_ops(self) -> bool:
        """Whether a scoring that the log does not print names the winner, after unspent Ops."""
        is_cut_short = any(each.is_cut_short for each in self.made[-2:])
        is_untold = is_cut_short and not self.last_entry.closing
        return self._table.has_unspent_ops and is_untold and bool(self.winners)

    @property
    def is_perfect(self) -> bool:
        return not (self.flawed or self._omitted)

    def read_past_the_fault(self, found: Interpretation) -> None:
        self.effort_left = EFFORT_PAST_A_FAULT
        while entry := found.draft.entry.next:
            is_lost = not found.flaws and self._lost_place(found.draft.entry, found)
            if found.is_stuck or is_lost or len(entry.lines) > MOST_LINES_IN_AN_ENTRY:
                self._notes.append(
                    "The game cannot be followed past the entry on line "
                    f"{found.draft.entry.number}, so the record stops there."
                )
                return
            found = self._interpret(entry)
            self._keep(found, with_notes=False)

    def transcript(self) -> ParsedLog:
        closing = self.last_entry.closing
        record = replace(
            self.start,
            options=replace(self.start.options, outcomes="some" if self._omitted else "all"),
            moves=[made.finished() for made in self.made],
            result=closing and _claim(closing.token),
        )
        verdict = None
        if self.flawed is None:
            verdict = conclusion(record, self._game.endings(self._table))
            verdict.notes, verdict.turn = self._table.notes, self._table.turn_reached()
        return ParsedLog(record, [made.number for made in self.made], self._notes, verdict)

    def _interpret(self, entry: Entry) -> Interpretation:
        if len(entry.lines) > MOST_LINES_IN_AN_ENTRY:
            cause = f"{name_of(entry.header)} has {len(entry.lines):,} lines, far more than it can"
            raise Unreadable(f"{cause}. {NOBODY_SHOWN}", line=entry.number)

        def draft_on(table: Table) -> Draft:
            self.effort_left -= len(entry.lines)
            return Draft(self._game, table, entry, self._taken)

        first = likeliest(draft_on(self._table), self._lines_read)
        if first.is_perfect or self.effort_left <= 0:
            return first
        tried = []
        for found in interpretations(lambda: draft_on(self._replay()), self._lines_read):
            if found.is_perfect:
                return found
            tried.append(found)
            if self.effort_left <= 0:
                break
        return best_of(tried)

    def _replay(self) -> Table:
        """The table before the entry in hand. Rules paused at a decision cannot be copied."""
        self.effort_left -= len(self.made) + _EFFORT_OF_A_START
        table = self._game.start(self.start)
        table.overlooks_fouls = True
        self._game.play(table, (made.move for made in self.made))
        return table

    def _keep(self, found: Interpretation, *, with_notes: bool = True) -> None:
        draft = found.draft
        self._table, self._taken = draft.table, draft.taken_from_next
        self.made += draft.made
        self._lines_read += draft.read
        self._omitted += found.mismatches.omitted
        if not with_notes:
            return
        self._notes += found.mismatches.notes
        if skipped := draft.unwritten_round:
            self._unwritten_round = self._unwritten_round or skipped
            self._notes.append(
                f"After line {skipped.number} the {side_name(skipped.move.by)} has a round that "
                "it need not play. The log has no entry for it, so it was taken as passed."
            )

    def _lost_place(self, entry: Entry, found: Interpretation) -> Unreadable | None:
        """Why the log cannot be followed here, if that is nobody's fault."""
        following, is_due = entry.next, True
        if following and following.header:
            if found.flaws:
                is_due = may_follow(entry.header, following.header)
            else:
                is_due = _is_due(found.draft.table, following.header)
            if not is_due and (entry.header or not found.flaws):
                return Unreadable(_gap(entry, following, found), line=following.number)
        ending = found.draft.table.result
        if ending and ending.ended_by == HELD and following and not found.flaws:
            cause = "a scoring card is not accounted for at the end of this turn, yet play goes on"
            return Unreadable(f"{cause}. {_NO_BLAME}", line=entry.number)
        is_foul = self.start.players and found.is_illegal and is_due
        if entry.header is None and found.flaws and not is_foul:
            return Unreadable(_NO_SET_UP, line=entry.number)
        if found.flaws and (skipped := self._unwritten_round or found.draft.unwritten_round):
            cause = f"a round has no entry here, and without it line {entry.number} does not fit"
            return Unreadable(f"{cause}. {_NO_BLAME}", line=skipped.number)
        if found.flaws and not found.is_illegal:
            loose_end = Unreadable(f"{name_of(entry.header)} cannot be followed", line=entry.number)
            if not found.draft.has_guessed:
                loose_end = found.mismatches.loose_ends[0]
            return Unreadable(f"{loose_end.cause}. {_NO_BLAME}", line=loose_end.line)
        return None


def _is_due(table: Table, header: says.Header) -> bool:
    """Whether the game is at this header, or the rules have something to say against it."""
    if table.result is not None:
        return True
    ask = table.ask
    if isinstance(header, says.HeadlineHeader):
        return (ask.topic, table.turn) == ("headline", header.turn) and not table.waiting_headlines
    now = ask.topic, table.turn, table.round, ask.side
    if now == ("round", header.turn, header.round, header.side):
        return True
    is_extra = header.card is not None and header.round > usual_rounds(header.turn)
    return is_extra and (table.turn, table.round) >= (header.turn, header.round)


def _gap(entry: Entry, following: Entry, found: Interpretation) -> str:
    cause = f"the log goes from {name_of(entry.header)} to {name_of(following.header)}"
    if not found.flaws:
        cause += f", when {due(found.draft.ask)}"
    return f"rounds are missing or out of order: {cause}. {NOBODY_SHOWN}"


def _claim(winner: says.Winner) -> Claim[Superpower]:
    return Claim(winner.side, ended_by=winner.ended_by) if winner.side else Claim(outcome="draw")


def read_log(game: TwilightGame, text: str) -> ParsedLog:
    return transcribe(game, tokenize(text), may_be_cut=may_be_cut(text))


def transcribe(
    game: TwilightGame,
    lines: list[AnyLine],
    position: do.TwilightRecord | None = None,
    *,
    may_be_cut: bool = False,
) -> ParsedLog:
    """The record that the lines tell, from their own set-up or else from a position."""

    def read(lines: list[AnyLine], options: Changes, effort: int = EFFORT_OF_A_TRIAL) -> Reader:
        start = position or _preamble(lines)
        start = replace(start, options=replace(start.options, **options))
        return Reader(game, start, entries_of(lines), effort)

    options: Changes = {}
    reader = read(lines, options, MOST_EFFORT)
    changes = _other_options(reader.start, lines)
    while not reader.is_perfect and (change := next(changes, None)):
        if (other := read(lines, options | change)).fit > reader.fit:
            reader, options = other, options | change

    if flawed := reader.flawed:
        evidence = Evidence(game, reader.start, lines, reader.made, flawed.draft.entry)
        accidents = evidence.accidents(may_be_cut=may_be_cut, is_illegal=not reader.error)
        _refuse_if_damaged(reader, accidents, lambda mended: read(mended, options))
        evidence.cast_doubt(flawed)
        reader.read_past_the_fault(flawed)
    elif reader.may_rest_on_lost_ops():
        evidence = Evidence(game, reader.start, lines, reader.made, reader.last_entry)
        _refuse_if_damaged(reader, evidence.lost_placements(), lambda mended: read(mended, options))
    return reader.transcript()


def _refuse_if_damaged(
    reader: Reader, accidents: Iterable[Accident], read: Callable[[list[AnyLine]], Reader]
) -> None:
    """Name the first accident that is certain, or whose mending changes what comes of the log."""
    effort = 0
    for accident in accidents:
        mended = None if accident.mended is None else read(accident.mended)
        if mended is None or mended.overturns(reader):
            raise Unreadable(f"{accident.cause}. {NOBODY_SHOWN}", line=accident.number)
        effort += EFFORT_OF_A_TRIAL - mended.effort_left
        if effort > EFFORT_OF_ALL_TRIALS:
            break
    if reader.error:
        raise reader.error


def _other_options(start: do.TwilightRecord, lines: list[AnyLine]) -> Iterator[Changes]:
    if start.setup is not None and not start.players:
        yield {"optional_cards": True}
    in_play = start.position.effects.values() if start.position else ()
    for card, change in _APP_READINGS.items():
        event = EventHappens(card)
        if any(line.token == event for line in lines) or any(card in each for each in in_play):
            yield change


def _preamble(lines: list[AnyLine]) -> do.TwilightRecord:
    players: dict[Superpower, str] = {}
    handicap: dict[Superpower, int] = {}
    remarks, has_optional_cards, has_begun = [], False, False
    for line in lines:
        token = line.token
        if type(token) is not says.Setting:
            has_begun = has_begun or type(token) is says.HeadlineHeader
        elif has_begun or (token.kind == "player" and token.side in players):
            raise Unreadable("this line belongs once in a log, in its set-up", line=line.number)
        elif token.kind == "player" and token.side:
            players[token.side] = token.value
        elif token.kind == "handicap" and token.side:
            handicap[token.side] = min(handicap.get(token.side, 0) + token.value, 999)
        elif token.kind == "optional-cards":
            has_optional_cards = True
        else:
            remarks.append(token.value)
    return do.TwilightRecord(
        players=players or None,
        notes=remarks or None,
        options=do.Options(has_optional_cards),
        setup=do.Setup(handicap),
    )
