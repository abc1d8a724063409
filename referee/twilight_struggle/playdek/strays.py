"""The lines of an entry that are left over when its moves are made."""

from collections.abc import Sequence

from referee.twilight_struggle.cards import Card, card_name
from referee.twilight_struggle.narration import in_words
from referee.twilight_struggle.outcomes import (
    FIGURES,
    AnyOutcome,
    CardSeen,
    DefconLevel,
    Effect,
    EventHappens,
    Influence,
    MilitaryOps,
    NoCards,
    Outcome,
    Points,
    RealignmentRoll,
    TurnEnds,
)
from referee.twilight_struggle.playdek.draft import Draft, Made
from referee.twilight_struggle.playdek.figures import Running, come_to_the_same, restates, step_of
from referee.twilight_struggle.playdek.influence import distinct
from referee.twilight_struggle.playdek.operations import may_head_unused_ops
from referee.twilight_struggle.playdek.reckoning import Reckoning
from referee.twilight_struggle.playdek.tokens import (
    AnyLine,
    LastHeader,
    Line,
    OpsHeading,
    RoundHeader,
)
from referee.twilight_struggle.record import Action, Pass
from referee.twilight_struggle.rules.coup import CRISIS
from referee.twilight_struggle.rules.dice import has_blank

# The decisions at which a card is about to take effect. The app may print its VP beforehand.
_BEFORE_EFFECT = ("use", "take", "fetch", "keep", "partner", "unseen")


def settle_strays(draft: Draft, earlier: Sequence[AnyLine], reckoning: Reckoning) -> None:
    """`earlier` are the lines that were read in the entries before."""
    if not draft.unread and not any(made.doubted for made in draft.made):
        return
    if draft.made and has_blank((last := draft.made[-1]).move, draft.ask):
        # One die of a realignment is not worked out until the other is there.
        last.doubted = [x for x in last.doubted if not isinstance(x.token, RealignmentRoll)]
    loose = distinct(line for line in draft.unread if not draft.is_repeat(line))
    _settle_running_totals(draft, loose)
    _pair_wrong_figures(draft, loose, reckoning)
    for line in loose:
        _place(draft, line, earlier, reckoning)


def _settle_running_totals(draft: Draft, loose: list[AnyLine]) -> None:
    """Accept lines for the score or for a country that end where the rules do."""
    lines = [*loose, *(line for made in draft.made for line in made.doubted)]
    told: list[Line[Running]] = [*draft.find(Points, lines), *draft.find(Influence, lines)]
    for country in dict.fromkeys(step_of(line.token).country for line in told):
        steps = [line for line in told if step_of(line.token).country == country]
        steps = [line for line in steps if step_of(line.token).before != step_of(line.token).after]
        for with_optional in False, True:
            due = [
                (made, outcome)
                for made in draft.made
                for outcome in [*made.owed, *(made.optional if with_optional else ())]
                if isinstance(outcome, Points | Influence) and step_of(outcome).country == country
            ]
            true = [outcome for _, outcome in due]
            if steps and due and come_to_the_same((line.token for line in steps), true):
                for made, outcome in due:
                    made.bears_out(outcome, steps[0].number)
                loose[:] = [line for line in loose if line not in steps]
                for made in draft.made:
                    made.doubted = [line for line in made.doubted if line not in steps]
                break


def _pair_wrong_figures(draft: Draft, loose: list[AnyLine], reckoning: Reckoning) -> None:
    """Give each wrong figure to the move that has another of its kind."""
    for made in draft.made:
        for line in made.doubted:
            made.misstate(line.token, line.number)
            reckoning.wrong_figure(line.number)
    for stray in list(loose):
        figure = stray.token
        if isinstance(figure, Outcome) and type(figure) in FIGURES:
            for made in draft.made:
                if made.counterpart(figure):
                    made.misstate(figure, stray.number)
                    reckoning.wrong_figure(stray.number)
                    loose.remove(stray)
                    break


def _place(draft: Draft, line: AnyLine, earlier: Sequence[AnyLine], reckoning: Reckoning) -> None:
    """Deal with a line that follows from no move."""
    token, number, table = line.token, line.number, draft.table
    if token == Effect(CRISIS, False) and CRISIS in table.effects and not draft.entry.closing:
        cause = "the Cuban Missile Crisis ends here, but no line shows the price being paid"
        reckoning.cannot_follow(cause, number, is_lost=True)
    elif isinstance(token, Effect) and not token.in_play and token.card in table.effects:
        reckoning.notes.append(
            f"Line {number} takes {card_name(token.card)} out of the app's display. "
            "By the rules nothing ends there, so the line has no effect."
        )
    elif _is_harmless(draft, line, earlier):
        return
    elif isinstance(token, TurnEnds | LastHeader):
        cause = f"the turn ends here, but action round {table.round} of it is not finished"
        reckoning.cannot_follow(f"rounds are missing: {cause}", number, is_lost=True)
    elif not isinstance(token, Outcome):
        reckoning.cannot_follow("this line fits no decision of its entry", number, is_lost=True)
    elif _is_ahead_of_its_move(draft, line):
        reckoning.unjudged += 1
        reckoning.notes.append(
            f"Line {number} was not judged: the log stops before the play that it reports."
        )
    elif _may_have_lost_its_heading(draft, number):
        cause = f"the log says that {in_words(token)}, but not by which play"
        reckoning.cannot_follow(cause, number, is_lost=True)
    elif (made := _move_before(draft, number)) and _is_someones_doing(token, made, draft):
        made.state(token, number)
        reckoning.faults += 1
    else:
        reckoning.cannot_follow(f"nothing in the game explains that {in_words(token)}", number)


def _is_harmless(draft: Draft, line: AnyLine, earlier: Sequence[AnyLine]) -> bool:
    """Whether the line says nothing that is false and changes nothing."""
    token, table = line.token, draft.table
    match token:
        case TurnEnds() | LastHeader():
            return table.result is not None or not table.round or table.may_have_held is not None
        case Effect(card, in_play):
            told = draft.read if in_play else [*draft.read, *earlier]
            events = draft.find(EventHappens, told)
            return card in table.effects or any(event.token.card == card for event in events)
        case CardSeen(_, "plays" | "reveals", card):
            return card in _cards_named(draft)
        case OpsHeading():
            return may_head_unused_ops(draft, token)
    return isinstance(token, NoCards) or restates(table, token)


def _cards_named(draft: Draft) -> list[Card | None]:
    header = draft.entry.header
    cards: list[Card | None] = [line.token.card for line in draft.find(CardSeen, draft.read)]
    return [*cards, header.card] if isinstance(header, RoundHeader) else cards


def _is_ahead_of_its_move(draft: Draft, line: AnyLine) -> bool:
    table = draft.table
    is_under_way = table.result is None and table.ask.topic in _BEFORE_EFFECT
    is_late = all(made.number <= line.number for made in draft.made)
    is_report = isinstance(line.token, Points | Effect | DefconLevel | MilitaryOps)
    return draft.entry.is_last and is_under_way and is_late and is_report


def _may_have_lost_its_heading(draft: Draft, number: int) -> bool:
    """Whether a line may be of Ops that seem unused, or of a last round that has no header."""
    if any(isinstance(made.move, Pass) and made.ask.grant for made in draft.made):
        return True
    is_round_over = draft.table.result is None and draft.is_between_entries
    return draft.entry.is_last and is_round_over and all(x.number < number for x in draft.read)


def _move_before(draft: Draft, number: int) -> Made | None:
    actions = [made for made in draft.made if isinstance(made.move, Action)]
    earlier = [made for made in actions if made.number <= number] or actions[:1]
    return earlier[-1] if earlier else None


def _is_someones_doing(outcome: AnyOutcome, made: Made, draft: Draft) -> bool:
    if has_blank(made.move, draft.ask) and made is draft.made[-1]:
        return False
    is_discard = isinstance(outcome, CardSeen) and outcome.action == "discards"
    return is_discard or isinstance(outcome, EventHappens) or type(outcome) in FIGURES
