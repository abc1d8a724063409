"""What the differences between two accounts come to, claiming no more than was tried."""

from collections.abc import Sequence

from msgspec import Struct

from referee.accounts.merge import Accounts, Conflict
from referee.record import SUPERPOWERS, AnyRecord
from referee.verdict import Result, Verdict
from referee.words import counted, describe_result, listed, places, player_name, side_name
from solver.deadline import Deadline
from solver.rulings.differences import (
    MOST_MIXED,
    AccountNames,
    Difference,
    common_result,
    deciding,
    every_mix,
    result_of,
)


class Upshot(Struct, frozen=True):
    """A ruling's opening words. They begin with a result only if it stands whoever is right.

    `mixable` are the accounts, if `found` are their conflicts and nothing else.
    """

    found: Sequence[Difference]
    versions: Sequence[Verdict]
    mixable: Accounts | None
    names: AccountNames
    agreed: AnyRecord
    deadline: Deadline

    def text(self) -> str:
        """Also marks the difference that decides, if one does."""
        conflict, versions = f"The accounts conflict {_where(self.found)}", self.versions
        if common := common_result(versions):
            return f"{self._whoever_is_right(common)}. {conflict}."
        if any(verdict.violations for verdict in versions):
            legal = self._legal_alone() + self._legal_mixes()
            return f"{conflict}, so no result stands yet. {legal}"
        if any(verdict.status == "undecided" for verdict in versions):
            return f"{conflict}."
        if result_of(versions[0]) == result_of(versions[1]):
            return f"{conflict}. By each of them {self._gist(versions[0])}."
        return f"{conflict}, and {self._what_decides()}."

    def _whoever_is_right(self, common: Verdict) -> str:
        result = self._gist(common, article="The")
        if len(self.found) == 1:
            return f"{result} either way"
        if not (mixes := self._mixes()):
            return f"{result} by each account as a whole; mixes of them were not tried"
        if any(result_of(mix) != result_of(common) for mix in mixes if mix):
            return f"{result} by each account as a whole, but not by every mix of them"
        proviso = "" if all(mixes) else " that the rules allow"
        return f"{result} either way, in every mix of the two accounts{proviso}"

    def _legal_alone(self) -> str:
        for name, verdict in zip(self.names, self.versions, strict=True):
            if not verdict.violations:
                return f"Only {name} is legal by itself: by it, {self._gist(verdict)}."
        return "Neither is legal by itself."

    def _legal_mixes(self) -> str:
        """An account that is spoilt by one slip may still be right about the rest."""
        gists = {self._gist(mix) for mix in self._mixes() if mix}
        if len(gists) == 1:
            return f" In every mix of the two that the rules allow, {gists.pop()}."
        return " Legal mixes of the two lead to different results." if gists else ""

    def _mixes(self) -> list[Verdict | None]:
        if self.mixable and 1 < len(self.found) <= MOST_MIXED:
            return list(every_mix(self.mixable, self.deadline))
        return []

    def _what_decides(self) -> str:
        found, mixable = self.found, self.mixable
        index = 0 if len(found) == 1 else None
        if mixable and index is None:
            index = deciding(mixable, self.versions, self.deadline)
        if index is None:
            return "lead to different results"
        decisive = found[index]
        decisive.decides = True
        if mixable:
            decisive.turn_over = _spots(mixable, mixable.merged().conflicts[index])
        which = "that" if len(found) == 1 else f"the difference {_where([decisive])}"
        if not decisive.move or not all(decisive.moves or [None]):
            which = f"the difference on {decisive.subject}"
        look = f". Turn over {listed(decisive.turn_over)}" if decisive.turn_over else ""
        return f"{which} decides the result{look}"

    def _gist(self, verdict: Verdict, article: str = "the") -> str:
        """The result without its ending and score, on which two accounts may still differ."""

        def called(side: str) -> str:
            name = player_name(self.agreed.players, side)
            return f"{article} {name}" if side in SUPERPOWERS and name == side_name(side) else name

        if verdict.winners:
            wins = "wins" if verdict.winner else "share the win"
            return f"{listed(map(called, verdict.winners))} {wins}"
        if verdict.outcome in ("draw", "all-lose"):
            return f"{article} game is {'drawn' if verdict.outcome == 'draw' else 'lost by all'}"
        return describe_result(Result(verdict.outcome, ()))


def _where(found: Sequence[Difference]) -> str:
    moves = sorted({each.move for each in found})
    if len(moves) > MOST_MIXED:
        return f"on {counted(len(found), 'point')}"
    return f"at {places(moves)}"


def _spots(accounts: Accounts, conflict: Conflict) -> list[str]:
    spots = (
        accounts.game.spot(record, number, conflict.path)
        for record, number in zip(accounts.records, conflict.moves, strict=True)
        if number is not None
    )
    return list(dict.fromkeys(filter(None, spots)))
