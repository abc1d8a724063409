"""The movement phase: a card to a neighbouring city, or to another market line."""

from referee.deterrence_2x62 import catalogue as rule
from referee.deterrence_2x62.components import FIXED, RING, UNSEEN, Card, City, as_card, icons_of
from referee.deterrence_2x62.record import Relocate, Shift
from referee.deterrence_2x62.rules.requirement import Requirements, foul, impossible
from referee.deterrence_2x62.rules.turn import check_own
from referee.deterrence_2x62.rules.unseen import check_identity, identify
from referee.deterrence_2x62.state import Supply, Table
from referee.record import Superpower
from referee.words import listed, side_name, title


def check_relocate(table: Table, move: Relocate) -> Requirements:
    source = move.source
    yield from check_movement_left(table, move.by, move.doing)
    yield from check_own(move.by, source)
    yield from check_own(move.by, move.to)
    if move.to not in RING.neighbours[source]:
        near = listed(map(title, RING.neighbours[source]), "or")
        message = f"A card in {title(source)} can move to {near}, not to {title(move.to)}."
        yield foul(rule.NEIGHBOUR, message)
    yield from check_top_card(table, source, as_card(move.card))


def relocate(table: Table, move: Relocate) -> None:
    _use_movement(table, move.by)
    card = table.stacks[move.source][-1]
    if card == UNSEEN:
        card = UNSEEN if table.needs_search else as_card(move.card)
        table.needs_search = card == UNSEEN
        identify(table, card)
    table.lift(move.source, card)
    table.put(move.to, card)


def check_mode(table: Table) -> Requirements:
    if table.options.mode != "general":
        yield impossible(rule.SHIFT, "Only the market of General Mode has lines to shift between.")


def check_shift(table: Table, move: Shift) -> Requirements:
    yield from check_mode(table)
    yield from check_movement_left(table, move.by, move.doing)
    yield from check_lines(table.supply, move.source, move.to)


def check_lines(supply: Supply, source: int, to: int) -> Requirements:
    line = supply.line(source)
    if not line:
        yield impossible(rule.SHIFT, lambda: f"Line {source} has no card to shift.")
    elif source == to:
        yield impossible(rule.SHIFT, lambda: f"A card from line {source} must go to another line.")
    elif len(line) == 1:
        yield foul(
            rule.SHIFT, lambda: f"Line {source} has only one card, which may not be shifted."
        )


def shift(table: Table, move: Shift) -> None:
    _use_movement(table, move.by)
    table.supply = table.supply.after_shift(move.source, move.to)


def check_movement_left(table: Table, side: Superpower, doing: str = "move") -> Requirements:
    if side == table.mover and not table.may_move:
        why = "a turn has one movement at most, before its first action"
        yield foul(rule.MOVEMENT, lambda: f"The {side_name(side)} may not {doing} now: {why}.")


def check_top_card(table: Table, city: City, claimed: Card = UNSEEN) -> Requirements:
    """Whether it can move, and can be the one that the move says."""
    if not table.stacks[city]:
        yield impossible(rule.TOP_CARD, lambda: f"{title(city)} has no card to move.")
        return
    top = table.stacks[city][-1]
    if top == UNSEEN:
        if table.needs_search:
            return
        yield from _check_totals(table, city, claimed)
        top = claimed
    if claimed not in (UNSEEN, top):
        yield impossible(
            rule.TOP_CARD, lambda: f"The top card of {title(city)} is {top}, not {claimed}."
        )
    elif FIXED in top:
        yield foul(
            rule.FIXED,
            lambda: f"The top card of {title(city)}, {top}, is a fixed structure and cannot move.",
        )


def could_be_on_top(table: Table, city: City, card: Card) -> bool:
    """Whether the totals of a city whose top card is unknown leave room for this one."""
    rest = table.unlisted(city).minus(icons_of(card))
    return min(rest) >= 0 and (len(table.stacks[city]) > 1 or not any(rest))


def _check_totals(table: Table, city: City, claimed: Card) -> Requirements:
    if table.fixed_in_totals[city] >= len(table.stacks[city]):
        fixed = f"By its totals, every card that is left in {title(city)} is a fixed structure."
        yield foul(rule.FIXED, fixed)
    if claimed == UNSEEN or could_be_on_top(table, city, claimed):
        yield from check_identity(table, claimed)
    else:
        held = str(table.unlisted(city)) or "no icons"
        other = f"The cards of {title(city)} add up to {held}, so the top one is not {claimed}."
        yield impossible(rule.TOP_CARD, other)


def _use_movement(table: Table, side: Superpower) -> None:
    if side == table.mover:
        table.may_move = False
