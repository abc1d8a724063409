"""What many moves require: the right turn, an own city, enough pieces."""

from referee.deterrence import catalogue as rule
from referee.deterrence.components import RING, City
from referee.deterrence.state import Table
from referee.errors import Illegal
from referee.record import Superpower
from referee.words import listed, side_name, title


def refuse_out_of_turn(table: Table, side: Superpower, action: str) -> None:
    decision = table.pending()
    who = " or the ".join(map(side_name, decision.sides))
    message = f"The {side_name(side)} may not {action} now: the {who} is to {decision.task}."
    if table.phase.retaliator:
        raise Illegal(rule.RETALIATION_DUE, message)
    table.foul(rule.TURN_ORDER, message)


def refuse_enemy_city(side: Superpower, city: City) -> None:
    owner = side_name(RING.owner[city])
    raise Illegal(
        rule.OWN_CITY, f"{title(city)} is a city of the {owner}, not the {side_name(side)}."
    )


def has_in_every_city(table: Table, side: Superpower, needed: int) -> bool:
    return min(map(table.size, RING.of[side])) >= needed


def too_few_pieces(table: Table, side: Superpower, needed: int, action: str) -> str:
    """Why the side may not yet make a declaration that takes so many pieces in every city."""
    short = [city for city in RING.of[side] if table.size(city) < needed]
    sizes = listed(f"{title(city)} has {table.size(city)}" for city in short)
    return f"To {action} the {side_name(side)} needs {needed} pieces in every city, but {sizes}."


def describe_sizes(table: Table, side: Superpower, needed: int) -> str:
    sizes = ", ".join(f"{title(city)} {table.size(city)}" for city in RING.of[side])
    return f"The {side_name(side)} has at least {needed} pieces in every city: {sizes}."
