"""The worst that the opponent may have in store, by the exact count and whatever is likely."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from referee.deterrence.components import (
    CONSTRUCTIONS_FOR_DETENTE,
    CONSTRUCTIONS_TO_ATTACK,
    LAST_CONSTRUCTION,
    RING,
    City,
    Piece,
)
from referee.deterrence.rules.treaty import treaties_left
from referee.deterrence.state import Table
from referee.record import OPPONENT, Superpower
from referee.words import capitalised, counted, listed, percent, side_name, title
from solver.deterrence.model.afterstate import Afterstate
from solver.deterrence.model.board import Board
from solver.deterrence.model.conditions import both

# The pieces that can turn a city's strike into one that wins, when they are put in that city.
ARMS: tuple[Piece, ...] = ("missile", "range", "command")


class Strike(NamedTuple):
    """An enemy strike that wins in so many worlds, perhaps only with one `more` piece."""

    wins: int
    source: City
    target: City
    more: str = ""


def worst_threats(then: Afterstate) -> Iterator[str]:
    """Sentences on the opponent's best strike, and on its Détente if that is near."""
    view, table = then.view, then.table
    them = side_name(view.opponent)
    # The USA builds before it may declare.
    builds_first = view.opponent == "usa"
    if table.constructions + builds_first >= LAST_CONSTRUCTION:
        return
    now = _worst(_strikes(then, then.board, RING.of[view.opponent]))
    soon = _worst(_with_one_more_piece(then)) if builds_first or not now else None
    strikes = [now] if now else []
    if soon and soon.wins > (now.wins if now else 0):
        strikes.append(soon)
    if strikes:
        threats = ", or ".join(_describe(strike, view.worlds) for strike in strikes)
        wait = wait_to_attack(table, view.opponent)
        when = capitalised(wait) if wait else f"The {them} is allowed to attack"
        yield f"The worst threat that the marks allow is {threats}. {when}."
    else:
        yield f"The marks allow the {them} no winning strike, even with one more piece."
    if builds_short(table, view.opponent, CONSTRUCTIONS_FOR_DETENTE) <= builds_first:
        wins = sum(map(view.count, then.board.wins_detente(view.opponent)))
        if wins:
            worlds = _in_worlds(wins, view.worlds)
            yield f"The {them} may declare Détente in its turn, and is ahead on money {worlds}."


def wait_to_attack(table: Table, side: Superpower) -> str | None:
    """As in "the USA needs 5 more builds before it may attack"."""
    name = side_name(side)
    treaties = len(table.treaties[OPPONENT[side]]) - len(table.treaties[side])
    if treaties > treaties_left(table, side):
        return f"the {name} cannot draw level in treaties, so it may never attack"
    needs = []
    if builds := builds_short(table, side, CONSTRUCTIONS_TO_ATTACK):
        needs.append(counted(builds, "more build"))
    if treaties > 0:
        needs.append(counted(treaties, "more treaty", "more treaties"))
    if not needs:
        return None
    # The USA declares at the end of its turn, after a treaty and a build.
    is_near = side == "usa" and builds <= 1 and treaties <= 1
    soon = ", which may take it only one turn" if is_near else ""
    return f"the {name} needs {listed(needs)} before it may attack{soon}"


def builds_short(table: Table, side: Superpower, needed: int) -> int:
    """How many more it takes to have so many pieces in every city."""
    return sum(max(needed - table.size(city), 0) for city in RING.of[side])


def _strikes(
    then: Afterstate, board: Board, sources: Iterable[City], more: str = ""
) -> Iterator[Strike]:
    for source, target in product(sources, RING.of[then.view.side]):
        if wins := then.view.count(board.strike_wins(source, target)):
            yield Strike(wins, source, target, more)


def _with_one_more_piece(then: Afterstate) -> Iterator[Strike]:
    view, board = then.view, then.board
    roomy = then.table.roomy_cities(view.opponent)
    for source, piece in product(roomy, ARMS):
        yield from _strikes(then, board.adding(source, [piece]), [source], piece)
    # An antimissile anywhere may stop the retaliation after a hit.
    may_hit = [
        source
        for source in RING.of[view.opponent]
        if view.count(both(board.has_command(source), board.hits_somewhere(source)))
    ]
    for city in roomy if may_hit else ():
        shielded = board.adding(city, ["antimissile"])
        yield from _strikes(then, shielded, may_hit, f"antimissile in {title(city)}")


def _worst(strikes: Iterable[Strike]) -> Strike | None:
    return max(strikes, key=lambda strike: strike.wins, default=None)


def _describe(strike: Strike, worlds: int) -> str:
    more = f" with one more {strike.more}" if strike.more else ""
    route = f"from {title(strike.source)} on {title(strike.target)}"
    return f"a strike {route}{more}, which wins {_in_worlds(strike.wins, worlds)}"


def _in_worlds(wins: int, worlds: int) -> str:
    if wins == worlds:
        return "in every world"
    return f"in {percent(Fraction(wins, worlds), 0)} of the worlds"
