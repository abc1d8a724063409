"""Finding the reading of an entry that accounts for all of its lines.

The log does not mark which lines are choices and which are consequences, and it is silent when a
side declines. So the rules run beside it. At each decision some lines may be the answer, and each
way of reading them is tried until one leaves nothing over.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from msgspec import Struct

from referee.errors import Unreadable
from referee.record import OPPONENT, Forfeit
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import SCORING
from referee.twilight_struggle.outcomes import CardSeen
from referee.twilight_struggle.playdek import candidates, operations
from referee.twilight_struggle.playdek import entries as says
from referee.twilight_struggle.playdek.draft import Candidate, Draft, Refused
from referee.twilight_struggle.playdek.entries import AnyLine, LogLine
from referee.twilight_struggle.playdek.mismatches import Mismatches, settle_omissions, settle_strays
from referee.twilight_struggle.rules.hands import HELD, may_be_caught
from referee.twilight_struggle.rules.moves import due

Pick = Callable[[Iterator[Candidate]], Candidate | None]


class Interpretation(Struct, frozen=True):
    """A finished draft, with its forbidden choices. The game cannot go on if it `is_stuck`."""

    draft: Draft
    mismatches: Mismatches
    fouls: int
    # The fouls, and the mismatches' faults and loose ends.
    flaws: int
    is_refused: bool
    is_stuck: bool

    @property
    def is_perfect(self) -> bool:
        return self.misfit == (0, 0, 0)

    @property
    def misfit(self) -> tuple[int, int, int]:
        return self.flaws, self.mismatches.omitted, self.mismatches.unjudged

    @property
    def is_only_miscounted(self) -> bool:
        return self.misfit == (len(self.mismatches.wrong_figures), 0, 0)

    @property
    def is_illegal(self) -> bool:
        """Whether it shows a broken rule, rather than a log that we cannot follow."""
        is_wrong = bool(self.fouls or self.mismatches.faults) and not self.mismatches.is_lost
        return (is_wrong or self.is_refused) and not self.draft.has_guessed


def best_of(tried: Sequence[Interpretation]) -> Interpretation:
    """The reading that fits best. It shows a foul only if the likeliest one is illegal too."""
    fair = [each for each in tried if not (each.flaws and each.draft.has_guessed)] or tried
    best = min(fair, key=lambda each: each.misfit)
    is_doubtful = best.is_illegal and not (fair[0].is_illegal or best.is_only_miscounted)
    return fair[0] if is_doubtful else best


def likeliest(draft: Draft, earlier: Sequence[AnyLine]) -> Interpretation:
    """The first of `interpretations`, without the work of listing the other answers."""
    return _read(draft, lambda offered: next(offered, None), earlier)


def interpretations(
    new_draft: Callable[[], Draft], earlier: Sequence[AnyLine]
) -> Iterator[Interpretation]:
    """Every reading of one entry, depth first. A route lists which answer each decision takes."""
    routes: list[list[int]] = [[]]

    def pick(offered: Iterator[Candidate]) -> Candidate | None:
        if not (options := list(offered)):
            return None
        if (at := next(decisions)) == len(route):
            routes.extend([*route, other] for other in range(len(options) - 1, 0, -1))
            route.append(0)
        return options[route[at]]

    while routes:
        route, decisions = routes.pop(), count()
        yield _read(new_draft(), pick, earlier)


def _read(draft: Draft, pick: Pick, earlier: Sequence[AnyLine]) -> Interpretation:
    fouls_before = draft.table.fouls_overlooked
    is_answered, is_refused = True, False
    try:
        is_answered = _open(draft, pick) and _play_out(draft, pick)
        if is_answered and (extra := operations.one_too_many(draft)):
            draft.make(extra)
        if draft.entry.closing:
            _close(draft, draft.entry.closing)
    except Refused:
        is_refused = True
    mismatches = Mismatches()
    if not draft.is_accounted_for:
        settle_strays(draft, earlier, mismatches)
        settle_omissions(draft, mismatches)
    if not is_answered:
        cause = f"{due(draft.ask)}, but this entry stops short of saying all that it did"
        mismatches.loose_ends.insert(0, Unreadable(cause, line=draft.entry.number))
        mismatches.is_lost = True
    fouls = draft.table.fouls_overlooked - fouls_before + int(is_refused)
    flaws = fouls + mismatches.faults + len(mismatches.loose_ends)
    is_stuck = is_refused or not is_answered
    return Interpretation(draft, mismatches, fouls, flaws, is_refused, is_stuck)


def _open(draft: Draft, pick: Pick) -> bool:
    """Make the moves of the header. False if the entry is too damaged for that."""
    entry = draft.entry
    if isinstance(entry.header, says.RoundHeader):
        if candidate := pick(candidates.for_round(draft, entry.header)):
            draft.make(candidate, entry.number)
        return candidate is not None or entry.is_last
    if isinstance(entry.header, says.HeadlineHeader):
        for card in entry.header.cards:
            if candidate := pick(candidates.for_headline(draft, entry.header, card)):
                draft.make(candidate, entry.number)
    return True


def _play_out(draft: Draft, pick: Pick) -> bool:
    """Answer each decision up to the next entry. False if the lines leave one open."""
    while not candidates.is_entry_over(draft):
        candidate = pick(candidates.for_decision(draft))
        if candidate is None or candidate is candidates.STOP:
            break
        draft.make(candidate)
    return draft.entry.is_last or draft.table.result is not None or draft.is_between_entries


def _close(draft: Draft, closing: LogLine[says.Winner]) -> None:
    """Two ways to win leave no other trace in a log."""
    winner, table = closing.token.side, draft.table
    if winner and closing.token.ended_by == "forfeit" and table.result is None:
        draft.make(Candidate(Forfeit(OPPONENT[winner], "as the app records")), closing.number)
    elif winner and closing.token.ended_by == HELD and may_be_caught(table, OPPONENT[winner]):
        for line in draft.find(CardSeen):
            if line.token.action == "reveals" and line.token.card in SCORING:
                draft.make(Candidate(do.Hold(line.token.side, line.token.card), [line]))
        draft.make(Candidate(do.Hold(OPPONENT[winner])), closing.number)
