"""One side's action round: what it may put down, and when it may pass."""

from referee.errors import Illegal
from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle.asks import Ask, Quota, Script
from referee.twilight_struggle.cards import CHINA, SCORING, Card, card_name
from referee.twilight_struggle.events.registry import EVENT_RULES
from referee.twilight_struggle.outcomes import CardSeen, Roll
from referee.twilight_struggle.record import Escape, Pass, Play
from referee.twilight_struggle.rules.cardplay import BURY, ENVY, leads_to_un, resolve_bury_you, use
from referee.twilight_struggle.rules.choices import choose_influence
from referee.twilight_struggle.rules.dice import read_die
from referee.twilight_struggle.rules.hands import UNSEEN_HANDS, rounds_left
from referee.twilight_struggle.rules.modifiers import cards_worth, worth
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.tracks import usual_rounds
from referee.words import counted, listed, side_name

TRAPS: dict[Superpower, Card] = {"ussr": "bear-trap", "usa": "quagmire"}
TRAP_PRICE = 2
HIGHEST_ESCAPE = 4


def action_round(table: Table, side: Superpower) -> Script:
    table.phasing, table.fell_to_defcon_2 = side, False
    table.fix_reach()
    task = f"play action round {table.round} of turn {table.turn}"
    move = yield Ask(side, "round", task, (Play, Escape, Pass))
    table.is_burial_due = side == "usa" and BURY in table.effects
    if table.deck.hands[side].hidden:
        table.note(UNSEEN_HANDS)
    if isinstance(move, Play):
        yield from _play(table, side, move.card)
    elif isinstance(move, Escape):
        yield from _escape(table, side, move)
    else:
        _sit_out(table, side)
    resolve_bury_you(table)
    if norad_is_due(table) and table.controls("usa", "canada"):
        present = {country: 1 for country, n in table.influence["usa"].items() if n}
        quota = Quota("usa", 1, present, 1, "where it has some", at_most=True)
        table.explain(EVENT_RULES["norad"], "DEFCON fell to 2, and the USA controls Canada: NORAD.")
        if not (yield from choose_influence(table, "usa", "norad", quota, topic="norad")):
            table.note(f"Turn {table.turn}: the USA does without the influence that NORAD offers.")


def norad_is_due(table: Table) -> bool:
    return table.fell_to_defcon_2 and table.round > 0 and "norad" in table.effects


def owes_envy(table: Table, side: Superpower) -> bool:
    return table.suffers(side, ENVY) and ENVY in table.deck.hands[side].known


def _play(table: Table, side: Superpower, card: Card) -> Script:
    is_envied = owes_envy(table, side)
    if TRAPS[side] in table.effects:
        _play_in_trap(table, side, card)
    elif is_envied and card != ENVY and not _may_be_urgent(table, side, card):
        message = f"The {side_name(side)} must spend Missile Envy now, not {card_name(card)}."
        table.foul(EVENT_RULES[ENVY], message)
    if card == CHINA:
        _hand_over_china(table, side)
    else:
        table.deck.take(side, card)
    _release_from_envy(table, side)
    if not leads_to_un(table, card):
        resolve_bury_you(table)
    return use(table, side, card, for_ops_only=is_envied and card == ENVY)


def _release_from_envy(table: Table, side: Superpower) -> None:
    if ENVY in table.effects and table.suffers(side, ENVY) and not owes_envy(table, side):
        table.end_effect(ENVY)


def _may_be_urgent(table: Table, side: Superpower, card: Card) -> bool:
    """Whether this is a scoring card, and the side may have as many of them as rounds left."""
    if card not in SCORING:
        return False
    deck = table.deck
    known = len(deck.known_among(side, SCORING))
    possible = sum(deck.may_hold(side, each) for each in SCORING)
    return min(possible, known + deck.hands[side].hidden) >= rounds_left(table, side) - (
        table.rounds(side) - usual_rounds(table.turn)
    )


def _hand_over_china(table: Table, side: Superpower) -> None:
    start = f"The {side_name(side)} may not play the China Card"
    if table.china_holder != side:
        raise Illegal(rule.CHINA_CARD, f"{start}: the {side_name(table.china_holder)} has it.")
    if not table.china_face_up:
        table.foul(rule.CHINA_CARD, f"{start}: it is face down until the next turn.")
    scoring, left = table.deck.known_among(side, SCORING), rounds_left(table, side)
    if len(scoring) >= left:
        held = listed(map(card_name, scoring))
        table.foul(rule.CHINA_CARD, f"{start}: it has {counted(left, 'round')} left for {held}.")
    table.china_holder, table.china_face_up = OPPONENT[side], False
    if side == "usa":
        table.end_effect("formosan-resolution")


def _play_in_trap(table: Table, side: Superpower, card: Card) -> None:
    trap = TRAPS[side]
    if card not in SCORING:
        table.foul(
            EVENT_RULES[trap],
            f"The {side_name(side)} is caught in {card_name(trap)}: it may discard to escape, "
            f"but may not play {card_name(card)}.",
        )
    elif not _may_be_urgent(table, side, card):
        _require_no_payment(table, side)


def _require_no_payment(table: Table, side: Superpower) -> None:
    trap, payments = TRAPS[side], cards_worth(table, side, TRAP_PRICE)
    if held := table.deck.known_among(side, payments):
        table.foul(
            EVENT_RULES[trap],
            f"The {side_name(side)} is caught in {card_name(trap)}, and must discard while it can: "
            f"it holds {listed(map(card_name, held))}.",
        )
    table.deck.hands[side].rule_out(payments)


def _escape(table: Table, side: Superpower, move: Escape) -> Script:
    trap, card = TRAPS[side], move.card
    cited = EVENT_RULES[trap]
    if trap not in table.effects:
        raise Illegal(cited, f"The {side_name(side)} is not caught in {card_name(trap)}.")
    if (ops := worth(table, side, card)) < TRAP_PRICE:
        message = f"{card_name(trap)} takes {TRAP_PRICE} Ops, but {card_name(card)} is worth {ops}."
        table.foul(cited, message)
    elif owes_envy(table, side) and card != ENVY and worth(table, side, ENVY) >= TRAP_PRICE:
        table.foul(EVENT_RULES[ENVY], f"The {side_name(side)} must discard Missile Envy first.")
    table.deck.discard(side, card)
    _release_from_envy(table, side)
    resolve_bury_you(table)
    table.report(CardSeen(side, "discards", card))
    die = yield from read_die(table, side, move.die)
    is_free = die <= HIGHEST_ESCAPE
    table.explain(cited, f"A roll of {die} {'ends' if is_free else 'leaves'} {card_name(trap)}.")
    table.report(Roll("trap", is_free, HIGHEST_ESCAPE, 0))
    if is_free:
        table.end_effect(trap)


def _sit_out(table: Table, side: Superpower) -> None:
    hand = table.deck.hands[side]
    if table.round > usual_rounds(table.turn):
        table.explain(rule.NO_PASSING, "An extra round is optional.")
    elif TRAPS[side] in table.effects:
        _require_no_payment(table, side)
        if table.options.trapped_scoring == "must-play":
            _require_no_scoring_card(table, side)
    elif hand:
        message = f"The {side_name(side)} may not pass: it holds {counted(len(hand), 'card')}."
        table.foul(rule.NO_PASSING, message)


def _require_no_scoring_card(table: Table, side: Superpower) -> None:
    trap = TRAPS[side]
    if held := table.deck.known_among(side, SCORING):
        table.foul(
            EVENT_RULES[trap],
            f"The {side_name(side)} is caught in {card_name(trap)} and cannot pay, so it must play "
            f"its scoring cards before it passes: it holds {listed(map(card_name, held))}.",
        )
    table.deck.hands[side].rule_out(SCORING)
