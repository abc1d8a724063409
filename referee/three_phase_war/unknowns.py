"""Dice that nobody noted. Each was a hit or a miss, so both are tried."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from referee.errors import Illegal, Unreadable
from referee.state import Trace
from referee.three_phase_war import catalogue as rule
from referee.three_phase_war.components import FACES, Phase
from referee.three_phase_war.record import Resolve, WarMove, WarRecord
from referee.three_phase_war.rules import master, start
from referee.three_phase_war.state import War
from referee.verdict import UNFINISHED

MOST_TRIALS = 2**14

Filling = dict[Phase, list[int]]
Play = Callable[[War, Sequence[WarMove]], None]


class _Unseen(int):
    """A face that stands for a hit or a miss, and is never shown as a number."""

    def __str__(self) -> str:
        return "?"


_MISS, _HIT = _Unseen(1), _Unseen(FACES)


def assume_unknown_dice(war: War, record: WarRecord, play: Play) -> None:
    """Give a war at its start the faces that keep the record legal longest, and all its endings."""
    gaps = [
        (at, move)
        for at, move in enumerate(record.moves)
        if isinstance(move, Resolve) and not move.seed and None in (move.dice or ())
    ]
    if not gaps:
        return
    search = _Search(record, play, war.trace.let_stand if war.trace else frozenset())
    fillings: list[Filling] = [{}]
    for at, move in gaps:
        fillings = search.extended(fillings, at, move)
    runs = [search.run(filling, len(record.moves)) for filling in fillings]
    furthest = max(reached for reached, _ in runs)
    best = [end for reached, end in runs if reached == furthest]
    war.assumed_faces = best[0].assumed_faces
    war.endings_after = {furthest: [end.result or UNFINISHED for end in best]}
    if gaps[0][0] <= furthest < len(record.moves):
        war.notes.append(
            f"Move {furthest + 1} breaks a rule whatever the unknown dice showed. "
            "The reason that is given holds for one way of filling them in."
        )
    for at, move in reversed(gaps):
        if any(end.assumed_faces[move.phase] != war.assumed_faces[move.phase] for end in best):
            war.doubtful_from = at + 1


class _Search:
    """A search for the faces of unknown dice under which a record is legal."""

    def __init__(self, record: WarRecord, play: Play, let_stand: frozenset[int]) -> None:
        self._record, self._play, self._let_stand = record, play, let_stand

    def run(self, filling: Filling, moves: int) -> tuple[int, War]:
        """How many of so many moves are legal with these faces, and the war after them."""
        war = start.start(self._record, Trace(self._let_stand))
        war.assumed_faces = filling
        try:
            self._play(war, self._record.moves[:moves])
        except Illegal:
            return war.move - 1, war
        return moves, war

    def extended(self, fillings: list[Filling], at: int, move: Resolve) -> list[Filling]:
        """One filling for each way in which the phase may have ended, or else some that fail."""
        if len(fillings) * 2 ** (move.dice or []).count(None) > MOST_TRIALS:
            raise Unreadable(
                f"move {at + 1} has too many unknown dice to try every hit and miss; fill some in"
            )
        legal: dict[object, Filling] = {}
        failing = []
        for earlier in fillings:
            reached, war = self.run(earlier, at)
            ways = [{move.phase: faces} | earlier for faces in _ways(move)]
            excuse = ways[0]
            for filling in ways if reached == at else ():
                try:
                    legal.setdefault(self._outcome(war, filling, move), filling)
                except Illegal as illegal:
                    # That the dice run out may be the filling's fault, and not the record's.
                    excuse = excuse if illegal.rule is rule.DICE else filling
            failing.append(excuse)
        return list(legal.values()) or failing

    def _outcome(self, before: War, filling: Filling, move: Resolve) -> object:
        war = before.copy()
        war.assumed_faces, war.move = filling, war.move + 1
        if war.move in self._let_stand:
            war.trace = Trace(self._let_stand)
        master.resolve(war, move)
        return *war.holdings.values(), *war.score.values(), frozenset(war.captor.items())


def _ways(move: Resolve) -> Iterator[list[int]]:
    return map(list, product(*([face] if face else [_MISS, _HIT] for face in move.dice or ())))
