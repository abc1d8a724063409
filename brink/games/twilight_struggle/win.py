"""The answer of `solve win` in words."""

from fractions import Fraction
from typing import TYPE_CHECKING

from brink.document.model import Bullets, Document, Span, Table
from referee.record import OPPONENT
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import card_name
from referee.twilight_struggle.describe import describe_move
from referee.words import counted, listed, percent, side_name

if TYPE_CHECKING:
    from solver.twilight_struggle.questions.win import Case, WinAnswer

_ENDINGS = {
    "victory-points": "by 20 VP",
    "europe-control": "by control of Europe",
    "final-scoring": "in the final scoring",
    "wargames": "by Wargames",
    "defcon": "by DEFCON 1",
    "cuban-missile-crisis": "by the Cuban Missile Crisis",
    "held-scoring-card": "by a held scoring card",
}
_MOST_CARDS_NAMED = 4


def win(answer: "WinAnswer") -> Document:
    side, within = side_name(answer.side), f"within {counted(answer.plays, 'action round')}"
    chance = Fraction(answer.chance)
    if not chance and answer.unseen:
        return Document(
            f"No card that the record shows gives the {side} a win {within}",
            body=[f"It also holds {counted(answer.unseen, 'unseen card')}, which may."],
        )
    if not chance:
        return Document(f"The {side} has no win {within} against the best defence", Span("no win"))
    card = f" with {card_name(answer.card)}" if answer.card else ""
    if chance == 1:
        headline, verdict = f"The {side} wins {within}{card}", Span("wins", "good")
    else:
        headline = f"The {side}'s best chance {within} is {_odds(chance)}{card}"
        verdict = Span(answer.chance, "risky")
    steps = [_planned(move) for move in answer.line]
    cases = [_cases(answer)] if answer.cases else []
    return Document(headline, verdict, reasons=steps, body=[*cases, _why(answer)])


def _odds(chance: Fraction) -> str:
    return f"{chance} ({percent(chance)})"


def _planned(move: do.Action) -> str:
    """A move whose dice are still to be rolled."""
    return describe_move(move, is_planned=True) or ""


def _cases(answer: "WinAnswer") -> Table | str:
    def result(case: "Case") -> str:
        chance, how = Fraction(case.chance), _ENDINGS.get(case.ended_by or "")
        if not chance:
            return "has no win"
        return f"wins {how}" if chance == 1 else f"has {_odds(chance)}"

    side, (*others, last) = side_name(answer.side), answer.cases
    if not others:
        return f"Whatever comes next, the {side} {result(last)}."
    rows = [[_condition(answer, case.moves), result(case)] for case in answer.cases]
    if isinstance(last.moves[0], do.Realign | do.Contest):
        rows[-1][0] = "the dice fall otherwise"
    return Table(["If", f"The {side}"], rows)


def _condition(answer: "WinAnswer", moves: list[do.Action]) -> str:
    first, enemy = moves[0], side_name(OPPONENT[answer.side])
    if isinstance(first, do.Coup | do.Space | do.War | do.Escape) and first.by == answer.side:
        return f"the die is {_numbers([getattr(move, 'die', 0) for move in moves])}"
    if isinstance(first, do.Realign | do.Contest):
        pairs = [getattr(move, "dice", {}) for move in moves]
        gaps = [dice[answer.side] - dice[OPPONENT[answer.side]] for dice in pairs]
        if min(gaps) > 0:
            return f"its die is higher by {_numbers(gaps)}"
        return f"its die less the {enemy}'s is {_numbers(gaps)}"
    if isinstance(first, do.Discard | do.Take):
        return f"the card is {_cards(moves)}"
    if isinstance(first, do.Play) and all(isinstance(move, do.Play) for move in moves):
        return f"the {enemy} plays {_cards(moves)}"
    return "the " + listed((_planned(move).rstrip(".") for move in moves), "or")


def _numbers(numbers: list[int]) -> str:
    low, high = min(numbers), max(numbers)
    is_run = len(numbers) == high - low + 1 > 2
    return f"{low} to {high}" if is_run else listed(sorted(numbers), "or")


def _cards(moves: list[do.Action]) -> str:
    picks = (getattr(move, "cards", None) or [getattr(move, "card", "")] for move in moves)
    names = [*dict.fromkeys(listed(map(card_name, sorted(cards))) for cards in picks)]
    if len(names) > _MOST_CARDS_NAMED:
        return f"{names[0]} or any of {len(names) - 1} more"
    return listed(names, "or")


def _why(answer: "WinAnswer") -> Document:
    is_forced = [reason.move for reason in answer.why] == answer.line
    heading = "Why it works" if is_forced else "One way that it goes, with best play"
    moves = [Document(describe_move(each.move) or "", reasons=each.follows) for each in answer.why]
    return Document(heading, body=[Bullets(moves, numbered=True)])
