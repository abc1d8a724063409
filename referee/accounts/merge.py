"""Two accounts of one game as one record, with every point on which they differ."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby, zip_longest
from typing import Any, NamedTuple

from msgspec import UNSET, Struct, to_builtins
from msgspec.structs import fields, replace

from referee import registry
from referee.errors import Disagreement, JsonPath
from referee.record import SUPERPOWERS, AgreeDraw, AnyMove, AnyRecord, Forfeit, Record
from referee.words import listed, side_name, title

# A move's number in each account. None where that account does not have it.
MoveNumbers = tuple[int | None, int | None]
# From the finest likeness of two moves to the coarsest, by each account's move numbers.
_Likeness = tuple[dict[int, Hashable], dict[int, Hashable]]
_UNSAID = (None, UNSET)
_LONGEST_VALUE = 400
_REPEATED = "a repeated entry"
_FIELD_WORDS = {"by": "who moved", "from": "where from", "to": "where to", "for": "what for"}


def align(first: Sequence[AnyMove], second: Sequence[AnyMove]) -> Iterator[MoveNumbers]:
    """Pair the moves of play. An aside is kept where its account has it."""
    plays = [
        {number: to_builtins(move) for number, move in enumerate(moves, 1) if not move.is_aside}
        for moves in (first, second)
    ]
    pairs = _pairs([*plays[0]], [*plays[1]], _likenesses(plays[0], plays[1]))
    asides = _asides(first), _asides(second)

    def asides_after(numbers: MoveNumbers) -> Iterator[MoveNumbers]:
        ones, others = (dict(each[number]) for each, number in zip(asides, numbers, strict=True))
        for at, aside in ones.items():
            twin = next((number for number, other in others.items() if other == aside), 0)
            yield at, twin if others.pop(twin, None) else None
        yield from ((None, at) for at in others)

    yield from asides_after((0, 0))
    for numbers in pairs:
        yield numbers
        yield from asides_after(numbers)


def _asides(moves: Sequence[AnyMove]) -> dict[int | None, dict[int, AnyMove]]:
    """The asides that follow each move of play, by number."""
    following: dict[int | None, dict[int, AnyMove]] = defaultdict(dict)
    last = 0
    for number, move in enumerate(moves, 1):
        if move.is_aside:
            following[last][number] = move
        else:
            last = number
    return following


def _pairs(ones: list[int], others: list[int], by: Sequence[_Likeness]) -> Iterator[MoveNumbers]:
    if not by:
        yield from zip_longest(ones, others)
        return
    left, right = [by[0][0][at] for at in ones], [by[0][1][at] for at in others]
    if left[: len(right)] == right[: len(left)]:
        yield from zip_longest(ones, others)
        return
    for tag, a, b, c, d in SequenceMatcher(None, left, right, autojunk=False).get_opcodes():
        yield from _pairs(ones[a:b], others[c:d], by[1:] if tag == "replace" else ())


def _likenesses(first: dict[int, Any], second: dict[int, Any]) -> list[_Likeness]:
    """Moves are alike in what both accounts always give; failing that, in who did what."""
    given: dict[str, set[str]] = {}
    for move in (*first.values(), *second.values()):
        keys = {key for key, value in move.items() if _is_open(value)}
        given[move["do"]] = given.get(move["do"], keys) & keys

    def likeness(move: dict[str, Any], keys: Any) -> Hashable:
        # Sorted letters, since neither case nor the order of a draw or of icons tells moves apart.
        return tuple("".join(sorted(str(move[key]).casefold())) for key in sorted(keys))

    def of_all(moves: dict[int, Any], *keys: str) -> dict[int, Hashable]:
        return {at: likeness(move, keys or given[move["do"]]) for at, move in moves.items()}

    return [(of_all(first, *keys), of_all(second, *keys)) for keys in ((), ("by", "do"))]


def _is_open(value: Any) -> bool:
    return all(map(_is_open, value)) if isinstance(value, list | tuple) else value is not None


class Conflict(Struct, frozen=True):
    """One difference: an entry of the start, a move, or some moves that only one account has.

    `move` counts the moves of both accounts in step, but for repeats. `moves` is its number in
    each, and `versions` what each says: None for an account that has no such move. If `about`
    is spelt as in a record, `subject` is the same in words.
    """

    move: int
    moves: MoveNumbers
    about: str
    versions: tuple[str | None, str | None]
    path: JsonPath = ()
    subject: str = ""


class AccountEntry(NamedTuple):
    """A move of the first (0) or second (1) account, or an entry of its start."""

    account: int
    move: int
    path: JsonPath = ()


class Merged(Struct, frozen=True):
    """Two accounts as one record.

    `origins` has each move's number in each account, and `additions` what only one tells.
    """

    record: AnyRecord
    origins: list[MoveNumbers]
    conflicts: list[Conflict]
    additions: list[AccountEntry]

    @property
    def conflict(self) -> Conflict | None:
        return next(iter(self.conflicts), None)


def merge(first: AnyRecord, second: AnyRecord) -> Merged:
    """Each account fills in the other's unknowns, and the first prevails where they differ."""
    return Accounts(first, second).merged()


class Accounts:
    """Two accounts in step, to be merged in any way. One may stop earlier. Claims are left out."""

    def __init__(self, first: AnyRecord, second: AnyRecord) -> None:
        self.game = registry.load(first.game)
        self.records = first, second
        self.spelt_out = self.game.spelt_out(first), self.game.spelt_out(second)
        self.rows = list(align(first.moves, second.moves))

    def merged(
        self, second_on: Collection[int] = (), left_out: Collection[AccountEntry] = ()
    ) -> Merged:
        """The second prevails in the conflicts with those indexes. `left_out` adds nothing."""
        return _Merger(self, second_on, left_out).merged()

    def moves_of(self, numbers: MoveNumbers, *, spelt_out: bool = False) -> list[AnyMove | None]:
        pairs = zip(self.spelt_out if spelt_out else self.records, numbers, strict=True)
        return [record.moves[number - 1] if number else None for record, number in pairs]

    def sole_teller(self, numbers: MoveNumbers) -> int | None:
        """The account that alone has a move of play."""
        one, other = self.moves_of(numbers)
        move = one or other
        return None if (one and other) or not move or move.is_aside else int(one is None)


class _Merger:
    """One merging of two accounts, with the conflicts and additions that it meets."""

    def __init__(
        self, accounts: Accounts, second_on: Collection[int], left_out: Collection[AccountEntry]
    ) -> None:
        self._accounts, self._game = accounts, accounts.game
        self._second_on, self._left_out = second_on, left_out
        self._conflicts: list[Conflict] = []
        self._additions: list[AccountEntry] = []
        # The fields that differ in the move being merged. None while the start is merged.
        self._clashes: list[tuple[JsonPath, Any, Any]] | None = None

    def merged(self) -> Merged:
        first, second = self._accounts.records
        envelope = {*Record.__struct_fields__, "moves"}
        if first.start_key != second.start_key:
            self._clash(first.start_key, second.start_key, ("the start",))
        start = {
            name: self._value(getattr(first, name), getattr(second, name), name, (name,))
            for name in first.__struct_fields__
            if name not in envelope
        }
        if whole := [conflict for conflict in self._conflicts if len(conflict.path) == 1]:
            # They are of different tables, so that nothing in one can be carried to the other.
            believed = self._accounts.records[bool(self._second_on)]
            return Merged(replace(believed, viewer=None, result=None), [], whole[:1], [])
        moves = dict(self._moves())
        record = replace(first, viewer=None, result=None, **start, moves=[*moves.values()])
        return Merged(record, [*moves], self._conflicts, self._additions)

    @property
    def _prevailing(self) -> int:
        """The account that is believed on the next conflict."""
        return int(len(self._conflicts) in self._second_on)

    def _moves(self) -> Iterator[tuple[MoveNumbers, AnyMove]]:
        accounts = self._accounts
        rows = list(enumerate(accounts.rows, 1))
        plays = [(at, row) for at, row in rows if not self._either(row).is_aside]
        # After this row one account has stopped, which is no conflict.
        last = min(max((at for at, row in plays if row[one]), default=0) for one in (0, 1))
        has_stopped, repeated = False, 0
        for teller, group in groupby(
            rows, key=lambda each: accounts.sole_teller(each[1]) if each[0] < last else None
        ):
            run = [(at - repeated, row) for at, row in group]
            if teller is not None:
                if self._prevailing == teller:
                    yield from ((row, self._either(row)) for _, row in run)
                self._conflicts.append(self._omission(run, teller))
                repeated += len(run) * (self._conflicts[-1].about == _REPEATED)
                continue
            for at, row in run:
                move = self._move(at, row)
                has_stopped |= move is None and not self._either(row).is_aside
                if move and not (has_stopped and None in row and not move.is_aside):
                    yield row, move

    def _either(self, row: MoveNumbers) -> AnyMove:
        return next(filter(None, self._accounts.moves_of(row)))

    def _omission(self, run: list[tuple[int, MoveNumbers]], teller: int) -> Conflict:
        at, row = run[0]
        moves = [self._either(numbers) for _, numbers in run]
        own, before = self._accounts.records[teller].moves, (row[teller] or 1) - 1
        neighbours = own[max(0, before - len(run)) : before], own[before + len(run) :][: len(run)]
        about = _REPEATED if moves in neighbours else "whether this was played"
        said = " ".join(map(self._game.describe, moves))
        return Conflict(at, row, about, (None, said) if teller else (said, None))

    def _move(self, at: int, row: MoveNumbers) -> AnyMove | None:
        one, other = both = self._accounts.moves_of(row)
        if isinstance(one, AgreeDraw) and isinstance(other, AgreeDraw):
            return one  # A draw is both sides' move, whoever wrote it down.
        self._clashes = []
        if one and other and one.do != other.do:
            move = self._clash(one, other, ())
        else:
            move = self._value(one, other, "", ())
        if one and other and one != other and not self._clashes:
            # What only one of them writes down may still be at odds with what the other implies.
            one, other = both = self._accounts.moves_of(row, spelt_out=True)
            move = self._value(one, other, "", ())
        if one and other and self._clashes:
            versions = self._game.describe(one), self._game.describe(other)
            if versions[0] == versions[1]:
                versions = _where_they_differ(*self._clashes[0][1:])
            keys = dict.fromkeys(str(path[0]) for path, _, _ in self._clashes if path)
            about = listed(f'"{key}"' for key in keys) or "the move"
            subject = listed(map(self._field_in_words, keys))
            self._conflicts.append(Conflict(at, row, about, versions, subject=subject))
        sources = [AccountEntry(account, number or 0) for account, number in enumerate(row)]
        heard: AnyMove | None = self._as_heard(move, both, sources)
        return heard

    def _field_in_words(self, key: str) -> str:
        return {**_FIELD_WORDS, **self._game.field_words}.get(key, f"the {_plain(key)}")

    def _as_heard(self, merged: Any, both: list[Any], sources: list[AccountEntry]) -> Any:
        """Note what each account adds to the other, and leave that out if it is not heard."""
        heard = merged
        for source, without_it in zip(sources, reversed(both), strict=True):
            if merged != without_it:
                self._additions.append(source)
                heard = without_it if source in self._left_out else heard
        return heard

    def _value(self, first: Any, second: Any, name: str, path: JsonPath) -> Any:
        if first == second:
            return first
        if first in _UNSAID or second in _UNSAID:
            return self._entry(second if first in _UNSAID else first, first, second, path)
        if name in self._game.reconcilers:
            return self._reconciled(first, second, name, path)
        if isinstance(first, Forfeit) and isinstance(second, Forfeit) and first.by == second.by:
            return first  # Each puts the reason in their own words.
        return self._by_parts(first, second, name, path)

    def _by_parts(self, first: Any, second: Any, name: str, path: JsonPath) -> Any:
        if isinstance(first, Struct) and type(first) is type(second):
            values = {
                f.name: self._value(
                    getattr(first, f.name), getattr(second, f.name), f.name, (*path, f.encode_name)
                )
                for f in fields(first)
            }
            return replace(first, **values)
        name += "[]"
        if isinstance(first, dict) and isinstance(second, dict):
            return {
                key: self._value(first.get(key), second.get(key), name, (*path, key))
                for key in first | second
            }
        if name in self._game.paddings:
            pairs = enumerate(zip_longest(first, second, fillvalue=self._game.paddings[name]), 1)
            return [self._reconciled(*pair, name, (*path, at)) for at, pair in pairs]
        is_sequence = isinstance(first, list | tuple) and type(first) is type(second)
        if is_sequence and len(first) == len(second):
            pairs = enumerate(zip(first, second, strict=True), 1)
            return type(first)(self._value(*pair, name, (*path, at)) for at, pair in pairs)
        return self._clash(first, second, path)

    def _reconciled(self, first: Any, second: Any, name: str, path: JsonPath) -> Any:
        try:
            return self._entry(self._game.reconcilers[name](first, second), first, second, path)
        except Disagreement:
            return self._clash(first, second, path)

    def _entry(self, merged: Any, first: Any, second: Any, path: JsonPath) -> Any:
        if self._clashes is not None:
            return merged
        return self._as_heard(
            merged, [first, second], [AccountEntry(0, 0, path), AccountEntry(1, 0, path)]
        )

    def _clash(self, first: Any, second: Any, path: JsonPath) -> Any:
        believed = (first, second)[self._prevailing]
        if self._clashes is None:
            spot = self._game.spot(self._accounts.records[0], 0, path)
            about, subject = spot or " ".join(map(str, path)), spot or _path_in_words(path)
            versions = _where_they_differ(first, second)
            self._conflicts.append(Conflict(0, (0, 0), about, versions, path, subject))
        else:
            self._clashes.append((path, first, second))
        return believed


def _path_in_words(path: JsonPath) -> str:
    """As in "the hands (USA)"."""
    kind, *within = map(str, path[1:] or path)
    named = ", ".join(map(_key_in_words, within))
    return f"the {_plain(kind).removeprefix('the ')}{f' ({named})' if named else ''}"


def _key_in_words(key: str) -> str:
    return side_name(key) if key in SUPERPOWERS else title(key.replace("_", " "))


def _where_they_differ(first: Any, second: Any) -> tuple[str, str]:
    def apart_from(value: Any, other: Any) -> Any:
        if not (isinstance(value, dict) and isinstance(other, dict)):
            return value
        keys = (key for key in value | other if value.get(key) != other.get(key))
        return {key: apart_from(value.get(key, ()), other.get(key)) for key in keys}

    return _plain(apart_from(first, second)), _plain(apart_from(second, first))


def _plain(value: Any) -> str:
    text = _in_words(to_builtins(value))
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."


def _in_words(value: Any) -> str:
    match value:
        case None:
            return "unknown"
        case bool():
            return "yes" if value else "no"
        case dict():
            entries = (f"{_key_in_words(str(key))} {_in_words(it)}" for key, it in value.items())
            return ", ".join(entries) or "none"
        case list() | tuple():
            return ", ".join(map(_in_words, value)) or "none"
        case str():
            return re.sub(r"(?<=[a-z])[-_](?=[a-z])", " ", side_name(value))
    return str(value)
