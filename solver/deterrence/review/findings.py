"""Missed wins and gambles, each judged on what that player knew at the time."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from referee.deterrence.actions import Pass
from referee.deterrence.arsenal import salvo
from referee.deterrence.record import Attack, Detente, DeterrenceMove, DeterrenceRecord, Retaliate
from referee.errors import Unreadable
from referee.record import Superpower
from referee.words import listed, sentence, title
from solver.deadline import Deadline
from solver.deterrence.model.view import View
from solver.deterrence.questions.detente import detente_wins
from solver.deterrence.questions.retaliate import weigh_retaliations
from solver.deterrence.review.decisions import TakenDecision, decisions
from solver.deterrence.review.sure_wins import SureWins
from solver.review.model import Finding, FindingKind


def findings(record: DeterrenceRecord, side: Superpower, deadline: Deadline) -> Iterator[Finding]:
    for _, turn in groupby(decisions(record, side), lambda decision: decision.turn):
        # It is raised where the record lacks an own piece, or the city that was hit.
        with suppress(Unreadable):
            yield from _judge_turn(list(turn), deadline)


def _judge_turn(turn: list[TakenDecision], deadline: Deadline) -> Iterator[Finding]:
    """A turn that ends in a sure win has missed nothing, however it got there."""
    found = []
    for decision in turn:
        side, move = decision.situation.side, decision.shown_by
        number = len(decision.situation.record.moves) + 1
        sure = SureWins(decision.situation, deadline)
        view = sure.view
        if view.table.phase.retaliator:
            yield from _judge_answer(view, number, move)
            return
        if decision.situation.drew and decision.taken is None:
            break
        chosen = _declared(view, move) if move.by == side else None
        if (chosen and chosen.wins == view.worlds) or sure.way_after(decision.taken):
            if decision is turn[-1]:
                return
            continue
        if ways := sure.ways():
            text = f"{listed(ways, 'or')} would have won in every world that fitted"
            when = "just before it, " if decision.taken == Pass() else ""
            found.append(Finding(number, side, "missed-win", sentence(when + text)))
        if chosen:
            text = f"{chosen.name} won in {_odds(chosen.wins, view)}."
            found.append(Finding(number, side, "gamble", text))
    yield from found


class Declaration(NamedTuple):
    """An attack or a Détente in words, and the number of worlds in which it wins."""

    name: str
    wins: int


def _declared(view: View, move: DeterrenceMove) -> Declaration | None:
    if isinstance(move, Detente):
        return Declaration("Declaring Détente", detente_wins(view))
    if isinstance(move, Attack) and (strike := salvo(view.table.arsenals(), move.source)):
        wins = view.count(view.board.strike_wins(strike.source, strike.target, move.missiles))
        return Declaration(
            f"The attack from {title(strike.source)} on {title(strike.target)}", wins
        )
    return None


def _judge_answer(view: View, number: int, move: DeterrenceMove) -> Iterator[Finding]:
    options = weigh_retaliations(view).retaliations
    wins = 0
    if isinstance(move, Retaliate):
        wins = view.count(view.board.hits_somewhere(move.source, move.missiles))
    if not options or wins >= (best := options[0]).wins:
        return
    better = f"A retaliation from {title(best.source)} got through in {_odds(best.wins, view)}"
    kind: FindingKind = "missed-win" if best.verdict == "safe" else "gamble"
    yield Finding(number, view.side, kind, f"{better}; what was done, in {wins:,}.")


def _odds(wins: int, view: View) -> str:
    return f"{wins:,} of the {view.worlds:,} worlds that fitted"
