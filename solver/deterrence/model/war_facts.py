"""What the moves of a war ask of the pieces that were not seen."""

from collections.abc import Iterator

from referee.deterrence import catalogue as rule
from referee.deterrence.components import some
from referee.deterrence.record import Attack, Launch, Retaliate
from referee.words import title
from solver.deterrence.model.board import Board, enemies_of
from solver.deterrence.model.conditions import any_of, both
from solver.deterrence.model.facts import Fact


def attack(board: Board, move: Attack, number: int) -> Iterator[Fact]:
    text = f"{title(move.source)} attacks, so it holds a command."
    yield Fact(board.has_command(move.source), text, number, rule.COMMAND, may_stand=True)
    yield from _launch(board, move, number)


def hit(board: Board, move: Attack, number: int) -> Fact:
    text = f"The game goes on after the attack from {title(move.source)}, so that attack hit."
    return Fact(
        board.hits_somewhere(move.source, move.missiles), text, number, rule.RETALIATION_DUE
    )


def retaliation(board: Board, first: Attack, move: Retaliate, number: int) -> Iterator[Fact]:
    permitted = any_of(
        both(board.aims(first.source, target), board.may_retaliate(move.source, target))
        for target in enemies_of(first.source)
    )
    text = (
        f"{title(move.source)} retaliates, so it is the city that {title(first.source)} hit, "
        "or a neighbour of it that could command an attack."
    )
    yield Fact(permitted, text, number, rule.RETALIATOR, may_stand=True)
    yield from _launch(board, move, number)


def _launch(board: Board, move: Launch, number: int) -> Iterator[Fact]:
    name, fired = title(move.source), move.missiles or 1
    text = f"{name} fires, so it holds at least {some(fired, 'missile')}."
    yield Fact(board.has_missiles(move.source, fired), text, number, rule.MISSILES)
    text = f"{name} fires, so its ranges end on an enemy city."
    yield Fact(board.aims_at_enemy(move.source), text, number, rule.AIM)
    if move.target:
        text = f"{name} fires at {title(move.target)}, so its ranges end there."
        yield Fact(board.aims(move.source, move.target), text, number, rule.AIM, may_stand=True)
