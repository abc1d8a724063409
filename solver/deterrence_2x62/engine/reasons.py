"""Why a move is advised: facts of the table that its plan leads to."""

from collections.abc import Iterator

from referee.deterrence_2x62.components import (
    CARDS_TO_ATTACK,
    RING,
    TREATY,
    UNSEEN,
    City,
    batteries,
    icons_of,
    treaties,
)
from referee.deterrence_2x62.forces import salvo
from referee.deterrence_2x62.legal import purchases
from referee.deterrence_2x62.record import Buy, Shift, Treaty, Turn, describe_turn
from referee.deterrence_2x62.rules.moves import play
from referee.deterrence_2x62.rules.turn import after_passing
from referee.deterrence_2x62.state import Table
from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.words import counted, listed, side_name, title
from solver.deterrence_2x62.engine.proofs import Wins, declarations


def for_a_win(wins: Wins) -> list[str]:
    line = describe_turn(wins.lines[0])
    if wins.turns == 1:
        return [f"This turn wins the game: {line}."]
    return [f"The plan for the turn: {line}.", "The next turn then wins against every defence."]


def for_a_plan(table: Table, plan: Turn) -> Iterator[str]:
    side, other = table.mover, OPPONENT[table.mover]
    after = table.copy()
    for move in plan:
        play(after, move)
    if len(plan) > 1:
        yield f"The plan for the turn: {describe_turn(plan)}."
    if reply := _threat(after, other):
        yield f"The {side_name(other)} can then win: {describe_turn(reply)}."
        return
    if threat := _threat(table, other):
        yield f"It stops the {side_name(other)}'s threat to win: {describe_turn(threat)}."
    if threat := _threat(after, side):
        yield f"The {side_name(side)} then threatens to win: {describe_turn(threat)}."
    yield from _effects(table, after, plan)
    scores = listed(f"{side_name(each)} {after.score(each)}" for each in SUPERPOWERS)
    yield f"The score is then {scores}."


def _threat(table: Table, side: Superpower) -> Turn | None:
    """How the side would win in its next turn, if nothing more were done before it."""
    if table.result:
        return None
    idle = after_passing(table)
    if not idle.result and idle.mover != side:
        idle = after_passing(idle)
    return next(declarations(idle), None)


def _effects(before: Table, after: Table, plan: Turn) -> Iterator[str]:
    side = before.mover
    for city in RING.of[side]:
        yield from _changes(before, after, city)
    for move in plan:
        if isinstance(move, Buy) and move.card not in (None, UNSEEN):
            yield _purchase(move)
        elif isinstance(move, Buy) and move.source == "deck":
            yield f"A card from the deck stays hidden from the {side_name(OPPONENT[side])}."
        elif isinstance(move, Shift):
            ends = listed(buy.card or "an unseen card" for buy in purchases(after.supply, side))
            yield f"The lines then offer {ends}."
    if any(isinstance(move, Treaty) for move in plan):
        yield _treaties(after)
    if _is_ready(after, side) and not _is_ready(before, side):
        yield f"Each city then has the {CARDS_TO_ATTACK} cards that an attack takes."


def _changes(before: Table, after: Table, city: City) -> Iterator[str]:
    fired = salvo(after.icons, city)
    if fired and fired != salvo(before.icons, city):
        has_command = after.icons[city].commands
        lack = "" if has_command else f"; to attack, {title(city)} still needs a command centre"
        yield (
            f"{title(city)} then aims {counted(fired.strength, 'missile')} at "
            f"{title(fired.target)}, which has {batteries(fired.defence)}{lack}."
        )
    if after.icons[city].batteries > before.icons[city].batteries:
        enemies = (salvo(after.icons, enemy) for enemy in RING.of[OPPONENT[before.mover]])
        aimed = [
            f"{counted(each.strength, 'missile')} from {title(each.source)}"
            for each in enemies
            if each and each.target == city
        ]
        against = f", against {listed(aimed)}" if aimed else ""
        yield f"{title(city)} then has {batteries(after.icons[city].batteries)}{against}."


def _purchase(move: Buy) -> str:
    card = move.card or ""
    icons = icons_of(card)
    brings = [
        counted(number, *names)
        for number, *names in (
            (icons.commands, "command centre"),
            (icons.missiles, "missile"),
            (icons.batteries, "battery", "batteries"),
            (icons.ranges, "range"),
            (icons.investments, "investment"),
        )
        if number
    ]
    uses = [listed(brings)] if brings else []
    if TREATY in card:
        uses.append("a treaty")
    other = side_name(OPPONENT[move.by])
    return f"{card} brings {', or '.join(uses) or 'no icon'}, and the {other} cannot then buy it."


def _treaties(table: Table) -> str:
    for side, number in table.treaties.items():
        if number:
            return f"The {side_name(side)} then has {treaties(number)}, so nobody may attack."
    return "No treaty is then in effect."


def _is_ready(table: Table, side: Superpower) -> bool:
    return all(len(table.stacks[city]) >= CARDS_TO_ATTACK for city in RING.of[side])
