"""Laying out the table, from the set-up, a position or a ruling, and what must then be true."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import fields

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import (
    BLOCS,
    HAND_LIMIT,
    NAVY,
    PIECES,
    RESOURCES,
    Bloc,
    Unit,
    a,
    name,
)
from referee.defcon_1.moves import Contents, Layout
from referee.defcon_1.packs.loading import kit_of
from referee.defcon_1.packs.pack import Area
from referee.defcon_1.parts import Force, Hand
from referee.defcon_1.record import MAJORS, Deal, DefconRecord, Holdings, Position
from referee.defcon_1.rules import cards, victory
from referee.defcon_1.rules.passives import remark_on_texts
from referee.defcon_1.rules.stock import (
    in_play,
    missiles_of,
    obtainable,
    pool,
    unlocking_hint,
    uranium_needs,
)
from referee.defcon_1.rules.turn import order_of
from referee.defcon_1.state import Table
from referee.errors import Illegal, Unreadable
from referee.state import Trace
from referee.words import counted, listed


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


def start(record: DefconRecord, trace: Trace | None = None) -> Table:
    record = record.completed(None)
    setup, position = record.setup, record.position
    named = setup.blocs.keys() if setup else position.blocs.keys() if position else ()
    blocs = [bloc for bloc in BLOCS if bloc in named]
    table = Table(kit_of(record.pack), record.options, blocs, trace)
    table.claimed_score = (record.result and record.result.score) or {}
    try:
        _require_players(table)
        table.owner = {key: a.main for key, a in table.kit.areas.items() if a.main in table.powers}
        if position:
            with nulls_as_unreadable(table):
                _resume(table, position)
        elif setup:
            _set_up(table, setup.blocs)
    except Illegal as illegal:
        # A verdict on a faulty start has no notes.
        raise Illegal(illegal.rule, " ".join([illegal.message, *table.notes])) from None
    victory.check(table)
    return table


def _require_players(table: Table) -> None:
    blocs, mode, scenario = list(table.powers), table.options.mode, table.variant
    if len(blocs) < 2:
        raise Illegal(rule.BLOCS, f"A game takes two to five blocs, not {len(blocs)}.")
    majors = {"confrontation": 2, "circle-of-death": 3}.get(mode)
    if majors and (len(blocs) != majors or not set(blocs) <= set(MAJORS)):
        message = f"This mode is for {majors} of {listed(MAJORS)}, not for {listed(blocs)}."
        raise Illegal(scenario.rule, message)
    if mode == "custom" and len(scenario.teams) < 2:
        raise Illegal(scenario.rule, "A scenario takes at least two teams.")
    if scenario.teams and sorted(blocs) != sorted(scenario.blocs):
        message = f"This scenario is for {listed(scenario.blocs)}, not for {listed(blocs)}."
        raise Illegal(scenario.rule, message)
    if not scenario.teams and not table.options.missions:
        raise Illegal(rule.FIRST_HAND, "Only a scenario may be played without missions.")


def _set_up(table: Table, deals: dict[Bloc, Deal]) -> None:
    _place_pieces(table)
    for bloc, power in table.powers.items():
        board = table.kit.boards[bloc]
        table.rely_on_board(bloc, "resources")
        power.resources.update(obtainable(table, bloc, board.resources))
        power.ready.update(board.special)
    for bloc in table.powers:
        _deal(table, bloc, deals[bloc])
    table.explain(rule.SETUP, f"The initiative is {listed(table.initiative)}, at DEFCON 5.")


def _place_pieces(table: Table) -> None:
    for key, area in table.kit.areas.items():
        if area.makes_up("resources") or area.makes_up("main"):
            table.rely_on("the main areas and neutral units at set-up")
        if area.starts_unstable:
            table.markers[key] = "instability-2"
        elif key not in table.owner and (unit := _neutral_unit(area)):
            table.forces[key] = Force(None, unit)
    for bloc in table.powers:
        board = table.kit.boards[bloc]
        table.rely_on_board(bloc, "setup")
        table.forces |= {place: Force(bloc, unit) for place, unit in board.setup.items()}
        table.markers |= dict.fromkeys(board.protected, "protected")
        held = (*board.setup, *board.protected)
        table.owner |= {place: bloc for place in held if place in table.kit.areas}


def _neutral_unit(area: Area) -> Unit | None:
    if area.main is None:
        return "motorized" if area.factory or set(area.resources) - {"research"} else None
    if area.if_unplayed or area.core:
        return area.if_unplayed or "bunker"
    if "uranium" in area.resources:
        return "mechanized"
    return "motorized" if set(area.resources) - {"research"} else None


def _deal(table: Table, bloc: Bloc, deal: Deal) -> None:
    due = min(table.variant.objectives, len(table.kit.boards[bloc].objectives))
    objectives = [None] * due if deal.objectives is None else deal.objectives
    if len(objectives) != due:
        message = f"{bloc} keeps {counted(due, 'objective')}, not {len(objectives)}."
        raise Illegal(table.variant.rule, message)
    victory.hold_objectives(table, bloc, objectives)

    deck, is_duel = len(cards.deck_of(table, bloc)), table.options.mode == "confrontation"
    to_keep = min(HAND_LIMIT, deck)
    to_discard = 0 if is_duel else min(HAND_LIMIT, deck - to_keep)
    kept = [None] * to_keep if deal.missions is None else deal.missions
    discarded = [None] * to_discard if deal.discarded is None else deal.discarded
    reason = rule.CONFRONTATION if is_duel else rule.FIRST_HAND
    if (len(kept), len(discarded)) != (to_keep, to_discard):
        raise Illegal(
            reason,
            f"{bloc} keeps {counted(to_keep, 'mission')} and discards {to_discard}, "
            f"not {len(kept)} and {len(discarded)}.",
        )
    table.powers[bloc].hand = Hand(fresh=deck)
    for card in discarded:
        cards.turn_up(table, bloc, card, reason)
    for card in kept:
        cards.draw(table, bloc, card, reason)


def _resume(table: Table, position: Position) -> None:
    if position.from_setup:
        _place_pieces(table)
    lay_out(table, position.areas)
    set_defcon(table, position.defcon, position.defcon_space)
    set_space_race(table, position.space_race)
    for bloc in table.powers:
        _equip(table, bloc, position.blocs[bloc])
        _hold_cards(table, bloc, position.blocs[bloc])
    require_within_stock(table)
    _set_turn(table, position)


def _equip(table: Table, bloc: Bloc, held: Holdings) -> None:
    power, technologies = table.powers[bloc], table.kit.boards[bloc].technologies
    power.resources = {kind: getattr(held, kind) for kind in RESOURCES}
    power.score, power.aboard = held.defcon_score, held.ssbn_missiles
    power.ready, power.spent = Counter(held.special), Counter(held.spent)
    power.removed = Counter(held.removed)
    power.developed = tuple(dict.fromkeys(held.technologies))
    remark_on_texts(table, bloc, power.developed)
    if held.uranium and (needs := uranium_needs(table, bloc)):
        table.foul(rule.URANIUM, f"{bloc} has {held.uranium} uranium without {needs}.")
    for key in held.started:
        if key in power.developed or len(technologies[key].steps) == 1:
            raise Illegal(rule.STEPS, f"{key} cannot be half developed by {bloc}.")
        power.started[key] = 0
    for key in (*power.developed, *power.started):
        if missing := [each for each in technologies[key].requires if each not in power.developed]:
            table.rely(technologies[key], "requires", f"what leads to {key}")
            table.foul(rule.LINKED, f"{bloc} has {key} without {listed(missing)}.")


def _hold_cards(table: Table, bloc: Bloc, held: Holdings) -> None:
    """Nothing is known of when a position's missions were drawn, so each may be played."""
    power = table.powers[bloc]
    victory.hold_objectives(table, bloc, held.objectives)
    if len(held.missions) > HAND_LIMIT:
        raise Illegal(rule.HAND, f"{bloc} holds {len(held.missions)} missions; 3 is the limit.")
    power.hand = Hand(fresh=len(cards.deck_of(table, bloc)))
    power.completed = tuple(held.completed)
    for card in (*held.completed, *held.discarded):
        cards.turn_up(table, bloc, card, rule.HAND)
    for card in held.missions:
        known = cards.turn_up(table, bloc, card, rule.HAND)
        power.hand = power.hand.holding(known, stale=())


def _set_turn(table: Table, position: Position) -> None:
    note_null_order(table, position)
    if isinstance(position.initiative, list):
        if sorted(position.initiative) != sorted(table.powers):
            raise Illegal(
                rule.INITIATIVE, f"The initiative lists {listed(table.powers)} once each."
            )
        table.initiative = tuple(position.initiative)
    if position.sides_with and not (table.variant.divided and position.sides_with in ("AA", "WP")):
        raise Illegal(table.variant.rule, f"No bloc can side with {position.sides_with} here.")
    table.turn, table.phase = position.turn, position.phase
    table.sides_with = position.sides_with or None
    order = order_of(table, position.phase)
    mover = position.to_move or next(iter(order), None)
    if mover is not None:
        require_played(table, mover)
    if mover not in order:
        raise Illegal(rule.DEFCON, f'DEFCON {table.level} does not permit "{position.phase}".')
    table.queue = order[order.index(mover) :]
