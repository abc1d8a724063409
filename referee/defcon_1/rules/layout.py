"""Putting pieces on the map as a position or a ruling says, and what must then be true."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import fields

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import NAVY, PIECES, Bloc, a, name
from referee.defcon_1.moves import Contents, Layout
from referee.defcon_1.parts import Force
from referee.defcon_1.record import Position
from referee.defcon_1.rules.stock import in_play, missiles_of, pool, unlocking_hint
from referee.defcon_1.state import Table
from referee.errors import Illegal, Unreadable
from referee.words import counted


def require_played(table: Table, bloc: Bloc) -> None:
    if bloc not in table.powers:
        raise Illegal(rule.BLOCS, f"{bloc} is not played in this game.")


def lay_out(table: Table, areas: Layout) -> None:
    """Replace the pieces in areas and seas. Factory and NUKE markers stay for good."""
    note_null_areas(table, areas)
    for place, contents in areas.items():
        _fill(table, place, contents)


def _fill(table: Table, place: str, contents: Contents) -> None:
    area = table.kit.areas.get(place)
    owner = contents.bloc or (area.main if area and area.main in table.powers else None)
    if owner:
        require_played(table, owner)
    if flaw := _flaw(table, place, contents, owner):
        raise Illegal(rule.MAP, f"{place} {flaw}.")
    for held in (table.owner, table.markers, table.forces, table.missiles):
        held.pop(place, None)
    if owner and area:
        table.owner[place] = owner
    if contents.bloc:
        table.stated |= {place}
    if contents.marker:
        table.markers[place] = contents.marker
    if contents.unit:
        table.forces[place] = Force(owner, contents.unit)
    if contents.missiles:
        table.missiles[place] = contents.missiles
    if contents.activated:
        table.activated |= {place}
    if contents.nuked:
        table.nuked |= {place}
    table.legions -= {place}
    if contents.legion:
        require_played(table, "FR")
        table.legions |= {place}
        table.remark("The rulebook gives the Légion étrangère no effect: only a ruling does.")


def _flaw(table: Table, place: str, contents: Contents, owner: Bloc | None) -> str | None:
    is_sea = place in table.kit.seas
    if contents.unit and (contents.unit in NAVY) != is_sea:
        return f"cannot hold {a(contents.unit)}"
    if is_sea and contents.legion:
        return f"cannot hold {a('legion-etrangere')}"
    if is_sea and (contents.marker or contents.missiles or contents.activated):
        return "is a sea, which has no marker, silo or factory"
    if is_sea and bool(owner) != bool(contents.unit):
        return "is a sea: it is empty, or holds one bloc's ship"
    if contents.unit and contents.marker and contents.marker != "protected":
        return "is unstable, and so holds no unit"
    if owner is None and (contents.missiles or contents.marker == "protected"):
        return "is neutral, and so has neither missiles nor political protection"
    if contents.missiles and not table.consult(place, "silo").silo:
        return "has no silo"
    if contents.activated and table.consult(place, "factory").factory is None:
        return "has no factory"
    return None


def require_within_stock(table: Table) -> None:
    launches = sum(program.satellite for program in table.kit.pack.space)
    for bloc, power in table.powers.items():
        board = table.kit.boards[bloc]
        for piece in PIECES:
            if (left := pool(table, bloc, piece) or 0) < 0:
                table.rely_on_board(bloc, "units")
                out = f"{in_play(table, bloc, piece)} of the {name(piece)} in play"
                text = f"{bloc} has {out}, {-left} more than its pool gives."
                raise Illegal(rule.POOL, text + unlocking_hint(table, bloc, piece))
        for kind, limit in board.limits.items():
            if power.resources[kind] > limit:
                table.rely_on_board(bloc, "limits")
                held = f"{power.resources[kind]} {name(kind)}"
                raise Illegal(rule.LIMITS, f"{bloc} has {held}, above its limit of {limit}.")
        if board.missiles is not None and (count := missiles_of(table, bloc)) > board.missiles:
            table.rely_on_board(bloc, "missiles")
            held = counted(count, "missile")
            raise Illegal(rule.POOL, f"{bloc} has {held} in play, but owns {board.missiles}.")
        if (tokens := in_play(table, bloc, "satellite")) > launches and table.kit.pack.space:
            table.rely(table.kit.pack.space[-1], "satellite", "the satellites of the space race")
            held = counted(tokens, "satellite token")
            raise Illegal(rule.SATELLITE, f"{bloc} has {held}, but the track gives {launches}.")
        if power.aboard and not in_play(table, bloc, "ssbn"):
            raise Illegal(rule.SSBN, f"{bloc} has missiles at sea, but no SSBN.")


def set_defcon(table: Table, level: int, space: int) -> None:
    levels = table.kit.levels
    if space > (spaces := levels.count(level)):
        table.rely_on_track_length()
        raise Illegal(rule.TRACKS, f"DEFCON {level} has {counted(spaces, 'space')}, not {space}.")
    table.tension = table.first_tension = levels.index(level) + space - 1


def set_space_race(table: Table, box: int) -> None:
    if box > (boxes := len(table.kit.pack.space)):
        message = f"The space race has {counted(boxes, 'box', 'boxes')}, not {box}."
        raise Illegal(rule.TRACKS, message)
    table.space = box


def note_null_areas(table: Table, areas: Layout) -> None:
    for place, contents in areas.items():
        for field in fields(contents):
            if getattr(contents, field.name) is None:
                _note(table, f'the "{field.name}" of {place}')
        if contents.bloc is None:
            table.unseen_control |= {place}


def note_null_order(table: Table, position: Position) -> None:
    for key in ("to_move", "initiative", "sides_with"):
        if getattr(position, key) is None and (key != "sides_with" or table.variant.divided):
            _note(table, f'"{key}"')


def _note(table: Table, fact: str) -> None:
    if table.unseen is None:
        table.unseen = fact
        table.remark(f"The record has null for {fact}. Such a null is read as if left out.")


@contextmanager
def nulls_as_unreadable(table: Table) -> Iterator[None]:
    """A refusal that may be due to a `null` leaves the record unreadable."""
    try:
        yield
    except Illegal as illegal:
        if table.unseen is None:
            raise
        where = f"move {table.move}" if table.move else "the position"
        raise Unreadable(
            f"{where} cannot be judged while {table.unseen} is null; fill it in, or leave it "
            f"out to have this ruling: {illegal.message}"
        ) from None
