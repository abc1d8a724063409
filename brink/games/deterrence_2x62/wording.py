"""Deterrence 2X62 in words: its board, and how its moves and its end are told."""

from brink.document import model
from brink.document.model import Document, Inline
from brink.games.presenter import Narrator
from brink.games.ring.wording import city_name, count_reason, ring_board
from referee.deterrence_2x62.components import LAST_TURN, RESOURCES, RING, Cards, City
from referee.deterrence_2x62.record import Attack, Buy
from referee.deterrence_2x62.state import Table
from referee.record import SUPERPOWERS, AnyMove, AnyRecord, Superpower
from referee.verdict import Verdict
from referee.words import counted, side_name, title

LEGEND = "C command, M missile, A battery, R range, $ investment, T treaty, F fixed"
_BLURRED = "A card was moved without being named, so the totals do not follow it."


def board(table: Table) -> Document:
    return ring_board(RING, [_cities(table), *_rest(table)], table.salvos)


def _cities(table: Table) -> model.Table:
    def row(city: City) -> list[Inline]:
        totals = (str(number or ".") for number in table.icons[city])
        aim = _target(table, city) or "no enemy"
        return [city_name(RING, city), *totals, aim, _row(table.stacks[city])]

    columns = ["City", *RESOURCES, "Aims at", "Cards, top last"]
    return model.Table(columns, [*map(row, RING.cities)], [*RESOURCES], LEGEND)


def _target(table: Table, city: City) -> str | None:
    target = RING.target(city, table.icons[city].ranges)
    return target and title(target)


def _row(cards: Cards) -> str:
    return " ".join(cards) or "none"


def remarks(table: Table) -> list[str]:
    lines = [_BLURRED] if table.needs_search else []
    if printed := [f"{title(city)} {icons}" for city, icons in table.printed.items() if icons]:
        lines.append(f"Printed on the cities, and counted: {', '.join(printed)}.")
    return lines


def holdings(table: Table, side: Superpower) -> str:
    held = counted(table.treaties[side], "treaty", "treaties")
    invested = counted(table.investments(side), "investment")
    return f"{held}, {invested}, {counted(table.score(side), 'point')}"


def _rest(table: Table) -> list[str]:
    lines = remarks(table)
    for side in SUPERPOWERS:
        lines.append(f"{side_name(side)}: {holdings(table, side)}. Hand: {_row(table.hands[side])}")
    supply = table.supply
    if supply.lines:
        numbered = enumerate(supply.lines, 1)
        lines += [f"Market line {n}, buyable end last: {_row(line)}" for n, line in numbered]
    else:
        lines.append(f"Market: {_row(supply.market)}")
    turn = f" Turn {table.turn} of {LAST_TURN}." if table.turn else ""
    return [*lines, f"Deck: {counted(len(supply.deck), 'card')}.{turn}"]


class Narrator2X62(Narrator[Table]):
    """The narrator of Deterrence 2X62, who tells it by turn."""

    def chapter(self, state: Table, move: AnyMove) -> str:
        side = side_name(state.mover)
        return f"Turn {state.turn}, {side}" if state.turn else f"The {side}'s turn"

    def continues(self, state: Table, move: AnyMove) -> bool:
        return move.is_aside or (isinstance(move, Buy) and state.purchases > 0)

    def in_full(self, text: str) -> str:
        from brink.games.deterrence_2x62.cards import named  # It loads the templates.

        return named(text)

    def reason(self, record: AnyRecord, verdict: Verdict) -> str | None:
        if verdict.ended_by != "attack":
            return count_reason(verdict, "points")
        source = next(move.source for move in reversed(record.moves) if isinstance(move, Attack))
        return f"its attack from {title(source)} hit, and no retaliation could get through"
