"""What a ruling adds about wrong espionage marks: did they change what looked safe?"""

from collections.abc import Iterator, Mapping
from functools import cache

from msgspec.structs import replace

from referee.deterrence.arsenal import retaliations
from referee.deterrence.components import RING, Marks
from referee.deterrence.game import GAME
from referee.deterrence.record import Attack, Build, DeterrenceRecord
from referee.deterrence.rules.build import has_wrong_marks
from referee.errors import Unreadable
from referee.record import SUPERPOWERS, Superpower
from referee.words import listed, places, side_name, title
from solver.deadline import Deadline
from solver.deterrence.model.afterstate import Afterstate
from solver.deterrence.model.conditions import both
from solver.deterrence.model.view import View
from solver.deterrence.review import decisions, sure_declarations

Believed = Mapping[int, Marks]


def remarks(record: DeterrenceRecord, deadline: Deadline) -> Iterator[str]:
    for spy in SUPERPOWERS:
        wrong = {
            number: frozenset(move.marks)
            for number, move in enumerate(record.moves, 1)
            if isinstance(move, Build) and move.by != spy and move.marks and has_wrong_marks(move)
        }
        try:
            yield from _Spy(record, spy, deadline).weigh(wrong) if wrong else ()
        except Unreadable:
            unknown = "that takes the spy's own pieces to tell"
            yield f"{_marks_at(wrong)} may have changed what looked safe; {unknown}."


def _marks_at(believed: Believed) -> str:
    return f"The wrong {'marks' if len(believed) > 1 else 'mark'} at {places(believed)}"


class _Spy:
    """What looked safe to one side, at each moment at which that mattered."""

    def __init__(self, record: DeterrenceRecord, side: Superpower, deadline: Deadline) -> None:
        self._record, self._side, self._deadline = record, side, deadline
        declaring = (decision for decision in decisions(record, side) if decision.may_declare)
        moments = {len(record.moves), *(len(each.situation.record.moves) for each in declaring)}
        for number, move in enumerate(record.moves, 1):
            if isinstance(move, Attack) and move.by != side:
                moments |= {number - 1, number}
        # The last moment comes first: it is the one that a dispute is about.
        self._moments = sorted(moments, reverse=True)
        self._truly_safe = cache(lambda after: self._looks_safe(after, {}))

    def weigh(self, wrong: Believed) -> Iterator[str]:
        """Blame the fewest marks that misled together, and then weigh the rest in the same way."""
        name, rest = side_name(self._side), dict(wrong)
        while rest and (change := self._change(rest)):
            blamed = rest
            for number in rest:
                others = {at: marks for at, marks in blamed.items() if at != number}
                blamed = others if others and self._change(others) == change else blamed
            together = " together" * (len(blamed) > 1)
            yield f"{_marks_at(blamed)}{together} misled the {name}: {change}."
            rest = {at: marks for at, marks in rest.items() if at not in blamed}
        if not rest:
            return
        if any(seems is None for _, seems in self._appearances(rest)):
            yield (
                f"{_marks_at(rest)} came to contradict what the {name} saw, "
                "so what looked safe from then on cannot be told."
            )
        elif rest == wrong:
            yield f"{_marks_at(rest)} never changed what looked safe to the {name}."
        else:
            yield f"{_marks_at(rest)} would not alone have changed what looked safe."

    def _change(self, believed: Believed) -> str | None:
        for after, seems in self._appearances(believed):
            truly = self._truly_safe(after)
            if seems is None or truly is None:
                continue
            if false_hope := [each for each in seems if each not in truly]:
                return f"after move {after}, {listed(false_hope)} looked safe, though it was not"
            if hidden := [each for each in truly if each not in seems]:
                return f"after move {after}, {listed(hidden)} looked unsafe, though it was safe"
        return None

    def _appearances(self, believed: Believed) -> Iterator[tuple[int, list[str] | None]]:
        for after in self._moments:
            if after >= min(believed):
                yield after, self._looks_safe(after, believed)

    def _looks_safe(self, after: int, believed: Believed) -> list[str] | None:
        """What is safe in every world that fits those marks. None if no world fits them."""
        then = replace(self._record, moves=self._record.moves[:after])
        view = View(then, self._side, self._deadline, believed)
        is_waiting = view.evidence.attack and view.table.phase.retaliator != view.side
        if is_waiting or GAME.replay(then).result:
            return []
        if not view.worlds:
            return None
        if attack := view.evidence.attack:
            return list(dict.fromkeys(_sure_retaliations(view, attack)))
        return [*sure_declarations(Afterstate(view)), *self._sure_defence(view, after)]

    def _sure_defence(self, view: View, after: int) -> list[str]:
        """Whether the attack that came next could not have hit."""
        match self._record.moves[after : after + 1]:
            case [Attack(by=attacker, source=source)] if attacker != view.side:
                hits = both(view.board.has_command(source), view.board.hits_somewhere(source))
                return [] if view.count(hits) else [f"facing an attack from {title(source)}"]
        return []


def _sure_retaliations(view: View, attack: Attack) -> Iterator[str]:
    """For whichever city was hit, if the record does not say."""
    for hit in [attack.target] if attack.target else RING.of[view.side]:
        for answer in retaliations(view.table.arsenals(), hit):
            if view.is_certain(view.board.hits(answer.source, answer.target)):
                yield f"a retaliation from {title(answer.source)} on {title(answer.target)}"
