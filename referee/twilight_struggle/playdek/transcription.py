"""A log as a record: under the options that fit it, and unless an accident has damaged it."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from referee.errors import Unreadable
from referee.game import ParsedLog
from referee.record import Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import Card
from referee.twilight_struggle.outcomes import EventHappens
from referee.twilight_struggle.playdek import tokens as says
from referee.twilight_struggle.playdek.damage import Accident, Evidence
from referee.twilight_struggle.playdek.entries import entries_of
from referee.twilight_struggle.playdek.lines import may_be_cut, tokenize
from referee.twilight_struggle.playdek.reader import NOBODY_SHOWN, Reader, TwilightGame
from referee.twilight_struggle.playdek.tokens import AnyLine

# These bound the time that a log can take.
MOST_EFFORT = 250_000
# A trial reads the log again, under another option or mended.
EFFORT_OF_A_TRIAL = 30_000
EFFORT_OF_ALL_TRIALS = 80_000

Changes = dict[str, str | bool]
# Where the app's reading is unknown or wrong, by the card at issue: the option that follows it.
_APP_READINGS: dict[Card, Changes] = {
    "flower-power": {"flower_power_with_un": True},
    "shuttle-diplomacy": {"shuttle_keeps_adjacency": True},
    "we-will-bury-you": {"bury_averted_by": "any-un"},
}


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
