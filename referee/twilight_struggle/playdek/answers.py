"""Lines that look like outcomes, but answer an event's question; and silence as an answer."""

from collections.abc import Callable
from itertools import islice

from referee.record import OPPONENT, Superpower, superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.asks import Topic
from referee.twilight_struggle.cards import CARDS, Card
from referee.twilight_struggle.countries import Country
from referee.twilight_struggle.events.conditions import unmet
from referee.twilight_struggle.outcomes import (
    AnyOutcome,
    CardSeen,
    DefconLevel,
    EventHappens,
    Influence,
    NoCards,
    Points,
    Reshuffle,
    TurnEnds,
)
from referee.twilight_struggle.playdek.cursor import Cursor
from referee.twilight_struggle.playdek.tokens import (
    HeadlineHeader,
    LastHeader,
    OpsHeading,
    RoundHeader,
    Token,
    Winner,
)
from referee.twilight_struggle.rules import scoring
from referee.twilight_struggle.rules.cardplay import UN, WARS
from referee.twilight_struggle.rules.coup import CRISIS
from referee.twilight_struggle.rules.rounds import norad_is_alert
from referee.twilight_struggle.tracks import DISCARDS_HELD_CARD, usual_rounds

_HEADERS = (RoundHeader, HeadlineHeader, LastHeader, TurnEnds)
_UN_PLAYED = (EventHappens(UN), CardSeen("usa", "plays", UN))


def answer(log: Cursor, outcome: AnyOutcome) -> bool:
    """Make the move that this line reports, if it can be the one awaited."""
    read = _READERS.get(log.ask.topic)
    return log.table.result is None and read is not None and read(log, outcome)


def pass_over(log: Cursor) -> bool:
    """Make the move that the log's silence stands for, if silence can answer the decision."""
    ask = log.ask
    if log.table.result is not None:
        return False
    line = log.previous_line
    if do.Pass in ask.accepts and _may_be_silent(log):
        log.add(do.Pass(log.side), line)
    elif ask.topic == "contest" and ask.card == "summit":
        log.add(do.Contest(log.side, winner="tie"), line)
    elif ask.topic == "use" and do.Event in ask.accepts and _is_void(log):
        log.add(do.Event(log.side), line)
    else:
        return False
    return True


def _may_be_silent(log: Cursor) -> bool:
    table, side = log.table, log.side
    if log.ask.topic != "round":
        return log.ask.topic not in ("use", "keep")
    header = log.token
    is_here = type(header) is RoundHeader and (header.side, header.round) == (side, table.round)
    is_idle = table.round > usual_rounds(table.turn) or not table.deck.hands[side]
    return is_idle and not is_here and isinstance(header, _HEADERS)


def _is_void(log: Cursor) -> bool:
    """Whether the card is the side's own, with an event so empty that the app would not name it."""
    card = log.ask.card
    if card is None or CARDS[card].side == OPPONENT[log.side]:
        return False
    return bool(unmet(log.table, log.side, card))


def is_influence(token: Token | None, sign: int) -> bool:
    return type(token) is Influence and (token.change or 0) * sign > 0


def gather_influence(
    log: Cursor, is_done: Callable[[Superpower, dict[Country, int]], bool]
) -> tuple[Superpower, dict[Country, int], list[tuple[AnyOutcome, int]]]:
    """A run of one side's gains, or of its losses.

    It stops when done if the next line may be NORAD's, or the price of the Cuban Missile Crisis.
    """
    token = log.token
    assert isinstance(token, Influence)
    side, sign = token.side or "usa", 1 if is_influence(token, 1) else -1
    table = log.table
    may_be_followed = (
        side == "usa" and norad_is_alert(table) if sign > 0 else table.suffers(side, CRISIS)
    )
    influence: dict[Country, int] = {}
    lines: list[tuple[AnyOutcome, int]] = []
    while type(token) is Influence and token.side == side and token.country not in influence:
        points = (token.change or 0) * sign
        if lines and (points <= 0 or (may_be_followed and is_done(side, influence))):
            break
        influence[token.country] = points
        lines.append((token, log.advance()))
        token = log.token
    return side, influence, lines


def _influence(log: Cursor, outcome: AnyOutcome) -> bool:
    ask, line = log.ask, log.line
    if not isinstance(outcome, Influence):
        return False
    sign = 1 if is_influence(outcome, 1) else -1
    fitting = [quota for quota in ask.quotas if (quota.side, quota.sign) == (outcome.side, sign)]
    if not fitting and (ask.topic != "setup" or sign < 0):
        return False

    def is_done(_: Superpower, influence: dict[Country, int]) -> bool:
        return all(quota.count(influence) >= quota.most for quota in fitting)

    side, influence, lines = gather_influence(log, is_done)
    kind = do.Place if sign > 0 else do.Remove
    log.add(kind(log.side if fitting else side, influence, log.is_at_end), line, *lines)
    return True


def _cards(log: Cursor, action: str) -> list[Card]:
    """A run of cards that the side whose decision it is reveals or discards."""
    cards: list[Card] = []
    while isinstance(seen := log.token, CardSeen) and (seen.side, seen.action) == (
        log.side,
        action,
    ):
        is_enough = action == "discards" and cards and len(cards) >= log.ask.count[1]
        if is_enough and log.table.has_ability(log.side, DISCARDS_HELD_CARD):
            break
        cards.append(seen.card)
        log.advance()
    return cards


def _discard(log: Cursor, _: AnyOutcome) -> bool:
    line = log.line
    if cards := _cards(log, "discards"):
        log.add(do.Discard(log.side, cards, log.is_at_end), line)
    return bool(cards)


def _reveal(log: Cursor, outcome: AnyOutcome) -> bool:
    line = log.line
    if outcome == NoCards(log.side):
        log.add(do.Reveal(log.side, []), log.advance())
        return True
    if cards := _cards(log, "reveals"):
        log.add(do.Reveal(log.side, cards, log.is_at_end), line)
    return bool(cards)


def _event(log: Cursor, outcome: AnyOutcome) -> bool:
    """The use of a card. VP for Flower Power or We Will Bury You may be printed before it."""
    ahead = int(isinstance(outcome, Points))
    following = log.peek(ahead)
    if isinstance(following, EventHappens) and do.Event in log.ask.accepts:
        log.add(do.Event(log.side), log.line)
    elif ahead and isinstance(following, OpsHeading):
        log.held_back.append((outcome, log.advance()))
    elif ahead and isinstance(following, Winner | None) and _costs_points(log):
        log.add(do.Place(log.side, {}, True), log.line)
    else:
        return False
    return True


def _costs_points(log: Cursor) -> bool:
    return log.side == "usa" and log.ask.card in (UN, *WARS)


def _take(log: Cursor, outcome: AnyOutcome) -> bool:
    if not isinstance(outcome, CardSeen) or outcome.action != "reveals":
        return False
    line = log.advance()
    log.add(do.Take(log.side, outcome.card), line, (outcome, line))
    return True


def _fetch(log: Cursor, outcome: AnyOutcome) -> bool:
    if log.ask.card != "star-wars":
        return _take(log, outcome)
    fetched = log.peek(isinstance(outcome, Points))
    if isinstance(fetched, Winner | None) and _is_protest(log, outcome):
        log.notes.append(f"Line {log.advance()} ends the log before Star Wars names its war.")
        return True
    if (
        not isinstance(fetched, EventHappens)
        or fetched.card in log.table.waiting_headlines.values()
    ):
        return False
    log.add(do.Take(log.side, fetched.card), log.line)
    return True


def _is_protest(log: Cursor, outcome: AnyOutcome) -> bool:
    is_two = isinstance(outcome, Points) and (outcome.side, outcome.gain) == ("ussr", 2)
    return is_two and "flower-power" in log.table.effects


def _second_card(log: Cursor, outcome: AnyOutcome) -> bool:
    """The partner of UN Intervention, or what becomes of the card that Grain Sales drew."""
    line = log.line
    if outcome == EventHappens(UN) and log.ask.topic == "keep":
        log.add(do.Play(log.side, UN), line)
    elif not isinstance(outcome, CardSeen) or outcome.action not in ("plays", "returns"):
        return False
    elif outcome.action == "returns":
        log.add(do.Pass(log.side), line, (outcome, log.advance()))
    else:
        with_un = log.ask.topic == "keep" and any(
            token in _UN_PLAYED for token in islice(log.rest_of_entry(), 3)
        )
        log.add(do.Play(log.side, UN if with_un else outcome.card), line, (outcome, log.advance()))
    return True


def _contest(log: Cursor, outcome: AnyOutcome) -> bool:
    if not isinstance(outcome, Points) or outcome.side in (None, "none"):
        return False
    line = log.advance()
    log.add(do.Contest(log.side, winner=superpower(str(outcome.side))), line, (outcome, line))
    return True


def _defcon(log: Cursor, outcome: AnyOutcome) -> bool:
    if not isinstance(outcome, DefconLevel):
        return False
    line = log.advance()
    log.add(do.SetDefcon(log.side, outcome.level), line, (outcome, line))
    return True


def _option(log: Cursor, outcome: AnyOutcome) -> bool:
    """The options that the app shows only by what follows from them."""
    ask, table = log.ask, log.table
    if isinstance(outcome, Reshuffle) and "reshuffle" in ask.choices:
        log.add(do.Choose(log.side, "reshuffle"), log.line)
    elif isinstance(outcome, Points) and ask.card == "wargames" and outcome.gain == 6:
        end_by_wargames(log)
    elif ask.card == scoring.SHUTTLE:
        points = log.peek(not isinstance(outcome, Points))

        def fits(country: Country) -> bool:
            net = scoring.usa_net(scoring.standings(table, "asia", ignored=country))
            return isinstance(points, Points) and points.gain == abs(net)

        option = next(filter(fits, ask.choices), ask.choices[0])
        log.add(do.Choose(log.side, option), log.line)
    else:
        return False
    return True


def end_by_wargames(log: Cursor) -> None:
    if do.Event in log.ask.accepts:
        log.add(do.Event(log.side), log.line)
        log.draft.cut_short(log.line)
    if log.ask.topic == "option" and log.ask.card == "wargames":
        log.add(do.Choose(log.side, "end-game"), log.line)


_READERS: dict[Topic, Callable[[Cursor, AnyOutcome], bool]] = {
    "setup": _influence,
    "influence": _influence,
    "norad": _influence,
    "use": _event,
    "discard": _discard,
    "sift": _discard,
    "reveal": _reveal,
    "take": _take,
    "fetch": _fetch,
    "keep": _second_card,
    "partner": _second_card,
    "contest": _contest,
    "defcon": _defcon,
    "option": _option,
}
