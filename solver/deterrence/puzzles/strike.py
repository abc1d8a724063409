"""Find the one safe strike."""

import re
from collections.abc import Iterator
from random import Random

from referee.deterrence import catalogue as rule
from referee.deterrence.arsenal import salvo, strikes_of, wins
from referee.deterrence.components import FIRST_PASS_ENDS, LETTERS, RING, City, plural
from referee.deterrence.record import Build, DeterrenceRecord, read_city
from referee.deterrence.rules.war import is_ready_to_attack
from referee.deterrence.state import Table
from referee.record import Puzzle, Superpower
from referee.words import side_name, title
from solver.deterrence.model import proving
from solver.deterrence.model.board import Board
from solver.deterrence.model.conditions import Condition, all_of, both, negate
from solver.deterrence.model.view import View
from solver.deterrence.puzzles.common import (
    DeterrencePuzzle,
    as_log,
    as_table,
    effort_of,
    facts_behind,
    moments,
)
from solver.deterrence.puzzles.explaining import how_it_fares, why_it_wins
from solver.deterrence.questions.strike import defeat, first_strikes, lacks, obstacles, sure_strikes
from solver.puzzles.kind import Refutation

# With fewer cities that can fire, there would be nothing to choose.
FEWEST_OPTIONS = 2


class OneStrike(DeterrencePuzzle):
    """The puzzle of the one city whose strike is safe."""

    kind = "strike"
    usual_title = "Find the safe strike"
    how_to_type = "Answer with the city."
    thresholds = (5, 8)

    @classmethod
    def candidates(cls, rng: Random) -> Iterator[DeterrenceRecord]:
        for game, table, _ in moments(rng, silos=2):
            sides = (side for side in table.phase.declarers if _is_promising(table, side))
            yield from (cls.posed(game, side) for side in sides)

    @classmethod
    def posed(cls, game: DeterrenceRecord, side: Superpower) -> DeterrenceRecord:
        return as_table(game, side, Puzzle(cls.kind))

    def question(self) -> str:
        return (
            f"The {side_name(self.view.side)} to attack. Which city's strike wins, "
            "whatever lies behind the marks?"
        )

    def solutions(self) -> list[str]:
        if obstacles(self.view.table, self.view.side):
            return []
        return [strike.source for strike in sure_strikes(self.view)]

    def refute(self, attempt: str) -> Refutation | None:
        view, city = self.view, _read(attempt)
        if RING.owner[city] != view.side:
            return Refutation(f"{title(city)} is not yours; name the city that fires.")
        if problems := [*obstacles(view.table, view.side), *filter(None, [lacks(view).get(city)])]:
            return Refutation(" ".join(problems))
        world = view.find(negate(self._wins(view.board, city)))
        if world is None:
            return None
        return Refutation(f"The strike from {title(city)} can lose.", defeat(view, world, city))

    def hints(self, solution: str) -> list[str]:
        certainty = self._wins(self.view.unmarked_board(), read_city(solution))
        return facts_behind(self.view, certainty)

    def explanation(self, solution: str) -> list[str]:
        view, source = self.view, _read(solution)
        strikes = {strike.source: strike for strike in first_strikes(view)}
        winner = strikes.pop(source)
        return [*why_it_wins(view, winner), *(how_it_fares(view, it) for it in strikes.values())]

    def effort(self, solution: str) -> int:
        return effort_of(self.view, self._wins(self.view.unmarked_board(), read_city(solution)))

    def _wins(self, board: Board, city: City) -> Condition:
        strike = salvo(self.view.table.arsenals(), city)
        return strike is not None and board.strike_wins(city, strike.target)


class CountTheBag(OneStrike):
    """A strike puzzle that the marks leave in doubt, and the draws settle."""

    kind = "bag"
    usual_title = "Count the bag"
    thresholds = (11, 15)

    @classmethod
    def posed(cls, game: DeterrenceRecord, side: Superpower) -> DeterrenceRecord:
        return as_log(game, side, Puzzle(cls.kind))

    def question(self) -> str:
        advice = "The marks alone will not tell you. Count what has left the bag."
        return f"{super().question()} {advice}"

    def history(self) -> list[str]:
        return [*_draws(self.view), ""]

    def is_worthwhile(self) -> bool:
        view = self.view
        facts = (fact for fact in view.facts if fact.rule not in (rule.DRAW, rule.REDRAW))
        without_the_bag = all_of(fact.condition for fact in facts)
        return any(
            view.count(winning := self._wins(view.board, strike.source)) == view.worlds
            and proving.find(view.marks, both(without_the_bag, negate(winning)), self.deadline)
            for strike in first_strikes(view)
        )


def _read(attempt: str) -> City:
    return read_city(re.sub(r"(?i)^\s*((attack|strike|from)\s+)*", "", attempt))


def _draws(view: View) -> Iterator[str]:
    """Every draw so far, and the space that it went to."""
    pieces, moves = view.evidence.pieces, view.evidence.record.moves
    built = [piece for piece, place in enumerate(pieces.places) if place.move]
    for at, piece in enumerate(built):
        if at % FIRST_PASS_ENDS == 0:
            yield "Drawn in the second pass:" if at else "Drawn in the first pass:"
        if isinstance(move := moves[pieces.places[piece].move - 1], Build):
            drew = " ".join(LETTERS[kind] if kind else "?" for kind in move.drew)
            back = "".join(f", after three {plural(kind)} were put back" for kind in move.redrew)
            yield f"  {drew} for {pieces.name([piece])}{back}"


def _is_promising(table: Table, side: Superpower) -> bool:
    """A strike that loses on the true board cannot be safe."""
    if not is_ready_to_attack(table, side):
        return False
    arsenals = table.arsenals()
    strikes = strikes_of(arsenals, side)
    return len(strikes) >= FEWEST_OPTIONS and any(wins(arsenals, strike) for strike in strikes)
