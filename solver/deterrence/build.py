"""Which of three pieces to keep, and where to put it."""

import re
from copy import copy

from msgspec import Struct

from referee.deterrence.arsenal import first_strike
from referee.deterrence.components import (
    LAST_CONSTRUCTION,
    PIECES,
    RING,
    SPACES,
    City,
    Piece,
)
from referee.deterrence.record import DeterrenceRecord, read_piece
from referee.deterrence.rules.bag import DRAWN
from referee.deterrence.rules.war import attack_obstacles
from referee.errors import Unreadable
from referee.words import listed
from solver.deterrence.conditions import Condition
from solver.deterrence.defend import enemy_strikes
from solver.deterrence.view import View
from solver.inquiry import Answer, Inquiry


class Prospects(Struct):
    """The best strike, the worst threat and the Détente, each as the worlds in which it wins.

    `safe` means that the strike wins in all and that its requirements are met.
    """

    safe: bool
    strike: tuple[str, str] | None
    strike_wins: int
    threat: tuple[str, str] | None
    threat_wins: int
    detente_wins: int


class Placement(Struct):
    piece: str
    city: str
    then: Prospects


class BuildAnswer(Answer):
    """The best placement comes first. `now` is how things stand before any."""

    side: str
    worlds: int
    now: Prospects
    placements: list[Placement]


def build(inquiry: Inquiry[DeterrenceRecord], *, drew: str | None = None) -> BuildAnswer:
    view = View.of(inquiry)
    pieces = _read_draw(drew)
    if view.table.result or view.evidence.attack:
        raise Unreadable("nothing is built after the end of the game; go back with --after")
    view.learn(view.evidence.bag.draw(view.table.move + 1, pieces))
    if not view.worlds:
        raise Unreadable(f"the bag cannot give {listed(pieces)} now")

    placements = [
        Placement(piece, city, prospects(view, city, [piece]))
        for piece in PIECES
        if piece in pieces
        for city in RING.of[view.side]
        if view.table.size(city) < SPACES
    ]
    is_last = view.table.constructions + 1 == LAST_CONSTRUCTION

    def merit(placement: Placement) -> tuple[int, ...]:
        then = placement.then
        war = (then.safe, -then.threat_wins, then.strike_wins)
        return (then.detente_wins,) if is_last else (*war, then.detente_wins)

    notes = list(view.notes)
    if is_last:
        notes.append("This is the last construction, so only the money counts.")
    elif view.side == "ussr":
        notes.append("The USA builds, and may attack, before the USSR can next attack.")
    return BuildAnswer(
        side=view.side,
        worlds=view.worlds,
        now=prospects(view, RING.of[view.side][0], []),
        placements=sorted(placements, key=merit, reverse=True),
        notes=notes,
    )


def prospects(view: View, city: City, pieces: list[Piece]) -> Prospects:
    """How things would stand with some pieces added to an own city."""
    board, table = view.board.adding(city, pieces), copy(view.table)
    table.cities = {**table.cities, city: [*table.cities[city], *pieces]}
    own = (first_strike(table.arsenals(), source) for source in RING.of[view.side])
    strikes = {(s.source, s.target): board.strike_wins(s.source, s.target) for s in own if s}
    strike, strike_wins = _best(view, strikes)
    threat, threat_wins = _best(view, {(s, t): wins for s, t, wins in enemy_strikes(view, board)})
    is_safe = (
        strike is not None
        and strike_wins == view.worlds
        and not attack_obstacles(table, view.side)
        and view.is_certain(strikes[strike])
    )
    detente_wins = sum(map(view.count, board.wins_detente(view.side)))
    return Prospects(is_safe, strike, strike_wins, threat, threat_wins, detente_wins)


def _best(
    view: View, strikes: dict[tuple[City, City], Condition]
) -> tuple[tuple[City, City] | None, int]:
    wins = {
        strike: number for strike, winning in strikes.items() if (number := view.count(winning))
    }
    best = max(wins, key=wins.__getitem__, default=None)
    return best, wins[best] if best else 0


def _read_draw(typed: str | None) -> tuple[Piece, ...]:
    words = re.findall(r"[^,\s]+", typed or "")
    if len(words) != DRAWN:
        raise Unreadable("give the three pieces drawn, as in --drew missile,range,money or M,R,$")
    return tuple(map(read_piece, words))
