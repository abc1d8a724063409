"""The ruling on a position that gives only some facts: one that holds whatever the others are.

If there is none, the verdict is undecided, and asks for the facts that make the difference.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from msgspec.structs import replace

from referee.conclusion import conclusion
from referee.errors import Illegal
from referee.judge import refusal, violation
from referee.record import SUPERPOWERS
from referee.state import Trace, TraceStep
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import CARDS, ERA_BEGINS, ERA_OF
from referee.twilight_struggle.catalogue import EVENTS
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.partial.unknowns import NOT_KNOWN, Fact, Fork
from referee.twilight_struggle.partial.worlds import World, Worlds
from referee.twilight_struggle.record import Position, TwilightRecord
from referee.twilight_struggle.rules.dice import has_blank, is_partial
from referee.twilight_struggle.rules.hands import UNSEEN_HANDS
from referee.twilight_struggle.rules.moves import due
from referee.verdict import UNFINISHED, Result, Verdict
from referee.words import listed
from solver.deadline import Deadline
from solver.game import Settlement
from solver.twilight_struggle.missing_facts import request_for

HashableT = TypeVar("HashableT", bound=Hashable)

# About a second's worth. Past it, more facts are asked for.
MOST_WORLDS = 2000
# A run with more forks than this, as when a region is scored, has too many others beside it.
MOST_FORKS = 24
_WORLDS_FOR_AN_EXCUSE = 200
_CLOCK = re.compile(r"action round \d of turn \d+")
WHATEVER = "The ruling holds whatever the facts that were not given"
AN_EXAMPLE = "The reason is that of one way to fill in those facts. No other way gets further."


class _TooMany(Exception):
    """There are more worlds than can be tried. They differ in these facts."""

    def __init__(self, facts: set[Fact]) -> None:
        self.facts = {fact for fact in facts if fact.kind in ("influence", "die")} or facts


def settle_dispute(record: TwilightRecord, deadline: Deadline, trace: Trace | None) -> Settlement:
    let_stand = trace.let_stand if trace else frozenset()

    def asking(request: str) -> Settlement:
        return Settlement(Verdict.of(record.game, "undecided", message=request), record)

    try:
        worlds, unsettled = _worlds_of(record, let_stand, deadline)
    except _TooMany as many:
        return asking(request_for(many.facts, "The ruling may depend on"))
    facts = _facts_that_matter(worlds, _faults if unsettled else _gist)
    if facts := facts or _unfinished_moves(record, worlds):
        return asking(request_for(facts, "The ruling depends on"))
    # The world that was put to the most tests fails for a reason that rests on the fewest.
    example = max(worlds, key=lambda world: (_is_plain(world), len(world.path)))
    if facts := {*_excuses(record, example.stopped_at, let_stand, deadline)}:
        return asking(request_for(facts, "The ruling depends on"))
    if gap := _gap(record, example):
        return asking(gap)
    verdict = _verdict(record, worlds, example)
    if unsettled and not example.illegal:
        if not _is_harmless(record):
            legal = "Every move is legal, but what" if not example.trace.fouls else "What"
            return asking(request_for(unsettled, f"{legal} comes of the last one depends on"))
        verdict.message = request_for(unsettled, "What comes of the last roll depends on")
        del verdict.notes[1:]
    if trace:
        trace.fouls = example.trace.fouls
    return Settlement(verdict, record, let_stand, steps=_steps(worlds))


def _worlds_of(
    record: TwilightRecord, let_stand: frozenset[int], deadline: Deadline
) -> tuple[list[World], set[Fact]]:
    """All of them; or else enough to tell what is legal, and the facts that make the rest many."""
    try:
        return _all(Worlds(GAME, record, let_stand), deadline), set()
    except _TooMany as many:
        return _all(Worlds(GAME, record, let_stand, is_for_legality=True), deadline), many.facts


def _is_harmless(record: TwilightRecord) -> bool:
    """Whether the last move cannot end the game: a realignment, short of the end of a turn."""
    assert record.position
    return isinstance(record.moves[-1], do.Realign) and "round" in record.position.unknown


def _all(worlds: Worlds, deadline: Deadline) -> list[World]:
    found: list[World] = []
    for world in worlds:
        deadline.remaining()
        found.append(world)
        if len(found) > MOST_WORLDS or len(world.path) > MOST_FORKS:
            raise _TooMany({fact for each in found for fork in each.path for fact in fork.facts})
    return [world for world in found if not world.is_implied_away]


def _result(world: World) -> Result:
    table = world.table
    result = (table.result or table.final_result) if table and not world.illegal else None
    if result and result.score and not all(isinstance(n, int) for n in result.score.values()):
        return replace(result, score=None)
    return result or UNFINISHED


def _faults(world: World) -> Hashable:
    return world.stopped_at, tuple(move for move, _ in world.trace.fouls)


def _gist(world: World) -> Hashable:
    result = _result(world)
    return _faults(world), result.outcome, result.winners, result.ended_by


def _facts_that_matter(worlds: Sequence[World], ruling: Callable[[World], Hashable]) -> set[Fact]:
    """Those of each fork whose ways do not all lead to the same rulings."""
    rulings: dict[tuple[Fork, ...], dict[Fork, set[Hashable]]]
    rulings = defaultdict(lambda: defaultdict(set))
    for world in worlds:
        gist = ruling(world)
        for depth, fork in enumerate(world.path):
            rulings[world.path[:depth]][fork].add(gist)
    return {
        fact
        for ways in rulings.values()
        if len({*map(frozenset, ways.values())}) > 1
        for fact in next(iter(ways)).facts
    }


def _unfinished_moves(record: TwilightRecord, worlds: Sequence[World]) -> set[Fact]:
    """What keeps later moves from being judged at all: an unseen target, or half a move."""
    stuck = next((w.table for w in worlds if w.table and w.table.needs_search), None)
    return {
        Fact("rest", of=str(number))
        for number, move in enumerate(record.moves, 1)
        if stuck and (is_partial(move) or has_blank(move, stuck.ask))
    }


def _gap(record: TwilightRecord, world: World) -> str | None:
    """A move that comes too early shows a line to be missing from the dispute, not a foul."""
    if not (world.stopped_at and world.table and world.table.result is None):
        return None
    move, ask = record.moves[world.stopped_at - 1], world.table.ask
    is_its_turn = ask.side in (None, move.by)
    if move.is_aside or isinstance(move, do.Lift) or (is_its_turn and type(move) in ask.accepts):
        return None
    is_operation = isinstance(move, do.Place | do.Coup | do.Realign | do.Space)
    is_wrong_use = is_operation and is_its_turn and ask.grant is not None
    is_after_the_play = ask.topic == "round" and not is_its_turn and not isinstance(move, do.Timed)
    if is_wrong_use or is_after_the_play:
        return None
    task = _CLOCK.sub("a card", due(ask)).replace(NOT_KNOWN, "?")
    return f"Before move {world.stopped_at}, {task}. Add a line that says what it did."


def _is_plain(world: World) -> bool:
    return not world.illegal or NOT_KNOWN not in world.illegal.message


def _excuses(
    record: TwilightRecord, move: int | None, let_stand: frozenset[int], deadline: Deadline
) -> Iterator[Fact]:
    """An event that nobody named, or an empty hand, that would make an illegal move legal."""
    assert record.position
    position, record = record.position, replace(record, moves=record.moves[:move])

    def is_legal_in(worlds: Worlds) -> bool:
        deadline.remaining()
        tried = islice(worlds, _WORLDS_FOR_AN_EXCUSE)
        return any(not (world.illegal or world.is_implied_away) for world in tried)

    if not move:
        return
    for fact, excused in _with_one_more_effect(position):
        if is_legal_in(Worlds(GAME, replace(record, position=excused), let_stand)):
            yield fact
    for side in SUPERPOWERS if "hands" in position.unknown else ():
        if is_legal_in(Worlds(GAME, record, let_stand, emptied=side)):
            yield Fact("hands", side)


def _with_one_more_effect(position: Position) -> Iterator[tuple[Fact, Position]]:
    if "effects" not in position.unknown:
        return
    for card, face in CARDS.items():
        for side in [face.side] if face.side else SUPERPOWERS:
            if face.lasts:
                effects = position.effects | {side: [*position.effects.get(side, ()), card]}
                earliest = ERA_BEGINS[ERA_OF[card]] if "turn" in position.unknown else 1
                turn = max(position.turn, earliest)
                yield Fact("effects", side, card), replace(position, effects=effects, turn=turn)


def _verdict(record: TwilightRecord, worlds: Sequence[World], example: World) -> Verdict:
    assert record.position
    notes = [_assumptions(record.position)]
    if example.illegal:
        first = violation(record, example.stopped_at or 0, example.illegal)
        first.message = _reason(example.illegal, record.position)
        faults = (world.illegal for world in worlds if world.illegal)
        alike = {_reason(each, record.position) for each in faults if each.rule.id == first.rule}
        verdict = refusal(record, first)
        # A choice is out of place if its event came to nothing.
        before = (step for step in _steps(worlds) if step.move == first.move - 1)
        notes[:0] = [step.text for step in before if step.rule == EVENTS.id]
        notes += [AN_EXAMPLE] * (len(alike) > 1)
    else:
        verdict = conclusion(record, [*map(_result, worlds)])
        verdict.message = verdict.message or _next_decision(worlds)
    tables = [world.table for world in worlds if world.table]
    common = _in_all([table.notes for table in tables]) if tables else []
    said = [UNSEEN_HANDS] if "hands" in record.position.unknown else []
    verdict.notes = [*notes, *(n for n in common if n not in said and NOT_KNOWN not in n)]
    return verdict


def _reason(illegal: Illegal, position: Position) -> str:
    """Without a turn, a round or a number that nobody gave."""
    message = illegal.message.replace(NOT_KNOWN, "?")
    is_timed = {"turn", "round"}.isdisjoint(position.unknown)
    return message if is_timed else _CLOCK.sub("its action round", message)


def _assumptions(position: Position) -> str:
    taken = {
        "effects": "no lasting event is in play but those named",
        "hands": "each side held the cards that it used",
    }
    assumed = [text for field, text in taken.items() if field in position.unknown]
    return f"{WHATEVER}, provided that {listed(assumed)}." if assumed else f"{WHATEVER}."


def _next_decision(worlds: Sequence[World]) -> str | None:
    """Said only in the middle of a play, where the lines may stop short of the dispute."""
    asks = [w.table.ask for w in worlds if w.table and _result(w) == UNFINISHED]
    tasks = {due(ask) for ask in asks}
    is_between_plays = any(ask.topic in ("round", "headline", "unseen") for ask in asks)
    if is_between_plays or len(tasks) != 1 or NOT_KNOWN in min(tasks):
        return None
    return f"The play is not over: {min(tasks)}."


def _steps(worlds: Sequence[World]) -> list[TraceStep]:
    """The reasoning that is the same in every world, so that it shows no made-up number."""
    return [step for step in _in_all([w.trace.steps for w in worlds]) if NOT_KNOWN not in step.text]


def _in_all(lists: Sequence[Sequence[HashableT]]) -> list[HashableT]:
    common = set(lists[0]).intersection(*lists)
    return [item for item in lists[0] if item in common]
