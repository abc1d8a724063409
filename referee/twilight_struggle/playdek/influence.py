"""Lines of influence that are a side's choice."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import TypeVar

from referee.record import SUPERPOWERS, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.asks import Quota
from referee.twilight_struggle.countries import Country
from referee.twilight_struggle.outcomes import Effect, EventHappens, Influence
from referee.twilight_struggle.playdek.draft import Candidate, Draft
from referee.twilight_struggle.playdek.figures import change_of
from referee.twilight_struggle.playdek.tokens import AnyLine, Line, Rolled, Target, Token
from referee.twilight_struggle.rules.coup import CRISIS, CRISIS_COUNTRIES

T = TypeVar("T", bound=Token)
Run = Sequence[Line[Influence]]


def distinct(lines: Iterable[Line[T]]) -> list[Line[T]]:
    first_of: dict[T, Line[T]] = {}
    for line in lines:
        first_of.setdefault(line.token, line)
    return list(first_of.values())


def runs(*sources: Sequence[Line[T]]) -> Iterator[Sequence[Line[T]]]:
    """Each way in which a choice may take up some lines, leaving the rest to a later one."""
    offered = []
    for lines in sources:
        for end in range(len(lines), 0, -1):
            if lines[:end] not in offered:
                offered.append(lines[:end])
                yield lines[:end]


def changes(draft: Draft, lines: Sequence[AnyLine], side: Superpower | None, sign: int) -> Run:
    """The gains or the losses of one side among some lines, without mere repeats."""
    return distinct(
        line
        for line in draft.find(Influence, lines)
        if side in (None, line.token.side)
        and (line.token.change or 0) * sign > 0
        and (not draft.is_repeat(line) or _starts_from_board(draft, line.token))
    )


def _starts_from_board(draft: Draft, change: Influence) -> bool:
    held = [draft.table.influence[side][change.country] for side in SUPERPOWERS]
    return change_of(change).before == tuple(held)


def amounts(run: Run) -> dict[Country, int]:
    points: dict[Country, int] = {}
    for line in run:
        points[line.token.country] = points.get(line.token.country, 0) + abs(line.token.change or 0)
    return points


def set_up(draft: Draft) -> Iterator[Candidate]:
    """A set-up that falls short has lost lines: the app does not allow one."""
    side, (least, most) = draft.side, draft.ask.count
    for run in runs(changes(draft, draft.unread, side, 1)):
        influence, is_partial = amounts(run), draft.ends_with(run)
        total = sum(influence.values())
        if total == least or total >= most or is_partial:
            yield Candidate(do.Place(side, influence, is_partial), run)


def for_event(draft: Draft) -> Iterator[Candidate]:
    """An event that stops short has lost lines too."""
    sections = draft.under(draft.event_heading()), draft.under(None)
    for side, sign in dict.fromkeys((quota.side, quota.sign) for quota in draft.ask.quotas):
        kind = do.Place if sign > 0 else do.Remove
        quotas = [quota for quota in draft.ask.quotas if quota.sign == sign]
        for run in runs(*(changes(draft, lines, side, sign) for lines in sections)):
            influence, is_partial = amounts(run), draft.ends_with(run)
            if is_partial or not _stops_short(quotas, influence):
                yield Candidate(kind(draft.side, influence, is_partial), run)


def _stops_short(quotas: Sequence[Quota], influence: dict[Country, int]) -> bool:
    """Whether all that a choice lacks is more lines."""
    return all(quota.fault(influence) for quota in quotas) and not all(
        quota.fault(quota.fixed | influence, may_fall_short=True) for quota in quotas
    )


def for_norad(draft: Draft) -> Iterator[Candidate]:
    """NORAD's point has no label, so it may be any gain that is left over."""
    for line in reversed(changes(draft, draft.unread, "usa", 1)):
        yield Candidate(do.Place("usa", amounts([line]), draft.ends_with([line])), [line])


def with_crisis_payment(draft: Draft, offered: Iterable[Candidate]) -> Iterator[Candidate]:
    """Add the unlabelled price of ending the Cuban Missile Crisis, which is paid at any moment."""
    before_dice = takewhile(lambda line: type(line.token) not in (Target, Rolled), draft.unread)
    losses = changes(draft, list(before_dice), None, -1)
    payments = [
        Candidate(do.Lift(side, line.token.country), [line])
        for line in losses
        for side in SUPERPOWERS
        if side == line.token.side
        and draft.table.suffers(side, CRISIS)
        and line.token.country in CRISIS_COUNTRIES[side]
    ]
    choices = [line for line in draft.unread if type(line.token) in (Influence, EventHappens)]
    is_next = bool(payments) and choices[0] in payments[0].lines
    is_announced = any(line.token == Effect(CRISIS, False) for line in draft.unread)
    yield from [*payments, *offered] if is_next and is_announced else [*offered, *payments]
