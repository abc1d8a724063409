"""What the opponent threatens in its next turn, and every turn of the mover that stops it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from referee.deterrence_2x62 import catalogue as rule
from referee.deterrence_2x62.components import City
from referee.deterrence_2x62.legal import FinishedTurn, after_turn
from referee.deterrence_2x62.record import Record2X62, Turn, describe_turn
from referee.deterrence_2x62.rules.turn import after_passing
from referee.deterrence_2x62.state import Table
from referee.deterrence_2x62.view import seen_by
from referee.errors import Illegal, Unreadable
from referee.record import OPPONENT, Superpower
from referee.words import listed, side_name, title
from solver.deadline import Deadline
from solver.deterrence_2x62.questions.patterns import essential_declarations, summarise
from solver.deterrence_2x62.search.forcing import ForcedWins, builds_unseen
from solver.deterrence_2x62.tables import (
    OPEN_HAND,
    Asked,
    missing_hands,
    require_mover,
    unfinished,
    unseen,
)
from solver.inquiry import Answer


class Cause(Struct):
    """What so many `turns` have in common, and the `ways` to play them."""

    text: str
    turns: int
    ways: list[str]


class Reason(NamedTuple):
    """A cause in words. `rank` is the order of the rules, so that no way needs exceptions."""

    rank: int
    text: str


def _of_threats(threats: Sequence[FinishedTurn]) -> list[Cause]:
    groups = _grouped((_how_it_ends(end), moves) for moves, end in threats)
    return [Cause(text, len(turns), [*map(describe_turn, turns)]) for text, turns in groups]


def _of_stops(
    stops: Sequence[FinishedTurn], losing: list[Turn], threats: Sequence[FinishedTurn]
) -> list[Cause]:
    reasons = [(_why_it_holds(after, threats), moves) for moves, after in stops]
    reasons.sort(key=lambda each: each[0].rank)
    return _cases(((reason.text, moves) for reason, moves in reasons), losing)


def _of_blunders(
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


class DefendAnswer(Answer):
    """The answer of `defend`.

    `stops` are those of the `turns` after which the opponent has no win with known cards.
    `unseen` names the opponent's cards that were not seen, and may hold other threats.
    `causes` groups the turns that `summary` tells of, and `threat_causes` the threats.
    """

    side: str
    threatened: bool
    threats: list[Turn]
    turns: int
    stops: list[Turn]
    summary: list[str]
    unseen: str | None
    threat_causes: list[Cause]
    causes: list[Cause]


def defend(inquiry: Asked, open_hand: bool = False) -> DefendAnswer:
    record = inquiry.record
    table = unfinished(record)
    side = table.mover
    notes = [*require_mover(inquiry, table), *missing_hands(record)]
    if open_hand:
        notes.insert(0, OPEN_HAND)
    else:
        table = unfinished(_as_known(record, side))
        table.supply = table.supply.face_down()
    if hidden := unseen(table, side):
        raise Unreadable(f"the turns to choose from depend on what was not seen: {hidden}")

    safe: list[FinishedTurn] = []
    unsafe: list[FinishedTurn] = []
    for played, is_safe in graded_turns(table, inquiry.deadline):
        (safe if is_safe else unsafe).append(played)
    stops, losing = [played.moves for played in safe], [played.moves for played in unsafe]
    idle = after_passing(table)
    opponent = ForcedWins(table, OPPONENT[side], inquiry.deadline, wary=False)
    threatened = opponent.is_won(idle, 1)
    threats = essential_declarations(idle)
    if not (threats or idle.result) and (on_score := opponent.winning_turn(idle, 1)):
        threats = [on_score.moves]
    # Under a threat it is the stops that are few, and otherwise the blunders.
    wins = [FinishedTurn(moves, after_turn(idle, moves)) for moves in threats]
    if threatened:
        summary, causes = summarise(stops, losing), _of_stops(safe, losing, wins)
    else:
        summary, causes = summarise(losing, stops), _of_blunders(unsafe, stops, opponent)
    turns, hidden = len(stops) + len(losing), unseen(table, OPPONENT[side])
    return DefendAnswer(
        side,
        threatened,
        threats,
        turns,
        stops,
        summary,
        hidden,
        _of_threats(wins),
        causes,
        notes=notes,
    )


def _as_known(record: Record2X62, side: Superpower) -> Record2X62:
    """The hands that a position lists are given, but what the opponent draws after it is not."""
    view = seen_by(record, side)
    if record.position and view.position:
        return replace(view, position=replace(view.position, hands=record.position.hands))
    return view


def graded_turns(table: Table, deadline: Deadline) -> Iterator[tuple[FinishedTurn, bool]]:
    """Each distinct turn of the mover, and whether it leaves the opponent without a win in one.

    The mover plays no unseen card, and one that it buys is taken to be a blank.
    """
    opponent = ForcedWins(table, OPPONENT[table.mover], deadline, wary=False)
    for played in opponent.turns_of(table, 1):
        if not builds_unseen(played.moves):
            yield played, not opponent.is_won(played.table, 1)
