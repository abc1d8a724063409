"""Reading the lines of a placement, a coup, a realignment, a space attempt or a war."""

from collections.abc import Callable

from referee.errors import Unreadable
from referee.record import SUPERPOWERS, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.countries import Country
from referee.twilight_struggle.outcomes import (
    AnyOutcome,
    Effect,
    Influence,
    MilitaryOps,
    RealignmentRoll,
)
from referee.twilight_struggle.playdek import answers
from referee.twilight_struggle.playdek.cursor import Cursor
from referee.twilight_struggle.playdek.tokens import OpsHeading, Rolled, Target
from referee.twilight_struggle.rules.coup import CRISIS, CRISIS_COUNTRIES
from referee.twilight_struggle.rules.placement import unspent

Stated = tuple[AnyOutcome, int]
# The moves for an operation of which the log has only the heading.
_UNSEEN: dict[type[do.Action], Callable[[Superpower], do.TwilightMove]] = {
    do.Place: lambda side: do.Place(side, {}, partial=True),
    do.Coup: lambda side: do.Coup(side, None, None),
    do.Realign: lambda side: do.Realign(side, None, None),
    do.Space: lambda side: do.Space(side, None),
}


def operate(log: Cursor, heading: OpsHeading) -> None:
    if not _is_awaited(log, heading) and answers.pass_over(log):
        return
    side, line = log.side, log.advance()
    stated: list[Stated] = [*log.held_back, (heading.ops, line)]
    log.held_back = []
    if log.ask.topic == "use" and side == log.table.phasing:
        log.are_ops_to_come = False
    while CRISIS in log.table.effects and lift_crisis(log):
        log.skip_explained()
    if heading.use is do.Place and answers.is_influence(log.token, 1):
        _place(log, stated, line)
    elif heading.use is do.Space and isinstance(log.token, Rolled):
        die = _die(log, stated)
        log.add(do.Space(side, die), line, *stated)
    elif heading.use in (do.Coup, do.Realign) and isinstance(log.token, Target):
        _aim(log, heading.use, log.token.country, stated)
    elif log.token is None and heading.use is do.Coup and log.table.suffers(side, CRISIS):
        return  # The app offers to lift the crisis at this point, so no coup is certain yet.
    elif log.is_at_end or heading.use is do.Space:
        log.add(_UNSEEN[heading.use](side), line, *stated)
    else:
        log.add(do.Pass(side), line, *stated)


def _is_awaited(log: Cursor, heading: OpsHeading) -> bool:
    """Whether these are the Ops on offer, rather than the next ones after a silent refusal."""
    ask, table = log.ask, log.table
    if ask.topic not in ("use", "ops") or heading.use not in ask.accepts:
        return False
    if ask.side == table.phasing or not log.are_ops_to_come:
        return True
    # The event's Ops come before the card's own, for the other side. Which are these?
    if any(isinstance(token, OpsHeading) for token in log.rest_of_entry()):
        return True
    actor = _actor(log, heading)
    return actor == ask.side or (actor is None and log.is_last_entry())


def _actor(log: Cursor, heading: OpsHeading) -> Superpower | None:
    """Who spends these Ops, where their lines tell."""
    if heading.use is do.Place:
        first = log.peek(1)
        return first.side if isinstance(first, Influence) else None
    earners = (token.side for token in log.rest_of_entry() if isinstance(token, MilitaryOps))
    return next(earners, None)


def _place(log: Cursor, stated: list[Stated], line: int) -> None:
    table, grant = log.table, log.ask.grant

    def is_spent(side: Superpower, influence: dict[Country, int]) -> bool:
        return grant is not None and unspent(table, side, grant, influence) <= 0

    side, influence, lines = answers.gather_influence(log, is_spent)
    log.add(do.Place(side, influence, log.is_at_end), line, *stated, *lines)


def strike(log: Cursor, target: Target) -> None:
    """A target without a heading: a war, or one more realignment."""
    use = do.War if target.is_war else do.Realign
    if use not in log.ask.accepts and target.is_war and answers.pass_over(log):
        return
    if use is do.Realign and log.ask.topic != "realignment" and use in log.ask.accepts:
        # The heading is missing, so the record cannot say which Ops these were.
        raise Unreadable("a target needs a Coup or Realignment heading above it", line=log.line)
    _aim(log, use, target.country, [])


def _aim(log: Cursor, use: type[do.Action], country: Country, stated: list[Stated]) -> None:
    side, line = log.side, log.advance()
    if use is do.Realign:
        dice: dict[Superpower, int | None] = dict.fromkeys(SUPERPOWERS)
        while (
            isinstance(roll := log.token, Rolled)
            and isinstance(roll.outcome, RealignmentRoll)
            and dice[roll.outcome.side] is None
        ):
            dice[roll.outcome.side] = _die(log, stated)
        if None in dice.values():
            stated = [pair for pair in stated if not isinstance(pair[0], RealignmentRoll)]
        log.add(do.Realign(side, country, dice), line, *stated)
    else:
        die = _die(log, stated)
        move = do.Coup(side, country, die) if use is do.Coup else do.War(side, country, die)
        log.add(move, line, *stated)


def _die(log: Cursor, stated: list[Stated]) -> int | None:
    roll = log.token
    if not isinstance(roll, Rolled):
        return None
    stated.append((roll.outcome, log.advance()))
    return roll.die


def lift_crisis(log: Cursor) -> bool:
    """Read the unlabelled payment that ends the Cuban Missile Crisis, if it is next."""
    paid, table = log.token, log.table
    if CRISIS not in table.effects or not isinstance(paid, Influence) or not paid.side:
        return False
    if not table.suffers(paid.side, CRISIS) or paid.country not in CRISIS_COUNTRIES[paid.side]:
        return False
    if not answers.is_influence(paid, -1) or do.Remove in log.ask.accepts or table.result:
        return False
    if log.ask.topic == "discard" and log.peek(1) != Effect(CRISIS, False):
        return False  # Blockade, unpaid.
    line = log.advance()
    log.add(do.Lift(paid.side, paid.country), line, (paid, line))
    return True
