"""Why a strike is safe, step by step, and how its rivals fail. Every figure is an exact bound."""

from collections.abc import Iterator, Sequence

from referee.deterrence.arsenal import defence, interceptors, strength
from referee.deterrence.components import RING, SPACES, City, Piece
from referee.ring import Salvo
from referee.words import listed, title
from solver.deterrence.model.board import enemies_of, interceptor_kinds
from solver.deterrence.model.conditions import Condition, both, negate
from solver.deterrence.model.view import View


def why_it_wins(view: View, strike: Salvo[City]) -> Iterator[str]:
    """The strike must win in every world."""
    source, target = strike.source, strike.target
    yield f"{_meeting(view, strike)}: it is sure to hit."
    for city in sorted(RING.retaliators(target), key=lambda city: city != target):
        yield _retaliation(view, city, target)
    certainty = view.unmarked_board().strike_wins(source, target)
    for fact in view.facts_for(certainty):
        if fact.piece is None:
            yield f"This rests on a count. {fact.text}"


def how_it_fares(view: View, strike: Salvo[City]) -> str:
    board, source, target = view.board, strike.source, strike.target
    start, hits = f"The strike from {title(source)}", board.hits(source, target)
    if (wins := view.count(board.strike_wins(source, target))) == view.worlds:
        return f"{start} is safe too."
    flaws = [_meeting(view, strike)] if view.count(negate(hits)) else []
    for city in RING.retaliators(target):
        if view.count(both(hits, board.may_retaliate(city, target), board.hits_somewhere(city))):
            flaws.append(f"a retaliation from {title(city)} can get through")
    verdict = f"wins in only {wins:,} of {view.worlds:,} worlds" if wins else "always loses"
    return f"{start} {verdict}: {'; '.join(flaws)}."


def _meeting(view: View, strike: Salvo[City]) -> str:
    source, target = strike.source, strike.target
    most = defence(target, _most(view, target, interceptor_kinds(target)))
    fires = f"{title(source)} fires with strength {strike.strength} at {title(target)}"
    return f"{fires}, which stops {f'up to {most}' if most else 'none'}"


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
