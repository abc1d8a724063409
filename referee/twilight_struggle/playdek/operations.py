"""The lines of a side's choice of influence, of a coup, a realignment, a space attempt or a war."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any, TypeVar

from msgspec.structs import replace

from referee.record import SUPERPOWERS, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.asks import Quota
from referee.twilight_struggle.countries import Country
from referee.twilight_struggle.outcomes import (
    Advance,
    CoupResult,
    Effect,
    EventHappens,
    Influence,
    MilitaryOps,
    Ops,
    RealignmentRoll,
    Roll,
)
from referee.twilight_struggle.playdek.draft import Candidate, Draft
from referee.twilight_struggle.playdek.entries import (
    AnyLine,
    LogLine,
    OpsHeading,
    Rolled,
    Target,
    Token,
    change_of,
)
from referee.twilight_struggle.rules.coup import CRISIS, CRISIS_COUNTRIES
from referee.twilight_struggle.rules.modifiers import granted

T = TypeVar("T", bound=Token)
Run = Sequence[LogLine[Influence]]


def distinct(lines: Iterable[LogLine[T]]) -> list[LogLine[T]]:
    first_of: dict[T, LogLine[T]] = {}
    for line in lines:
        first_of.setdefault(line.token, line)
    return list(first_of.values())


def runs(*sources: Sequence[LogLine[T]]) -> Iterator[Sequence[LogLine[T]]]:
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


def spend(draft: Draft, heading: LogLine[OpsHeading]) -> Iterator[Candidate]:
    """The operation under a heading."""
    side, use = draft.side, heading.token.use
    target = _target_after(draft, heading) if use in (do.Coup, do.Realign) else None
    if use is do.Place and (gains := changes(draft, draft.under(heading), None, 1)):
        own = [line for line in gains if line.token.side == side]
        for run in runs(own or gains):
            placer = run[0].token.side or side
            move = do.Place(placer, amounts(run), draft.ends_with(run))
            yield Candidate(move, [heading, *run], is_guess=placer != side)
    elif use is do.Space and (dice := rolls(draft.under(heading), "space")):
        yield Candidate(do.Space(side, dice[0].token.die), [heading, dice[0]])
    elif target and not target.token.is_war:
        yield from aim(draft, use, target, heading)
    elif _is_last(draft, heading):
        yield from _unseen(draft, heading)
    elif use is not do.Space:
        yield Candidate(do.Pass(side), [heading])
        if may_head_unused_ops(draft, heading.token):
            yield Candidate(None, [heading], is_guess=True)


def may_head_unused_ops(draft: Draft, heading: OpsHeading) -> bool:
    """Whether a heading with nothing under it has the Ops of a card or an event of its entry."""
    if draft.table.result is not None:
        return True
    asks = [draft.ask, *(made.ask for made in draft.made)]
    grants = [(ask.side, ask.grant) for ask in asks if ask.side and ask.grant]
    return any(
        heading.ops in (Ops(printed=grant.printed), Ops(modified=granted(draft.table, side, grant)))
        for side, grant in grants
    )


def _is_last(draft: Draft, line: AnyLine) -> bool:
    """Whether the log has no operation after this line's."""
    later = draft.unread[draft.unread.index(line) + 1 :]
    return draft.entry.is_last and not any(type(x.token) in (OpsHeading, Target) for x in later)


def _unseen(draft: Draft, heading: LogLine[OpsHeading]) -> Iterator[Candidate]:
    """The log stops at a heading, or else the side declined and the rest is not its doing."""
    side, use = draft.side, heading.token.use
    if use is not do.Space and not draft.ends_with([heading]):
        yield Candidate(do.Pass(side), [heading])
    if use is do.Place:
        yield Candidate(do.Place(side, {}, partial=True), [heading])
    elif use is do.Space:
        yield Candidate(do.Space(side, None), [heading])
    elif use is do.Realign:
        yield Candidate(do.Realign(side, None, None), [heading])
    elif draft.table.suffers(side, CRISIS) and not draft.entry.closing:
        # The app offers to lift the crisis at this point, so no coup is certain yet.
        yield Candidate(None, [heading])
    else:
        yield Candidate(do.Coup(side, None, None), [heading])


def _target_after(draft: Draft, heading: LogLine[OpsHeading] | None) -> LogLine[Target] | None:
    """The first unread target, unless another operation's heading comes before it."""
    target = draft.first(Target)
    for other in draft.find(OpsHeading):
        if target and other is not heading and other.number < target.number:
            return None
    return target


def realign_again(draft: Draft) -> Iterator[Candidate]:
    target = _target_after(draft, None)
    if target and not target.token.is_war:
        yield from aim(draft, do.Realign, target)


def fight(draft: Draft) -> Iterator[Candidate]:
    for target in draft.find(Target):
        if target.token.is_war:
            yield from aim(draft, do.War, target)


def aim(
    draft: Draft, use: type[do.Action], target: LogLine[Target], *heading: LogLine[OpsHeading]
) -> Iterator[Candidate]:
    """A target with its dice. Only the log's last move can do without them."""
    side, country = draft.side, target.token.country
    lines = _around(draft, target)
    move: do.TwilightMove
    if use is do.Realign:
        by_side = _realignment_rolls(draft, lines)
        dice = {each: by_side[each].token.die if each in by_side else None for each in SUPERPOWERS}
        move, used = do.Realign(side, country, dice), list(by_side.values())
        is_whole = len(used) == len(SUPERPOWERS)
    else:
        used = rolls(lines, "coup" if use is do.Coup else "war")[:1]
        die = used[0].token.die if used else None
        move = do.Coup(side, country, die) if use is do.Coup else do.War(side, country, die)
        is_whole = die is not None
    if is_whole or _is_last(draft, target):
        yield Candidate(move, [target, *heading, *used])


def _around(draft: Draft, target: LogLine[Target]) -> list[AnyLine]:
    """The unread lines below a target, and then those above it."""
    at = draft.unread.index(target)
    below = takewhile(lambda line: type(line.token) is not Target, draft.unread[at + 1 :])
    return [*below, *draft.unread[:at]]


def rolls(lines: Sequence[LogLine[Any]], kind: str) -> list[LogLine[Rolled]]:
    """The dice of a "coup", a "war", a "space" attempt or a "trap"."""
    return [line for line in lines if type(line.token) is Rolled and _is_for(line.token, kind)]


def _is_for(die: Rolled, kind: str) -> bool:
    if isinstance(die.outcome, Roll):
        return die.outcome.kind == kind
    return isinstance(die.outcome, CoupResult) and kind == "coup"


def _realignment_rolls(draft: Draft, lines: Sequence[AnyLine]) -> dict[Superpower, LogLine[Rolled]]:
    found: dict[Superpower, LogLine[Rolled]] = {}
    for line in draft.find(Rolled, lines):
        if isinstance(line.token.outcome, RealignmentRoll):
            found.setdefault(line.token.outcome.side, line)
    return found


def one_too_many(draft: Draft) -> Candidate | None:
    """An operation that is left when the round is over, for the rules to refuse."""
    if not draft.unread:
        return None
    offered = [each for heading in draft.find(OpsHeading) for each in spend(draft, heading)]
    realigners = [made.move.by for made in draft.made if isinstance(made.move, do.Realign)]
    if realigners:
        offered += realign_again(draft)
    extra = next((candidate for candidate in offered if len(candidate.lines) > 1), None)
    if extra is None or extra.move is None:
        return None
    side = _side_shown(draft, extra) or next(reversed(realigners), None)
    # Unless the side has just had its round, this may be the next round, with its header lost.
    is_sure = side not in (None, draft.ask.side) and draft.is_between_entries
    return Candidate(
        replace(extra.move, by=side or extra.move.by), extra.lines, is_guess=not is_sure
    )


def _side_shown(draft: Draft, candidate: Candidate) -> Superpower | None:
    """Whose operation it is, if the figures tell."""
    if isinstance(candidate.move, do.Place):
        return candidate.move.by
    tracks = (line.token for line in draft.unread)
    return next((each.side for each in tracks if isinstance(each, MilitaryOps | Advance)), None)
