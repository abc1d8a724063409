"""Putting pieces on the map as a position or a ruling says, and what must then be true."""

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import MOST, NAVY, PIECES, Bloc, a, name
from referee.defcon_1.moves import Contents, Layout, Ruling
from referee.defcon_1.pieces import Force
from referee.defcon_1.rules.control import adjust
from referee.defcon_1.rules.stock import gain, in_play, missiles_of, pool
from referee.defcon_1.rules.turn import refuse
from referee.defcon_1.state import Table
from referee.defcon_1.unseen import note_unseen_areas
from referee.errors import Illegal
from referee.words import counted


def require_played(table: Table, bloc: Bloc) -> None:
    if bloc not in table.powers:
        raise Illegal(rule.BLOCS, f"{bloc} is not played in this game.")


def lay_out(table: Table, areas: Layout) -> None:
    """Replace the pieces in areas and seas. Factory and NUKE markers stay for good."""
    note_unseen_areas(table, areas)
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


def _flaw(table: Table, place: str, contents: Contents, owner: Bloc | None) -> str | None:
    is_sea = place in table.kit.seas
    if contents.unit and (contents.unit in NAVY) != is_sea:
        return f"cannot hold {a(contents.unit)}"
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
                raise Illegal(rule.POOL, f"{bloc} has {out}, {-left} more than its pool gives.")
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


def apply_ruling(table: Table, move: Ruling) -> None:
    if table.fight or table.struggle:
        raise refuse(table, move.by, "enter a ruling", rule.RULING)
    table.remark(f'Move {table.move} is a ruling by the table, and is not checked: "{move.text}"')
    table.explain(rule.RULING, "The table's ruling is carried out, and not checked.")
    lay_out(table, move.areas)
    for bloc, changes in move.resources.items():
        require_played(table, bloc)
        for kind, change in changes.items():
            _require_enough(bloc, kind, table.powers[bloc].resources[kind], change)
            table.powers[bloc].resources[kind] += min(change, 0)
            gain(table, bloc, {kind: max(change, 0)}, rule.RULING)
    for bloc, units in move.special.items():
        require_played(table, bloc)
        ready = table.powers[bloc].ready
        for unit, change in units.items():
            _require_enough(bloc, unit, ready[unit], change)
            ready[unit] = min(ready[unit] + change, MOST)
    for _ in range(move.adjustments):
        adjust(table, move.by)
    require_within_stock(table)


def _require_enough(bloc: Bloc, kind: str, held: int, change: int) -> None:
    if held + change < 0:
        raise Illegal(
            rule.RULING, f"The ruling takes {-change} {name(kind)}, but {bloc} has {held}."
        )
