"""How could the opponent win, now or in its next turn, and how few antimissiles stop it?"""

from collections.abc import Iterator

from msgspec import Struct

from referee.deterrence import choices
from referee.deterrence.components import RING, City
from referee.deterrence.record import DeterrenceRecord
from referee.words import side_name, title
from solver.deterrence.model.board import Board
from solver.deterrence.model.conditions import Condition, any_of, both, negate
from solver.deterrence.model.view import View
from solver.deterrence.questions.batteries import additions, needs_against, reinforced
from solver.deterrence.questions.next_turn import Danger, NextTurn, has_next_turn, strongest_strike
from solver.deterrence.questions.strike import obstacles
from solver.inquiry import Answer, Inquiry, confirm
from solver.strikes import FROM, BatteryNeed


class Threat(Struct, rename=FROM):
    """An enemy strike that wins in so many worlds, and the most that its strength is in them."""

    source: str
    target: str
    wins: int
    strength: int
    chance: str | None


class NextTurnDefence(Struct):
    """How the opponent could win in its next turn, and the antimissiles that stop every strike."""

    dangers: list[Danger]
    minimum: int | None
    add: dict[str, int] | None
    needs: list[BatteryNeed]


class DefendAnswer(Answer):
    """The answer of `defend`. All but `next_turn` supposes that the opponent declares now.

    `allowed` and `obstacles` are about its right to. `next_turn` is None if it has no more turns.
    """

    side: str
    allowed: bool
    obstacles: list[str]
    worlds: int
    threats: list[Threat]
    minimum: int | None
    add: dict[str, int] | None
    needs: list[BatteryNeed]
    next_turn: NextTurnDefence | None


def defend(inquiry: Inquiry[DeterrenceRecord]) -> DefendAnswer:
    view = View.of(inquiry)
    threats, salvos = [], []
    for source, target, winning in enemy_strikes(view):
        if salvo := strongest_strike(view, source, target):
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

    coming, remarks = None, []
    if has_next_turn(view):
        turn = NextTurn(view)
        against_it = needs_against(view, turn.salvos, "strike")
        coming = NextTurnDefence(turn.dangers, *additions(view, against_it), against_it)
        remarks = list(_on_the_turn(view, turn))
    rows: list[Threat | Danger] = [*threats, *(coming.dangers if coming else ())]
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
        next_turn=coming,
        notes=view.notes_with(
            *remarks, *_deterrents(view, board), odds=any(row.chance for row in rows)
        ),
    )


def enemy_strikes(view: View) -> Iterator[tuple[City, City, Condition]]:
    for source in RING.of[view.opponent]:
        for target in RING.of[view.side]:
            yield source, target, view.board.strike_wins(source, target)


def _on_the_turn(view: View, turn: NextTurn) -> Iterator[str]:
    table, enemy = view.table, side_name(view.opponent)
    if turn.ends_the_game:
        yield f"The next build of the {enemy} is the last: no attack follows, and the money counts."
    if turn.salvos and choices.treaties(table, view.side):
        lead = len(table.treaties[view.side]) + 1 - len(table.treaties[view.opponent])
        if lead > turn.may_make_treaty:
            yield f"A treaty would bar the {enemy} from attacking in that turn."
        elif lead > 0:
            yield f"A treaty is no bar: the {enemy} can match it, and attack in the same turn."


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
        start = f"With no new enemy piece, {title(city)} can still be hit, but then"
        if answer := next(sure, None):
            yield f"{start} a retaliation from {title(answer)} is sure to land."
        else:
            yield f"{start} some retaliation lands. Which one depends on pieces that were not seen."
