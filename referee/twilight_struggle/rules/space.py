"""The space race."""

from collections.abc import Callable

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle.asks import Objection, Script
from referee.twilight_struggle.cards import Card, card_name
from referee.twilight_struggle.outcomes import Advance, Roll
from referee.twilight_struggle.rules.dice import read_die
from referee.twilight_struggle.rules.modifiers import worth
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.tracks import LAST_BOX, SPACE_BOXES, TWO_ATTEMPTS
from referee.words import counted, side_name


def objection(table: Table, side: Superpower, card: Card) -> Objection | None:
    """Why the side may not send this card into space."""
    box, made = table.space[side] + 1, table.space_attempts[side]

    def because(reason: Callable[[], str]) -> Objection:
        return Objection(
            rule.SPACE,
            lambda: f"The {side_name(side)} may not spend {card_name(card)} on space: {reason()}.",
            is_impossible=box > LAST_BOX,
        )

    if box > LAST_BOX:
        return because(lambda: "it has reached the last box")
    if made >= (2 if table.has_ability(side, TWO_ATTEMPTS) else 1):
        return because(lambda: f"it has already made {counted(made, 'attempt')} this turn")
    ops, needed = worth(table, side, card), SPACE_BOXES[box].ops
    if ops < needed:
        return because(lambda: f"box {box} takes {needed} Ops, and the card is worth {ops}")
    return None


def attempt(table: Table, side: Superpower, card: Card, die: int | None) -> Script:
    table.uphold(objection(table, side, card))
    table.space_attempts[side] += 1
    rolled = yield from read_die(table, side, die)
    box = table.space[side] + 1
    needed = SPACE_BOXES[box].highest_roll
    table.explain(rule.SPACE, f"Box {box} takes a roll of {needed} or less; the die is {rolled}.")
    table.report(Roll("space", rolled <= needed, needed, 0))
    if rolled <= needed:
        advance(table, side, 1)


def advance(table: Table, side: Superpower, boxes: int) -> None:
    """Move forward, with the VP of the box reached and of none passed over."""
    box = min(table.space[side] + boxes, LAST_BOX)
    if box > table.space[side]:
        table.space[side] = box
        table.report(Advance(side, box))
        table.award(side, SPACE_BOXES[box].points[table.space[OPPONENT[side]] >= box])
