"""The moves that an entry's lines may stand for, at each decision, the likeliest first."""

from collections.abc import Callable, Iterator, Sequence

from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle import outcomes as it
from referee.twilight_struggle import record as do
from referee.twilight_struggle.asks import Topic
from referee.twilight_struggle.cards import CARDS, SCORING, Card
from referee.twilight_struggle.events.conditions import unmet
from referee.twilight_struggle.outcomes import Handling
from referee.twilight_struggle.playdek import entries as says
from referee.twilight_struggle.playdek import operations
from referee.twilight_struggle.playdek.draft import Candidate, Draft
from referee.twilight_struggle.playdek.entries import AnyLine, LogLine, change_of
from referee.twilight_struggle.playdek.operations import distinct, runs
from referee.twilight_struggle.rules.cardplay import UN
from referee.twilight_struggle.rules.coup import CRISIS
from referee.twilight_struggle.rules.hands import HELD
from referee.twilight_struggle.rules.rounds import TRAPS
from referee.twilight_struggle.rules.scoring import SHUTTLE
from referee.twilight_struggle.tracks import usual_rounds

STOP = Candidate(None)


def for_round(draft: Draft, header: says.RoundHeader) -> Iterator[Candidate]:
    """What a round's header puts down."""
    side, turn, number, card = header.side, header.turn, header.round, header.card
    if card is None:
        # An empty last entry may be a round that was begun and never played.
        if not draft.entry.is_last or draft.unread:
            yield Candidate(do.Pass(side, turn=turn, round=number))
        return
    is_trapped = TRAPS[side] in draft.table.effects and card not in SCORING
    if dice := operations.rolls(draft.unread, "trap")[:1]:
        yield Candidate(do.Escape(side, card, dice[0].token.die, turn=turn, round=number), dice)
    elif not is_trapped or any(
        type(x.token) in (says.OpsHeading, it.EventHappens) for x in draft.unread
    ):
        yield Candidate(do.Play(side, card, turn=turn, round=number))
    elif draft.entry.is_last:
        yield Candidate(do.Escape(side, card, None, turn=turn, round=number))


def for_headline(draft: Draft, header: says.HeadlineHeader, card: Card) -> Iterator[Candidate]:
    """The header names the cards, and a line of its own says whose each is."""
    for line in draft.find(it.CardSeen):
        if (line.token.action, line.token.card) == ("headlines", card):
            yield Candidate(do.Headline(line.token.side, card, turn=header.turn), [line])
            return
    for side in SUPERPOWERS:
        if draft.ask.side in (None, side):
            yield Candidate(do.Headline(side, card, turn=header.turn), is_guess=True)


def is_entry_over(draft: Draft) -> bool:
    """Whether no line is left, and the next decision is one that must have an entry of its own."""
    return not draft.unread and draft.table.ask.topic == "round" and not _may_sit_out(draft)


def for_decision(draft: Draft) -> Iterator[Candidate]:
    """What the lines tell, what their silence may mean, and last that they give no answer."""
    is_told = False
    if draft.table.result is None:
        offered = _told_or_silent(draft)
        if CRISIS in draft.table.effects:
            offered = operations.with_crisis_payment(draft, offered)
        for candidate in offered:
            is_told |= not candidate.is_guess
            yield candidate
    if draft.entry.is_last or not is_told:
        yield STOP


def _told_or_silent(draft: Draft) -> Iterator[Candidate]:
    ask = draft.table.ask
    if read := _READERS.get(ask.topic):
        yield from read(draft)
    if do.Pass in ask.accepts and ask.topic not in ("use", "keep", "round") and _goes_on(draft):
        yield Candidate(do.Pass(draft.side))


def _goes_on(draft: Draft) -> bool:
    """Whether the log shows that the game went past this decision."""
    return not draft.entry.is_last or draft.has_news() or _ended_by(draft, "final-scoring", HELD)


def _ended_by(draft: Draft, *endings: str | None) -> bool:
    closing = draft.entry.closing
    return closing is not None and closing.token.ended_by in endings


def _may_sit_out(draft: Draft) -> bool:
    table = draft.table
    return table.round > usual_rounds(table.turn) or not table.deck.hands[draft.side]


def _idle_round(draft: Draft) -> Iterator[Candidate]:
    """A round that a side need not or cannot play may have no entry."""
    table, side, following = draft.table, draft.side, draft.entry.next
    if not _may_sit_out(draft):
        return
    header = following and following.header
    due = side, table.round
    has_entry = isinstance(header, says.RoundHeader) and (header.side, header.round) == due
    if not has_entry and _goes_on(draft):
        yield Candidate(do.Pass(side))


def _use(draft: Draft) -> Iterator[Candidate]:
    """Which of a card's event and its Ops comes first is itself a choice, so order counts here."""
    side, ask, heading = draft.side, draft.table.ask, draft.first(says.OpsHeading)
    card, may_be_event = ask.card, do.Event in ask.accepts
    named = [line for line in draft.find(it.EventHappens) if line.token.card == card]
    if may_be_event and named and (heading is None or named[0].number < heading.number):
        yield Candidate(do.Event(side), named[:1])
        return
    if heading:
        yield from operations.spend(draft, heading)
    elif draft.entry.is_last and draft.has_news():
        yield Candidate(do.Place(side, {}, partial=True), is_guess=True)
    if may_be_event and card and not named and _may_be_unnamed_event(draft, card):
        yield Candidate(do.Event(side), is_guess=True)


def _may_be_unnamed_event(draft: Draft, card: Card) -> bool:
    if card == "wargames" and _ended_by(draft, "wargames", None):
        return True
    is_void = CARDS[card].side != OPPONENT[draft.side] and unmet(draft.table, draft.side, card)
    return _goes_on(draft) if is_void else draft.has_news()


def _event_ops(draft: Draft) -> Iterator[Candidate]:
    """Ops that an event gives stand under its name, and before the next event's."""
    events = [line for line in draft.find(it.EventHappens) if not draft.is_repeat(line)]
    for heading in draft.find(says.OpsHeading)[:1]:
        if not events or heading.number < events[0].number:
            yield from operations.spend(draft, heading)


def _cards(draft: Draft, action: Handling, side: Superpower) -> list[list[LogLine[it.CardSeen]]]:
    """The cards handled under the event's name, and then those anywhere in the entry."""

    def among(lines: Sequence[AnyLine]) -> list[LogLine[it.CardSeen]]:
        seen = draft.find(it.CardSeen, lines)
        if action == "discards":  # A card may be shown twice, but it is lost only once.
            seen = [line for line in seen if not draft.is_repeat(line)]
        return distinct(x for x in seen if (x.token.side, x.token.action) == (side, action))

    return [among(draft.under(draft.event_heading())), among(draft.unread)]


def _single_cards(draft: Draft, action: Handling, side: Superpower) -> list[LogLine[it.CardSeen]]:
    return distinct(line for lines in _cards(draft, action, side) for line in lines)


def _discard(draft: Draft) -> Iterator[Candidate]:
    for run in runs(*_cards(draft, "discards", draft.side)):
        if len(run) >= draft.ask.count[0] or draft.ends_with(run):
            cards = [line.token.card for line in run]
            yield Candidate(do.Discard(draft.side, cards, draft.ends_with(run)), run)


def _reveal(draft: Draft) -> Iterator[Candidate]:
    """The app shows a hand by itself, so too few cards mean lost lines, not hidden cards."""
    side, (least, _) = draft.side, draft.ask.count
    none = [line for line in draft.find(it.NoCards) if line.token.side == side]
    if none and not least:
        yield Candidate(do.Reveal(side, []), none[:1])
    for run in runs(*_cards(draft, "reveals", side)):
        if len(run) >= least or draft.ends_with(run):
            cards = [line.token.card for line in run]
            yield Candidate(do.Reveal(side, cards, draft.ends_with(run)), run)
    if not none and not least and _goes_on(draft):
        yield Candidate(do.Reveal(side, []))


def _take(draft: Draft) -> Iterator[Candidate]:
    for line in _single_cards(draft, "reveals", OPPONENT[draft.side]):
        yield Candidate(do.Take(draft.side, line.token.card), [line])


def _fetch(draft: Draft) -> Iterator[Candidate]:
    """SALT shows the card that it takes. Star Wars' card is named only by its event."""
    if draft.ask.card != "star-wars":
        for shown in _single_cards(draft, "reveals", draft.side):
            yield Candidate(do.Take(draft.side, shown.token.card), [shown])
        return
    for line in distinct(draft.find(it.EventHappens)):
        card = line.token.card
        if card not in draft.table.waiting_headlines.values() and card != "star-wars":
            yield Candidate(do.Take(draft.side, card), [line])


def _keep(draft: Draft) -> Iterator[Candidate]:
    """What becomes of the card that Grain Sales drew."""
    side, drawn = draft.side, draft.ask.card
    for line in draft.find(it.CardSeen):
        if line.token.action == "returns":
            yield Candidate(do.Pass(side), [line])
    played = _single_cards(draft, "plays", side)
    named = [line for line in draft.find(it.EventHappens) if line.token.card in (UN, drawn)]
    cards = dict.fromkeys(line.token.card for line in played)
    cards |= dict.fromkeys(line.token.card for line in named)
    for card in sorted(cards, key=lambda card: card != UN):
        yield Candidate(do.Play(side, card), played[:1])


def _partner(draft: Draft) -> Iterator[Candidate]:
    for line in _single_cards(draft, "plays", draft.side):
        if line.token.card != UN:
            yield Candidate(do.Play(draft.side, line.token.card), [line])


def _contest(draft: Draft) -> Iterator[Candidate]:
    """The log has no dice for these, only the winner's VP. A tied Summit prints nothing."""
    gains = sorted(draft.find(it.Points), key=lambda line: line.token.gain != 2)
    wins = [
        Candidate(do.Contest(draft.side, winner=side), [line])
        for line in gains
        for side in SUPERPOWERS
        if side == line.token.side
    ]
    if draft.ask.card != "summit" or not _goes_on(draft):
        yield from wins
        return
    tie = Candidate(do.Contest(draft.side, winner="tie"))
    yield from [tie, *wins] if gains and _may_end_turn(draft, gains[0]) else [*wins, tie]


def _may_end_turn(draft: Draft, line: LogLine[it.Points]) -> bool:
    """Whether these may be the VP for Military Ops, which some logs print and others do not."""
    if draft.table.round < usual_rounds(draft.table.turn):
        return False
    for entry in draft.entry.later():
        if scores := draft.find(it.Points, entry.lines):
            return change_of(line.token).after in [change_of(each.token).before for each in scores]
    return all(other.number != line.number - 1 for other in draft.entry.lines)


def _defcon(draft: Draft) -> Iterator[Candidate]:
    for line in distinct(draft.find(it.DefconLevel)):
        yield Candidate(do.SetDefcon(draft.side, line.token.level), [line])


def _option(draft: Draft) -> Iterator[Candidate]:
    """Most options have a line of their own. The app shows these three only by what follows."""
    ask, side = draft.ask, draft.side
    if ask.card == "wargames":
        gifts = [line for line in draft.find(it.Points) if line.token.gain == 6]
        if gifts or _ended_by(draft, "wargames", None):
            yield Candidate(do.Choose(side, "end-game"), gifts[:1])
    elif ask.card == SHUTTLE:
        if _goes_on(draft) or draft.entry.closing:
            yield Candidate(do.Choose(side, ask.choices[0]))
    elif "reshuffle" in ask.choices:
        for reshuffle in draft.find(it.Reshuffle)[:1]:
            yield Candidate(do.Choose(side, "reshuffle"), [reshuffle])
    else:
        for line in draft.find(says.Choice):
            if line.token.option is not None or ask.card == "chernobyl":
                yield Candidate(do.Choose(line.token.side, line.token.option), [line])


_READERS: dict[Topic, Callable[[Draft], Iterator[Candidate]]] = {
    "setup": operations.set_up,
    "round": _idle_round,
    "use": _use,
    "ops": _event_ops,
    "realignment": operations.realign_again,
    "war": operations.fight,
    "influence": operations.for_event,
    "norad": operations.for_norad,
    "discard": _discard,
    "sift": _discard,
    "reveal": _reveal,
    "take": _take,
    "fetch": _fetch,
    "keep": _keep,
    "partner": _partner,
    "contest": _contest,
    "defcon": _defcon,
    "option": _option,
}
