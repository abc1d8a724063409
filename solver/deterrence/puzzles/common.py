"""What the Deterrence puzzles share: games to mine, and why a strike is safe or is not.

Every figure in an explanation is an exact bound.
"""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from referee.deterrence.arsenal import defence, interceptors, strength
from referee.deterrence.components import RING, SPACES, City, Piece
from referee.deterrence.game import GAME
from referee.deterrence.record import DeterrenceMove, DeterrenceRecord, Options
from referee.deterrence.simulate import Planner, SelfPlay
from referee.deterrence.state import Table
from referee.deterrence.view import as_position, seen_by
from referee.errors import Unreadable
from referee.record import Puzzle, Superpower
from referee.ring import Salvo
from referee.words import listed, title
from solver.deadline import Deadline
from solver.deterrence.model.board import enemies_of, interceptor_kinds
from solver.deterrence.model.conditions import Condition, both, negate
from solver.deterrence.model.facts import Fact
from solver.deterrence.model.view import View
from solver.puzzles.kind import PuzzleKind

STAND_IN_NOTE = "From self-play; six of the first pieces are stand-ins."
# Counting what has been seen is harder than reading a mark off the board.
EFFORT_OF_A_COUNT = 5

# A game so far, its open table and its next move.
Moment = tuple[DeterrenceRecord, Table, DeterrenceMove]


class DeterrencePuzzle(PuzzleKind[DeterrenceRecord]):
    """A puzzle whose solution gives its viewer a safe strike."""

    def __init__(self, record: DeterrenceRecord, deadline: Deadline) -> None:
        super().__init__(record, deadline)
        if record.viewer is None:
            raise Unreadable('say whose puzzle this is, with --as or a "viewer" in the file')
        self.view = View(record, record.viewer, deadline)

    @abstractmethod
    def safe_strike(self, solution: str) -> tuple[View, Salvo[City]]:
        """The view once the solution is carried out, and the strike that is then safe."""

    def hints(self, solution: str) -> list[str]:
        """The counts first: they are what a player is likeliest to have missed."""
        view, strike = self.safe_strike(solution)
        counts = [fact.text for fact in facts_behind(view, strike) if fact.piece is None]
        return [*counts, *_retaliations(view, strike.target)]

    def effort(self, solution: str) -> int:
        facts = facts_behind(*self.safe_strike(solution))
        return sum(EFFORT_OF_A_COUNT if fact.piece is None else 1 for fact in facts)


def moments(rng: Random, silos: int) -> Iterator[Moment]:
    """Those of a game between simple players who never declare."""
    players = SelfPlay(rng, Planner(rng, silos))
    players.attack_chance = players.detente_chance = 0
    return moments_of(players.play(GAME, Options()))


def moments_of(game: DeterrenceRecord) -> Iterator[Moment]:
    table = GAME.start(game)
    for number, move in enumerate(game.moves):
        yield replace(game, moves=game.moves[:number]), table, move
        GAME.play(table, [move])


def as_log(game: DeterrenceRecord, side: Superpower, puzzle: Puzzle) -> DeterrenceRecord:
    return replace(seen_by(game, side), notes=STAND_IN_NOTE, puzzle=puzzle)


def as_table(game: DeterrenceRecord, side: Superpower, puzzle: Puzzle) -> DeterrenceRecord:
    position = as_position(GAME.replay(seen_by(game, side)))
    return DeterrenceRecord(notes=STAND_IN_NOTE, viewer=side, puzzle=puzzle, position=position)


def facts_behind(view: View, strike: Salvo[City]) -> list[Fact]:
    return view.facts_for(view.unmarked_board().strike_wins(strike.source, strike.target))


def why_it_wins(view: View, strike: Salvo[City]) -> Iterator[str]:
    """The strike must win in every world."""
    yield f"{meeting(view, strike)}: it is sure to hit."
    yield from _retaliations(view, strike.target)
    for fact in facts_behind(view, strike):
        if fact.piece is None:
            yield f"This rests on a count. {fact.text}"


def how_it_fares(view: View, strike: Salvo[City]) -> str:
    board, source, target = view.board, strike.source, strike.target
    start, hits = f"The strike from {title(source)}", board.hits(source, target)
    if (wins := view.count(board.strike_wins(source, target))) == view.worlds:
        return f"{start} is safe too."
    flaws = [meeting(view, strike)] if view.count(negate(hits)) else []
    for city in RING.retaliators(target):
        if view.count(both(hits, board.may_retaliate(city, target), board.hits_somewhere(city))):
            flaws.append(f"a retaliation from {title(city)} can get through")
    ways = f"{wins:,} of the {view.worlds:,} ways that the marks can turn out"
    verdict = f"wins in only {ways}" if wins else "always loses"
    return f"{start} {verdict}: {'; '.join(flaws)}."


def meeting(view: View, strike: Salvo[City]) -> str:
    source, target = strike.source, strike.target
    most = defence(target, _most(view, target, interceptor_kinds(target)))
    fires = f"{title(source)} fires with strength {strike.strength} at {title(target)}"
    return f"{fires}, which stops {f'up to {most}' if most else 'none'}"


def _retaliations(view: View, hit: City) -> list[str]:
    return [_retaliation(view, city, hit) for city in RING.retaliators(hit)]


def _retaliation(view: View, city: City, hit: City) -> str:
    board, name = view.board, title(city)
    may, armed, aims = (
        board.may_retaliate(city, hit),
        board.has_missiles(city),
        board.aims_at_enemy(city),
    )
    if not view.count(may):
        return f"{name} has no command, so it may not retaliate for {title(hit)}."
    if not view.count(armed):
        return f"{name} has no missile to retaliate with."
    if not view.count(aims):
        return f"{name} cannot retaliate: its ranges reach no city of yours."
    answers = []
    for own in enemies_of(city):
        if missiles := _most(view, city, ["missile"], both(may, board.aims(city, own))):
            stops = defence(own, interceptors(own, view.table.arsenal(own)))
            answers.append(f"{strength(city, missiles)} at {title(own)}, which stops {stops}")
    if answers:
        return f"{name} can at worst retaliate with strength {'; or '.join(answers)}."
    needs = ["a missile", "the range"] if may is True else ["a command", "a missile", "the range"]
    return f"{name} cannot have {listed(needs)} all at once, so it cannot retaliate."


def _most(view: View, city: City, kinds: Sequence[Piece], given: Condition = True) -> int:
    """The most such pieces that the city holds in any world that fits what is `given`."""
    for number in range(SPACES, 0, -1):
        if view.count(both(given, view.board.has(city, kinds, number.__le__))):
            return number
    return 0
