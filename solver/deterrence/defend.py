"""Which enemy strikes could win, and how few antimissiles leave them none?"""

from collections.abc import Iterator

from msgspec import Struct

from referee.deterrence.arsenal import first_strike, wins
from referee.deterrence.components import RING, City
from referee.deterrence.record import DeterrenceRecord
from referee.ring import Salvo
from referee.words import title
from solver.deterrence.batteries import additions, needs_against, reinforced
from solver.deterrence.board import Board
from solver.deterrence.conditions import Condition, World, any_of, both, negate
from solver.deterrence.strike import obstacles
from solver.deterrence.view import View
from solver.inquiry import Answer, Inquiry, Refuted, confirm
from solver.strikes import FROM, Need


class Threat(Struct, rename=FROM):
    """An enemy strike that wins in so many worlds, and the most that its strength is in them."""

    source: str
    target: str
    wins: int
    strength: int
    chance: str | None


class DefendAnswer(Answer):
    """`allowed` and `obstacles` are about the opponent's right to attack."""

    side: str
    allowed: bool
    obstacles: list[str]
    worlds: int
    threats: list[Threat]
    minimum: int | None
    add: dict[str, int] | None
    needs: list[Need]


def defend(inquiry: Inquiry[DeterrenceRecord]) -> DefendAnswer:
    view = View.of(inquiry)
    threats, salvos = [], []
    for source, target, winning in enemy_strikes(view):
        if world := view.find(winning, most=view.board.terms(source, "missile")):
            salvo = _confirmed(view, world, source)
            salvos.append(salvo)
            threats.append(
                Threat(source, target, view.count(winning), salvo.strength, view.chance(winning))
            )
    needs = needs_against(view, salvos, "strike")
    board = reinforced(view.board, needs)
    left = (
        view.count(board.strike_wins(source, target)) for source, target, _ in enemy_strikes(view)
    )
    confirm(not any(left), "that the antimissiles suffice")

    minimum, add = additions(view, needs)
    blocked = obstacles(view.table, view.opponent)
    return DefendAnswer(
        side=view.side,
        allowed=not blocked,
        obstacles=blocked,
        worlds=view.worlds,
        threats=sorted(threats, key=lambda threat: -threat.wins),
        minimum=minimum,
        add=add,
        needs=needs,
        notes=view.notes_with(*_deterrents(view, board), odds=any(t.chance for t in threats)),
    )


def enemy_strikes(view: View) -> Iterator[tuple[City, City, Condition]]:
    for source in RING.of[view.opponent]:
        for target in RING.of[view.side]:
            yield source, target, view.board.strike_wins(source, target)


def _confirmed(view: View, world: World, source: City) -> Salvo[City]:
    arsenals = view.arsenals(world)
    salvo = first_strike(arsenals, source)
    if salvo is None or not wins(arsenals, salvo):
        raise Refuted("could not confirm a threat with the referee")
    return salvo


def _deterrents(view: View, board: Board) -> Iterator[str]:
    """Where a hit is only deterred, the player must still pick a retaliation that lands."""
    for city in RING.of[view.side]:
        hit = any_of(
            both(board.has_command(source), board.hits(source, city))
            for source in RING.of[view.opponent]
        )
        if view.find(hit) is None:
            continue
        sure = (
            answer
            for answer in RING.retaliators(city)
            if board.may_retaliate(answer, city)
            and view.find(both(hit, negate(board.hits_somewhere(answer)))) is None
        )
        start = f"{title(city)} can still be hit, but then"
        if answer := next(sure, None):
            yield f"{start} a retaliation from {title(answer)} is sure to land."
        else:
            yield f"{start} some retaliation lands. Which one depends on pieces that were not seen."
