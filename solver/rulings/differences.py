"""The differences between two accounts in words, and what they come to."""

from collections.abc import Sequence

from msgspec import Struct

from referee.accounts.merge import Accounts, Conflict, MoveNumbers
from referee.game import AnyGame
from referee.verdict import Result, Verdict
from referee.words import counted, describe_result, listed, places, sentence, side_name
from solver.checking import check
from solver.deadline import Deadline
from solver.rulings.versions import MOST_MIXED, Contradiction, deciding, every_mix, result_of

ORDINALS = ("first", "second")
NOT_TOGETHER = "Each account is possible alone, but not together."


class Difference(Struct, omit_defaults=True):
    """One entry of a ruling's `conflicts`. `moves` is the move's number in each account."""

    move: int
    about: str
    text: str
    moves: MoveNumbers | None = None
    decides: bool = False
    # The hidden pieces that would show who is right.
    turn_over: list[str] = []


def described(conflict: Conflict) -> Difference:
    says = [
        f"The {ordinal} says{f' (its move {number})' if number else ''}: {version.rstrip('.')}."
        if version
        else f"The {ordinal} has nothing here."
        for ordinal, number, version in zip(
            ORDINALS, conflict.moves, conflict.versions, strict=True
        )
    ]
    text = " ".join([f"The accounts differ on {conflict.about}.", *says])
    return Difference(conflict.move, conflict.about, text, conflict.moves)


def contradicted(found: Contradiction, game: AnyGame, deadline: Deadline) -> Difference:
    """A difference that no one entry shows: what one account adds cannot be, given the other."""
    source, record = found.source, found.merged.record
    numbers = [origin[source.account] for origin in found.merged.origins]
    move = numbers.index(source.move) + 1 if source.move else 0
    added = f"move {source.move}" if move else "start"
    faults = check(record, deadline.remaining()).violations
    why = [text for f in faults for text in (f.message, *(c.text for c in f.conflict or ()))]
    misfit = f"The {ORDINALS[source.account]} account's {added} does not fit the other account."
    spot = game.spot(record, move, source.path)
    text = " ".join([misfit, *why])
    return Difference(move, spot or "what is possible", text, turn_over=[spot] if spot else [])


def upshot(
    found: Sequence[Difference],
    versions: Sequence[Verdict],
    mixable: Accounts | None,
    deadline: Deadline,
) -> str:
    """What matters about the differences, claiming no more than was tried. Marks one that decides.

    `mixable` are the accounts, if `found` are their conflicts and nothing else.
    """
    where = _where(found)
    possible = [at for at, verdict in enumerate(versions) if not verdict.violations]
    if len(possible) < len(versions):
        said = f"The accounts conflict {where}. Neither is legal by itself."
        for only in possible:
            said = f"The accounts conflict {where}. Only the {ORDINALS[only]} is legal by itself: "
            said += f"by it, {_gist(versions[only])}."
        return said + _of_legal_mixes(mixable if 1 < len(found) <= MOST_MIXED else None, deadline)
    if any(verdict.status == "undecided" for verdict in versions):
        return f"The accounts conflict {where}."
    if result_of(versions[0]) == result_of(versions[1]):
        return _alike(found, versions[0], mixable, deadline)
    index = 0 if len(found) == 1 else deciding(mixable, versions, deadline) if mixable else None
    if index is None:
        return f"The accounts conflict {where}, and lead to different results."
    decisive = found[index]
    decisive.decides = True
    if mixable:
        decisive.turn_over = _spots(mixable, mixable.merged().conflicts[index])
    which = "that" if len(found) == 1 else f"the difference {_where([decisive])}"
    if not decisive.move or not all(decisive.moves or [None]):
        which = f"the difference on {decisive.about}"
    look = f" Turn over {listed(decisive.turn_over)}." if decisive.turn_over else ""
    return f"The accounts conflict {where}, and {which} decides the result.{look}"


def _alike(
    found: Sequence[Difference], verdict: Verdict, mixable: Accounts | None, deadline: Deadline
) -> str:
    conflict = f"The accounts conflict {_where(found)}"
    if not verdict.winners:
        return f"{conflict}. By each of them {_gist(verdict)}."
    wins = sentence(_gist(verdict))[:-1]
    if len(found) == 1:
        return f"{wins} either way. {conflict}."
    if mixable and len(found) <= MOST_MIXED:
        mixes = list(every_mix(mixable, deadline))
        if all(result_of(mix) == result_of(verdict) for mix in mixes if mix):
            proviso = "" if all(mixes) else " that the rules allow"
            return f"{wins} either way, in every mix of the two accounts{proviso}. {conflict}."
        return f"{wins} by each account as a whole, but not by every mix of them. {conflict}."
    return f"{wins} by each account as a whole; mixes of them were not tried. {conflict}."


def _of_legal_mixes(mixable: Accounts | None, deadline: Deadline) -> str:
    """An account that is spoilt by one slip may still be right about the rest."""
    gists = {_gist(mix) for mix in every_mix(mixable, deadline) if mix} if mixable else set()
    if len(gists) == 1:
        return f" In every mix of the two that the rules allow, {gists.pop()}."
    return " Legal mixes of the two lead to different results." if gists else ""


def _gist(verdict: Verdict) -> str:
    """The result without its ending and score, on which two accounts may still differ."""
    if verdict.winner in ("ussr", "usa"):
        return f"the {side_name(verdict.winner or '')} wins"
    return describe_result(Result(verdict.outcome, tuple(verdict.winners)))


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
