"""Making a move: is it the one awaited, and does what it claims follow?"""

from referee.errors import Illegal
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle import record as do
from referee.twilight_struggle.asks import Ask
from referee.twilight_struggle.events.registry import EVENT_RULES
from referee.twilight_struggle.narration import in_words
from referee.twilight_struggle.outcomes import FIGURES, AnyOutcome, Logged, TurnEnds, strike_off
from referee.twilight_struggle.record import Action, Lift, Timed
from referee.twilight_struggle.rules.coup import lift_crisis
from referee.twilight_struggle.rules.dice import has_blank, is_past_a_blank
from referee.twilight_struggle.state import Ended, Table
from referee.words import side_name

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


VERBS: dict[type, str] = {
    do.Headline: "choose a headline",
    do.Play: "play a card",
    do.Escape: "discard to escape a trap",
    do.Pass: "pass",
    do.Event: "play an event",
    do.Place: "place influence",
    do.Remove: "remove influence",
    do.Coup: "attempt a coup",
    do.Realign: "realign",
    do.Space: "try the space race",
    do.War: "fight a war",
    do.Contest: "roll for a contest",
    do.Choose: "choose an option",
    do.SetDefcon: "set DEFCON",
    do.Take: "take a card",
    do.Discard: "discard",
    do.Reveal: "show cards",
    do.Lift: "lift the crisis",
}
_OPERATIONS = (do.Place, do.Coup, do.Realign, do.Space)


def out_of_place(table: Table, move: do.Action) -> Illegal:
    """The refusal of a move that does not answer the pending decision."""
    ask = table.ask
    cited, advice = rule.TURN_ORDER, ""
    if ask.topic in ("round", "headline", "use") and isinstance(move, _OPERATIONS):
        cited, advice = rule.OPS, " One card's Ops go to one kind of operation, once."
    elif ask.topic != "use" and ask.card in EVENT_RULES:
        cited = rule.OPS if ask.topic == "realignment" else EVENT_RULES[ask.card]
    return Illegal(
        cited, f"The {side_name(move.by)} may not {VERBS[type(move)]} now: {due(ask)}.{advice}"
    )


def due(ask: Ask) -> str:
    return f"{f'the {side_name(ask.side)}' if ask.side else 'each side'} is to {ask.task}"


def check_clock(table: Table, move: do.Timed) -> None:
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
