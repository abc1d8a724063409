"""A log cut into its entries: the set-up, each headline phase and each action round."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec import Struct

from referee.errors import Unreadable
from referee.twilight_struggle.outcomes import TurnEnds
from referee.twilight_struggle.playdek.tokens import (
    AnyLine,
    Header,
    HeadlineHeader,
    Line,
    OpsHeading,
    Rolled,
    RoundHeader,
    Setting,
    Target,
    Winner,
)
from referee.twilight_struggle.tracks import usual_rounds
from referee.words import side_name


class Entry(Struct, eq=False):
    """A header and the lines under it. The set-up has no header, and the last entry no `next`."""

    header: Header | None
    number: int
    lines: list[AnyLine] = []
    next: "Entry | None" = None
    is_last: bool = True
    closing: Line[Winner] | None = None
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
            entry.closing = Line(token, line.number)
        elif type(token) is TurnEnds:
            entry.lines.append(line)
            entry.marks_turn_ends = True
        elif type(token) is not Setting and not _is_said_again(entry, line):
            entry.lines.append(line)
    for entry, following in pairwise(entries):
        entry.next, entry.is_last = following, False
    return entries


def _refuse_if_closed(entry: Entry) -> None:
    if entry.closing:
        raise Unreadable("the log goes on after naming its winner", line=entry.closing.number)


def _is_said_again(entry: Entry, line: AnyLine) -> bool:
    """Whether a target or a die is merely said again: two attempts would take turns with them."""
    if type(line.token) in (Target, Rolled):
        for earlier in reversed(entry.lines):
            if type(earlier.token) in (Target, Rolled, OpsHeading):
                return earlier.token == line.token
    return False


def may_follow(header: Header | None, following: Header) -> bool:
    """Whether nothing need be missing between two headers, whatever happened in the game."""
    if header is None:
        return isinstance(following, HeadlineHeader) and following.turn == 1
    if isinstance(header, HeadlineHeader):
        return isinstance(following, RoundHeader) and _time(following) == (header.turn, 1, "ussr")
    turn, number, side = _time(header)
    has_all_rounds = (number, side == "usa") >= (usual_rounds(turn), True)
    if isinstance(following, HeadlineHeader):
        return has_all_rounds and following.turn == turn + 1
    if has_all_rounds:
        return following.turn == turn and _order(following) > _order(header)
    return following.turn == turn and _order(following) == _order(header) + 1


def _time(header: RoundHeader) -> tuple[int, int, str]:
    return header.turn, header.round, header.side


def _order(header: RoundHeader) -> int:
    return 2 * header.round + (1 if header.side == "usa" else 0)


def name_of(header: Header | None) -> str:
    if header is None:
        return "the set-up"
    if isinstance(header, HeadlineHeader):
        return f"the headline phase of turn {header.turn}"
    return f"the {side_name(header.side)}'s action round {header.round} of turn {header.turn}"
