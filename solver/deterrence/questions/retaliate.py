"""After a hit, from which city does the retaliation get through?"""

from fractions import Fraction

from referee.deterrence.arsenal import retaliations
from referee.deterrence.components import RING, City
from referee.deterrence.record import DeterrenceRecord
from referee.deterrence.rules.ending import describe_retaliator
from referee.errors import Unreadable, WrongMoment
from referee.words import listed, side_name, title
from solver.deterrence.model.facts import hit_fact
from solver.deterrence.model.view import View
from solver.inquiry import Answer, Inquiry
from solver.strikes import Strike, strike_verdict


class RetaliateAnswer(Answer):
    """The answer of `retaliate`, the likeliest first. One `wins` where it gets through."""

    side: str
    hit: str
    worlds: int
    retaliations: list[Strike]
    lacks: dict[str, str]


def retaliate(inquiry: Inquiry[DeterrenceRecord]) -> RetaliateAnswer:
    return weigh_retaliations(View.of(inquiry))


def weigh_retaliations(view: View) -> RetaliateAnswer:
    hit, rows = city_hit(view), []
    for answer in retaliations(view.table.arsenals(), hit):
        lands = view.board.hits(answer.source, answer.target)
        wins = view.worlds if view.is_certain(lands) else view.count(lands)
        verdict = strike_verdict(wins, view.worlds)
        row = Strike(answer.source, answer.target, verdict, wins, answer.strength)
        row.chance = view.chance(lands)
        if verdict == "safe":
            row.reason = view.reason(view.unmarked_board().hits(answer.source, answer.target))
        rows.append(row)
    able = {row.source for row in rows}
    return RetaliateAnswer(
        side=view.side,
        hit=hit,
        worlds=view.worlds,
        retaliations=sorted(rows, key=lambda row: (-Fraction(row.chance or 0), -row.wins)),
        lacks={
            c: describe_retaliator(view.table, c, hit)
            for c in RING.retaliators(hit)
            if c not in able
        },
        notes=view.notes_with(odds=any(r.chance and r.verdict == "risky" for r in rows)),
    )


def city_hit(view: View) -> City:
    attack, side = view.evidence.attack, side_name(view.side)
    if attack is None or view.table.result or view.table.phase.retaliator != view.side:
        raise WrongMoment(f"the {side} has no hit to answer here; pick the attack's move")
    view.learn([hit_fact(view.evidence.unmarked_board(), attack, view.table.move)])
    hit = [city for city in RING.of[view.side] if view.count(view.board.aims(attack.source, city))]
    if not hit:
        raise Unreadable(f"the attack was stopped, so the {side} has won and need not retaliate")
    if len(hit) > 1:
        cities = listed(map(title, hit), "or")
        raise Unreadable(f'the attack may have hit {cities}; give the attack its "target"')
    return hit[0]
