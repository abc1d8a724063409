"""Making a move: is it the one awaited, and does what it claims follow?"""

from referee.errors import Illegal
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle.asks import Ask
from referee.twilight_struggle.narration import in_words
from referee.twilight_struggle.outcomes import FIGURES, AnyOutcome, Logged, TurnEnds, strike_off
from referee.twilight_struggle.record import Action, Lift, Timed
from referee.twilight_struggle.rules.coup import lift_crisis
from referee.twilight_struggle.rules.dice import has_blank, is_past_a_blank
from referee.twilight_struggle.rules.order import check_clock, out_of_place
from referee.twilight_struggle.state import Ended, Table

Stated = list[AnyOutcome | None]
NO_FOUL = "That is no player's foul: the record was altered, or its writer miscounted."


def make(table: Table, move: Action) -> None:
    if is_past_a_blank(table):
        return
    ask = table.ask
    table.outcomes, table.mentions = [], []
    try:
        if isinstance(move, Lift):
            lift_crisis(table, move.by, move.country)
        else:
            if type(move) not in ask.accepts or (ask.side != move.by and ask.side):
                raise out_of_place(table, move)
            if isinstance(move, Timed):
                check_clock(table, move)
            table.ask = table.script.send(move)
    except Ended:
        table.script.close()
    except Illegal as illegal:
        if move.doubt is None:
            raise
        message = f"{illegal.message} {move.doubt}"
        raise Illegal(illegal.rule, message, names_mover=False) from None
    is_complete = table.options.outcomes == "all"
    if (move.then or is_complete) and move.then != table.outcomes:
        _compare(table, move, ask, is_complete=is_complete)


def _compare(table: Table, move: Action, ask: Ask, *, is_complete: bool) -> None:
    then = move.then or []
    unstated, mentions = table.outcomes.copy(), table.mentions.copy()
    for index, stated in enumerate(then):
        if stated is None or strike_off(stated, unstated) or strike_off(stated, mentions):
            continue
        if type(stated) not in FIGURES and stated in then[:index]:
            continue
        if has_blank(move, ask):
            table.needs_search = True
        else:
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
    index = then.index(before) if before and before in then else 0
    _refuse(table, then, index, f"By the rules {in_words(missing)}; the record leaves that out.")


def _untrue(stated: AnyOutcome, actual: list[AnyOutcome]) -> str:
    def likeness(outcome: AnyOutcome) -> int:
        fields = stated.__struct_fields__
        return sum(getattr(outcome, field) == getattr(stated, field) for field in fields)

    alike = [outcome for outcome in actual if type(outcome) is type(stated)]
    truth = in_words(max(alike, key=likeness)) if alike else "that does not follow from this move"
    return f"The record says that {in_words(stated)}, but by the rules {truth}."


def _refuse(table: Table, then: Stated, index: int, message: str) -> None:
    line = then.lines[index] if isinstance(then, Logged) and index < len(then.lines) else None
    table.refuse(Illegal(rule.OUTCOMES, f"{message} {NO_FOUL}", line=line, names_mover=False))
