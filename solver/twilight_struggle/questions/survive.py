"""Is there an order of play that gets through the turn without DEFCON 1 or a held scoring card?"""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import Illegal, Unreadable
from referee.record import OPPONENT, Superpower
from referee.twilight_struggle.cards import CARDS, SCORING, Card, card_name
from referee.twilight_struggle.countries import country_name
from referee.twilight_struggle.events.registry import HAZARDS
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.record import Hand, TwilightRecord
from referee.twilight_struggle.rules import space
from referee.twilight_struggle.rules.cardplay import UN
from referee.twilight_struggle.state import Table
from referee.words import counted, listed, side_name
from solver.deadline import Deadline
from solver.inquiry import Answer, confirm
from solver.twilight_struggle.hindsight import DeducedHand, hindsight_of
from solver.twilight_struggle.questions.flags import TwilightInquiry, own_view, require_unfinished
from solver.twilight_struggle.survival.confirmation import referee_confirms
from solver.twilight_struggle.survival.hazards import Future, TurnState
from solver.twilight_struggle.survival.plays import PlannedPlay, Plays
from solver.twilight_struggle.survival.search import TurnPlan, TurnSearch

# Where the record leaves more hands than this open, they are not tried one by one.
MOST_HANDS = 120
ASSUMPTIONS = [
    "In an event that this side sets off, the opponent chooses whatever hurts most.",
    "Between this side's plays the opponent lowers DEFCON as fast as any card could, down to 2.",
    "The opponent's own plays leave this side's hand, Ops and China Card alone, set no trap, "
    "do not advance in space, and give this side no new influence to coup.",
    "This side spends its Ops harmlessly. Losing on VP or to control of Europe is not looked at.",
]


class Danger(Struct):
    """A card that can lose the game when its event happens at DEFCON 2."""

    card: Card
    why: str


class SurviveAnswer(Answer):
    """Whether a side can get through its turn, and in what order.

    A "risky" order needs luck, or an opponent who does not interfere.
    """

    side: Superpower
    verdict: Literal["safe", "risky", "losing"]
    safe: bool
    order: list[PlannedPlay] | None
    held: list[Card] | None
    dangers: list[Danger]
    reason: str | None
    assumes: list[str]
    hand: list[Card]


def survive(
    inquiry: TwilightInquiry, hand: list[str] | None = None, at: str | None = None
) -> SurviveAnswer:
    table, side = own_view(inquiry, at, hand)
    require_unfinished(table)
    if not table.deck.hands[side].hidden:
        return survival(table, side, inquiry.deadline)
    record = inquiry.record
    deduced = hindsight_of(record, inquiry.sequel).hand(side, len(record.moves))
    return survival_whatever_is_unseen(record, side, deduced, inquiry.deadline)


def survival_whatever_is_unseen(
    record: TwilightRecord, side: Superpower, deduced: DeducedHand, deadline: Deadline
) -> SurviveAnswer:
    """Raises `Unreadable` unless each hand that the side may have gets the same verdict."""
    answers = with_each_hand(record, side, deduced, deadline)
    answer = next(answers, None)
    if answer is None or any(other.verdict != answer.verdict for other in answers):
        raise Unreadable(_too_little_shown(side, deduced, is_split=answer is not None))
    answer.notes.insert(0, _how_deduced(side, deduced, answer.hand))
    return answer


def with_each_hand(
    record: TwilightRecord, side: Superpower, deduced: DeducedHand, deadline: Deadline
) -> Iterator[SurviveAnswer]:
    """The answer at the record's end for each hand that the side may have; none if too many."""
    view = GAME.seen_by(record, side)
    for cards in deduced.completions() if deduced.ways <= MOST_HANDS else ():
        table = GAME.replay(view)
        try:
            GAME.play(table, [Hand(side, cards)])
        except Illegal:
            continue
        yield survival(table, side, deadline)


def _how_deduced(side: Superpower, deduced: DeducedHand, tried: list[Card]) -> str:
    text = f"The {side_name(side)}'s hand is deduced from the record"
    if not deduced.unknown:
        return f"{text}: {listed(map(card_name, tried))}."
    guessed = listed(card_name(card) for card in tried if card not in deduced.must_hold)
    return (
        f"{text}, but for {counted(deduced.unknown, 'card')} out of {len(deduced.may_hold)}. "
        f"The verdict is the same for each; the case shown is with {guessed}."
    )


def _too_little_shown(side: Superpower, deduced: DeducedHand, *, is_split: bool) -> str:
    text = f"the record does not show {counted(deduced.unknown, 'card')} of the {side_name(side)}"
    text += ", and the verdict turns on that" if is_split else ""
    text += f"; give all {deduced.holds} with --hand"
    known = listed(map(card_name, deduced.must_hold))
    return f"{text}. It must hold {known}" if known else text


def survival(table: Table, side: Superpower, deadline: Deadline) -> SurviveAnswer:
    """For a table on which the side's whole hand is known."""
    search = TurnSearch(table, side, deadline)
    plan = search.best_plan()
    is_safe = plan is not None and plan.scenario == search.worst_case
    dangers = dangers_of(search.plays)
    reason = None if is_safe else _reason(table, search.plays, dangers, plan)
    hand = sorted(table.deck.hands[side].known)
    answer = SurviveAnswer(side, "losing", is_safe, None, None, dangers, reason, ASSUMPTIONS, hand)
    if table.phasing == side and (under_way := table.events_under_way):
        answer.notes.append(
            f"The order starts after {card_name(under_way[0])}, which is counted as if it could "
            "still do all its harm: ask again when it is over."
        )
    if waiting := table.waiting_headlines.get(OPPONENT[side]):
        answer.notes.append(f"The opponent's headline, {card_name(waiting)}, is yet to happen.")
    if plan:
        steps = plan.steps
        for index, planned in enumerate(steps):
            plays, is_sure = (
                search.plays_in(plan.scenario, index),
                index < plan.scenario.unlucky_until,
            )
            confirm(referee_confirms(plays, planned, must_survive=is_sure), "an order of play")
        answer.verdict = "safe" if is_safe else "risky"
        answer.order, answer.held = [planned.step for planned in steps], sorted(plan.end.hand)
        if card := _last_to_need_defcon_3(table, plan, dangers):
            answer.notes.append(
                f"The {side_name(side)} must itself decline any coup in a battleground until "
                f"the event of {card_name(card)} is over."
            )
        if any(step.realigns for step in answer.order[1:]):
            answer.notes.append(
                "The Ops of earlier rounds can try the same realignments, which betters the odds: "
                "ask again after each."
            )
        if fork := next((planned.step for planned in steps[:-1] if planned.is_forked), None):
            answer.notes.append(
                f"What follows {card_name(str(fork.card))} depends on how it turns out, and one "
                "case is shown: ask again after it."
            )
    return answer


def _last_to_need_defcon_3(table: Table, plan: TurnPlan, dangers: list[Danger]) -> Card | None:
    """The last dangerous card that the order lets happen in a round, counting on DEFCON."""
    played = [(table.defcon, table.event_to_come)]
    played += [(each.state.defcon, each.step.card) for each in plan.steps if each.step.use == "ops"]
    fatal = {danger.card for danger in dangers}
    return next((card for defcon, card in played[::-1] if card in fatal and defcon > 2), None)


def dangers_of(plays: Plays) -> list[Danger]:
    hazards, state = plays.hazards, replace(plays.start, defcon=2, enemy_has_played=True)
    enemy = OPPONENT[hazards.side]
    found = []
    for card in sorted(state.hand.union(plays.on_table)):
        if CARDS[card].side == enemy and _may_lose(hazards.after_event(state.without(card), card)):
            if country := hazards.coup_target(state, HAZARDS[card].coup):
                why = f"lets the {side_name(enemy)} coup {country_name(country)}"
            elif isinstance(hazards.after_event(state.without(card), card), TurnState):
                why = "lowers DEFCON"
            else:
                why = "can set off another event that lowers DEFCON"
            found.append(Danger(card, why))
    return found


def _may_lose(future: Future) -> bool:
    return (
        future.defcon == 1
        if isinstance(future, TurnState)
        else any(map(_may_lose, future.branches))
    )


def _reason(table: Table, plays: Plays, dangers: list[Danger], plan: TurnPlan | None) -> str:
    side, start = plays.hazards.side, plays.start
    scoring = sorted(start.hand & SCORING.keys())
    text = f"The {side_name(side)} has {counted(len(plays.rounds), 'play')} left"
    if len(scoring) > len(plays.rounds):
        return f"{text} for {listed(map(card_name, scoring))}."
    text += f" and {counted(len(start.hand), 'card')}"
    text += ", and the China Card." if start.has_china else ", without the China Card."
    if scoring:
        text += f" It must play {listed(map(card_name, scoring))}."
    if plays.first_card:
        text += f" It has put down {card_name(plays.first_card)}."
    for danger in dangers:
        text += f" At DEFCON 2 {card_name(danger.card)} {danger.why}"
        if danger.card not in start.hand or (danger.card == plays.first_card and not table.round):
            text += ", and it has already been played."
        elif objection := space.objection(table, side, danger.card):
            text += f". {objection.sentence()}"
        else:
            text += "; it can go to space."
    if dangers:
        text += (
            " UN Intervention can take one." if UN in start.hand else " It has no UN Intervention."
        )
    text += " No order is sure to get past all of this."
    return f"{text} {_needs(side, plan)}" if plan else text


def _needs(side: Superpower, plan: TurnPlan) -> str:
    """What a risky order counts on."""

    def play(index: int) -> str:
        if not 0 <= index < len(plan.steps):
            return "the play under way"
        number = plan.steps[index].step.round
        return f"round {number}" if number else "the headline"

    calm, unlucky = plan.scenario.calm_until, plan.scenario.unlucky_until
    needs = []
    if calm:
        enemy = side_name(OPPONENT[side])
        needs.append(f"the {enemy} not to interfere until {play(calm - 1)} is over")
    if unlucky < len(plan.steps):
        needs.append(f"luck, first in {play(unlucky)}")
        return f"The one shown needs {', and '.join(needs)}."
    return f"The one shown needs {needs[0]}, and is safe from then on."
