"""Is there a first strike that wins in every world, and how few antimissiles would make one?

Two independent methods answer both: CP-SAT with the census, and a list of every world.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from math import prod

from referee.deterrence import catalogue as rule
from referee.deterrence.arsenal import (
    Arsenals,
    defence,
    has_command,
    interceptors,
    retaliations,
    salvo,
    strikes_of,
    wins,
)
from referee.deterrence.components import RING, SPACES, City
from referee.deterrence.game import GAME
from referee.deterrence.record import Attack, DeterrenceMove, DeterrenceRecord, Retaliate
from referee.deterrence.rules.ending import attack_obstacles, result_so_far
from referee.deterrence.state import Table
from referee.errors import Illegal, Unreadable
from referee.record import Superpower
from referee.ring import Salvo
from referee.state import Trace
from referee.words import counted, listed, title
from solver.deterrence.model.board import Board
from solver.deterrence.model.conditions import (
    Condition,
    World,
    both,
    conjuncts,
    holds_in,
    negate,
    pieces_in,
)
from solver.deterrence.model.view import View
from solver.inquiry import Engine, Inquiry, Refuted, confirm
from solver.strikes import (
    BatteriesAnswer,
    BatteryNeed,
    BatteryPlan,
    Defeat,
    HowOften,
    Strike,
    StrikeAnswer,
    strike_verdict,
)

MOST_ENUMERATED = 2**19

_STEPS_OF_A_DEFEAT = {rule.HIT.id, rule.AIM.id, rule.WAR.id}


class ByCpSat:
    """The method in which CP-SAT decides, and the census counts. A strike is of all missiles."""

    def __init__(self, view: View) -> None:
        self._view = view
        self.worlds = view.worlds

    def hits(self, source: City, target: City) -> int:
        return self._view.count(self._view.board.hits(source, target))

    def wins(self, source: City, target: City) -> tuple[int, World | None]:
        """The number of worlds in which it wins, and one in which it does not."""
        winning = self._view.board.strike_wins(source, target)
        number, defeat = self._view.count(winning), self._view.find(negate(winning))
        confirm((number == self.worlds) == (defeat is None), "a strike's verdict by the count")
        return number, defeat

    def answers(self, source: City, target: City) -> Iterator[Salvo[City]]:
        """Retaliations that can get through after a hit, among them the strongest at each city."""
        view, board = self._view, self._view.board
        for city in RING.retaliators(target):
            provoked = both(board.hits(source, target), board.may_retaliate(city, target))
            for own in RING.of[view.side]:
                world = view.find(
                    both(provoked, board.hits(city, own)), board.terms(city, "missile")
                )
                if world:
                    found = [a for a in _answers(view.arsenals(world), source) if a.source == city]
                    confirm([a.target for a in found] == [own], "a retaliation with the referee")
                    yield found[0]


class ByEnumeration:
    """The method in which python-constraint lists every world, and the referee judges each."""

    def __init__(self, view: View) -> None:
        self._worlds = [(world, view.arsenals(world)) for world in _every_world(view)]
        self.worlds = len(self._worlds)
        if not self.worlds:
            raise Illegal(rule.BOX, "No arrangement of the pieces fits the marks.")

    def hits(self, source: City, target: City) -> int:
        return sum(_strike(arsenals, source).hits for _, arsenals in self._worlds)

    def wins(self, source: City, target: City) -> tuple[int, World | None]:
        losing = [
            w for w, arsenals in self._worlds if not wins(arsenals, _strike(arsenals, source))
        ]
        return self.worlds - len(losing), next(iter(losing), None)

    def answers(self, source: City, target: City) -> Iterator[Salvo[City]]:
        for _, arsenals in self._worlds:
            yield from _answers(arsenals, source)


_METHODS: dict[Engine, type[ByCpSat | ByEnumeration]] = {
    "cp-sat": ByCpSat,
    "enumerate": ByEnumeration,
}


def _strike(arsenals: Arsenals, source: City) -> Salvo[City]:
    strike = salvo(arsenals, source)
    assert strike, "only a city that can fire is asked about"
    return strike


def _answers(arsenals: Arsenals, source: City) -> list[Salvo[City]]:
    strike = _strike(arsenals, source)
    return [
        answer for answer in retaliations(arsenals, strike.target) if strike.hits and answer.hits
    ]


def _every_world(view: View) -> Iterator[World]:
    from constraint import Problem

    if (size := prod(map(len, view.marks))) > MOST_ENUMERATED:
        raise Unreadable(
            f"the marks allow {size:,} arrangements, and the enumerating engine "
            f"stops at {MOST_ENUMERATED:,}; use --engine cp-sat"
        )
    if view.knowledge is False:
        return
    problem = Problem()
    for piece, marks in enumerate(view.marks):
        problem.addVariable(piece, sorted(marks))
    for condition in conjuncts(view.knowledge):
        if pieces := sorted(pieces_in(condition)):
            problem.addConstraint(_test_of(condition, pieces), pieces)
    for solution in problem.getSolutionIter():
        view.deadline.remaining()
        yield [solution[piece] for piece in range(len(view.marks))]


def _test_of(condition: Condition, pieces: list[int]) -> Callable[..., bool]:
    return lambda *kinds: holds_in(dict(zip(pieces, kinds, strict=True)), condition)


def strike(inquiry: Inquiry[DeterrenceRecord], *, brief: bool = False) -> StrikeAnswer:
    view = View.of(inquiry)
    method = _METHODS[inquiry.engine](view)
    rows = []
    for option in first_strikes(view):
        source, target = option.source, option.target
        wins, losing_world = method.wins(source, target)
        row = Strike(source, target, strike_verdict(wins, method.worlds), wins, option.strength)
        rows.append(row)
        if brief:
            continue
        if losing_world:
            row.defeat = defeat(view, losing_world, source)
        if inquiry.engine == "cp-sat":
            row.chance = view.chance(view.board.strike_wins(source, target))
            if not losing_world:
                row.reason = view.reason(view.unmarked_board().strike_wins(source, target))

    blocked = obstacles(view.table, view.side)
    has_odds = any(row.chance and row.verdict == "risky" for row in rows)
    return StrikeAnswer(
        side=view.side,
        allowed=not blocked,
        safe=not blocked and any(row.verdict == "safe" for row in rows),
        worlds=method.worlds,
        strikes=rows,
        obstacles=blocked,
        lacks=lacks(view),
        notes=view.notes_with(odds=has_odds),
    )


def first_strikes(view: View) -> list[Salvo[City]]:
    """The strike of each own city that has one. Its defence is only what is known for sure."""
    return strikes_of(view.table.arsenals(), view.side)


def sure_strikes(view: View) -> list[Salvo[City]]:
    """Those that win in every world, whether or not the side may attack yet."""
    wins = view.board.strike_wins
    return [s for s in first_strikes(view) if view.is_certain(wins(s.source, s.target))]


def obstacles(table: Table, side: Superpower) -> list[str]:
    return [message for _, message in attack_obstacles(table, side)]


def lacks(view: View) -> dict[str, str]:
    found: dict[str, str] = {}
    for city in RING.of[view.side]:
        arsenal = view.table.arsenal(city)
        missing = []
        if not has_command(city, arsenal):
            missing.append("a command")
        if not arsenal.missiles:
            missing.append("a missile")
        if not RING.target(city, arsenal.ranges):
            more = next(n for n in range(1, 8) if RING.target(city, arsenal.ranges + n))
            missing.append(f"{counted(more, 'more range')} to reach an enemy city")
        if missing:
            found[city] = f"{title(city)} lacks {listed(missing)}."
    return found


def defeat(view: View, world: World, source: City) -> Defeat:
    """Play the strike out on one board, against the best answer, and let the referee tell it."""
    arsenals = view.arsenals(world)
    moves: list[DeterrenceMove] = [Attack(view.side, source)]
    if (fired := salvo(arsenals, source)) and fired.hits:
        answers = [answer for answer in retaliations(arsenals, fired.target) if answer.hits]
        moves += [Retaliate(view.opponent, answer.source) for answer in answers[:1]]
    # The question is "if it could declare now", so unmet requirements are let stand.
    trace = Trace(let_stand=frozenset({1}))
    try:
        table = view.table_in(world, trace)
        GAME.play(table, moves)
    except Illegal as illegal:
        raise Refuted(f"the referee refuses a losing board: {illegal}") from None
    confirm(result_so_far(table).winner == view.opponent, "a losing board with the referee")
    return Defeat(
        {city: list(map(str, table.cities[city])) for city in RING.of[view.opponent]},
        [step.text for step in trace.steps if step.rule in _STEPS_OF_A_DEFEAT],
    )


def batteries(inquiry: Inquiry[DeterrenceRecord]) -> BatteriesAnswer:
    """Each city faces its own strongest retaliation, so the least for each is the least in all."""
    view = View.of(inquiry)
    method = _METHODS[inquiry.engine](view)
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
