"""How could the opponent win, now or in its next turn, and how few antimissiles stop it?

The USSR declares first thing in its turn. The USA declares last, after a treaty and a build.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple

from msgspec import Struct

from referee.deterrence import choices
from referee.deterrence.arsenal import first_strike, wins
from referee.deterrence.components import LAST_CONSTRUCTION, PIECES, RING, WEAPONS, City, Piece
from referee.deterrence.record import DeterrenceRecord
from referee.deterrence.rules.ending import is_ready_for_detente, is_ready_to_attack
from referee.deterrence.rules.treaty import treaties_left
from referee.deterrence.state import AFTER_TREATY, ANY_PHASE, Table
from referee.record import Superpower
from referee.ring import Salvo
from referee.words import side_name, title
from solver.deterrence.model.board import Board
from solver.deterrence.model.conditions import Condition, any_of, both, conjuncts, negate
from solver.deterrence.model.view import View
from solver.deterrence.questions.strike import additions, needs_against, obstacles, reinforced
from solver.inquiry import Answer, Inquiry, Refuted, confirm
from solver.strikes import FROM, BatteryNeed


class Danger(Struct, rename=FROM):
    """A declaration that wins in so many worlds, after a `treaty` if it needs one.

    It may also need a `piece`, built in any one of `cities`. A Détente has no `source`.
    """

    do: Literal["attack", "detente"]
    treaty: bool
    piece: Piece | None
    cities: list[str]
    wins: int
    chance: str | None
    source: str | None = None
    target: str | None = None
    strength: int | None = None


class _Declaration(NamedTuple):
    """An attack from one city on another, or a Détente."""

    is_allowed: Callable[[Table, Superpower], bool]
    may_follow_a_build: bool
    strike: tuple[City, City] | None = None


class _Way(NamedTuple):
    """A piece built or none, and the cities in which a treaty may be made, if one is needed.

    It wins in `cases`, of which no two can hold at once.
    """

    piece: Piece | None
    treaty_sites: tuple[City, ...]
    cases: tuple[Condition, ...]


def _has_next_turn(view: View) -> bool:
    is_over = view.table.result or view.table.phase.retaliator
    return not is_over and _built_by_then(view) < LAST_CONSTRUCTION


class NextTurn:
    """The opponent's `dangers`, first those that need no particular piece, and their `salvos`."""

    def __init__(self, view: View) -> None:
        self._view, self._enemy = view, view.opponent
        self.salvos: list[Salvo[City]] = []
        self.ends_the_game = self._enemy == "usa" and _built_by_then(view) + 1 == LAST_CONSTRUCTION
        self.may_make_treaty = (
            self._enemy == "usa"
            and treaties_left(view.table, "usa") > 0
            and view.table.phase is not AFTER_TREATY["usa"]
        )
        self._is_in_bag: dict[Piece | None, Condition] = {None: True}
        for piece in PIECES:
            held = view.evidence.bag.may_give(piece)
            self._is_in_bag[piece] = view.count(held) == view.worlds or held
        self.dangers = sorted(
            (danger for it in self._declarations() for danger in self._dangers(it)),
            key=lambda danger: (danger.piece is not None, -danger.wins),
        )

    def _declarations(self) -> Iterator[_Declaration]:
        builds = self._enemy == "usa"
        for strike in product(RING.of[self._enemy], RING.of[self._view.side]):
            yield _Declaration(is_ready_to_attack, builds and not self.ends_the_game, strike)
        yield _Declaration(
            (lambda *_: True) if self.ends_the_game else is_ready_for_detente, builds
        )

    def _dangers(self, declaration: _Declaration) -> Iterator[Danger]:
        view = self._view
        plain = self._plain_way(declaration)
        if plain and any(map(view.count, plain.cases)):
            yield self._danger(declaration, plain, [])
        sites: dict[_Way, list[City]] = defaultdict(list)
        for piece, city in product(PIECES, RING.of[self._enemy]):
            way = self._way(declaration, [city], piece)
            if way is None or not any(map(view.count, way.cases)):
                continue
            if declaration.strike and (piece, city) == ("missile", declaration.strike[0]):
                # Even if it wins in no more worlds, it takes more to stop.
                yield self._danger(declaration, way, [city])
            elif plain is None or way.cases != plain.cases:
                sites[way].append(city)
        for way, cities in sites.items():
            if plain is None or view.find(both(any_of(way.cases), negate(any_of(plain.cases)))):
                yield self._danger(declaration, way, cities)

    def _plain_way(self, declaration: _Declaration) -> _Way | None:
        table = self._view.table
        is_at_once = self._enemy == "ussr" or table.phase is ANY_PHASE
        if is_at_once and declaration.is_allowed(table, self._enemy):
            return _Way(None, (), tuple(self._cases(declaration, self._view.board)))
        return self._way(declaration, RING.of[self._enemy], None)

    def _way(
        self, declaration: _Declaration, sites: Sequence[City], piece: Piece | None
    ) -> _Way | None:
        """After a build in one of the sites: of that piece, or of one that does not matter."""
        if not declaration.may_follow_a_build:
            return None
        treaty_sites: tuple[City, ...] = ()
        if not self._is_allowed(declaration, None, sites):
            cities = RING.of[self._enemy] if self.may_make_treaty else ()
            treaty_sites = tuple(at for at in cities if self._is_allowed(declaration, at, sites))
            if not treaty_sites:
                return None
        board = self._view.board.adding(sites[0], [piece]) if piece else self._view.board
        cases = self._cases(declaration, board)
        if treaty_sites:
            cases = list(self._with_a_treaty(declaration, board, treaty_sites))
        return _Way(piece, treaty_sites, tuple(both(it, self._is_in_bag[piece]) for it in cases))

    def _is_allowed(
        self, declaration: _Declaration, treaty_site: City | None, sites: Sequence[City]
    ) -> bool:
        """Only the number of pieces and of treaties matters here, so any kind will do."""
        table = self._view.table.copy()
        if treaty_site and (lines := self._view.evidence.lines(treaty_site)):
            table.cities[treaty_site][min(lines) - 1] = "empty"
            table.treaties[self._enemy].append("missile")
        for site in filter(table.has_room, sites):
            built = table.copy()
            built.put(site, "money")
            if declaration.is_allowed(built, self._enemy):
                return True
        return False

    def _cases(self, declaration: _Declaration, board: Board) -> list[Condition]:
        if declaration.strike:
            return [board.strike_wins(*declaration.strike)]
        return board.wins_detente(self._enemy)

    def _with_a_treaty(
        self, declaration: _Declaration, board: Board, sites: Sequence[City]
    ) -> Iterator[Condition]:
        """Each case, split by the first city with a weapon to spare. That keeps counting quick."""

        def spares(city: City, weapon: Piece, case: int) -> Condition:
            without_it = self._cases(declaration, board.giving_up(city, weapon))[case]
            harder = (part for part in conjuncts(without_it) if part not in conjuncts(cases[case]))
            return both(self._view.board.has(city, [weapon], bool), *harder)

        cases = self._cases(declaration, board)
        for at, case in enumerate(cases):
            if case is False:
                continue
            spare = [any_of(spares(city, kind, at) for kind in sorted(WEAPONS)) for city in sites]
            for first, has_one in enumerate(spare):
                yield both(case, has_one, *map(negate, spare[:first]))

    def _danger(self, declaration: _Declaration, way: _Way, cities: list[City]) -> Danger:
        view, cases = self._view, [case for case in way.cases if self._view.count(case)]
        wins, chance = sum(map(view.count, cases)), view.chance(*cases)
        danger = Danger("detente", bool(way.treaty_sites), way.piece, [*cities], wins, chance)
        if declaration.strike:
            salvo = self._strongest(declaration.strike, way, cities)
            self.salvos.append(salvo)
            danger.do, danger.strength = "attack", salvo.strength
            danger.source, danger.target = declaration.strike
        return danger

    def _strongest(self, strike: tuple[City, City], way: _Way, cities: list[City]) -> Salvo[City]:
        view, possible = self._view, any_of(way.cases)
        then = view.adding(cities[0], [way.piece]) if way.piece else view
        salvos = [
            _strongest_strike(
                then.giving_up(city, kind),
                *strike,
                both(possible, view.board.has(city, [kind], bool)),
            )
            for city, kind in product(way.treaty_sites, sorted(WEAPONS))
        ] or [_strongest_strike(then, *strike, possible)]
        return max(filter(None, salvos), key=lambda salvo: salvo.strength)


def _strongest_strike(
    view: View, source: City, target: City, given: Condition = True
) -> Salvo[City] | None:
    """The opponent's strike in a world where it wins with most missiles, as the referee has it."""
    winning = both(given, view.board.strike_wins(source, target))
    if (world := view.find(winning, most=view.board.terms(source, "missile"))) is None:
        return None
    arsenals = view.arsenals(world)
    salvo = first_strike(arsenals, source)
    if salvo is None or not wins(arsenals, salvo):
        raise Refuted("could not confirm a threat with the referee")
    return salvo


def _built_by_then(view: View) -> int:
    """The constructions made when the opponent's turn begins."""
    return view.table.constructions + (view.side in view.table.phase.builders)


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
        if salvo := _strongest_strike(view, source, target):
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
    if _has_next_turn(view):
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
