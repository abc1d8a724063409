"""A log as a record, one entry after another."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from referee.conclusion import conclusion
from referee.errors import Unreadable
from referee.game import Game, Transcript
from referee.record import Claim, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import Card
from referee.twilight_struggle.outcomes import EventHappens
from referee.twilight_struggle.playdek import tokens as says
from referee.twilight_struggle.playdek.draft import Draft, Made
from referee.twilight_struggle.playdek.entries import Entry, entries_of, may_follow, name_of
from referee.twilight_struggle.playdek.lines import tokenize
from referee.twilight_struggle.playdek.search import (
    Interpretation,
    best_of,
    interpretations,
    likeliest,
)
from referee.twilight_struggle.playdek.tokens import AnyLine
from referee.twilight_struggle.rules.order import due
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.tracks import usual_rounds
from referee.words import side_name

TwilightGame = Game[do.TwilightRecord, Table]

# A second reading of an entry replays the game so far. A real log needs a handful.
MOST_REPLAYS = 1000
# Past the first fault the verdict is fixed, and the record is only for looking at.
REPLAYS_PAST_A_FAULT = 30

# Where the app's reading is unknown or wrong, by the card at issue: the option that follows it.
_APP_READINGS: dict[Card, dict[str, str | bool]] = {
    "flower-power": {"flower_power_with_un": True},
    "shuttle-diplomacy": {"shuttle_keeps_adjacency": True},
    "we-will-bury-you": {"bury_averted_by": "any-un"},
}


def read_log(game: TwilightGame, text: str) -> Transcript:
    lines = tokenize(text)
    return transcribe(game, _preamble(lines), lines)


def transcribe(game: TwilightGame, start: do.TwilightRecord, lines: list[AnyLine]) -> Transcript:
    """Add the moves that the lines tell to a record that has none."""
    entries = entries_of(lines)
    reader = _Reader(game, start, entries)
    changes = _other_options(start, lines)
    while reader.first_flaw is not None and (change := next(changes, None)):
        options = replace(reader.start.options, **change)
        other = _Reader(game, replace(start, options=options), entries)
        if other.first_flaw is None or other.first_flaw > reader.first_flaw:
            reader = other
    return reader.transcript()


def _other_options(
    start: do.TwilightRecord, lines: list[AnyLine]
) -> Iterator[dict[str, str | bool]]:
    if start.setup is not None and not start.players:
        yield {"optional_cards": True}
    in_play = start.position.effects.values() if start.position else ()
    for card, change in _APP_READINGS.items():
        event = EventHappens(card)
        if any(line.token == event for line in lines) or any(card in each for each in in_play):
            yield change


class _Reader:
    """Reads all the entries under one set of options. `first_flaw` is the line of an entry."""

    def __init__(self, game: TwilightGame, start: do.TwilightRecord, entries: list[Entry]) -> None:
        self._game = game
        self.start = start
        self._closing = entries[-1].closing
        self._made: list[Made] = []
        self._lines_read: list[AnyLine] = []
        self._notes: list[str] = []
        self._replays_left = MOST_REPLAYS
        self._table = self._replay()
        self._error: Unreadable | None = None
        self._unwritten_round: Made | None = None
        self.first_flaw: int | None = None
        self._read(entries)

    def transcript(self) -> Transcript:
        if self._error:
            raise self._error
        record = replace(
            self.start,
            options=replace(self.start.options, outcomes="all"),
            moves=[made.finished() for made in self._made],
            result=self._closing and _claim(self._closing.token),
        )
        verdict = None
        if self.first_flaw is None:
            verdict = conclusion(record, self._game.endings(self._table))
            verdict.notes, verdict.turn = self._table.notes, self._table.turn_reached()
        return Transcript(record, [made.number for made in self._made], self._notes, verdict)

    def _read(self, entries: list[Entry]) -> None:
        taken: Sequence[AnyLine] = ()
        for entry in entries:
            found = self._interpret(entry, taken)
            error = self._lost_place(entry, found)
            if found.flaws or error:
                if self.first_flaw is None:
                    self.first_flaw, self._error = entry.number, error
                    self._replays_left = REPLAYS_PAST_A_FAULT
                if self._error:
                    return
            self._keep(found)
            if entry.next and (found.is_stuck or (error and not found.flaws)):
                self._notes.append(
                    f"The game cannot be followed past the entry on line {entry.number}, "
                    "so the record stops there."
                )
                return
            taken = found.draft.taken_from_next

    def _interpret(self, entry: Entry, taken: Sequence[AnyLine]) -> Interpretation:
        first = likeliest(Draft(self._game, self._table, entry, taken), self._lines_read)
        if first.is_perfect or (self.first_flaw is not None and self._replays_left <= 0):
            return first

        def new_draft() -> Draft:
            return Draft(self._game, self._replay(), entry, taken)

        tried = []
        for found in interpretations(new_draft, self._lines_read):
            if found.is_perfect:
                return found
            tried.append(found)
            if self._replays_left <= 0:
                if self.first_flaw is None:
                    cause = "the log can be read in too many ways to try them all"
                    raise Unreadable(cause, line=entry.number)
                break
        return best_of(tried)

    def _replay(self) -> Table:
        """The table before the entry in hand. Rules paused at a decision cannot be copied."""
        self._replays_left -= 1
        table = self._game.start(self.start)
        table.overlooks_fouls = True
        self._game.play(table, (made.move for made in self._made))
        return table

    def _keep(self, found: Interpretation) -> None:
        draft = found.draft
        self._table = draft.table
        self._made += draft.made
        self._lines_read += draft.read
        self._notes += found.reckoning.notes
        if skipped := draft.unwritten_round:
            self._unwritten_round = self._unwritten_round or skipped
            self._notes.append(
                f"After line {skipped.number} the {side_name(skipped.move.by)} has a round that "
                "it need not play. The log has no entry for it, so it was taken as passed."
            )

    def _lost_place(self, entry: Entry, found: Interpretation) -> Unreadable | None:
        """Why the log cannot be followed here, if that is nobody's fault."""
        following = entry.next
        if following and following.header:
            if found.flaws:
                is_due = may_follow(entry.header, following.header)
            else:
                is_due = _is_due(found.draft.table, following.header)
            if not is_due and (entry.header or not found.flaws):
                return Unreadable(_gap(entry, following, found), line=following.number)
        if entry.header is None and found.flaws and not (self.start.players and found.blames):
            return Unreadable(_NO_SET_UP, line=entry.number)
        if found.flaws and (skipped := self._unwritten_round or found.draft.unwritten_round):
            cause = f"a round has no entry here, and without it line {entry.number} does not fit"
            return Unreadable(f"{cause}. {_NO_BLAME}", line=skipped.number)
        if found.flaws and not found.blames:
            loose_end = Unreadable(f"{name_of(entry.header)} cannot be followed", line=entry.number)
            if not found.draft.has_guessed:
                loose_end = found.reckoning.loose_ends[0]
            return Unreadable(f"{loose_end.cause}. {_NO_BLAME}", line=loose_end.line)
        return None


_NO_BLAME = "The log may have lost lines here; nobody is shown to have broken a rule"
_NO_SET_UP = "the log has lost its set-up or a part of it, so the game cannot be judged"


def _is_due(table: Table, header: says.Header) -> bool:
    """Whether the game is at this header, or the rules have something to say against it."""
    if table.result is not None:
        return True
    ask = table.ask
    if isinstance(header, says.HeadlineHeader):
        return (ask.topic, table.turn) == ("headline", header.turn) and not table.waiting_headlines
    if (ask.topic, table.turn, table.round, ask.side) == (
        ("round", header.turn, header.round, header.side)
    ):
        return True
    is_extra = header.card is not None and header.round > usual_rounds(header.turn)
    return is_extra and (table.turn, table.round) >= (header.turn, header.round)


def _gap(entry: Entry, following: Entry, found: Interpretation) -> str:
    cause = f"the log goes from {name_of(entry.header)} to {name_of(following.header)}"
    if not found.flaws:
        cause += f", when {due(found.draft.ask)}"
    return f"rounds are missing or out of order: {cause}. Nobody is shown to have broken a rule"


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


def _claim(winner: says.Winner) -> Claim[Superpower]:
    return Claim(winner.side, ended_by=winner.ended_by) if winner.side else Claim(outcome="draw")
