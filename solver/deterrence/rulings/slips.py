"""The fewest pieces that would have to be misrecorded for a record to be legal, by CP-SAT.

Every piece that the record names is an unknown here, and as many as can be stay as written.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from referee.accounts.entries import as_json, part_of, read_part, with_entry
from referee.deterrence.choices import attacks, building_sites, treaties
from referee.deterrence.components import (
    ANY_PIECE,
    BOX,
    FIRST_PASS_ENDS,
    FIRST_PIECES,
    PIECES,
    RING,
    SECOND_PIECES_OF_A_KIND,
    WEAPONS,
    City,
    Marks,
    Piece,
    a_piece,
    one_of,
    plural,
)
from referee.deterrence.record import (
    Attack,
    Build,
    DeterrenceMove,
    DeterrenceRecord,
    Position,
    Reveal,
    Setup,
    Treaty,
)
from referee.deterrence.rules.bag import DRAWN, FEW_LEFT, pieces_left
from referee.deterrence.rules.build import is_forgotten, right_marks
from referee.deterrence.state import Table
from referee.errors import JsonPath
from referee.record import SUPERPOWERS
from referee.words import side_name, title
from solver import cpsat
from solver.deadline import Deadline
from solver.deterrence.model.board import Board
from solver.deterrence.model.conditions import (
    Condition,
    World,
    all_of,
    count,
    holds_in,
    opposite,
    terms_of,
)
from solver.deterrence.model.evidence import is_one_of
from solver.deterrence.model.facts import war_facts
from solver.deterrence.model.proving import TUNING, Model
from solver.rulings.slips import Correction, Slip

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import LinearExpr

MOST_SLIPS = 4


class Entry(Struct, frozen=True):
    """A piece as it was written. `saying` leads up to it, as in "drew"."""

    move: int
    path: JsonPath
    written: Marks
    saying: str

    def is_like(self, other: "Entry") -> bool:
        """Two pieces of one kind in one draw make one suspect."""
        return replace(self, path=other.path) == other


def slips(record: DeterrenceRecord, deadline: Deadline) -> Iterator[list[Slip]]:
    """Smallest sets of slips, until every entry that is in any such set has been named."""
    doubts = _Demands(record)
    model = Model(doubts.marks)
    model.require(rules := all_of(doubts.rules))
    entries = unnamed = doubts.entries

    def changed(among: dict[int, Entry]) -> "LinearExpr":
        return model.total(opposite(tuple((at, entry.written) for at, entry in among.items())))

    model.cp.add(changed(entries) <= MOST_SLIPS)
    model.cp.minimize(changed(entries))
    while solver := cpsat.solve(model.cp, deadline, **TUNING):
        for world in _likes(model.world(solver), entries, rules):
            wrong = [(e, world[at]) for at, e in entries.items() if world[at] not in e.written]
            if not wrong:
                return
            left = {at: e for at, e in unnamed.items() if not any(e.is_like(w) for w, _ in wrong)}
            if left != unnamed:
                yield list(_corrections(record, wrong))
            unnamed = left
        model.cp.clear_objective()  # type: ignore[no-untyped-call]
        model.cp.add(changed(entries) == len(wrong))
        model.cp.add(changed(unnamed) > 0)


def next_moves(table: Table) -> Iterator[DeterrenceMove]:
    """Those that more moves can follow. A build's draw is left as forgotten."""
    for side in SUPERPOWERS:
        for city in building_sites(table, side):
            yield Build(side, (None, None, None), None, city, None)
        yield from sorted(treaties(table, side), key=lambda treaty: treaty.piece)
        yield from attacks(table, side)


def _likes(world: World, entries: dict[int, Entry], rules: Condition) -> Iterator[World]:
    """The world, and those that have one of its slips in another draw. That spares searches."""
    yield world
    draws = {at: min(entry.written) for at, entry in entries.items() if entry.path[0] == "drew"}
    for slip, written in draws.items():
        for other in draws if world[slip] != written else ():
            if draws[other] == world[other] == written:
                moved = [*world]
                moved[slip], moved[other] = written, world[slip]
                if holds_in(moved, rules):
                    yield moved


def _corrections(record: DeterrenceRecord, wrong: list[tuple[Entry, Piece]]) -> Iterator[Slip]:
    parts: dict[int, Any] = {}
    for entry, piece in wrong:
        json = parts.get(entry.move) or as_json(part_of(record, entry.move))
        parts[entry.move] = json = with_entry(json, entry.path, piece)
        if entry.path[0] == "redrew":
            text = f"{entry.saying} {plural(piece)}, not {plural(min(entry.written))}"
        else:
            text = f"{entry.saying} {a_piece(piece)}, not {one_of(entry.written)}"
        yield Slip(text, (Correction(entry.move, read_part(record, entry.move, json)),))


class _Demands:
    """What the rules ask of a record's pieces, whatever was written down for them."""

    def __init__(self, record: DeterrenceRecord) -> None:
        self.marks: list[Marks] = []
        self.entries: dict[int, Entry] = {}
        self.rules: list[Condition] = []
        self._lines: dict[City, dict[int, int]] = {city: {} for city in RING.cities}
        self._in_play: list[int] = []
        self._move = self._constructions = 0
        self._attack: Attack | None = None
        if record.setup:
            self._set_up(record.setup)
        elif record.position:
            self._lay_out(record.position)
        self._has_history = record.setup is not None
        self._start_pass()
        for self._move, move in enumerate(record.moves, 1):
            self._play(move)
        self._fit_the_box(self._out_of_bag)

    def _piece(self, written: Piece | Sequence[Piece] | None, path: JsonPath, saying: str) -> int:
        piece = len(self.marks)
        self.marks.append(ANY_PIECE)
        if written:
            marks = frozenset([written] if isinstance(written, str) else written)
            self.entries[piece] = Entry(self._move, path, marks, saying)
        return piece

    def _put(self, city: City, line: int, piece: int) -> int:
        self._lines[city][line] = piece
        self._in_play.append(piece)
        return piece

    def _put_at_start(self, city: City, line: int, written: Any, *path: str) -> int:
        saying = f"{title(city)}'s line {line} began as"
        return self._put(city, line, self._piece(written, (*path, city, line - 1), saying))

    def _set_up(self, setup: Setup) -> None:
        for city, (first, second) in setup.items():
            printed = frozenset({FIRST_PIECES[city]}) if city in FIRST_PIECES else ANY_PIECE
            self.rules.append(is_one_of(self._put_at_start(city, 1, first), printed))
            self.rules.append(is_one_of(self._put_at_start(city, 2, second), WEAPONS))
        for cities in RING.of.values():
            seconds = [self._lines[city][2] for city in cities]
            for kind in sorted(WEAPONS):
                self._at_most(seconds, kind, SECOND_PIECES_OF_A_KIND)

    def _lay_out(self, position: Position) -> None:
        for city, spaces in position.cities.items():
            for line, space in enumerate(spaces, 1):
                if space != "empty":
                    self._put_at_start(city, line, space, "cities")
        for side, pieces in position.treaties.items():
            for index, written in enumerate(pieces):
                saying = f"treaty {index + 1} of the {side_name(side)} was"
                self._in_play.append(self._piece(written, ("treaties", side, index), saying))
                self.rules.append(is_one_of(self._in_play[-1], WEAPONS))

    def _start_pass(self) -> None:
        self._out_of_bag = self._in_play.copy()
        self._rejects_return = not self._has_history

    def _play(self, move: DeterrenceMove) -> None:
        facts = war_facts(self._board(), self._attack, move, self._move)
        self.rules += [fact.condition for fact in facts]
        match move:
            case Build():
                self._build(move)
            case Treaty():
                given_up = self._piece(move.piece, ("piece",), "gave up")
                self.rules.append(is_one_of(given_up, WEAPONS))
                self._same(given_up, self._lines[move.city].pop(move.space, None))
            case Reveal():
                self._reveal(move)
            case Attack():
                self._attack = move

    def _build(self, move: Build) -> None:
        for index, kind in enumerate(move.redrew):
            put_back = self._piece(kind, ("redrew", index), "put back three")
            self._fit_the_box([*self._out_of_bag, *[put_back] * DRAWN])
            # The last few may have been alike. If they were not, the referee will say so.
            if pieces_left(self._constructions) <= FEW_LEFT:
                self._rejects_return = True
                self._out_of_bag = self._in_play.copy()
        drew = [self._piece(kind, ("drew", at), "drew") for at, kind in enumerate(move.drew)]
        self._out_of_bag += drew
        chosen = [self._piece(move.placed, ("placed",), "placed")]
        if move.marks and not move.placed and is_forgotten(move):
            self.entries[chosen[0]] = Entry(self._move, ("marks", 0), right_marks(move), "placed")
        if move.spied:
            chosen.append(self._piece(move.spied, ("spied",), "let the spy see"))
        for kind in PIECES:
            terms = terms_of(drew, kind) + opposite(terms_of(chosen, kind))
            self.rules.append(count(terms, len(chosen).__le__, self.marks))
        lines = self._lines[move.city]
        self._put(move.city, min({*range(1, len(lines) + 2)} - {*lines}), chosen[0])
        self._constructions += 1
        if self._rejects_return or self._constructions == FIRST_PASS_ENDS:
            self._fit_the_box(self._out_of_bag)
            self._out_of_bag = self._in_play.copy()
        if self._constructions == FIRST_PASS_ENDS:
            self._start_pass()

    def _reveal(self, move: Reveal) -> None:
        for line, shown in enumerate(move.pieces or (), 1):
            if shown and shown != "empty":
                saying = f"showed {title(move.city)}'s line {line} as"
                piece = self._piece(shown, ("pieces", line - 1), saying)
                self._same(piece, self._lines[move.city].get(line))
        for kind, number in (move.counts or {}).items():
            self.rules.append(self._board().has(move.city, [kind], number.__eq__))

    def _board(self) -> Board:
        return Board({city: (*lines.values(),) for city, lines in self._lines.items()}, self.marks)

    def _same(self, piece: int, held: int | None) -> None:
        if held is not None:
            for kind in PIECES:
                terms = terms_of([piece], kind) + opposite(terms_of([held], kind))
                self.rules.append(count(terms, (1).__eq__, self.marks))

    def _fit_the_box(self, pieces: list[int]) -> None:
        for kind in PIECES:
            self._at_most(pieces, kind, BOX[kind])

    def _at_most(self, pieces: list[int], kind: Piece, most: int) -> None:
        self.rules.append(count(terms_of(pieces, kind), most.__ge__, self.marks))
