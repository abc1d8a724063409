"""The questions that the map asks of a trial, in words that name no flag."""

from msgspec.structs import replace

from brink.document.model import Document, Span
from brink.games.twilight_struggle.app.trials import Trial
from brink.games.twilight_struggle.questions import QUESTIONS
from referee.errors import Unreadable, UsageError
from referee.play import CHANCE
from referee.record import Superpower
from referee.twilight_struggle.cards import card_name
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.record import TwilightRecord
from referee.words import counted, listed, sentence, side_name
from solver.deadline import Deadline, OutOfTime
from solver.engine.best_move import Budget
from solver.twilight_struggle.questions.deduce import deduction_on
from solver.twilight_struggle.questions.move import advice_from, chance_from
from solver.twilight_struggle.questions.survive import survival, survival_whatever_is_unseen
from solver.twilight_struggle.questions.win import best_chance
from solver.twilight_struggle.standpoint import Standpoint

_WORDING = {question.name: question for question in QUESTIONS}


def answer(
    question: str, trial: Trial, side: Superpower, plays: int, deadline: Deadline
) -> Document:
    """To "win", which alone looks some `plays` ahead, "survive", "deduce" or "move"."""
    if trial.is_over:
        return Document("The game is over", body=["Undo a step to ask about the table before it."])
    try:
        if question == "win":
            return _win(trial, side, plays, deadline)
        if question == "move":
            return _move(trial, side, deadline)
        return _survive(trial, side, deadline) if question == "survive" else _deduce(trial, side)
    except OutOfTime as late:
        if deadline.is_cancelled:
            raise
        return Document("Undecided", Span("undecided", "risky"), body=[str(late)])


def _win(trial: Trial, side: Superpower, plays: int, deadline: Deadline) -> Document:
    table = trial.table
    if not table.round or table.may_have_held is not None:
        body = ["Play on to an action round, and ask again."]
        return Document("A win is looked for only in the action rounds", body=body)
    held = table.deck.hands[side].known
    return _WORDING["win"].document(best_chance(trial.record(), side, plays, held, deadline))


def _survive(trial: Trial, side: Superpower, deadline: Deadline) -> Document:
    view, hand = _view(trial, side), trial.hand(side)
    table = GAME.replay(view)
    if not table.deck.hands[side].hidden:
        return _WORDING["survive"].document(survival(table, side, deadline))
    try:
        return _WORDING["survive"].document(survival_whatever_is_unseen(view, side, hand, deadline))
    except Unreadable:
        known = [f"It holds {listed(map(card_name, hand.must_hold))}."] if hand.must_hold else []
        return Document(
            f"That turns on {counted(hand.unknown, 'unseen card')} of the {side_name(side)}",
            body=[*known, "Name its whole hand under Set up, and ask again."],
        )


def _deduce(trial: Trial, side: Superpower) -> Document:
    table = GAME.replay(_view(trial, side))
    for card in trial.table.deck.hands[side].known:
        table.deck.see(side, card)
    deduction, notes = deduction_on(table, side), []
    if hidden := table.deck.hands[side].hidden:
        cards = counted(hidden, "unseen card")
        notes.append(
            f"The {side_name(side)} has {cards} itself. Naming its hand sharpens the odds."
        )
    if table.deck.size is None:
        notes.append("The discards are not given, so a card under Deck may be among them.")
    return replace(_WORDING["deduce"].render(deduction), notes=notes)


def _move(trial: Trial, side: Superpower, deadline: Deadline) -> Document:
    """A side that has no choice to make is told who is ahead."""
    play, budget = trial.stepper.play, Budget()
    standpoint = Standpoint.at_end_of(trial.record(), side, trial.hand(side))
    begun = play.begun if play.to_act == side else []
    if play.to_act == CHANCE or not standpoint.is_to_choose(begun):
        return _WORDING["ahead"].document(chance_from(standpoint, budget, deadline))
    try:
        advice = advice_from(standpoint, budget, deadline, begun)
    except UsageError as refusal:
        return Document(
            sentence(refusal.cause), body=["Name its hand under Set up, and ask again."]
        )
    return _WORDING["move"].document(advice)


def _view(trial: Trial, side: Superpower) -> TwilightRecord:
    """Without the other side's hand, even if the position names it."""
    return GAME.seen_by(trial.stepper.play.record_for(side), side)
