"""Phase 4: strikes, and making missiles."""

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import BLAST, MISSILES, NUCLEAR_WAR, Bomb, a, name
from referee.defcon_1.moves import Arm, Strike
from referee.defcon_1.rules.cards import note_deed
from referee.defcon_1.rules.control import require_control, require_level, require_no_ally
from referee.defcon_1.rules.passives import price, reach
from referee.defcon_1.rules.stock import in_play, missiles_of, pay
from referee.defcon_1.rules.turn import require_turn
from referee.defcon_1.state import Table
from referee.errors import Illegal
from referee.words import counted, listed, sentence


def strike(table: Table, move: Strike) -> None:
    bloc, areas = move.by, move.areas
    require_level(table, bloc, NUCLEAR_WAR, "launch a missile")
    require_turn(table, bloc, "strike", "strikes")
    if not table.can(bloc, move.bomb):
        table.foul(rule.WARHEAD, f"{bloc} has not developed the {name(move.bomb)}.")
    regions = list(dict.fromkeys(table.kit.region_of[area] for area in areas))
    if len(regions) > 1:
        reason = rule.BLAST if set(areas).isdisjoint(table.kit.seas) else rule.SEA_STRIKE
        raise Illegal(reason, f"A missile hits one territory or sea, not {listed(regions)}.")
    if len(set(areas)) < len(areas):
        raise Illegal(rule.BLAST, "The strike names one area twice.")
    if len(areas) > BLAST[move.bomb]:
        most = counted(BLAST[move.bomb], "area")
        table.foul(rule.BLAST, sentence(f"{a(move.bomb)} hits {most}, not {len(areas)}"))
    for area in areas:
        require_no_ally(table, bloc, area, "strike")
    _launch(table, move, regions[0])
    for area in areas:
        _devastate(table, area, move.bomb)
    power, deed = table.powers[bloc], frozenset(("strike", move.bomb, *areas))
    power.strikes = (*(each for each in power.strikes if each != deed), deed)
    note_deed(table, bloc, *deed)


def _launch(table: Table, move: Strike, region: str) -> None:
    bloc, silo, power = move.by, move.silo, table.powers[move.by]
    if not silo:
        if not power.aboard:
            raise Illegal(rule.SSBN_STRIKE, f"{bloc} has no missile aboard an SSBN.")
        if move.bomb == "tsar-bomba":
            table.foul(rule.SSBN, "An SSBN fires A-bombs and H-bombs, not the Tsar Bomba.")
        power.aboard -= 1
        return
    require_control(table, bloc, silo, rule.WARHEAD)
    if not table.missiles.get(silo):
        raise Illegal(rule.WARHEAD, f"There is no missile in {silo}.")
    if region not in (regions := reach(table, bloc, silo)):
        extent = f"it reaches {listed(regions)}" if regions else 'the pack gives it no "reach"'
        table.foul(rule.REACH, f"{region} is beyond the silo in {silo}: {extent}.")
    table.missiles[silo] -= 1


def _devastate(table: Table, place: str, bomb: Bomb) -> None:
    losses = []
    if force := table.forces.pop(place, None):
        losses.append(f"{force} for good")
        if force.bloc:
            table.powers[force.bloc].removed[force.unit] += 1
    table.legions -= {place}
    if missiles := table.missiles.pop(place, 0):
        losses.append(counted(missiles, "missile"))
    if bomb != "a-bomb":
        losses += [f"its {name(icon)}" for icon in table.icons(place)]
        if has_any_factory(table, place):
            losses.append("its factory")
        table.nuked |= {place}
    table.explain(rule.BLAST, f"{place} loses {listed(losses) or 'nothing'}.")


def has_any_factory(table: Table, place: str) -> bool:
    area = table.kit.areas.get(place)
    return area is not None and area.factory is not None and place not in table.nuked


def arm(table: Table, move: Arm) -> None:
    bloc, silo, board = move.by, move.silo, table.kit.boards[move.by]
    require_level(table, bloc, MISSILES, "produce a missile")
    require_turn(table, bloc, "produce a missile", "missiles")
    if lacks := [name(key) for key in ("a-bomb", "icbm") if not table.can(bloc, key)]:
        table.foul(rule.MISSILE, f"A missile needs A-bomb and ICBM: {bloc} lacks {listed(lacks)}.")
    table.rely_on_board(bloc, "missiles")
    if board.missiles is not None and missiles_of(table, bloc) >= board.missiles:
        raise Illegal(rule.POOL, f"All {board.missiles} missiles of {bloc} are in play.")
    if not silo:
        if not in_play(table, bloc, "ssbn"):
            raise Illegal(rule.SSBN, f"{bloc} has no SSBN to equip.")
        table.powers[bloc].aboard += 1
    else:
        require_control(table, bloc, silo, rule.MISSILE)
        if not table.consult(silo, "silo").silo:
            raise Illegal(rule.MISSILE, f"{silo} has no silo.")
        table.missiles[silo] = table.missiles.get(silo, 0) + 1
    pay(table, bloc, price(table, bloc, "arm"), rule.MISSILE, "a missile")
    note_deed(table, bloc, "arm", silo or "ssbn")
