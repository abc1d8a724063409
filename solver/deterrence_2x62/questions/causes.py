"""Turns in groups, by why they win, hold or lose."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from referee.deterrence_2x62 import catalogue as rule
from referee.deterrence_2x62.components import City
from referee.deterrence_2x62.legal import FinishedTurn, after_turn
from referee.deterrence_2x62.record import Turn, describe_turn
from referee.deterrence_2x62.state import Table
from referee.errors import Illegal
from referee.record import OPPONENT
from referee.words import listed, side_name, title
from solver.deterrence_2x62.questions.patterns import summarise
from solver.deterrence_2x62.search.forcing import ForcedWins


class Cause(Struct):
    """What so many `turns` have in common, and the `ways` to play them."""

    text: str
    turns: int
    ways: list[str]


class Reason(NamedTuple):
    """A cause in words. `rank` is the order of the rules, so that no way needs exceptions."""

    rank: int
    text: str


def of_threats(threats: Sequence[FinishedTurn]) -> list[Cause]:
    groups = _grouped((_how_it_ends(end), moves) for moves, end in threats)
    return [Cause(text, len(turns), [*map(describe_turn, turns)]) for text, turns in groups]


def of_stops(
    stops: Sequence[FinishedTurn], losing: list[Turn], threats: Sequence[FinishedTurn]
) -> list[Cause]:
    reasons = [(_why_it_holds(after, threats), moves) for moves, after in stops]
    reasons.sort(key=lambda each: each[0].rank)
    return _cases(((reason.text, moves) for reason, moves in reasons), losing)


def of_blunders(
    blunders: Sequence[FinishedTurn], safe: list[Turn], opponent: ForcedWins
) -> list[Cause]:
    def why(after: Table) -> str:
        win = None if after.result else opponent.winning_turn(after, 1)
        return f"then {_how_it_ends(win.table if win else after)}"

    return _cases(((why(after), moves) for moves, after in blunders), safe)


def _cases(labelled: Iterable[tuple[str, Turn]], others: list[Turn]) -> list[Cause]:
    """A turn belongs to the first of the causes that has a way which fits it."""
    groups, causes = _grouped(labelled), []
    for at, (text, turns) in enumerate(groups):
        later = [turn for _, rest in groups[at + 1 :] for turn in rest]
        causes.append(Cause(text, len(turns), summarise(turns, [*others, *later])))
    return causes


def _grouped(labelled: Iterable[tuple[str, Turn]]) -> list[tuple[str, list[Turn]]]:
    groups = defaultdict(list)
    for text, turn in labelled:
        groups[text].append(turn)
    return list(groups.items())


def _how_it_ends(end: Table) -> str:
    if end.salvos:
        return f"{title(end.salvos[0].source)} destroys {title(end.salvos[0].target)}"
    if end.result is None:
        return f"the {side_name(OPPONENT[end.mover])} wins on the final score"
    how = "at a peace" if end.result.ended_by == "peace" else "on the final score"
    return f"the {side_name(end.result.winners[0])} wins {how}"


def _why_it_holds(after: Table, threats: Sequence[FinishedTurn]) -> Reason:
    """By the first requirement that each threat now fails."""
    if after.result:
        return Reason(0, f"the {side_name(after.result.winners[0])} wins first")
    enemy, is_hit = side_name(after.mover), defaultdict[City, bool](bool)
    for moves, end in threats:
        try:
            after_turn(after, moves)
        except Illegal as illegal:
            if illegal.rule == rule.NO_TREATIES:
                return Reason(1, "a treaty forbids the attack")
            if illegal.rule == rule.PEACE_TREATIES:
                return Reason(1, f"the {enemy} has too few treaties for a peace")
            if end.salvos:
                is_hit[end.salvos[0].target] |= illegal.rule == rule.RETALIATION
    fates = []
    if shielded := [title(city) for city, hit in is_hit.items() if not hit]:
        fates.append(f"batteries shield {listed(shielded)}")
    if avenged := [title(city) for city, hit in is_hit.items() if hit]:
        fates.append(f"a hit on {listed(avenged, 'or')} draws a retaliation that gets through")
    return Reason(2 + len(avenged), ", and ".join(fates) or f"the {enemy} loses its winning lead")
