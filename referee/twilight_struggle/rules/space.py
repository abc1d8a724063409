"""The space race."""

from referee.errors import Illegal
from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle.asks import Script
from referee.twilight_struggle.cards import Card, card_name
from referee.twilight_struggle.outcomes import Advance, Roll
from referee.twilight_struggle.rules.dice import read_die
from referee.twilight_struggle.rules.modifiers import worth
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.tracks import LAST_BOX, SPACE_BOXES, TWO_ATTEMPTS
from referee.words import counted, side_name


def objection(table: Table, side: Superpower, card: Card) -> str | None:
    """Why the side may not send this card into space."""
    box, made = table.space[side] + 1, table.space_attempts[side]
    if box > LAST_BOX:
        return "it has reached the last box"
    if made >= (2 if table.has_ability(side, TWO_ATTEMPTS) else 1):
        return f"it has already made {counted(made, 'attempt')} this turn"
    ops = worth(table, side, card)
    if ops < SPACE_BOXES[box].ops:
        return f"box {box} takes {SPACE_BOXES[box].ops} Ops, and the card is worth {ops}"
    return None


def attempt(table: Table, side: Superpower, card: Card, die: int | None) -> Script:
    if reason := objection(table, side, card):
        message = f"The {side_name(side)} may not spend {card_name(card)} on space: {reason}."
        if table.space[side] == LAST_BOX:
            raise Illegal(rule.SPACE, message)
        table.foul(rule.SPACE, message)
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
