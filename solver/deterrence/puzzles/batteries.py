"""Find the fewest antimissiles that make a strike safe."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement
from random import Random

from referee.deterrence.arsenal import strikes_of, wins
from referee.deterrence.components import RING, SPACES, City
from referee.deterrence.record import DeterrenceRecord, read_city
from referee.deterrence.rules.war import is_ready_to_attack
from referee.errors import Unreadable
from referee.record import Puzzle
from referee.words import counted, side_name, title
from solver.deadline import Deadline
from solver.deterrence.model.conditions import negate
from solver.deterrence.model.view import View
from solver.deterrence.puzzles.common import DeterrencePuzzle, as_table, effort_of, moments
from solver.deterrence.puzzles.explaining import why_it_wins
from solver.deterrence.questions.batteries import additions, needs_against
from solver.deterrence.questions.methods import ByCpSat
from solver.deterrence.questions.strike import defeat, first_strikes
from solver.puzzles.kind import Refutation

NONE_NEEDED = "none"


class FewestBatteries(DeterrencePuzzle):
    """The puzzle of the fewest antimissiles that make one strike safe."""

    kind = "batteries"
    usual_title = "The fewest antimissiles"
    how_to_type = 'Answer with cities and numbers, as in "omsk 1, warsaw 2".'
    thresholds = (7, 10)

    def __init__(self, record: DeterrenceRecord, deadline: Deadline) -> None:
        super().__init__(record, deadline)
        named = record.puzzle and record.puzzle.source and read_city(record.puzzle.source)
        strikes = [strike for strike in first_strikes(self.view) if named in (None, strike.source)]
        if len(strikes) != 1:
            raise Unreadable('name a city that can strike, with --from or the puzzle\'s "from"')
        self.strike = strikes[0]
        self.source, self.target = self.strike.source, self.strike.target
        answers = ByCpSat(self.view).answers(self.source, self.target)
        self.needs = needs_against(self.view, answers, "retaliate against")
        self.minimum, _ = additions(self.view, self.needs)

    @classmethod
    def candidates(cls, rng: Random) -> Iterator[DeterrenceRecord]:
        for game, table, _ in moments(rng, silos=rng.choice([1, 2])):
            arsenals = table.arsenals()
            for side in table.phase.declarers:
                for strike in strikes_of(arsenals, side):
                    if (
                        strike.hits
                        and not wins(arsenals, strike)
                        and is_ready_to_attack(table, side)
                    ):
                        yield as_table(game, side, Puzzle(cls.kind, source=strike.source))

    def question(self) -> str:
        return (
            f"The {side_name(self.view.side)} wants to strike {title(self.target)} from "
            f"{title(self.source)}. What are the fewest antimissiles to add, and where, so that "
            "the strike is sure to win?"
        )

    def is_worthwhile(self) -> bool:
        return bool(self.minimum)

    def solutions(self) -> list[str]:
        """Every way to place that many is tried; as more never hurts, no smaller number works."""
        if self.minimum is None:
            return []
        ways = combinations_with_replacement(RING.of[self.view.side], self.minimum)
        return [_write(add) for add in map(Counter, ways) if self._fits(add) and self._is_safe(add)]

    def refute(self, attempt: str) -> Refutation | None:
        add = _read(attempt)
        if not self._fits(add):
            return Refutation("They must go on free spaces of your own cities.")
        then = self._with(add)
        if world := then.find(negate(then.board.strike_wins(self.source, self.target))):
            return Refutation("The strike can still lose.", defeat(then, world, self.source))
        if add.total() != self.minimum:
            return Refutation(f"That works, but fewer than {add.total()} will do.")
        return None

    def hints(self, solution: str) -> list[str]:
        threats = [
            f"{title(need.source)} may retaliate against {title(need.city)}." for need in self.needs
        ]
        return [*threats, f"It takes {counted(_read(solution).total(), 'antimissile')} in all."]

    def explanation(self, solution: str) -> list[str]:
        needs = [need.text for need in self.needs] or ["No antimissile is needed."]
        return [*needs, *why_it_wins(self._with(_read(solution)), self.strike)]

    def effort(self, solution: str) -> int:
        then = self._with(_read(solution))
        certainty = then.unmarked_board().strike_wins(self.source, self.target)
        return effort_of(then, certainty) + 2 * len(self.needs)

    def _fits(self, add: Counter[City]) -> bool:
        table, side = self.view.table, self.view.side
        return all(RING.owner[c] == side and table.size(c) + n <= SPACES for c, n in add.items())

    def _is_safe(self, add: Counter[City]) -> bool:
        then = self._with(add)
        return then.is_certain(then.board.strike_wins(self.source, self.target))

    def _with(self, add: Counter[City]) -> View:
        view = self.view
        for city, number in add.items():
            view = view.adding(city, ["antimissile"] * number)
        return view


def _write(add: Counter[City]) -> str:
    return ", ".join(f"{city} {number}" for city, number in add.items()) or NONE_NEEDED


def _read(attempt: str) -> Counter[City]:
    """Either "omsk 1, warsaw 2" or "1 in Omsk and 2 in Warsaw"."""
    text = re.sub(r"(?i)\b(in|and|add|antimissiles?)\b|[,;:=.]", " ", attempt)
    if text.strip().lower() in (NONE_NEEDED, "0"):
        return Counter()
    numbers = re.findall(r"[0-9]{1,2}", text)
    cities = [name for name in re.split(r"[0-9]{1,2}", text) if name.strip()]
    if not numbers or len(numbers) != len(cities):
        raise Unreadable('give each city with its number, as in "omsk 1, warsaw 2"')
    add: Counter[City] = Counter()
    for name, number in zip(cities, numbers, strict=True):
        add[read_city(name.strip())] += int(number)
    return add
