"""Deterrence played step by step. A side's steps are written as `solve move` writes them."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Self, cast

from msgspec import field
from msgspec.structs import replace

from referee.deterrence import choices, record
from referee.deterrence.components import (
    CITIES,
    PIECES,
    RING,
    SECOND_PIECES_OF_A_KIND,
    STAND_IN_FIRST_PIECES,
    WEAPONS,
    City,
    Piece,
    a_piece,
    line_name,
)
from referee.deterrence.record import Build, DeterrenceMove, DeterrenceRecord, Options, Setup
from referee.deterrence.rules import bag
from referee.deterrence.rules.build import without
from referee.deterrence.rules.ending import result_so_far
from referee.deterrence.state import AFTER_BUILD, ANY_PHASE, TURN_OF, Table
from referee.errors import Illegal
from referee.game import Game
from referee.play import CHANCE, PartialMove, Play
from referee.reading.tidy import read_as
from referee.record import Action, Superpower
from referee.verdict import UNFINISHED
from referee.words import title

_STAND_IN_NOTE = "The first pieces are stand-ins, but for those of San Diego and Washington."


class Attack(Action, frozen=True, tag="attack"):
    """Strike first, with all of a city's missiles."""

    source: City = field(name="from")

    def as_move(self, by: Superpower) -> record.Attack:
        return record.Attack(by, self.source)

    def __str__(self) -> str:
        return f"attack from {title(self.source)}"


class Retaliate(Action, frozen=True, tag="retaliate"):
    """Answer a hit, with all of a city's missiles."""

    source: City = field(name="from")

    def as_move(self, by: Superpower) -> record.Retaliate:
        return record.Retaliate(by, self.source)

    def __str__(self) -> str:
        return f"retaliate from {title(self.source)}"


class Concede(Action, frozen=True, tag="concede"):
    """Give up the retaliation after a hit."""

    def as_move(self, by: Superpower) -> record.Concede:
        return record.Concede(by)

    def __str__(self) -> str:
        return "give up the retaliation"


class Detente(Action, frozen=True, tag="detente"):
    """End the game and count the money."""

    def as_move(self, by: Superpower) -> record.Detente:
        return record.Detente(by)

    def __str__(self) -> str:
        return "declare Détente"


class Treaty(Action, frozen=True, tag="treaty"):
    """Give up the missile or antimissile on a space."""

    city: City
    space: int
    piece: Piece

    def as_move(self, by: Superpower) -> record.Treaty:
        return record.Treaty(by, self.city, self.space, self.piece)

    def __str__(self) -> str:
        place = line_name(self.city, self.space)
        return f"make a treaty, giving up {a_piece(self.piece)} from {place}"


class Pass(Action, frozen=True, tag="pass"):
    """The USA ends its turn without a declaration. A record does not show it."""

    def __str__(self) -> str:
        return "declare nothing"


class Draw(Action, frozen=True, tag="draw"):
    """Begin a build."""

    def __str__(self) -> str:
        return "draw three pieces"


class Redraw(Action, frozen=True, tag="redraw"):
    """Put three pieces of a kind back, and draw again."""

    def __str__(self) -> str:
        return "put the three back and draw again"


class Place(Action, frozen=True, tag="build"):
    """Keep one of the pieces drawn. With counter-espionage, also choose what the spy sees."""

    placed: Piece
    city: City
    counter_espionage: bool = False
    spied: Piece | None = None

    def __str__(self) -> str:
        place = f"place {a_piece(self.placed)} in {title(self.city)}"
        return f"{place}, and show the spy {a_piece(self.spied)}" if self.spied else place


class Dealt(Action, frozen=True, tag="dealt"):
    """Chance gives a city its second piece."""

    city: City
    piece: Piece

    def __str__(self) -> str:
        return f"{title(self.city)} is dealt {a_piece(self.piece)}"


class Drawn(Action, frozen=True, tag="drawn"):
    """Chance gives one of the three pieces from the bag."""

    piece: Piece

    def __str__(self) -> str:
        return f"the bag gives {a_piece(self.piece)}"


class Spied(Action, frozen=True, tag="spied"):
    """Chance shows the spy one of the two pieces rejected."""

    piece: Piece

    def __str__(self) -> str:
        return f"the spy sees {a_piece(self.piece)}"


WholeMove = Attack | Retaliate | Concede | Detente | Treaty
DeterrenceAction = WholeMove | Pass | Draw | Redraw | Place | Dealt | Drawn | Spied


_DRAWN = [(piece, Drawn(piece)) for piece in PIECES]


def undealt(options: Mapping[str, Any]) -> DeterrenceRecord:
    """A new game, before chance has given out the second pieces."""
    setup: Setup = {city: (STAND_IN_FIRST_PIECES[city], None) for city in CITIES}
    return DeterrenceRecord(
        notes=_STAND_IN_NOTE, options=read_as(Options, dict(options)), setup=setup
    )


class DeterrencePlay(Play[DeterrenceAction]):
    """A match of Deterrence, step by step.

    `table` stands after the finished moves, so its bag still counts the pieces in `drew`.
    """

    # The side whose turn or answer it is, at its chance steps too.
    side: Superpower
    # The build under way: the pieces drawn, and the kind of each three alike put back before them.
    drew: tuple[Piece, ...]
    redrew: tuple[Piece, ...]
    _placing: Place | None

    def __init__(self, game: Game[DeterrenceRecord, Table], record: DeterrenceRecord) -> None:
        self._game = game
        self._begin(record)

    def partial_move(self) -> PartialMove:
        return {"drew": self.drew, "redrew": self.redrew} if self.drew else {}

    def legal(self) -> Sequence[DeterrenceAction]:
        table, side = self.table, self.side
        if self.drew:
            return _uses_of(self.drew, tuple(table.roomy_cities(side)), table.has_token(side))
        if table.phase.retaliator:
            return [*(Retaliate(m.source) for m in choices.retaliations(table, side)), Concede()]
        actions: list[DeterrenceAction] = [Attack(m.source) for m in choices.attacks(table, side)]
        if choices.may_declare_detente(table, side):
            actions.append(Detente())
        if table.phase is AFTER_BUILD["usa"]:
            return [*actions, Pass()]
        actions += [Treaty(m.city, m.space, m.piece) for m in choices.treaties(table, side)]
        if choices.building_sites(table, side):
            actions.append(Draw())
        return actions

    def odds(self) -> Mapping[DeterrenceAction, int]:
        if self._undealt:
            return self._odds_of_dealing(self._undealt[0])
        if self._placing:
            return _odds_of_spying(self.drew, self._placing.placed)
        held, drew = self.table.bag, self.drew
        return {step: left for piece, step in _DRAWN if (left := held[piece] - drew.count(piece))}

    def apply(self, action: DeterrenceAction) -> None:
        match action:
            case Drawn():
                self.drew += (action.piece,)
                if len(self.drew) == bag.DRAWN:
                    self.to_act = self.side
            case Draw():
                self.to_act = CHANCE
            case Place(counter_espionage=True):
                self._make(self._as_build(action, action.spied))
            case Place():
                self._placing, self.to_act = action, CHANCE
            case Spied():
                assert self._placing
                self._make(self._as_build(self._placing, action.piece))
            case Pass():
                self.table.phase = TURN_OF["ussr"]
                self.side = self.to_act = "ussr"
            case Redraw():
                bag.put_back(self.table, self.drew[0])
                self.redrew += self.drew[:1]
                self.drew, self.to_act = (), CHANCE
            case Dealt():
                self._deal(action)
            case _:
                self._make(action.as_move(self.side))

    def objection(self, action: Action) -> str | None:
        if self.to_act == CHANCE:
            return None
        move: DeterrenceMove
        if self.drew and isinstance(action, Place):
            move = self._as_build(action, action.spied)
        elif not self.drew and isinstance(action, WholeMove):
            move = action.as_move(self.side)
        else:
            return None
        try:
            self._game.play(self.table.copy(), [move])
        except Illegal as illegal:
            return illegal.message
        return None

    def read_action(self, move: Mapping[str, Any]) -> DeterrenceAction:
        return read_as(cast("type[DeterrenceAction]", DeterrenceAction), dict(move))

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin.table, twin._moves = self.table.copy(), self._moves.copy()
        return twin

    def record(self) -> DeterrenceRecord:
        return replace(self._opening, moves=self._moves.copy())

    def _begin(self, record: DeterrenceRecord) -> None:
        self._opening, self._moves = record, record.moves.copy()
        self.table = self._game.replay(record)
        setup = record.setup or {}
        self._undealt = [city for city, (_, second) in setup.items() if second is None]
        self._await_move()
        if self._undealt:
            self.to_act = CHANCE

    def _await_move(self) -> None:
        self.drew, self.redrew, self._placing = (), (), None
        phase = self.table.phase
        if phase is AFTER_BUILD["usa"]:
            self.side = "usa"
        elif phase is ANY_PHASE:
            self.side = self._opening.viewer or "ussr"
        else:
            self.side = phase.retaliator or phase.builders[0]
        self.to_act = self.side if result_so_far(self.table) is UNFINISHED else None

    def _make(self, move: DeterrenceMove) -> None:
        self._game.play(self.table, (move,))
        self._moves.append(move)
        self._await_move()

    def _as_build(self, place: Place, spied: Piece | None) -> Build:
        first, second, third = self.drew
        drew, countered = (first, second, third), place.counter_espionage
        return Build(self.side, drew, place.placed, place.city, spied, self.redrew, countered)

    def _odds_of_dealing(self, city: City) -> dict[DeterrenceAction, int]:
        dealt = [self.table.cities[own][1] for own in RING.of[RING.owner[city]]]
        left = {piece: SECOND_PIECES_OF_A_KIND - dealt.count(piece) for piece in sorted(WEAPONS)}
        return {Dealt(city, piece): number for piece, number in left.items() if number}

    def _deal(self, dealt: Dealt) -> None:
        setup = dict(self._opening.setup or {})
        setup[dealt.city] = setup[dealt.city][0], dealt.piece
        self._begin(replace(self._opening, setup=setup))


@cache
def _uses_of(
    drew: tuple[Piece, ...], cities: tuple[City, ...], has_token: bool
) -> tuple[Place | Redraw, ...]:
    plain = [Place(piece, city) for piece in PIECES if piece in drew for city in cities]
    uses: list[Place | Redraw] = [*plain]
    if has_token:
        uses += [
            replace(place, counter_espionage=True, spied=shown)
            for place in plain
            for shown in PIECES
            if shown in without(drew, place.placed)
        ]
    return (*uses, Redraw()) if bag.may_put_back(drew) else tuple(uses)


@cache
def _odds_of_spying(drew: tuple[Piece, ...], placed: Piece) -> dict[DeterrenceAction, int]:
    rejected = without(drew, placed)
    return {Spied(piece): rejected.count(piece) for piece in rejected}
