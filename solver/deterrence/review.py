"""Missed wins and gambles, each judged on what that player knew at the time."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from referee.deterrence.arsenal import salvo
from referee.deterrence.game import GAME
from referee.deterrence.phase import AFTER_BUILD
from referee.deterrence.record import (
    Attack,
    Detente,
    DeterrenceMove,
    DeterrenceRecord,
    Retaliate,
)
from referee.deterrence.rules.detente import is_ready_for_detente
from referee.deterrence.rules.war import is_ready_to_attack
from referee.deterrence.state import Table
from referee.errors import Unreadable
from referee.record import SUPERPOWERS, Forfeit, Resign, Superpower
from referee.words import listed, side_name, title
from solver.deadline import Deadline
from solver.deterrence.detente import detente_wins
from solver.deterrence.retaliate import weigh_retaliations
from solver.deterrence.strike import sure_strikes
from solver.deterrence.view import View
from solver.review import Finding, Kind, Review


def review(record: DeterrenceRecord, deadline: Deadline) -> Review:
    sides: list[str] = []
    findings: list[Finding] = []
    notes = []
    for side in SUPERPOWERS:
        try:
            View(record, side, deadline)
            findings += _findings(record, side, deadline)
            sides.append(side)
        except Unreadable:
            notes.append(f"The {side_name(side)} is not reviewed: the record lacks its own pieces.")
    if not sides:
        raise Unreadable("a review needs one side's own pieces, and this record has neither's")
    findings.sort(key=lambda finding: finding.move)
    return Review(sides=sides, findings=findings, notes=notes)


def sure_wins(view: View) -> list[str]:
    """The declarations that are allowed and win in every world."""
    found = []
    if is_ready_to_attack(view.table, view.side):
        found += [
            f"an attack from {title(strike.source)} on {title(strike.target)}"
            for strike in sure_strikes(view)
        ]
    if is_ready_for_detente(view.table, view.side) and detente_wins(view) == view.worlds:
        found.append("declaring Détente")
    return found


def decisions(record: DeterrenceRecord, side: Superpower) -> Iterator[tuple[int, DeterrenceMove]]:
    """Each move that made, or let pass, a declaration or retaliation of that side."""
    table = GAME.start(record)
    for number, move in enumerate(record.moves, 1):
        if not move.is_aside and _had_the_choice(table, side, move):
            yield number, move
        GAME.play(table, [move])


def _had_the_choice(table: Table, side: Superpower, move: DeterrenceMove) -> bool:
    if table.phase.retaliator == side:
        return move.by == side
    if side not in table.phase.declarers:
        return False
    # The USA declares at the end of its turn, so it is the USSR's move that shows it passed.
    passed = (
        side == "usa"
        and table.phase is AFTER_BUILD["usa"]
        and not isinstance(move, Resign | Forfeit)
    )
    may_declare = is_ready_to_attack(table, side) or is_ready_for_detente(table, side)
    return may_declare and (move.by == side or passed)


def _findings(record: DeterrenceRecord, side: Superpower, deadline: Deadline) -> Iterator[Finding]:
    for number, move in decisions(record, side):
        view = View(replace(record, moves=record.moves[: number - 1]), side, deadline)
        if view.table.phase.retaliator:
            yield from _judge_answer(view, number, move)
            continue
        chosen = _declared(view, move) if move.by == side else None
        if chosen and chosen.wins == view.worlds:
            continue
        if missed := sure_wins(view):
            text = f"{listed(missed, 'or')} would have won in every world that fitted"
            yield Finding(number, side, "missed-win", f"Just before it, {text}.")
        if chosen:
            text = f"{chosen.name} won in {_odds(chosen.wins, view)}."
            yield Finding(number, side, "gamble", text)


class Declaration(NamedTuple):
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
    try:
        options = weigh_retaliations(view).retaliations
    except Unreadable:
        return  # The record does not say which city was hit.
    wins = 0
    if isinstance(move, Retaliate):
        wins = view.count(view.board.hits_somewhere(move.source, move.missiles))
    if not options or wins >= (best := options[0]).wins:
        return
    better = f"A retaliation from {title(best.source)} got through in {_odds(best.wins, view)}"
    kind: Kind = "missed-win" if best.verdict == "safe" else "gamble"
    yield Finding(number, view.side, kind, f"{better}; what was done, in {wins:,}.")


def _odds(wins: int, view: View) -> str:
    return f"{wins:,} of the {view.worlds:,} worlds that fitted"
