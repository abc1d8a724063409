"""What the lines of a log can say, and the entries that they make up."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import Unreadable
from referee.record import Superpower
from referee.twilight_struggle.cards import Card
from referee.twilight_struggle.countries import Country
from referee.twilight_struggle.outcomes import (
    AnyOutcome,
    Influence,
    Ops,
    Points,
    TurnEnds,
)
from referee.twilight_struggle.record import Action
from referee.twilight_struggle.tracks import usual_rounds
from referee.words import side_name

Running = Influence | Points


class RoundHeader(Struct, frozen=True):
    """The line that opens an action round. It has no card if the side passes."""

    turn: int
    side: Superpower
    round: int
    card: Card | None


class HeadlineHeader(Struct, frozen=True):
    """The line that opens a turn, with the headlines in no fixed order."""

    turn: int
    cards: list[Card]


class LastHeader(Struct, frozen=True):
    """The empty header under which older logs put the final scoring."""


class OpsHeading(Struct, frozen=True):
    """The start of an operation, by the kind of move that it is."""

    use: type[Action]
    ops: Ops


class Target(Struct, frozen=True):
    """The country of a coup, a realignment or a war."""

    country: Country
    is_war: bool = False


class Rolled(Struct, frozen=True):
    """A die, and what the log makes of it."""

    die: int
    outcome: AnyOutcome


class Choice(Struct, frozen=True):
    """A side's pick among an event's options."""

    side: Superpower
    option: str | None


class Winner(Struct, frozen=True):
    """The closing line. A tie has no side."""

    side: Superpower | None
    ended_by: str | None


class Setting(Struct, frozen=True):
    """A line of the preamble."""

    kind: Literal["player", "handicap", "optional-cards", "remark"]
    side: Superpower | None = None
    value: Any = None


Header = RoundHeader | HeadlineHeader
Token = Header | LastHeader | OpsHeading | Target | Rolled | Choice | Winner | Setting | AnyOutcome
T_co = TypeVar("T_co", bound=Token, covariant=True)


class LogLine(Struct, Generic[T_co], frozen=True, eq=False, gc=False):
    """A token at its place in the log. Two lines that say the same are still two lines."""

    token: T_co
    number: int


AnyLine = LogLine[Token]


class Change(NamedTuple):
    """A change in the influence of a country, the USSR's first; or else in the USA's lead."""

    country: Country | None
    before: tuple[int, ...]
    after: tuple[int, ...]


def change_of(figure: Running) -> Change:
    if isinstance(figure, Points):
        lead = _for_usa(figure.leader, figure.lead)
        return Change(None, (lead - _for_usa(figure.side, figure.gain),), (lead,))
    ussr, usa, change = figure.ussr or 0, figure.usa or 0, figure.change or 0
    before = (ussr, usa - change) if figure.side == "usa" else (ussr - change, usa)
    return Change(figure.country, before, (ussr, usa))


def _for_usa(side: str | None, points: int | None) -> int:
    return (points or 0) * (1 if side == "usa" else -1)


class Entry(Struct, eq=False):
    """A header and the lines under it. The set-up has no header, and the last entry no `next`."""

    header: Header | None
    number: int
    lines: list[AnyLine] = []
    next: "Entry | None" = None
    is_last: bool = True
    closing: LogLine[Winner] | None = None
    # Whether the log has shown by now that it is of the kind with "Cleanup" headers.
    marks_turn_ends: bool = False

    def later(self) -> Iterator["Entry"]:
        entry = self.next
        while entry is not None:
            yield entry
            entry = entry.next


def entries_of(lines: Iterable[AnyLine]) -> list[Entry]:
    entries = [entry := Entry(None, 1)]
    for line in lines:
        token = line.token
        if type(token) is RoundHeader or type(token) is HeadlineHeader:
            _refuse_if_closed(entry)
            entries.append(
                entry := Entry(token, line.number, marks_turn_ends=entry.marks_turn_ends)
            )
        elif type(token) is Winner:
            if entry.closing and entry.closing.token != token:
                _refuse_if_closed(entry)
            entry.closing = LogLine(token, line.number)
        elif type(token) is TurnEnds:
            entry.lines.append(line)
            entry.marks_turn_ends = True
        elif type(token) in (Target, Rolled) and _is_said_again(entry, line):
            continue
        elif type(token) is not Setting:
            entry.lines.append(line)
    for entry, following in pairwise(entries):
        entry.next, entry.is_last = following, False
    return entries


def _refuse_if_closed(entry: Entry) -> None:
    if entry.closing:
        raise Unreadable("the log goes on after naming its winner", line=entry.closing.number)


def _is_said_again(entry: Entry, line: AnyLine) -> bool:
    """Whether a target or a die is merely said again: two attempts would take turns with them."""
    for earlier in reversed(entry.lines):
        if type(earlier.token) in (Target, Rolled, OpsHeading):
            return earlier.token == line.token
    return False


def may_follow(header: Header | None, following: Header) -> bool:
    """Whether nothing need be missing between two headers, whatever happened in the game."""
    if header is None:
        return isinstance(following, HeadlineHeader) and following.turn == 1
    if isinstance(header, HeadlineHeader):
        first = RoundHeader(header.turn, "ussr", 1, None)
        return isinstance(following, RoundHeader) and replace(following, card=None) == first
    turn = header.turn
    has_all_rounds = _order(header) > 2 * usual_rounds(turn)
    if isinstance(following, HeadlineHeader):
        return has_all_rounds and following.turn == turn + 1
    if has_all_rounds:
        return following.turn == turn and _order(following) > _order(header)
    return following.turn == turn and _order(following) == _order(header) + 1


def _order(header: RoundHeader) -> int:
    return 2 * header.round + (1 if header.side == "usa" else 0)


def name_of(header: Header | None) -> str:
    if header is None:
        return "the set-up"
    if isinstance(header, HeadlineHeader):
        return f"the headline phase of turn {header.turn}"
    return f"the {side_name(header.side)}'s action round {header.round} of turn {header.turn}"
