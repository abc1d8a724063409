"""Would a first strike win now, and how few batteries or real cards would make it?

Everything that counts is on the table, so there is one world.
"""

from collections.abc import Iterator
from itertools import chain

from msgspec import Struct

from referee.deterrence_2x62.components import LAST_TURN, RING, UNSEEN, City, icons_of, without
from referee.deterrence_2x62.forces import first_strike, gets_through, heaviest_waves, strength
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.legal import after_turn, purchase_options
from referee.deterrence_2x62.record import Build, Buy, TableMove, Treaty, Turn
from referee.deterrence_2x62.rules.declarations import (
    describe_wave,
    launch_requirements,
    outcome_requirements,
    readiness_requirements,
)
from referee.deterrence_2x62.rules.requirement import unmet
from referee.deterrence_2x62.rules.turn import after_passing
from referee.deterrence_2x62.state import Table
from referee.errors import Illegal, Unreadable, UsageError
from referee.record import Superpower
from referee.ring import Salvo
from referee.verdict import CitedFact
from referee.words import side_name
from solver.deadline import OutOfTime
from solver.deterrence_2x62.questions.enumeration import by_trial, fewest_batteries, strike_wins
from solver.deterrence_2x62.questions.schedule import by_model
from solver.deterrence_2x62.tables import (
    Asked,
    asker,
    missing_hands,
    require_turns,
    table_of,
    unfinished,
    unseen,
)
from solver.inquiry import Answer, Refuted, confirm
from solver.strikes import (
    FROM,
    BatteriesAnswer,
    BatteryNeed,
    BatteryPlan,
    Defeat,
    Strike,
    StrikeAnswer,
    strike_verdict,
)

DEFAULT_TURNS = 3


class CardPlan(Struct, rename=FROM):
    """One city's plan: `minimum` cards in `turns` turns. Both are None if it has none.

    `spare` are builds that the strike does not need, but that the turns' actions force.
    """

    source: str
    target: str | None = None
    minimum: int | None = None
    turns: int | None = None
    line: list[Turn] = []
    spare: list[Build] = []
    steps: list[str] = []


class CardsAnswer(Answer):
    """A plan for each city, the best first, of at most `within` turns."""

    side: str
    within: int
    plans: list[CardPlan]
    obstacles: list[str]


def _prepare(inquiry: Asked, use_market: bool, turns: int | None) -> CardsAnswer:
    within = DEFAULT_TURNS if turns is None else turns
    require_turns(within)
    table = unfinished(inquiry.record)
    side = asker(inquiry, table)
    if UNSEEN in table.hands[side]:
        raise Unreadable(f"the answer depends on what was not seen: {unseen(table, side)}")
    table.supply = table.supply.face_down()
    table = table if table.mover == side else after_passing(table)
    if table.result:
        raise Unreadable(f"the {side_name(side)} has had its last turn")
    if table.turn:
        within = min(within, (LAST_TURN - table.turn) // 2 + 1)

    find = by_trial if inquiry.engine == "enumerate" else by_model
    plans: list[CardPlan] = []
    try:
        for city in RING.of[side]:
            line = find(table, city, within, use_market, inquiry.deadline)
            plans.append(replayed(table, city, line) if line else CardPlan(city))
    except OutOfTime:
        raise OutOfTime(plans=plans) from None
    plans.sort(key=lambda plan: (not plan.line, plan.minimum, plan.turns))
    notes = missing_hands(inquiry.record)
    if hidden := unseen(table, side):
        notes.append(f"No plan moves {hidden}. List them, and there may be a better one.")
    obstacles = unmet(readiness_requirements(table, side))
    return CardsAnswer(side, within, plans, obstacles, notes=notes)


def replayed(table: Table, source: City, plan: list[Turn]) -> CardPlan:
    """The plan as the referee plays it, with the compulsory purchases filled in."""
    side, line = table.mover, []
    wanted = (move for turn in plan for move in turn if isinstance(move, Buy))
    try:
        for turn in plan[:-1]:
            line.append(_with_purchases(table, turn, wanted))
            table = after_passing(after_turn(table, line[-1]))
        line.append(plan[-1])
        table = after_turn(table, plan[-1])
    except Illegal as illegal:
        raise Refuted(f"could not confirm a plan: {illegal.message}") from None
    confirm(table.result is not None and table.result.winner == side, "a plan")
    strike = table.salvos[0]
    steps = [requirement.word() for requirement in outcome_requirements(table, strike)]
    cards = [move for turn in line for move in turn if isinstance(move, Build | Treaty)]
    spare = _spare(table, source, [move for move in cards if isinstance(move, Build)])
    return CardPlan(source, strike.target, len(cards), len(line), line, spare, steps)


def _with_purchases(table: Table, turn: Turn, wanted: Iterator[Buy]) -> Turn:
    """Buying a wanted card early does no harm. When none is left, any card will do."""
    side, table = table.mover, table.copy()
    moves: list[TableMove] = [move for move in turn if not isinstance(move, Buy)]
    GAME.play(table, moves)
    while table.mover == side and table.supply.can_sell:
        *_, any_offer = purchase_options(table.supply, side)
        moves.append(next(wanted, any_offer.buy))
        GAME.play(table, moves[-1:])
    return tuple(moves)


def _spare(end: Table, source: City, builds: list[Build]) -> list[Build]:
    """Some builds that can all be taken off the last table without harm to the strike."""
    spare = []
    for build in builds:
        city, card, less = build.city, build.card, end.copy()
        if card in end.stacks[city]:
            less.stacks[city] = without(end.stacks[city], card)
            less.icons[city] = end.icons[city].minus(icons_of(card))
            strike = first_strike(less.icons, source)
            needs = strike and chain(
                readiness_requirements(less, build.by), outcome_requirements(less, strike)
            )
            if needs and not unmet(needs):
                spare.append(build)
                end = less
    return spare


def strike(inquiry: Asked) -> StrikeAnswer:
    table = table_of(inquiry.record)
    side = asker(inquiry, table)
    strikes = [_judge(inquiry, table, salvo) for salvo in _strikes_of(table, side)]
    obstacles = unmet(readiness_requirements(table, side))
    safe = not obstacles and any(each.verdict == "safe" for each in strikes)
    return StrikeAnswer(side, not obstacles, safe, 1, strikes, obstacles, _lacks(table, side))


def _strikes_of(table: Table, side: Superpower) -> list[Salvo[City]]:
    return [salvo for city in RING.of[side] if (salvo := first_strike(table.icons, city))]


def _lacks(table: Table, side: Superpower) -> dict[str, str]:
    reasons = {city: unmet(launch_requirements(table, city)) for city in RING.of[side]}
    return {city: texts[0] for city, texts in reasons.items() if texts}


def _judge(inquiry: Asked, table: Table, salvo: Salvo[City]) -> Strike:
    steps = list(outcome_requirements(table, salvo))
    wins = all(step.is_met for step in steps)
    if inquiry.engine == "enumerate":
        confirm(strike_wins(table, salvo.source) == wins, "the verdict on a strike")
    row = Strike(salvo.source, salvo.target, strike_verdict(wins, 1), int(wins), salvo.strength)
    if wins:
        row.reason = [CitedFact(step.word(), ()) for step in steps]
    else:
        row.defeat = Defeat({}, list(dict.fromkeys([steps[0].word(), *unmet(steps)])))
    return row


def batteries(
    inquiry: Asked, cards: bool = False, market: bool = False, turns: int | None = None
) -> BatteriesAnswer | CardsAnswer:
    if cards:
        return _prepare(inquiry, market, turns)
    if market or turns is not None:
        raise UsageError("the market and the turns are for a plan with cards", "; add --cards")
    table = table_of(inquiry.record)
    side = asker(inquiry, table)
    plans = [_plan(inquiry, table, salvo) for salvo in _strikes_of(table, side)]
    return BatteriesAnswer(
        side, plans, unmet(readiness_requirements(table, side)), _lacks(table, side)
    )


def _plan(inquiry: Asked, table: Table, salvo: Salvo[City]) -> BatteryPlan:
    if not salvo.hits:
        return BatteryPlan(salvo.source, salvo.target, "never", 0, {}, [])
    needs = [
        BatteryNeed(
            city=city,
            add=strength(wave) - wave[0].defence,
            source=max(wave, key=lambda answer: answer.strength).source,
            strength=strength(wave),
            text=f"{describe_wave(wave)}.",
        )
        for city, wave in heaviest_waves(table.icons, salvo.target, table.options).items()
        if gets_through(wave)
    ]
    add = {need.city: need.add for need in needs}
    if inquiry.engine == "enumerate":
        confirm(fewest_batteries(table, salvo.target) == add, "the fewest batteries")
    return BatteryPlan(salvo.source, salvo.target, "always", sum(add.values()), add, needs)
