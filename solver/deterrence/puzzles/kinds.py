"""The four kinds of Deterrence puzzle."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement
from random import Random

from referee.deterrence import catalogue as rule
from referee.deterrence.arsenal import Arsenal, first_strike, strikes_of, wins
from referee.deterrence.components import (
    BOX,
    FIRST_PASS_ENDS,
    LAST_CONSTRUCTION,
    LETTERS,
    RING,
    SPACES,
    City,
    Piece,
    a_piece,
    plural,
    some,
)
from referee.deterrence.record import Build, DeterrenceRecord, read_city, read_piece
from referee.deterrence.rules.build import known_draw
from referee.deterrence.rules.ending import is_ready_to_attack
from referee.deterrence.state import Table
from referee.errors import Unreadable
from referee.record import Puzzle, Superpower
from referee.ring import Salvo
from referee.words import counted, listed, side_name, title
from solver.deadline import Deadline
from solver.deterrence.model import proving
from solver.deterrence.model.afterstate import learn_draw, placements_of, read_draw
from solver.deterrence.model.conditions import all_of, both, negate
from solver.deterrence.model.view import View
from solver.deterrence.puzzles.common import (
    DeterrencePuzzle,
    as_log,
    as_table,
    how_it_fares,
    meeting,
    moments,
    why_it_wins,
)
from solver.deterrence.questions.strike import (
    ByCpSat,
    additions,
    defeat,
    first_strikes,
    lacks,
    needs_against,
    obstacles,
    sure_strikes,
)
from solver.puzzles.kind import Refutation

# With fewer cities that can fire, there would be nothing to choose.
FEWEST_OPTIONS = 2

NONE_NEEDED = "none"
_WHAT_THE_BAG_HOLDS = (
    "All but the two first pieces of each city began in the bag. Pieces that were drawn and not "
    f"kept stay out until {FIRST_PASS_ENDS} are built, and then go back for a second pass."
)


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
        view, city = self.view, _read_source(attempt)
        if RING.owner[city] != view.side:
            return Refutation(f"{title(city)} is not yours; name the city that fires.")
        if problems := [*obstacles(view.table, view.side), *filter(None, [lacks(view).get(city)])]:
            return Refutation(" ".join(problems))
        _, strike = self.safe_strike(attempt)
        if (world := view.find(negate(view.board.strike_wins(city, strike.target)))) is None:
            return None
        return Refutation(f"The strike from {title(city)} can lose.", defeat(view, world, city))

    def safe_strike(self, solution: str) -> tuple[View, Salvo[City]]:
        source = _read_source(solution)
        return self.view, next(it for it in first_strikes(self.view) if it.source == source)

    def in_words(self, solution: str) -> str:
        return f"Strike from {title(_read_source(solution))}."

    def hints(self, solution: str) -> list[str]:
        """The sums for every strike come first, as they favour none."""
        view, winner = self.safe_strike(solution)
        sums = " ".join(f"{meeting(view, it)}." for it in first_strikes(view))
        rivals = (how_it_fares(view, it) for it in first_strikes(view) if it != winner)
        return [sums, *super().hints(solution), *rivals]

    def explanation(self, solution: str) -> list[str]:
        view, winner = self.safe_strike(solution)
        rivals = (how_it_fares(view, it) for it in first_strikes(view) if it != winner)
        return [*why_it_wins(view, winner), *rivals]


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
        box = listed(some(number, piece) for piece, number in BOX.items())
        return [f"The box holds {box}.", _WHAT_THE_BAG_HOLDS, *_draws(self.view), ""]

    def hints(self, solution: str) -> list[str]:
        """The count is the point, and the sums take it for granted."""
        sums, count, *rest = super().hints(solution)
        return [count, sums, *rest]

    def is_worthwhile(self) -> bool:
        view = self.view
        facts = (fact for fact in view.facts if fact.rule not in (rule.DRAW, rule.REDRAW))
        without_the_bag = all_of(fact.condition for fact in facts)
        wins = (view.board.strike_wins(it.source, it.target) for it in first_strikes(view))
        return any(
            view.count(winning) == view.worlds
            and proving.find(view.marks, both(without_the_bag, negate(winning)), self.deadline)
            for winning in wins
        )


def _read_source(attempt: str) -> City:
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
        piece, city = _read_placement(attempt)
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

    def safe_strike(self, solution: str) -> tuple[View, Salvo[City]]:
        piece, city = _read_placement(solution)
        then = self.view.adding(city, [piece])
        return then, _safe_strikes(then)[0]

    def hints(self, solution: str) -> list[str]:
        _, strike = self.safe_strike(solution)
        piece, _ = _read_placement(solution)
        first = f"The strike will be the one from {title(strike.source)}."
        return [first, *super().hints(solution), f"The piece to keep is the {piece}."]

    def in_words(self, solution: str) -> str:
        piece, city = _read_placement(solution)
        return f"Place the {piece} in {title(city)}."

    def explanation(self, solution: str) -> list[str]:
        then, strike = self.safe_strike(solution)
        return [self._purpose(*_read_placement(solution), strike), *why_it_wins(then, strike)]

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


def _safe_strikes(view: View) -> list[Salvo[City]]:
    return sure_strikes(view) if is_ready_to_attack(view.table, view.side) else []


def _can_win(table: Table, side: Superpower, drew: tuple[Piece, ...]) -> bool:
    """Whether any placement gives a strike that wins on the true board."""
    for piece, city in placements_of(table, side, drew):
        arsenals = table.arsenals() | {city: Arsenal.of([*table.cities[city], piece])}
        if any(wins(arsenals, strike) for strike in strikes_of(arsenals, side)):
            return True
    return False


def _read_placement(attempt: str) -> tuple[Piece, City]:
    match = re.fullmatch(
        r"(?i)\s*(?:(?:build|place|an?|the)\s+(?=\S+\s+\S))*(\S+)\s+(?:in\s+)?(.+)", attempt
    )
    if match is None:
        raise Unreadable('answer with a piece and a city, as in "range omaha"')
    return read_piece(match[1]), read_city(match[2])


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
        return [
            _write_additions(add)
            for add in map(Counter, ways)
            if self._fits(add) and self._is_safe(add)
        ]

    def refute(self, attempt: str) -> Refutation | None:
        add = _read_additions(attempt)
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
        return [
            *threats,
            f"It takes {counted(_read_additions(solution).total(), 'antimissile')} in all.",
        ]

    def in_words(self, solution: str) -> str:
        added = _read_additions(solution).items()
        places = listed(f"{some(number, 'antimissile')} in {title(city)}" for city, number in added)
        return f"Add {places or 'none'}."

    def explanation(self, solution: str) -> list[str]:
        needs = [need.text for need in self.needs] or ["No antimissile is needed."]
        return [*needs, *why_it_wins(*self.safe_strike(solution))]

    def safe_strike(self, solution: str) -> tuple[View, Salvo[City]]:
        return self._with(_read_additions(solution)), self.strike

    def effort(self, solution: str) -> int:
        return super().effort(solution) + 2 * len(self.needs)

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


def _write_additions(add: Counter[City]) -> str:
    return ", ".join(f"{city} {number}" for city, number in add.items()) or NONE_NEEDED


def _read_additions(attempt: str) -> Counter[City]:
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
