"""How few antimissiles stop every retaliation?"""

from collections.abc import Iterable
from itertools import count

from referee.deterrence.arsenal import defence, interceptors
from referee.deterrence.components import RING, SPACES, City
from referee.deterrence.record import DeterrenceRecord
from referee.ring import Salvo
from referee.words import counted, title
from solver.deterrence.model.board import Board
from solver.deterrence.model.conditions import both, negate
from solver.deterrence.model.view import View
from solver.deterrence.questions.methods import method_named
from solver.deterrence.questions.strike import first_strikes, lacks, obstacles
from solver.inquiry import Inquiry, confirm
from solver.strikes import BatteriesAnswer, BatteryNeed, BatteryPlan, HowOften


def batteries(inquiry: Inquiry[DeterrenceRecord]) -> BatteriesAnswer:
    """Each city faces its own strongest retaliation, so the least for each is the least in all."""
    view = View.of(inquiry)
    method = method_named(inquiry.engine, view)
    plans = []
    for option in first_strikes(view):
        source, target = option.source, option.target
        hits = method.hits(source, target)
        needs = needs_against(view, method.answers(source, target), "retaliate against")
        if inquiry.engine == "cp-sat":
            board = reinforced(view.board, needs)
            stands = both(board.hits(source, target), negate(board.answer_hits(target)))
            confirm(view.count(stands) == hits, "that the antimissiles suffice")
        how_often: HowOften = (
            "always" if hits == method.worlds else "sometimes" if hits else "never"
        )
        plans.append(BatteryPlan(source, target, how_often, *additions(view, needs), needs))
    return BatteriesAnswer(
        side=view.side,
        plans=plans,
        obstacles=obstacles(view.table, view.side),
        lacks=lacks(view),
        notes=view.notes,
    )


def needs_against(view: View, salvos: Iterable[Salvo[City]], verb: str) -> list[BatteryNeed]:
    """What each own city must add to stop the strongest of the salvos that hit it."""
    distinct = sorted(set(salvos), key=lambda s: (s.strength, RING.cities.index(s.source)))
    strongest = {salvo.target: salvo for salvo in distinct}
    return [_need(view, strongest[city], verb) for city in RING.of[view.side] if city in strongest]


def additions(view: View, needs: list[BatteryNeed]) -> tuple[int | None, dict[str, int] | None]:
    """How many antimissiles in all and where, if they fit."""
    add = {need.city: need.add for need in needs}
    if any(add.get(city, 0) > _free_spaces(view, city) for city in RING.of[view.side]):
        return None, None
    return sum(add.values()), add


def reinforced(board: Board, needs: list[BatteryNeed]) -> Board:
    add = {need.city: need.add for need in needs}
    for city in RING.cities:
        board = board.adding(city, ["antimissile"] * add.get(city, 0))
    return board


def _need(view: View, salvo: Salvo[City], verb: str) -> BatteryNeed:
    city = salvo.target
    held = interceptors(city, view.table.arsenal(city))
    add = next(number for number in count(1) if defence(city, held + number) >= salvo.strength)
    text = (
        f"{title(salvo.source)} may {verb} {title(city)} with strength {salvo.strength}. "
        f"{title(city)} stops {salvo.defence or 'none'}, "
        f"so it needs {counted(add, 'more antimissile')}"
    )
    if add > (free := _free_spaces(view, city)):
        text += f", but has {counted(free, 'free space')}"
    return BatteryNeed(city, add, salvo.source, salvo.strength, f"{text}.")


def _free_spaces(view: View, city: City) -> int:
    return SPACES - view.table.size(city)
