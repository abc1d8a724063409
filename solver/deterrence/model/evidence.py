"""All that a record says about its unknowns, as facts in the order of its moves."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType

from msgspec.structs import replace

from referee.deterrence import catalogue as rule
from referee.deterrence.components import (
    ANY_PIECE,
    PIECES,
    RING,
    SECOND_PIECES_OF_A_KIND,
    WEAPONS,
    City,
    Marks,
    Piece,
    one_of,
    plural,
    some,
)
from referee.deterrence.game import GAME
from referee.deterrence.record import (
    Attack,
    Build,
    DeterrenceMove,
    DeterrenceRecord,
    Retaliate,
    Reveal,
    Treaty,
)
from referee.deterrence.rules.bag import DRAWN, FEW_LEFT, check_redraws, pieces_left
from referee.deterrence.rules.build import is_forgotten, known_draw, right_marks, without
from referee.deterrence.state import Table, marks_of
from referee.errors import Illegal
from referee.record import SUPERPOWERS, Superpower
from referee.rule import Rule
from referee.state import Trace
from referee.words import side_name, title
from solver.deadline import OutOfTime
from solver.deterrence.model.bag import Bag
from solver.deterrence.model.board import Board
from solver.deterrence.model.conditions import Count, World, count, terms_of
from solver.deterrence.model.facts import (
    Fact,
    Location,
    Pieces,
    war_facts,
)

_IN_DOUBT = "No way was found to fill in the forgotten draw of move {}; enter it if you can."


class Evidence:
    """What each move of a record asks of its unknowns, as facts. The referee judges the rest.

    `believed` replaces the right marks of some builds, by move, with those that were written.
    """

    def __init__(
        self,
        record: DeterrenceRecord,
        trace: Trace | None = None,
        believed: Mapping[int, Marks] = MappingProxyType({}),
    ) -> None:
        self.record = record
        self.table = GAME.start(record, trace)
        self.pieces = Pieces()
        self.facts: list[Fact] = []
        self.attack: Attack | None = None
        self.retaliation: Retaliate | None = None
        self.refusal: Illegal | None = None
        self.excused = trace.let_stand if trace else frozenset()
        # The moves whose draws are not all known.
        self.forgotten: list[int] = []
        self._believed = believed
        self._lines: dict[City, dict[int, int]] = {city: {} for city in RING.cities}
        self._shown: dict[tuple[City, Piece], int] = {}

        self._note_start()
        in_treaties = [piece for pieces in self.table.treaties.values() for piece in pieces]
        self.bag = Bag(self.pieces, in_treaties, has_history=self.table.has_history)
        self.facts += self.bag.box_facts()
        for move in record.moves:
            if not self._play(move):
                break

    def board(self) -> Board:
        cities = {city: tuple(lines.values()) for city, lines in self._lines.items()}
        return Board(cities, self.pieces.marks, self._shown)

    def unmarked_board(self) -> Board:
        return self.board().knowing(self.pieces.unmarked())

    def lines(self, city: City) -> dict[int, int]:
        """The piece on each occupied line."""
        return dict(sorted(self._lines[city].items()))

    def excuse(self, fact: Fact) -> None:
        """Go on without a fact, because its move is let stand."""
        self.facts.remove(fact)
        self.excused |= {fact.move}
        # Missiles go where their ranges point, whatever target was named.
        if fact.rule == rule.AIM and self.attack:
            self.attack = replace(self.attack, target=None)
            self.retaliation = self.retaliation and replace(self.retaliation, target=None)

    def second_pieces(self, side: Superpower) -> list[int]:
        return [
            piece
            for piece, place in enumerate(self.pieces.places)
            if (place.move, place.line) == (0, 2) and RING.owner[place.city] == side
        ]

    def filled(self, world: World) -> DeterrenceRecord:
        """The record with its unknowns as they are in one world."""
        record, places = self.record, list(enumerate(self.pieces.places))
        first = {(at.city, at.line): world[piece] for piece, at in places if at.move == 0}
        built = {at.move: world[piece] for piece, at in places}
        moves = [
            replace(move, placed=built.get(number)) if isinstance(move, Build) else move
            for number, move in enumerate(record.moves, 1)
        ]
        if record.position is None:
            setup = {city: (first[city, 1], first[city, 2]) for city in RING.cities}
            return _with_draws(replace(record, setup=setup, moves=moves), self.excused)
        cities = {
            city: [first.get((city, line), "empty") for line in range(1, len(spaces) + 1)]
            for city, spaces in record.position.cities.items()
        }
        position = replace(record.position, cities=cities)
        return _with_draws(replace(record, position=position, moves=moves), self.excused)

    def _note_start(self) -> None:
        for city in RING.cities:
            for line, space in enumerate(self.table.cities[city], 1):
                if space != "empty":
                    self._place(city, line, marks_of(space), rule.BOX)
        for side in SUPERPOWERS:
            self.facts += self._set_up_draw(side)

    def _set_up_draw(self, side: Superpower) -> Iterator[Fact]:
        seconds = self.second_pieces(side)
        marks = [self.pieces.marks[piece] for piece in seconds]
        is_as_drawn = len(marks) == len(RING.of[side]) and all(mark <= WEAPONS for mark in marks)
        if is_as_drawn and WEAPONS in marks and not self.table.treaties[side]:
            for kind in sorted(WEAPONS):
                few = count(
                    terms_of(seconds, kind), SECOND_PIECES_OF_A_KIND.__ge__, self.pieces.unmarked()
                )
                text = (
                    f"The second pieces of the {side_name(side)} are not all {plural(kind)}: "
                    f"the set-up draw has only {SECOND_PIECES_OF_A_KIND}."
                )
                yield Fact(few, text, 0, rule.SECOND_PIECES, may_stand=True)

    def _play(self, move: DeterrenceMove) -> bool:
        line = self.table.next_space(move.city) if isinstance(move, Build) else 0
        try:
            GAME.play(self.table, [move])
        except Illegal as illegal:
            self.refusal = illegal
            # For these two, the facts will name the earlier move that this one contradicts.
            if illegal.rule not in (rule.REVEAL, rule.TREATY_SPACE):
                return False
        if self.attack or isinstance(move, Attack):
            self.facts += war_facts(self.unmarked_board(), self.attack, move, self.table.move)
        match move:
            case Build():
                self._note_build(move, line)
            case Treaty() if move.space in self._lines[move.city]:
                self._note_treaty(move)
            case Reveal():
                self._note_reveal(move)
            case Attack():
                self.attack = move
            case Retaliate() if self.attack:
                self.retaliation = move
        return self.refusal is None

    def _note_build(self, move: Build, line: int) -> None:
        number = self.table.move
        for kind in move.redrew:
            self.facts += self.bag.put_back(number, kind)
        self.facts += self.bag.draw(number, known := known_draw(move))
        marks = frozenset({move.placed}) if move.placed else right_marks(move)
        self._place(move.city, line, self._believed.get(number, marks), rule.PLACED)
        if is_forgotten(move):
            self.forgotten.append(number)
            kinds = frozenset() if move.placed else marks.difference(without(known, move.spied))
            self.facts += self.bag.forget(number, known, kinds)
        self._forget_totals(move.city)
        self.bag.finish_construction()

    def _note_treaty(self, move: Treaty) -> None:
        piece = self._lines[move.city].pop(move.space)
        self._show(piece, move.piece, "was given up as", rule.TREATY_SPACE)
        self.pieces.places[piece].is_given_up = True
        self._forget_totals(move.city)

    def _note_reveal(self, move: Reveal) -> None:
        lines = self._lines[move.city]
        for line, shown in enumerate(move.pieces or (), 1):
            if shown and shown != "empty" and line in lines:
                self._show(lines[line], shown, "was shown to be", rule.REVEAL)
        for kind, number in (move.counts or {}).items():
            total = self.unmarked_board().has(move.city, [kind], number.__eq__)
            text = f"{title(move.city)} was shown to hold {some(number, kind)}."
            self.facts.append(Fact(total, text, self.table.move, rule.REVEAL))
            self._shown[move.city, kind] = number

    def _place(self, city: City, line: int, marks: Marks, broken: Rule) -> None:
        piece = self._lines[city][line] = self.pieces.add(
            Location(city, line, self.table.move), marks
        )
        if marks != ANY_PIECE:
            self._note_marks(piece, "is", broken)

    def _show(self, piece: int, kind: Piece, verb: str, broken: Rule) -> None:
        if self.pieces.marks[piece] != {kind}:
            self.pieces.marks[piece] = frozenset({kind})
            self.pieces.known_from[piece] = self.table.move
            self._note_marks(piece, verb, broken)

    def _note_marks(self, piece: int, verb: str, broken: Rule) -> None:
        marks = self.pieces.marks[piece]
        text = f"{self.pieces.name([piece])} {verb} {one_of(marks)}."
        fact, place = is_one_of(piece, marks), self.pieces.places[piece]
        space = place.city, place.line
        self.facts.append(Fact(fact, text, self.table.move, broken, piece=piece, space=space))

    def _forget_totals(self, city: City) -> None:
        self._shown = {key: number for key, number in self._shown.items() if key[0] != city}


def is_one_of(piece: int, kinds: Marks) -> Count:
    return Count(((piece, kinds),), frozenset({1}))


def _with_draws(record: DeterrenceRecord, let_stand: frozenset[int]) -> DeterrenceRecord:
    """Every piece placed must be known. The pieces that were set aside unseen are made up."""
    moves = list(record.moves)
    if not any(isinstance(move, Build) and None in move.drew for move in moves):
        return record
    with suppress(Illegal):  # The referee will say so again.
        table = GAME.start(record, Trace(let_stand))
        for at, move in enumerate(moves):
            if isinstance(move, Build) and None in move.drew:
                builds = [later for later in moves[at:] if isinstance(later, Build)]
                first, second, third = _completed(table, builds)
                moves[at] = replace(move, drew=(first, second, third), marks=None)
            GAME.play(table, [moves[at]])
    return replace(record, moves=moves)


def _completed(table: Table, builds: Sequence[Build]) -> list[Piece]:
    """The first build's draw. Any piece will do that no later build needs from this bag."""
    drew = [*known_draw(builds[0])]
    bag = check_redraws(table.copy(), builds[0].redrew)
    left = pieces_left(table.constructions)
    in_this_bag = builds[: 1 if table.rejects_return or bag != table.bag else left // DRAWN]
    for were_alike in (True, False):
        needed = _needed(in_this_bag, left, were_alike=were_alike)
        spare = {kind: bag[kind] - needed[kind] for kind in PIECES}
        if min(spare.values()) >= 0 and sum(spare.values()) >= DRAWN - len(drew):
            while len(drew) < DRAWN:
                drew.append(kind := max(PIECES, key=spare.__getitem__))
                spare[kind] -= 1
            return drew
    raise OutOfTime(_IN_DOUBT.format(table.move + 1))


def _needed(builds: Sequence[Build], left: int, *, were_alike: bool) -> Counter[Piece]:
    """What the bag must hold. If its last six `were_alike`, nothing after them comes from it."""
    needed = taken = Counter(known_draw(builds[0]))
    for build in builds[1:]:
        left -= DRAWN
        for kind in build.redrew:
            if left == DRAWN or (left == FEW_LEFT and were_alike):
                return needed | (taken + Counter({kind: left}))
            needed = needed | (taken + Counter({kind: DRAWN}))
        taken = taken + Counter(known_draw(build))
        needed = needed | taken
    return needed
