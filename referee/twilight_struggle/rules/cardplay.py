"""Using one card: its event, its Ops, the order of the two, and where the card goes."""

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle.asks import Ask, Asking, Grant, Objection, Script
from referee.twilight_struggle.cards import CARDS, CHINA, SCORING, Card, card_name
from referee.twilight_struggle.events.conditions import barred, unmet
from referee.twilight_struggle.events.registry import EVENT_RULES, EVENTS
from referee.twilight_struggle.outcomes import EventHappens
from referee.twilight_struggle.record import Action, Coup, Event, Pass, Place, Realign, Space
from referee.twilight_struggle.rules.operations import spend
from referee.twilight_struggle.state import Ended, Table
from referee.words import side_name

UN = "un-intervention"
ENVY = "missile-envy"
BURY = "we-will-bury-you"
# The cards whose event may bring UN Intervention into the round.
WAYS_TO_UN = ("five-year-plan", "grain-sales-to-soviets", ENVY, "star-wars")
WARS = ("korean-war", "arab-israeli-war", "indo-pakistani-war", "brush-war", "iran-iraq-war")

OPERATIONS: tuple[type[Action], ...] = (Place, Coup, Realign, Pass)
OPS_OR_SPACE: tuple[type[Action], ...] = (*OPERATIONS, Space)
ANY_USE: tuple[type[Action], ...] = (*OPS_OR_SPACE, Event)
GRANTS = {card: Grant(card, face.ops, is_from_event=False) for card, face in CARDS.items()}


def use(table: Table, side: Superpower, card: Card, *, for_ops_only: bool = False) -> Script:
    """Play a card that has left the hand, as the side chooses."""
    if card in SCORING:
        yield from play_as_event(table, side, card)
        return
    task = f"say how it uses {card_name(card)}"
    move = yield Ask(side, "use", task, ANY_USE, card, GRANTS[card], is_forced=for_ops_only)
    is_event = isinstance(move, Event)
    if is_event:
        table.uphold(objection_to_event(table, side, card, for_ops_only=for_ops_only))
    if CARDS[card].side != OPPONENT[side] or isinstance(move, Space):
        if is_event:
            yield from play_as_event(table, side, card)
        else:
            yield from _operate(table, side, card, move)
            put_away(table, card, happened=False)
    elif is_event:
        happened = yield from trigger_event(table, side, card)
        yield from use_ops(table, side, card, OPERATIONS)
        put_away(table, card, happened=happened)
    else:
        table.event_to_come = card
        yield from _operate(table, side, card, move)
        table.event_to_come = None
        put_away(table, card, happened=(yield from trigger_event(table, side, card)))


def use_ops(
    table: Table,
    side: Superpower,
    card: Card,
    uses: tuple[type[Action], ...],
    *,
    is_muted: bool = False,
) -> Script:
    """Spend a card's Ops, with no event to follow. UN Intervention mutes even Flower Power."""
    move = yield Ask(side, "use", f"spend the Ops of {card_name(card)}", uses, card, GRANTS[card])
    if is_muted and not table.options.flower_power_with_un:
        yield from spend(table, side, GRANTS[card], move)
    else:
        yield from _operate(table, side, card, move)


def play_as_event(table: Table, side: Superpower, card: Card) -> Script:
    """Play a card for its event alone."""
    if not leads_to_un(table, card):
        resolve_bury_you(table)
    _score_flower_power(table, side, card)
    put_away(table, card, happened=(yield from trigger_event(table, side, card)))


def trigger_event(table: Table, player: Superpower, card: Card) -> Asking[bool]:
    """Carry out an event, if it can happen. Its own side makes its choices."""
    if table.result:
        raise Ended
    face = CARDS[card]
    side = face.side or player
    if reason := barred(table, card) or unmet(table, side, card):
        table.explain(rule.EVENTS, f"{face.name} does not happen: {reason}.")
        table.mention(EventHappens(card))
        return False
    if table.trace and card not in SCORING:
        table.explain(EVENT_RULES[card], f"{face.name}: {EVENT_RULES[card].text}")
    table.report(EventHappens(card))
    if face.lasts:
        table.begin_effect(card, side)
    table.events_under_way += (card,)
    if script := EVENTS[card](table, side):
        yield from script
    table.events_under_way = table.events_under_way[:-1]
    if table.result:
        raise Ended
    return True


def put_away(table: Table, card: Card, *, happened: bool) -> None:
    deck = table.deck
    if happened and CARDS[card].starred:
        deck.removed.add(card)
    elif card == ENVY and any(card in hand.known for hand in deck.hands.values()):
        return
    elif card != CHINA and not (happened and CARDS[card].lasts == "game"):
        deck.discards.add(card)


def leads_to_un(table: Table, card: Card) -> bool:
    """Whether this event may yet avert We Will Bury You."""
    return card == UN or (card in WAYS_TO_UN and table.options.bury_averted_by == "any-un")


def resolve_bury_you(table: Table, *, is_averted: bool = False) -> None:
    """We Will Bury You is paid as soon as the USA's round cannot be UN Intervention."""
    if table.is_burial_due:
        table.is_burial_due = False
        table.end_effect(BURY)
        if not is_averted:
            table.explain(EVENT_RULES[BURY], "The USA does not play UN Intervention as an event.")
            table.award("ussr", 3)


def _operate(table: Table, side: Superpower, card: Card, move: Action) -> Script:
    resolve_bury_you(table)
    if card in WARS and not isinstance(move, Space):
        _score_flower_power(table, side, card)
    return spend(table, side, GRANTS[card], move)


def _score_flower_power(table: Table, side: Superpower, card: Card) -> None:
    is_war = card in WARS and not barred(table, card)
    if is_war and side == "usa" and "flower-power" in table.effects:
        table.explain(EVENT_RULES["flower-power"], "The USA plays a war card under Flower Power.")
        table.award("ussr", 2)


def objection_to_event(
    table: Table, side: Superpower, card: Card, *, for_ops_only: bool = False
) -> Objection | None:
    """Why the side may not choose the event of the card that it has put down."""
    if card == CHINA:
        cited, reason = rule.CHINA_CARD, "it has none"
    elif for_ops_only:
        cited, reason = EVENT_RULES[ENVY], "it was handed the card, and must use its Ops"
    elif CARDS[card].side != OPPONENT[side] and (bar := barred(table, card)):
        cited, reason = rule.EVENTS, bar
    else:
        return None
    return Objection(
        cited,
        lambda: f"The {side_name(side)} may not play {card_name(card)} as an event: {reason}.",
        is_impossible=card == CHINA,
    )
