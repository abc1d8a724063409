"""Outcomes in words."""

from collections.abc import Sequence

from referee.rule import Rule
from referee.state import TraceStep
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle import outcomes as it
from referee.twilight_struggle.cards import card_name
from referee.twilight_struggle.countries import country_name
from referee.words import side_name

# The rules explain the other outcomes themselves, with their working.
_NARRATED: dict[type[it.Outcome], Rule] = {
    it.Influence: rule.OUTCOMES,
    it.Points: rule.VICTORY,
    it.DefconLevel: rule.DEFCON,
    it.MilitaryOps: rule.MILITARY_OPS,
    it.Advance: rule.SPACE,
    it.Reshuffle: rule.DECK,
}
_ROLLS = {"war": "war", "space": "space attempt", "trap": "roll to escape"}
_VERBS = {True: "succeeds", False: "fails", None: "is rolled"}


def rule_behind(outcome: it.AnyOutcome, steps: Sequence[TraceStep]) -> Rule | None:
    """The rule to cite for an outcome, if it is a step of its own in the reasoning."""
    cited = _NARRATED.get(type(outcome))
    if cited is rule.OUTCOMES and steps:
        # Influence moves by whichever rule was last at work.
        return Rule(steps[-1].rule, steps[-1].section, "")
    return cited


def in_words(outcome: it.AnyOutcome) -> str:
    """A clause that gives every field that is filled in."""
    match outcome:
        case it.Influence():
            return _influence(outcome)
        case it.Points():
            return _points(outcome)
        case it.DefconLevel(level, improves):
            verb = {True: "improves", False: "degrades", None: "moves"}[improves]
            return f"DEFCON {verb} to {level}"
        case it.MilitaryOps(side, level):
            return f"the {side_name(side)}'s Military Ops go to {level}"
        case it.Ops(printed, modified):
            return "Ops are spent" + _details(printed=printed, modified=modified)
        case it.CoupResult(success, ops, modifier, stability, margin):
            numbers = _details(Ops=ops, modifier=modifier, stability=stability, margin=margin)
            return f"the coup {_VERBS[success]}{numbers}"
        case it.RealignmentRoll(side, modifier, total):
            return f"the {side_name(side)} rolls to realign{_details(bonus=modifier, total=total)}"
        case it.Roll(kind, success, needed, modifier):
            numbers = _details(needs=needed, modifier=modifier or None)
            return f"the {_ROLLS[kind]} {_VERBS[success]}{numbers}"
        case it.Advance(side, box):
            return f"the {side_name(side)} reaches box {box} of the space race"
    return _of_cards(outcome)


def _of_cards(outcome: it.AnyOutcome) -> str:
    match outcome:
        case it.EventHappens(card):
            return f"the event {card_name(card)} happens"
        case it.Effect(card, in_play):
            return f"{card_name(card)} {'comes into' if in_play else 'leaves'} play"
        case it.CardSeen(side, action, card):
            return f"the {side_name(side)} {action} {card_name(card)}"
        case it.NoCards(side):
            return f"the {side_name(side)} has no cards"
        case it.Reshuffle():
            return "the discards are reshuffled"
    return "the turn ends"


def _influence(outcome: it.Influence) -> str:
    who = f"the {side_name(outcome.side)}" if outcome.side else "a side"
    change = outcome.change
    what = (
        "changes its" if change is None else f"{'loses' if change < 0 else 'gains'} {abs(change)}"
    )
    totals = _details(USA=outcome.usa, USSR=outcome.ussr)
    return f"{who} {what} influence in {country_name(outcome.country)}{totals}"


def _points(outcome: it.Points) -> str:
    def named(side: it.SideOrNone | None) -> str:
        return (
            "a side" if side is None else "nobody" if side == "none" else f"the {side_name(side)}"
        )

    text = f"{named(outcome.side)} gains {f'{outcome.gain} ' if outcome.gain else ''}VP"
    if outcome.leader is None and outcome.lead is None:
        return text
    if outcome.lead and outcome.leader == outcome.side:
        return f"{text}, and leads by {outcome.lead}"
    return (
        f"{text}, and {named(outcome.leader)} leads{f' by {outcome.lead}' if outcome.lead else ''}"
    )


def _details(**numbers: int | None) -> str:
    given = ", ".join(f"{name} {number}" for name, number in numbers.items() if number is not None)
    return f" ({given})" if given else ""
