"""What a ruling says of differing accounts and of suspected slips."""

from referee.words import places
from solver.rulings.adjudication import Ruling
from solver.rulings.suspects import Suspect

SUSPECTS_SHOWN = 5


def difference_lines(ruling: Ruling) -> list[str]:
    """Every difference but the one that is given as the violation."""
    told = {violation.message for violation in ruling.violations}
    others = [each for each in ruling.conflicts or () if each.text not in told]
    if len(ruling.conflicts or ()) == 1 and ruling.upshot:
        return []
    return [f"{f'Move {each.move}' if each.move else 'The start'}: {each.text}" for each in others]


def suspect_lines(ruling: Ruling) -> list[str]:
    """One suspect for each of the latest moves; the others by their moves alone."""
    suspects = ruling.suspects or []
    by_moves = {_moves_of(suspect): suspect for suspect in reversed(suspects)}
    shown = [each for each in suspects if each in by_moves.values()][:SUSPECTS_SHOWN]
    lines = [suspect.text for suspect in shown]
    if rest := [move for each in suspects if each not in shown for move in _moves_of(each)]:
        lines.append(f"Other corrections fit too, at {places(rest)}; --json has them all.")
    return lines


def _moves_of(suspect: Suspect) -> tuple[int, ...]:
    return tuple(each.move for each in suspect.corrections)
