"""Does declaring Détente now surely win?"""

from referee.deterrence.arsenal import wealth
from referee.deterrence.components import RING
from referee.deterrence.record import DeterrenceRecord
from referee.deterrence.rules.ending import detente_obstacle
from referee.record import Superpower
from referee.verdict import CitedFact
from solver.deterrence.model.conditions import World, any_of, negate, opposite
from solver.deterrence.model.view import View
from solver.inquiry import Answer, Inquiry, confirm
from solver.strikes import StrikeVerdict, strike_verdict


class DetenteAnswer(Answer):
    """The answer of `detente`. Money includes its bonus. `safe` means allowed, and sure to win."""

    side: str
    allowed: bool
    obstacles: list[str]
    safe: bool
    verdict: StrikeVerdict
    worlds: int
    wins: int
    chance: str | None
    money: int
    opponent_least: int
    opponent_most: int
    reason: list[CitedFact] | None


def detente(inquiry: Inquiry[DeterrenceRecord]) -> DetenteAnswer:
    view = View.of(inquiry)
    wins = detente_wins(view)
    verdict = strike_verdict(wins, view.worlds)
    money = view.board.money(view.opponent)
    extremes = [
        world
        for _, when in view.board.bonus_cases(view.opponent)
        for most in (money, opposite(money))
        if (world := view.find(when, most)) is not None
    ]
    theirs = [_score(view, world, view.opponent) for world in extremes]
    obstacle = detente_obstacle(view.table, view.side)
    odds = view.chance(*view.board.wins_detente(view.side))
    winning = any_of(view.unmarked_board().wins_detente(view.side))
    return DetenteAnswer(
        side=view.side,
        allowed=not obstacle,
        obstacles=[obstacle] if obstacle else [],
        safe=not obstacle and verdict == "safe",
        verdict=verdict,
        worlds=view.worlds,
        wins=wins,
        chance=odds,
        money=_score(view, extremes[0], view.side),
        opponent_least=min(theirs),
        opponent_most=max(theirs),
        reason=view.reason(winning) if verdict == "safe" else None,
        notes=view.notes_with(odds=odds is not None and verdict == "risky"),
    )


def detente_wins(view: View) -> int:
    """The number of worlds in which the viewer has won if the money is counted now."""
    cases = view.board.wins_detente(view.side)
    wins = sum(map(view.count, cases))
    confirm((wins == view.worlds) == (view.find(negate(any_of(cases))) is None), "a sure Détente")
    return wins


def _score(view: View, world: World, side: Superpower) -> int:
    arsenals = view.arsenals(world)
    return sum(wealth(city, arsenals[city].money) for city in RING.of[side])
