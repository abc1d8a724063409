"""A record as a run of moments, for the terminal and the page alike."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from brink.document.model import Inline, RuleNote
from brink.games.registry import presenter_of
from brink.wording.verdicts import state_of_play
from referee import registry
from referee.errors import Illegal
from referee.record import AnyRecord
from referee.state import State, Trace, TraceStep
from referee.verdict import Verdict, Violation
from referee.words import cite
from solver.rulings.adjudication import Ruling


class Moment(Struct, kw_only=True):
    """A move with all that is said of it. The start is move 0. A play's first move `opens` it."""

    move: int
    title: str
    chapter: str = ""
    opens: bool = True
    lines: list[Inline] = []
    standing: str = ""
    is_illegal: bool = False

    @property
    def heading(self) -> str:
        return f"Move {self.move}: {self.title}" if self.move else self.title

    def reworded(self, word: Callable[[str], str]) -> "Moment":
        def of_line(line: Inline) -> Inline:
            parts = line if isinstance(line, tuple) else (line,)
            return tuple(word(part) if isinstance(part, str) else part for part in parts)

        return replace(self, title=word(self.title), lines=[*map(of_line, self.lines)])


def moments(
    record: AnyRecord, verdict: Verdict | None, before_play: Callable[[State], None] | None = None
) -> Iterator[tuple[Moment, State | None]]:
    """Each moment with the state after it, which is one object throughout.

    A move that is refused comes last, and has no state.
    """
    game, narrator = registry.load(record.game), presenter_of(record.game).narrator()
    ruling = verdict if isinstance(verdict, Ruling) else None
    stop = stop_of(verdict) if verdict else None
    if stop and not stop.move:
        return
    trace = Trace(frozenset(ruling.let_stand if ruling else ()))
    reasoning = ruling.reasoning if ruling else trace.steps

    def told(moment: Moment) -> Moment:
        steps = _of_move(reasoning, moment.move)
        fouls = [each for each in verdict.violations if each.move == moment.move] if verdict else []
        moment.lines = [*faults(fouls), *map(step_line, steps)]
        moment.is_illegal = bool(fouls)
        is_end = verdict and verdict.outcome != "unfinished" and moment.move == len(record.moves)
        moment.standing = "" if is_end or state.result else state_of_play(game, state)
        return moment

    with suppress(Illegal):
        state = game.start(record, trace)
        yield told(Moment(move=0, title="The start")), state
        for number, move in enumerate(record.moves, 1):
            moment = Moment(
                move=number, title=game.describe(move), chapter=narrator.chapter(state, move)
            )
            moment.opens = number == 1 or not narrator.continues(state, move)
            if stop and number == stop.move:
                moment.opens = moment.is_illegal = True
                # A ruling has begun with the fault.
                moment.lines = [] if ruling else faults([stop])
                moment.standing = "The board is shown as it was before this move."
                yield moment, None
                return
            if moment.opens and before_play:
                before_play(state)
            game.play(state, [move])
            yield told(moment), state


def start_of_last_play(record: AnyRecord, trace: Trace) -> tuple[int, State]:
    """The move that opens it, and the state at the end."""
    game, narrator = registry.load(record.game), presenter_of(record.game).narrator()
    state, first = game.start(record, trace), 0
    for number, move in enumerate(record.moves, 1):
        first = first if narrator.continues(state, move) else number
        game.play(state, [move])
    return first, state


def stop_of(verdict: Verdict) -> Violation | None:
    """The violation at which judging stopped."""
    let_stand = verdict.let_stand if isinstance(verdict, Ruling) else []
    return next((each for each in verdict.violations[-1:] if each.move not in let_stand), None)


def faults(violations: Iterable[Violation]) -> list[Inline]:
    lines: list[Inline] = []
    for each in violations:
        lines.append((each.message, RuleNote(each.rule, each.section)))
        lines += [cite(fact) for fact in each.conflict or ()]
    return list(dict.fromkeys(lines))


def step_line(step: TraceStep) -> Inline:
    return (step.text, RuleNote(step.rule, step.section)) if step.rule else step.text


def _of_move(steps: list[TraceStep], move: int) -> list[TraceStep]:
    key = attrgetter("move")
    return steps[bisect_left(steps, move, key=key) : bisect_right(steps, move, key=key)]
