"""Making a move: is it the one awaited, and does what it claims follow?"""

from referee.errors import Illegal
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle.outcomes import AnyOutcome, Logged, TurnEnds, strike_off
from referee.twilight_struggle.record import Action, Lift, Timed
from referee.twilight_struggle.rules.coup import lift_crisis
from referee.twilight_struggle.state import Ended, Table

Stated = list[AnyOutcome | None]


def make(table: Table, move: Action) -> None:
    ask = table.ask
    table.outcomes, table.mentions = [], []
    if isinstance(move, Lift) and ask.accepts:
        lift_crisis(table, move.by, move.country)
    else:
        if type(move) not in ask.accepts or (ask.side != move.by and ask.side):
            from referee.twilight_struggle.describe import out_of_place

            raise out_of_place(table, move)
        if isinstance(move, Timed):
            _check_clock(table, move)
        try:
            table.ask = table.script.send(move)
        except Ended:
            table.script.close()
    is_complete = table.options.outcomes == "all"
    if (move.then or is_complete) and move.then != table.outcomes:
        _compare(table, move.then or [], is_complete=is_complete)


def _check_clock(table: Table, move: Timed) -> None:
    if move.turn in (None, table.turn) and move.round in (None, table.round):
        return

    def when(turn: int | None, number: int | None) -> str:
        number = table.round if number is None else number
        phase = f"action round {number}" if number else "the headline phase"
        return f"{phase} of turn {table.turn if turn is None else turn}"

    table.foul(
        rule.TURN_ORDER,
        f"The record puts this in {when(move.turn, move.round)}, but the game is in "
        f"{when(None, None)}: rounds are missing or out of order.",
    )


def _compare(table: Table, then: Stated, *, is_complete: bool) -> None:
    unstated, mentions = table.outcomes.copy(), table.mentions.copy()
    for index, stated in enumerate(then):
        if stated is not None and not (
            strike_off(stated, unstated) or strike_off(stated, mentions)
        ):
            _refuse(table, then, index, _untrue(stated, unstated + mentions))
            return
    if is_complete and (unstated or (mentions and table.penalty in mentions)):
        _require_all(table, then, unstated)


def _require_all(table: Table, then: Stated, unstated: list[AnyOutcome]) -> None:
    outcomes = table.outcomes
    if None in then and outcomes[len(outcomes) - len(unstated) :] == unstated:
        return
    before: AnyOutcome | None = TurnEnds()
    if unstated:
        missing, at = unstated[0], outcomes.index(unstated[0])
        before = outcomes[at - 1] if at else None
    elif before in then and table.penalty:
        missing = table.penalty
    else:
        return
    from referee.twilight_struggle.narration import in_words

    index = then.index(before) if before and before in then else 0
    _refuse(table, then, index, f"By the rules {in_words(missing)}; the record leaves that out.")


def _untrue(stated: AnyOutcome, actual: list[AnyOutcome]) -> str:
    from referee.twilight_struggle.narration import in_words

    def likeness(outcome: AnyOutcome) -> int:
        fields = stated.__struct_fields__
        return sum(getattr(outcome, field) == getattr(stated, field) for field in fields)

    alike = [outcome for outcome in actual if type(outcome) is type(stated)]
    truth = in_words(max(alike, key=likeness)) if alike else "that does not follow from this move"
    return f"The record says that {in_words(stated)}, but by the rules {truth}."


def _refuse(table: Table, then: Stated, index: int, message: str) -> None:
    try:
        table.foul(rule.OUTCOMES, message)
    except Illegal as illegal:
        if isinstance(then, Logged) and index < len(then.lines):
            illegal.line = then.lines[index]
        raise
