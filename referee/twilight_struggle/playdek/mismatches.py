"""Where an entry's lines and its moves disagree: lines left over, and lines that are missing.

A wrong figure, and a choice that nobody had, go into the record as the log has them, for the
referee to refuse. Any other line that fits nowhere is a loose end, and nobody's fault.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from referee.errors import Unreadable
from referee.twilight_struggle import outcomes as it
from referee.twilight_struggle.cards import Card, card_name
from referee.twilight_struggle.narration import in_words
from referee.twilight_struggle.outcomes import FIGURES, AnyOutcome, Outcome
from referee.twilight_struggle.playdek import entries as says
from referee.twilight_struggle.playdek.draft import Draft, DraftMove, opens_turn
from referee.twilight_struggle.playdek.entries import AnyLine, Entry, LogLine, Running, change_of
from referee.twilight_struggle.playdek.operations import distinct, may_head_unused_ops
from referee.twilight_struggle.record import Action, Pass
from referee.twilight_struggle.rules.coup import CRISIS
from referee.twilight_struggle.rules.dice import has_blank
from referee.twilight_struggle.state import Table


class Mismatches(Struct):
    """Where an entry's lines and its moves disagree.

    `faults` counts what the referee will refuse. `loose_ends` are what cannot be followed.
    """

    faults: int = 0
    # The lines among them whose figure has another value by the rules.
    wrong_figures: list[int] = []
    # How many lines that only report are not there.
    omitted: int = 0
    loose_ends: list[Unreadable] = []
    notes: list[str] = []
    # Whether a loose end may be what lies behind the faults.
    is_lost: bool = False
    # Lines at the very end that report a play of which the log has no more.
    unjudged: int = 0

    def wrong_figure(self, number: int) -> None:
        self.faults += 1
        self.wrong_figures.append(number)

    def cannot_follow(self, cause: str, number: int, *, is_lost: bool = False) -> None:
        self.loose_ends.append(Unreadable(cause, line=number))
        self.is_lost |= is_lost


# The decisions at which a card is about to take effect. The app may print its VP beforehand.
_BEFORE_EFFECT = ("use", "take", "fetch", "keep", "partner", "unseen")


def settle_strays(draft: Draft, earlier: Sequence[AnyLine], mismatches: Mismatches) -> None:
    """`earlier` are the lines that were read in the entries before."""
    if draft.made and has_blank((last := draft.made[-1]).move, draft.ask):
        # One die of a realignment is not worked out until the other is there.
        last.unconfirmed = [
            x for x in last.unconfirmed if not isinstance(x.token, it.RealignmentRoll)
        ]
    loose = distinct(line for line in draft.unread if not draft.is_repeat(line))
    _settle_running_totals(draft, loose)
    _pair_wrong_figures(draft, loose, mismatches)
    for line in loose:
        _place(draft, line, earlier, mismatches)


def _settle_running_totals(draft: Draft, loose: list[AnyLine]) -> None:
    """Accept lines for the score or for a country that end where the rules do."""
    lines = [*loose, *(line for made in draft.made for line in made.unconfirmed)]
    told: list[LogLine[Running]] = [*draft.find(it.Points, lines), *draft.find(it.Influence, lines)]
    for country in dict.fromkeys(change_of(line.token).country for line in told):
        steps = [
            line
            for line in told
            if (step := change_of(line.token)).country == country and step.before != step.after
        ]
        for with_optional in False, True:
            due = [
                (made, outcome)
                for made in draft.made
                for outcome in [*made.owed, *(made.optional if with_optional else ())]
                if isinstance(outcome, it.Points | it.Influence)
                and change_of(outcome).country == country
            ]
            true = [outcome for _, outcome in due]
            if steps and due and _come_to_the_same((line.token for line in steps), true):
                for made, outcome in due:
                    made.bears_out(outcome, steps[0].number)
                loose[:] = [line for line in loose if line not in steps]
                for made in draft.made:
                    made.unconfirmed = [line for line in made.unconfirmed if line not in steps]
                break


def _come_to_the_same(told: Iterable[Running], true: Iterable[Running]) -> bool:
    """Whether two sets of steps lead from the same totals to the same totals."""
    balance: Counter[tuple[int, ...]] = Counter()
    for figures, sign in (told, 1), (true, -1):
        for step in map(change_of, figures):
            balance[step.before] -= sign
            balance[step.after] += sign
    return not any(balance.values())


def _pair_wrong_figures(draft: Draft, loose: list[AnyLine], mismatches: Mismatches) -> None:
    """Give each wrong figure to the move that has another of its kind."""
    for made in draft.made:
        for line in made.unconfirmed:
            made.misstate(line.token, line.number)
            mismatches.wrong_figure(line.number)
    for stray in list(loose):
        figure = stray.token
        if isinstance(figure, Outcome) and type(figure) in FIGURES:
            for made in draft.made:
                if made.counterpart(figure):
                    made.misstate(figure, stray.number)
                    mismatches.wrong_figure(stray.number)
                    loose.remove(stray)
                    break


def _place(draft: Draft, line: AnyLine, earlier: Sequence[AnyLine], mismatches: Mismatches) -> None:
    """Deal with a line that follows from no move."""
    token, number, table = line.token, line.number, draft.table
    if token == it.Effect(CRISIS, False) and CRISIS in table.effects and not draft.entry.closing:
        cause = "the Cuban Missile Crisis ends here, but no line shows the price being paid"
        mismatches.cannot_follow(cause, number, is_lost=True)
    elif isinstance(token, it.Effect) and not token.in_play and token.card in table.effects:
        mismatches.notes.append(
            f"Line {number} takes {card_name(token.card)} out of the app's display. "
            "By the rules nothing ends there, so the line has no effect."
        )
    elif _is_harmless(draft, line, earlier):
        return
    elif isinstance(token, it.TurnEnds | says.LastHeader):
        cause = f"the turn ends here, but action round {table.round} of it is not finished"
        mismatches.cannot_follow(f"rounds are missing: {cause}", number, is_lost=True)
    elif not isinstance(token, Outcome):
        mismatches.cannot_follow("this line fits no decision of its entry", number, is_lost=True)
    elif _is_ahead_of_its_move(draft, line):
        mismatches.unjudged += 1
        mismatches.notes.append(
            f"Line {number} was not judged: the log stops before the play that it reports."
        )
    elif _may_have_lost_its_heading(draft, number):
        cause = f"the log says that {in_words(token)}, but not by which play"
        mismatches.cannot_follow(cause, number, is_lost=True)
    elif (made := _move_before(draft, number)) and _is_someones_doing(token, made, draft):
        made.stated.append(LogLine(token, number))
        mismatches.faults += 1
    else:
        mismatches.cannot_follow(f"nothing in the game explains that {in_words(token)}", number)


def _is_harmless(draft: Draft, line: AnyLine, earlier: Sequence[AnyLine]) -> bool:
    """Whether the line says nothing that is false and changes nothing."""
    token, table = line.token, draft.table
    match token:
        case it.TurnEnds() | says.LastHeader():
            return table.result is not None or not table.round or table.may_have_held is not None
        case it.Effect(card, in_play):
            told = draft.read if in_play else [*draft.read, *earlier]
            events = draft.find(it.EventHappens, told)
            return card in table.effects or any(event.token.card == card for event in events)
        case it.CardSeen(_, "plays" | "reveals", card):
            return card in _cards_named(draft)
        case says.OpsHeading():
            return may_head_unused_ops(draft, token)
    return isinstance(token, it.NoCards) or _restates(table, token)


def _restates(table: Table, figure: object) -> bool:
    """Whether a line moves nothing, and only says where a marker is."""
    match figure:
        case it.Points(gain=0):
            return change_of(figure).after == (table.usa_lead,)
        case it.DefconLevel(level):
            return level == table.defcon
        case it.MilitaryOps(side, level):
            return level == table.military_ops[side]
    return False


def _cards_named(draft: Draft) -> list[Card | None]:
    header = draft.entry.header
    cards: list[Card | None] = [line.token.card for line in draft.find(it.CardSeen, draft.read)]
    return [*cards, header.card] if isinstance(header, says.RoundHeader) else cards


def _is_ahead_of_its_move(draft: Draft, line: AnyLine) -> bool:
    table = draft.table
    is_under_way = table.result is None and table.ask.topic in _BEFORE_EFFECT
    is_late = all(made.number <= line.number for made in draft.made)
    is_report = isinstance(line.token, it.Points | it.Effect | it.DefconLevel | it.MilitaryOps)
    return draft.entry.is_last and is_under_way and is_late and is_report


def _may_have_lost_its_heading(draft: Draft, number: int) -> bool:
    """Whether a line may be of Ops that seem unused, or of a last round that has no header."""
    if any(isinstance(made.move, Pass) and made.ask.grant for made in draft.made):
        return True
    is_round_over = draft.table.result is None and draft.is_between_entries
    return draft.entry.is_last and is_round_over and all(x.number < number for x in draft.read)


def _move_before(draft: Draft, number: int) -> DraftMove | None:
    actions = [made for made in draft.made if isinstance(made.move, Action)]
    earlier = [made for made in actions if made.number <= number] or actions[:1]
    return earlier[-1] if earlier else None


def _is_someones_doing(outcome: AnyOutcome, made: DraftMove, draft: Draft) -> bool:
    if has_blank(made.move, draft.ask) and made is draft.made[-1]:
        return False
    is_discard = isinstance(outcome, it.CardSeen) and outcome.action == "discards"
    return is_discard or isinstance(outcome, it.EventHappens) or type(outcome) in FIGURES


def settle_omissions(draft: Draft, mismatches: Mismatches) -> None:
    for made in draft.made:
        if draft.entry.is_last and _is_last_told(draft, made):
            _cut_short(draft, made, mismatches)
            continue
        for outcome in tuple(made.owed):
            _settle(draft, made, outcome, mismatches)


def _settle(draft: Draft, made: DraftMove, outcome: AnyOutcome, mismatches: Mismatches) -> None:
    following = draft.entry.next
    if following and opens_turn(outcome) and made is draft.made[-1] and not draft.table.round:
        _settle_opening(draft, following, outcome, mismatches)
    elif type(outcome) in FIGURES and _may_follow_from_a_lost_choice(draft, made, outcome):
        cause = f"this entry stops short: it does not say that {in_words(outcome)}, or why not"
        mismatches.cannot_follow(cause, made.number, is_lost=True)
    else:
        _omit(outcome, made.number, mismatches)


def _may_follow_from_a_lost_choice(draft: Draft, made: DraftMove, outcome: AnyOutcome) -> bool:
    """Whether the outcome rests on silence, or ends a game that the log goes on with."""
    table = draft.table
    is_silent = isinstance(made.move, Pass) and outcome is not table.penalty
    return draft.has_guessed or is_silent or (table.result is not None and not draft.entry.is_last)


def _omit(outcome: AnyOutcome, number: int, mismatches: Mismatches) -> None:
    mismatches.omitted += 1
    mismatches.notes.append(
        f"Near line {number} the log does not say that {in_words(outcome)}. "
        "That follows by the rules, so the game was judged with it."
    )


def _is_last_told(draft: Draft, made: DraftMove) -> bool:
    """Whether the rest of a move's lines may have been cut off."""
    later = draft.made[draft.made.index(made) + 1 :]
    return not any(each.stated and each.number > made.number for each in later)


def _cut_short(draft: Draft, made: DraftMove, mismatches: Mismatches) -> None:
    """The log stops before all is told. A record says so, and may leave out only the last."""
    told = [line.token for line in made.stated]
    untold = [outcome for outcome in made.outcomes if outcome in made.owed or outcome in told]
    while untold and untold[-1] not in told:
        untold.pop()
    for outcome in untold:
        if outcome in made.owed:
            made.bears_out(outcome, made.number)
            if type(outcome) in FIGURES:
                mismatches.notes.append(f"The log stops without saying that {in_words(outcome)}.")
    made.is_cut_short = bool(made.owed) or draft.table.penalty in made.optional


def _settle_opening(
    draft: Draft, following: Entry, outcome: AnyOutcome, mismatches: Mismatches
) -> None:
    """The next turn's rise in DEFCON or its reshuffle is not with its headlines."""
    made = draft.made[-1]
    rises = [line for line in draft.find(it.DefconLevel, following.lines) if line.token.improves]
    events = draft.find(it.EventHappens, following.lines)
    if type(following.header) is not says.HeadlineHeader:
        _cut_short(draft, made, mismatches)
    elif isinstance(outcome, it.DefconLevel) and rises:
        made.misstate(rises[0].token, rises[0].number)
        draft.taken_from_next.append(rises[0])
        mismatches.wrong_figure(rises[0].number)
    elif following.is_last and not events:
        _cut_short(draft, made, mismatches)
    else:
        _omit(outcome, following.number, mismatches)
