"""Phase 2: coups, power struggles and destabilization."""

from collections.abc import Sequence

from msgspec.structs import replace

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import Bloc, name
from referee.defcon_1.moves import Bid, Contest, Coup, Destabilize, Garrison
from referee.defcon_1.parts import Conquest, Force, Struggle
from referee.defcon_1.rules.cards import note_deed
from referee.defcon_1.rules.control import require_land, require_no_ally, take
from referee.defcon_1.rules.passives import price
from referee.defcon_1.rules.routes import require_border
from referee.defcon_1.rules.stock import pay, require_in_pool
from referee.defcon_1.rules.turn import refuse, require_turn
from referee.defcon_1.state import Table
from referee.errors import Illegal
from referee.words import listed, sentence


def blocs_with_influence(table: Table, area: str) -> list[Bloc]:
    """The played blocs with natural influence there, in initiative order."""
    entry = table.consult(area, "influence")
    return [bloc for bloc in table.initiative if bloc in (*entry.influence, entry.main)]


def coup(table: Table, move: Coup) -> None:
    bloc, area = move.by, move.area
    require_turn(table, bloc, "attempt a coup", "coups")
    require_land(table, area)
    table.rely_on_control(area)
    owner = table.owner.get(area)
    if owner == bloc:
        raise Illegal(rule.COUP, f"{bloc} already controls {area}.")
    if (marker := table.markers.get(area)) != "instability-2":
        state = f"at {name(marker)}" if marker == "instability-1" else "stable"
        table.foul(rule.COUP, f"A coup needs Instability II, and {area} is {state}.")
    if bloc not in (present := blocs_with_influence(table, area)):
        who = f"only {listed(present)}" if present else "no played bloc"
        table.foul(rule.COUP, f"{bloc} has no natural influence in {area}: {who} has.")
    require_no_ally(table, bloc, area, "make a coup in")
    pay(table, bloc, price(table, bloc, "coup"), rule.NEUTRAL_COUP, "a coup")
    if owner and owner not in table.gone:
        table.explain(rule.HELD_COUP, f"{owner} controls {area}, and enters the struggle for free.")
        table.struggle = Struggle(bloc, area, rival=owner)
        return
    out = (*table.team(bloc), *table.gone)
    rivals = [] if owner else [other for other in present if other not in out]
    ask_rivals(table, Struggle(bloc, area), rivals)


def ask_rivals(table: Table, struggle: Struggle, rivals: Sequence[Bloc]) -> None:
    """Put the coup to those of the rivals that can pay to contest it."""
    able = tuple(each for each in rivals if _influence(table, each) >= _fee(table, each))
    table.excused = frozenset(rivals).difference(able)
    ask_next_rival(table, replace(struggle, asked=able))


def _influence(table: Table, bloc: Bloc) -> int:
    return table.powers[bloc].resources["influence"]


def _fee(table: Table, bloc: Bloc) -> int:
    return price(table, bloc, "contest")["influence"]


def ask_next_rival(table: Table, struggle: Struggle) -> None:
    """Put the coup to the next rival or, if there is none, let it succeed."""
    table.struggle = struggle
    if not struggle.asked:
        table.explain(rule.NEUTRAL_COUP, f"Nobody contests the coup in {struggle.area}.")
        _win(table, struggle, struggle.by)


def contest(table: Table, move: Contest) -> None:
    struggle = table.struggle
    if move.by in table.excused and table.phase == "coups":
        cost, held = f"{_fee(table, move.by)} influence", _influence(table, move.by) or "none"
        raise Illegal(rule.CONTEST, f"Contesting a coup costs {cost}, and {move.by} has {held}.")
    if struggle is None:
        raise refuse(table, move.by, "contest a coup", rule.NEUTRAL_COUP)
    if struggle.rival:
        reason = rule.HELD_COUP if struggle.area in table.owner else rule.NEUTRAL_COUP
        raise refuse(table, move.by, "enter the struggle", reason)
    if move.by == struggle.by:
        raise refuse(table, move.by, "contest its own coup", rule.NEUTRAL_COUP)
    if move.by != struggle.owed_by:
        table.foul(rule.NEUTRAL_COUP, refuse(table, move.by, "contest the coup").message)
    pay(table, move.by, price(table, move.by, "contest"), rule.CONTEST, "contesting the coup")
    table.struggle = replace(struggle, rival=move.by)


def bid(table: Table, move: Bid) -> None:
    struggle, amount = table.struggle, move.influence
    if struggle is None or struggle.rival is None or move.by != struggle.owed_by:
        raise refuse(table, move.by, "bid", rule.FIRST_BID)
    first = struggle.first_bid
    reason = rule.FIRST_BID if first is None else rule.SECOND_BID
    pay(table, move.by, {"influence": amount}, reason, "the bid")
    if first is None:
        table.struggle = replace(struggle, first_bid=amount)
        return
    if 0 < amount < first:
        choice = f"may give up, match {first} or outbid it, but not bid {amount}"
        table.foul(rule.SECOND_BID, f"{move.by} {choice}.")
    bids = {struggle.rival: first, struggle.by: amount}
    winner = max((bloc for bloc in table.initiative if bloc in bids), key=lambda bloc: bids[bloc])
    text = f"{struggle.rival} bids {first} and {struggle.by} {amount}"
    if not bids[winner]:
        table.explain(rule.STRUGGLE, f"{text}, so {struggle.area} stays unstable.")
        table.struggle = None
        return
    how = "the tie by its initiative" if first == amount else "the struggle"
    table.explain(rule.STRUGGLE, f"{text}: {winner} wins {how}.")
    _win(table, struggle, winner)


def penniless_bidder(table: Table) -> Bloc | None:
    """The bloc that is to bid, if it has no influence and so no choice."""
    struggle = table.struggle
    if struggle and struggle.rival and not _influence(table, struggle.owed_by):
        return struggle.owed_by
    return None


def _win(table: Table, struggle: Struggle, winner: Bloc) -> None:
    table.struggle = None
    if table.owner.get(struggle.area) != winner:
        note_deed(table, winner, "coup", struggle.area)
    take(table, winner, struggle.area, rule.STRUGGLE)
    table.conquest = Conquest(winner, struggle.area)


def garrison(table: Table, move: Garrison) -> None:
    conquest = table.conquest
    if conquest is None or conquest.origin or conquest.bloc != move.by:
        raise Illegal(rule.GARRISON, f"{move.by} has not just won a coup or a power struggle.")
    if force := table.forces.get(conquest.area):
        raise Illegal(rule.MAP, f"{conquest.area} holds {force}, and has room for one unit.")
    require_in_pool(table, move.by, "motorized")
    table.forces[conquest.area] = Force(move.by, "motorized")
    table.conquest = None


def destabilize(table: Table, move: Destabilize) -> None:
    bloc, area = move.by, move.area
    require_turn(table, bloc, "destabilize", "destabilizations")
    require_land(table, area)
    if bloc not in blocs_with_influence(table, area):
        reason = rule.DESTABILIZE_HELD if area in table.owner else rule.DESTABILIZE
        lack = f"no natural influence in {area}, and controls no area that borders it by land"
        require_border(table, bloc, area, reason, f"{bloc} has {lack}.")
    pay(table, bloc, price(table, bloc, "destabilize"), rule.DESTABILIZE, f"destabilizing {area}")
    make_unstable(table, bloc, area)


def make_unstable(table: Table, bloc: Bloc, area: str) -> None:
    """Put Instability I in an area, by whatever right."""
    kit, owner, force = table.kit, table.owner.get(area), table.forces.get(area)
    table.rely_on_control(area)
    if owner == bloc or table.is_unstable(area):
        state = "its own" if owner == bloc else "already unstable"
        raise Illegal(rule.DESTABILIZE, f"{bloc} cannot destabilize {area}, which is {state}.")
    if owner in table.team(bloc):
        table.foul(rule.ALLIES, f"{bloc} may not destabilize {area}, held by its ally {owner}.")
    home = next((each for each in kit.cores if each and area in kit.core_territory(each)), None)
    if home and owner in (None, home):
        message = f"{area} is in the core territory of {home}, and no outsider controls it."
        table.foul(rule.DESTABILIZE_HELD, message)
    if owner and force:
        table.foul(rule.DESTABILIZE_HELD, sentence(f"{force} keeps {area} stable"))
    if area in table.markers:
        table.foul(rule.DESTABILIZE_HELD, f"{area} is under political protection.")
    table.forces.pop(area, None)
    table.markers[area] = "instability-1"
    loss = f", and {force} is destroyed" if force else ""
    table.explain(rule.DESTABILIZE, f"{area} is at Instability I{loss}.")
    note_deed(table, bloc, "destabilize", area)
