"""Which of three pieces to keep, and where to put it."""

import re
from collections import Counter
from collections.abc import Sequence
from copy import copy

from msgspec import Struct

from referee.deterrence import catalogue as rule
from referee.deterrence.components import (
    LAST_CONSTRUCTION,
    LETTERS,
    PIECES,
    City,
    Piece,
    plural,
)
from referee.deterrence.record import DeterrenceRecord, read_piece
from referee.deterrence.rules.bag import DRAWN
from referee.deterrence.rules.war import is_ready_to_attack
from referee.deterrence.state import Table
from referee.errors import Unreadable
from referee.record import Superpower
from referee.words import listed
from solver.deterrence.conditions import Condition, both
from solver.deterrence.defend import enemy_strikes
from solver.deterrence.facts import Fact
from solver.deterrence.strike import first_strikes
from solver.deterrence.view import View
from solver.inquiry import Answer, Inquiry

_LAST_PUT_BACK = "This draw shows that the last pieces in the bag were alike, and were put back."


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
    pieces = read_draw(drew)
    learn_draw(view, pieces)
    placements = [
        Placement(piece, city, prospects(view.adding(city, [piece])))
        for piece, city in placements_of(view.table, view.side, pieces)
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
        now=prospects(view),
        placements=sorted(placements, key=merit, reverse=True),
        notes=notes,
    )


def prospects(view: View) -> Prospects:
    board = view.board
    strikes = {
        (s.source, s.target): board.strike_wins(s.source, s.target) for s in first_strikes(view)
    }
    strike, strike_wins = _best(view, strikes)
    threat, threat_wins = _best(view, {(s, t): wins for s, t, wins in enemy_strikes(view)})
    is_safe = (
        strike is not None
        and strike_wins == view.worlds
        and is_ready_to_attack(view.table, view.side)
        and view.is_certain(strikes[strike])
    )
    detente_wins = sum(map(view.count, board.wins_detente(view.side)))
    return Prospects(is_safe, strike, strike_wins, threat, threat_wins, detente_wins)


def placements_of(
    table: Table, side: Superpower, drew: Sequence[Piece]
) -> list[tuple[Piece, City]]:
    roomy = table.roomy_cities(side)
    return [(piece, city) for piece in PIECES if piece in drew for city in roomy]


def learn_draw(view: View, drew: tuple[Piece, ...], redrew: Sequence[Piece] = ()) -> None:
    """The three pieces are not behind the screen, which can rule worlds out."""
    if view.table.result or view.evidence.attack:
        raise Unreadable("nothing is built after the end of the game; go back with --after")
    bag, move = view.evidence.bag, view.table.move + 1
    for kind in redrew:
        view.learn(bag.put_back(move, kind))
    if not _is_possible(view, bag.can_give(Counter(drew))):
        alike = bag.suppose_last_put_back()
        if not _is_possible(view, both(alike, bag.can_give(Counter(drew)))):
            after = f" after putting back three {listed(map(plural, redrew))}" if redrew else " now"
            raise Unreadable(f"the bag cannot give {listed(drew)}{after}")
        view.learn([Fact(alike, _LAST_PUT_BACK, move, rule.LAST_ALIKE)])
        view.table.notes.append(_LAST_PUT_BACK)
    view.learn(bag.draw(move, drew))


def _is_possible(view: View, condition: Condition) -> bool:
    """Asked of a copy, since a view that has been asked anything can learn no more."""
    return condition is True or copy(view).count(condition) > 0


def _best(
    view: View, strikes: dict[tuple[City, City], Condition]
) -> tuple[tuple[City, City] | None, int]:
    wins = {
        strike: number for strike, winning in strikes.items() if (number := view.count(winning))
    }
    best = max(wins, key=wins.__getitem__, default=None)
    return best, wins[best] if best else 0


def read_draw(typed: str | Sequence[str] | None) -> tuple[Piece, ...]:
    if len(pieces := read_pieces(typed)) != DRAWN:
        raise Unreadable("give the three pieces drawn, as in --drew missile,range,money or M,R,$")
    return pieces


def read_pieces(typed: str | Sequence[str] | None) -> tuple[Piece, ...]:
    """As in "missile,range,money", "M R $" or "MR$", or a list of them."""
    words = re.findall(r"[^,\s]+", typed) if isinstance(typed, str) else list(typed or ())
    if len(words) == 1 and set(words[0].upper()) <= set(LETTERS.values()):
        words = list(words[0])
    return tuple(map(read_piece, words))
