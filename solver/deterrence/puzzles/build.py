"""Find the one build that makes a strike safe."""

import re
from collections.abc import Iterator
from random import Random

from referee.deterrence.arsenal import Arsenal, first_strike, strikes_of, wins
from referee.deterrence.components import LAST_CONSTRUCTION, City, Piece, a_piece
from referee.deterrence.record import Build, DeterrenceRecord, read_city, read_piece
from referee.deterrence.rules.build import known_draw
from referee.deterrence.rules.war import is_ready_to_attack
from referee.deterrence.state import Table
from referee.errors import Unreadable
from referee.record import Puzzle, Superpower
from referee.ring import Salvo
from referee.words import listed, side_name, title
from solver.deadline import Deadline
from solver.deterrence.model.conditions import Condition, negate
from solver.deterrence.model.draws import learn_draw, placements_of, read_draw
from solver.deterrence.model.view import View
from solver.deterrence.puzzles.common import (
    DeterrencePuzzle,
    as_table,
    effort_of,
    facts_behind,
    moments,
)
from solver.deterrence.puzzles.explaining import why_it_wins
from solver.deterrence.questions.strike import defeat, first_strikes, obstacles, sure_strikes
from solver.puzzles.kind import Refutation


class OneBuild(DeterrencePuzzle):
    """The puzzle of the one piece and city that give a safe strike."""

    kind = "build"
    usual_title = "Find the build"
    how_to_type = "Answer with the piece and the city."
    thresholds = (5, 8)

    def __init__(self, record: DeterrenceRecord, deadline: Deadline) -> None:
        super().__init__(record, deadline)
        self.drew = read_draw(",".join((record.puzzle and record.puzzle.drew) or ()))
        learn_draw(self.view, self.drew)

    @classmethod
    def candidates(cls, rng: Random) -> Iterator[DeterrenceRecord]:
        for game, table, move in moments(rng, silos=rng.choice([1, 2])):
            # Only the USA may attack right after building, and nobody after the last build.
            is_in_time = move.by == "usa" and table.constructions + 1 < LAST_CONSTRUCTION
            if (
                isinstance(move, Build)
                and is_in_time
                and _can_win(table, move.by, known_draw(move))
            ):
                yield as_table(game, move.by, Puzzle(cls.kind, drew=list(known_draw(move))))

    def question(self) -> str:
        return (
            f"The {side_name(self.view.side)} has drawn {listed(self.drew)}. Which piece, in which "
            "city, gives it a safe strike?"
        )

    def is_worthwhile(self) -> bool:
        return not sure_strikes(self.view)

    def solutions(self) -> list[str]:
        return [
            f"{piece} {city}"
            for piece, city in placements_of(self.view.table, self.view.side, self.drew)
            if _safe_strikes(self.view.adding(city, [piece]))
        ]

    def refute(self, attempt: str) -> Refutation | None:
        piece, city = _read(attempt)
        if piece not in self.drew:
            return Refutation(f"You did not draw {a_piece(piece)}.")
        if (piece, city) not in placements_of(self.view.table, self.view.side, self.drew):
            return Refutation(f"You cannot build in {title(city)}.")
        then = self.view.adding(city, [piece])
        if _safe_strikes(then):
            return None
        if blocked := obstacles(then.table, then.side):
            return Refutation(" ".join(blocked))
        strikes = {
            s.source: then.board.strike_wins(s.source, s.target) for s in first_strikes(then)
        }
        best = max(strikes, key=lambda source: then.count(strikes[source]), default=None)
        if best is None or (world := then.find(negate(strikes[best]))) is None:
            return Refutation("After that build no city can fire.")
        text = f"After that build even the best strike, from {title(best)}, can lose."
        return Refutation(text, defeat(then, world, best))

    def hints(self, solution: str) -> list[str]:
        then, strike, certainty = self._proof(solution)
        first = f"The strike will be the one from {title(strike.source)}."
        return [first, *facts_behind(then, certainty)]

    def explanation(self, solution: str) -> list[str]:
        piece, city = _read(solution)
        then, strike, _ = self._proof(solution)
        return [self._purpose(piece, city, strike), *why_it_wins(then, strike)]

    def effort(self, solution: str) -> int:
        then, _, certainty = self._proof(solution)
        return effort_of(then, certainty)

    def _purpose(self, piece: Piece, city: City, strike: Salvo[City]) -> str:
        view, source = self.view, strike.source
        it = f"The {piece} in {title(city)}"
        before = first_strike(view.table.arsenals(), source)
        if before is None:
            return f"{it} is what {title(source)} lacked for a first strike."
        if before.target != strike.target:
            return f"{it} turns its aim from {title(before.target)} to {title(strike.target)}."
        if before in sure_strikes(view):
            if blocked := obstacles(view.table, view.side):
                return f"{it} makes the attack legal. Without it: {' '.join(blocked)}"
            return f"{it} does no harm: the strike from {title(source)} was safe already."
        if before.strength < strike.strength:
            return f"{it} makes sure of the hit, which {title(strike.target)} might have stopped."
        return f"{it} stops a retaliation that might have got through."

    def _proof(self, solution: str) -> tuple[View, Salvo[City], Condition]:
        piece, city = _read(solution)
        then = self.view.adding(city, [piece])
        strike = _safe_strikes(then)[0]
        return then, strike, then.unmarked_board().strike_wins(strike.source, strike.target)


def _safe_strikes(view: View) -> list[Salvo[City]]:
    return sure_strikes(view) if is_ready_to_attack(view.table, view.side) else []


def _can_win(table: Table, side: Superpower, drew: tuple[Piece, ...]) -> bool:
    """Whether any placement gives a strike that wins on the true board."""
    for piece, city in placements_of(table, side, drew):
        arsenals = table.arsenals() | {city: Arsenal.of([*table.cities[city], piece])}
        if any(wins(arsenals, strike) for strike in strikes_of(arsenals, side)):
            return True
    return False


def _read(attempt: str) -> tuple[Piece, City]:
    match = re.fullmatch(
        r"(?i)\s*(?:(?:build|place|an?|the)\s+(?=\S+\s+\S))*(\S+)\s+(?:in\s+)?(.+)", attempt
    )
    if match is None:
        raise Unreadable('answer with a piece and a city, as in "range omaha"')
    return read_piece(match[1]), read_city(match[2])
