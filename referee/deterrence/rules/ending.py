"""The end of a game by Détente, declared or brought by the empty bag, or without a last move."""

from referee.deterrence import catalogue as rule
from referee.deterrence.arsenal import wealth
from referee.deterrence.components import CONSTRUCTIONS_FOR_DETENTE, RING
from referee.deterrence.record import Detente
from referee.deterrence.rules.start import has_built_all
from referee.deterrence.rules.turn import (
    describe_sizes,
    has_in_every_city,
    refuse_out_of_turn,
    too_few_pieces,
)
from referee.deterrence.rules.war import result_of_unanswered_hit
from referee.deterrence.state import ANY_PHASE, Table
from referee.record import SUPERPOWERS, Superpower
from referee.verdict import UNFINISHED, Result
from referee.words import side_name, title


def declare_detente(table: Table, move: Detente) -> None:
    if move.by not in table.phase.declarers:
        refuse_out_of_turn(table, move.by, "declare Détente")
    if obstacle := detente_obstacle(table, move.by):
        table.foul(rule.DETENTE, obstacle)
    elif table.trace:
        table.explain(rule.DETENTE, describe_sizes(table, move.by, CONSTRUCTIONS_FOR_DETENTE))
    table.result = count_money(table, "detente")


def is_ready_for_detente(table: Table, side: Superpower) -> bool:
    return has_in_every_city(table, side, CONSTRUCTIONS_FOR_DETENTE)


def detente_obstacle(table: Table, side: Superpower) -> str | None:
    if is_ready_for_detente(table, side):
        return None
    return too_few_pieces(table, side, CONSTRUCTIONS_FOR_DETENTE, "declare Détente")


def score_empty_bag(table: Table) -> Result:
    table.explain(rule.EMPTY_BAG, "All 40 constructions are made, so the game ends in Détente.")
    return count_money(table, "bag")


def count_money(table: Table, ended_by: str) -> Result:
    if not table.is_known(*RING.cities):
        return Result("undetermined", ended_by=ended_by)
    score: dict[str, int] = {"ussr": 0, "usa": 0}
    for city, spaces in table.cities.items():
        score[RING.owner[city]] += wealth(city, spaces.count("money"))
    winner = detente_winner(score["ussr"], score["usa"])
    if table.trace:
        for side in SUPERPOWERS:
            table.explain(rule.MONEY, f"{side_name(side)}: {_sum(table, side)} = {score[side]}.")
        reason = "the tie" if score["ussr"] == score["usa"] else "with more money"
        table.explain(rule.MONEY, f"The {side_name(winner)} wins {reason}.")
    return Result("win", (winner,), ended_by, score)


def detente_winner(ussr: int, usa: int) -> Superpower:
    return "ussr" if ussr >= usa else "usa"


def _sum(table: Table, side: Superpower) -> str:
    money = {city: table.arsenal(city).money for city in RING.of[side]}
    return " + ".join(
        f"{title(city)} {held}" + (" + bonus 1" if wealth(city, held) > held else "")
        for city, held in money.items()
    )


def result_so_far(table: Table) -> Result:
    """How the game stands if the record stops here."""
    if table.result:
        return table.result
    if table.phase.retaliator:
        return result_of_unanswered_hit(table, table.phase.retaliator)
    return score_empty_bag(table) if has_run_out(table) else UNFINISHED


def has_run_out(table: Table) -> bool:
    """A position with every construction made, nobody to move, and no play after it."""
    return table.result is None and table.phase is ANY_PHASE and has_built_all(table)
