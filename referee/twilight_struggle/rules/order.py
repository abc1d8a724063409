"""Whose decision it is, and the refusal of a move that is out of its turn."""

from referee.errors import Illegal
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle import record as do
from referee.twilight_struggle.asks import Ask
from referee.twilight_struggle.events.registry import EVENT_RULES
from referee.twilight_struggle.state import Table
from referee.words import side_name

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
