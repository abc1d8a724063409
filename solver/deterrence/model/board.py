"""The rules of war and Détente as conditions on a board that is partly unseen.

This restates `referee.deterrence.arsenal`; property tests hold the two together.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from referee.deterrence.arsenal import PIECES_FOR_A_BONUS, defence, strength
from referee.deterrence.components import (
    COMMAND_CENTRES,
    FINANCIAL_CENTRES,
    RING,
    City,
    Marks,
    Piece,
)
from referee.deterrence.record import Launch
from referee.deterrence.rules.ending import detente_winner
from referee.record import OPPONENT, Superpower
from solver.deterrence.model.conditions import (
    Condition,
    Terms,
    all_of,
    any_of,
    both,
    count,
    negate,
    opposite,
    split,
    terms_of,
)


class Board(Struct, frozen=True):
    """A board: each city's pieces by index, what each may be, and any totals that were shown.

    `given_up` supposes a treaty without naming its space: the city has one fewer of that kind.
    """

    cities: Mapping[City, tuple[int, ...]]
    marks: Sequence[Marks]
    shown: Mapping[tuple[City, Piece], int] = {}
    given_up: tuple[City, Piece] | None = None

    def adding(self, city: City, pieces: Iterable[Piece]) -> "Board":
        marks = [*self.marks, *(frozenset({piece}) for piece in pieces)]
        added = range(len(self.marks), len(marks))
        return Board({**self.cities, city: (*self.cities[city], *added)}, marks)

    def giving_up(self, city: City, weapon: Piece) -> "Board":
        return replace(self, shown={}, given_up=(city, weapon))

    def terms(self, city: City, *kinds: Piece) -> Terms:
        return terms_of(self.cities[city], *kinds)

    def has(self, city: City, kinds: Sequence[Piece], test: Callable[[int], bool]) -> Condition:
        if self.shown and all((city, kind) in self.shown for kind in kinds):
            return test(sum(self.shown[city, kind] for kind in kinds))
        if self._is_one_short(city, kinds):
            return count(self.terms(city, *kinds), lambda held: test(max(held - 1, 0)), self.marks)
        return count(self.terms(city, *kinds), test, self.marks)

    def has_command(self, city: City) -> Condition:
        return city in COMMAND_CENTRES or self.has(city, ["command"], bool)

    def has_missiles(self, city: City, number: int = 1) -> Condition:
        return self.has(city, ["missile"], lambda held: held >= number)

    def aims(self, source: City, target: City) -> Condition:
        return self.has(source, ["range"], lambda ranges: RING.target(source, ranges) == target)

    def aims_at_enemy(self, source: City) -> Condition:
        return self.has(source, ["range"], lambda ranges: RING.target(source, ranges) is not None)

    def overwhelms(self, source: City, target: City, missiles: int | None = None) -> Condition:
        """So many missiles from `source`, or all that it has, are more than `target` stops."""
        kinds = interceptor_kinds(target)

        def beaten_by(fired: int) -> Condition:
            return self.has(target, kinds, lambda n: strength(source, fired) > defence(target, n))

        def beats(held: int) -> Condition:
            stopped = defence(target, held)
            return self.has(source, ["missile"], lambda n: strength(source, n) > stopped)

        if missiles is not None:
            return beaten_by(missiles)
        if len(armed := self._possible(source, "missile")) == 1:
            return beaten_by(armed[0])
        return any_of(
            both(self.has(target, kinds, held.__ge__), beats(held))
            for held in self._possible(target, *kinds)
        )

    def hits(self, source: City, target: City, missiles: int | None = None) -> Condition:
        aims = self.aims(source, target)
        return aims is not False and both(aims, self.overwhelms(source, target, missiles))

    def hits_somewhere(self, source: City, missiles: int | None = None) -> Condition:
        return any_of(self.hits(source, target, missiles) for target in enemies_of(source))

    def lands(self, launch: Launch) -> Condition:
        if launch.target:
            return self.overwhelms(launch.source, launch.target, launch.missiles)
        return self.hits_somewhere(launch.source, launch.missiles)

    def may_retaliate(self, city: City, hit: City) -> Condition:
        return city == hit or (city in RING.neighbours[hit] and self.has_command(city))

    def can_answer(self, hit: City) -> Condition:
        return any_of(
            both(self.may_retaliate(city, hit), self.has_missiles(city), self.aims_at_enemy(city))
            for city in RING.retaliators(hit)
        )

    def answer_hits(self, hit: City) -> Condition:
        return any_of(
            both(self.may_retaliate(city, hit), self.hits_somewhere(city))
            for city in RING.retaliators(hit)
        )

    def strike_wins(self, source: City, target: City, missiles: int | None = None) -> Condition:
        hits = both(self.has_command(source), self.hits(source, target, missiles))
        return hits is not False and both(hits, negate(self.answer_hits(target)))

    def money(self, side: Superpower) -> Terms:
        return terms_of((piece for city in RING.of[side] for piece in self.cities[city]), "money")

    def bonus_cases(self, side: Superpower) -> list[tuple[int, Condition]]:
        """Each bonus that the side's Financial Centre may give, and when."""
        (centre,) = FINANCIAL_CENTRES.intersection(RING.of[side])
        earned = self.has(centre, ["money"], lambda money: money >= PIECES_FOR_A_BONUS)
        return [(0, negate(earned)), (1, earned)]

    def scores(self, side: Superpower, points: int) -> Condition:
        return any_of(
            both(when, count(self.money(side), (points - bonus).__eq__, self.marks))
            for bonus, when in self.bonus_cases(side)
        )

    def wins_detente(self, side: Superpower) -> list[Condition]:
        """The ways to win on money, of which no two can hold at once."""
        theirs = self.money("usa")
        # The USSR's money and the USA's other pieces, counted together, give the USSR's lead.
        lead = self.money("ussr") + opposite(theirs)

        def wins_with(ussr: int, usa: int) -> Condition:
            return count(
                lead, lambda n: detente_winner(n + ussr, len(theirs) + usa) == side, self.marks
            )

        return [
            all_of([ussr_when, usa_when, wins_with(ussr, usa)])
            for ussr, ussr_when in self.bonus_cases("ussr")
            for usa, usa_when in self.bonus_cases("usa")
        ]

    def knowing(self, marks: Sequence[Marks]) -> "Board":
        return replace(self, marks=marks, shown={})

    def _possible(self, city: City, *kinds: Piece) -> range:
        certain, still_open = split(self.terms(city, *kinds), self.marks)
        least = certain - self._is_one_short(city, kinds)
        return range(max(least, 0), least + len(still_open) + 1)

    def _is_one_short(self, city: City, kinds: Sequence[Piece]) -> bool:
        return self.given_up is not None and self.given_up[0] == city and self.given_up[1] in kinds


def interceptor_kinds(city: City) -> list[Piece]:
    return ["antimissile", "command"] if city in COMMAND_CENTRES else ["antimissile"]


def enemies_of(city: City) -> tuple[City, ...]:
    return RING.of[OPPONENT[RING.owner[city]]]
