"""What most moves require: the right turn and an own city."""

from referee.deterrence import catalogue as rule
from referee.deterrence.components import RING, City
from referee.deterrence.state import Table
from referee.errors import Illegal
from referee.record import Superpower
from referee.words import side_name, title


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
