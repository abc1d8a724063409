"""Is there a first strike that wins in every world?"""

from referee.deterrence import catalogue as rule
from referee.deterrence.arsenal import has_command, retaliations, salvo, strikes_of
from referee.deterrence.components import RING, City
from referee.deterrence.game import GAME
from referee.deterrence.record import Attack, DeterrenceMove, DeterrenceRecord, Retaliate
from referee.deterrence.rules.ending import result_so_far
from referee.deterrence.rules.war import attack_obstacles
from referee.deterrence.state import Table
from referee.errors import Illegal
from referee.record import Superpower
from referee.ring import Salvo
from referee.state import Trace
from referee.words import counted, listed, title
from solver.deterrence.model.conditions import World
from solver.deterrence.model.view import View
from solver.deterrence.questions.methods import method_named
from solver.inquiry import Inquiry, Refuted, confirm
from solver.strikes import Defeat, Strike, StrikeAnswer, strike_verdict

_STEPS_OF_A_DEFEAT = {rule.HIT.id, rule.AIM.id, rule.WAR.id}


def strike(inquiry: Inquiry[DeterrenceRecord], *, brief: bool = False) -> StrikeAnswer:
    view = View.of(inquiry)
    method = method_named(inquiry.engine, view)
    rows = []
    for option in first_strikes(view):
        source, target = option.source, option.target
        wins, losing_world = method.wins(source, target)
        row = Strike(source, target, strike_verdict(wins, method.worlds), wins, option.strength)
        rows.append(row)
        if brief:
            continue
        if losing_world:
            row.defeat = defeat(view, losing_world, source)
        if inquiry.engine == "cp-sat":
            row.chance = view.chance(view.board.strike_wins(source, target))
            if not losing_world:
                row.reason = view.reason(view.unmarked_board().strike_wins(source, target))

    blocked = obstacles(view.table, view.side)
    has_odds = any(row.chance and row.verdict == "risky" for row in rows)
    return StrikeAnswer(
        side=view.side,
        allowed=not blocked,
        safe=not blocked and any(row.verdict == "safe" for row in rows),
        worlds=method.worlds,
        strikes=rows,
        obstacles=blocked,
        lacks=lacks(view),
        notes=view.notes_with(odds=has_odds),
    )


def first_strikes(view: View) -> list[Salvo[City]]:
    """The strike of each own city that has one. Its defence is only what is known for sure."""
    return strikes_of(view.table.arsenals(), view.side)


def sure_strikes(view: View) -> list[Salvo[City]]:
    """Those that win in every world, whether or not the side may attack yet."""
    wins = view.board.strike_wins
    return [s for s in first_strikes(view) if view.is_certain(wins(s.source, s.target))]


def obstacles(table: Table, side: Superpower) -> list[str]:
    return [message for _, message in attack_obstacles(table, side)]


def lacks(view: View) -> dict[str, str]:
    found: dict[str, str] = {}
    for city in RING.of[view.side]:
        arsenal = view.table.arsenal(city)
        missing = []
        if not has_command(city, arsenal):
            missing.append("a command")
        if not arsenal.missiles:
            missing.append("a missile")
        if not RING.target(city, arsenal.ranges):
            more = next(n for n in range(1, 8) if RING.target(city, arsenal.ranges + n))
            missing.append(f"{counted(more, 'more range')} to reach an enemy city")
        if missing:
            found[city] = f"{title(city)} lacks {listed(missing)}."
    return found


def defeat(view: View, world: World, source: City) -> Defeat:
    """Play the strike out on one board, against the best answer, and let the referee tell it."""
    arsenals = view.arsenals(world)
    moves: list[DeterrenceMove] = [Attack(view.side, source)]
    if (fired := salvo(arsenals, source)) and fired.hits:
        answers = [answer for answer in retaliations(arsenals, fired.target) if answer.hits]
        moves += [Retaliate(view.opponent, answer.source) for answer in answers[:1]]
    # The question is "if it could declare now", so unmet requirements are let stand.
    trace = Trace(let_stand=frozenset({1}))
    try:
        table = view.table_in(world, trace)
        GAME.play(table, moves)
    except Illegal as illegal:
        raise Refuted(f"the referee refuses a losing board: {illegal}") from None
    confirm(result_so_far(table).winner == view.opponent, "a losing board with the referee")
    return Defeat(
        {city: list(map(str, table.cities[city])) for city in RING.of[view.opponent]},
        [step.text for step in trace.steps if step.rule in _STEPS_OF_A_DEFEAT],
    )
