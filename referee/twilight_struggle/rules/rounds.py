"""One side's action round: what it may put down, and when it may pass."""

from collections.abc import Callable

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle.asks import Ask, Objection, Quota, Script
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


def is_trapped(table: Table, side: Superpower) -> bool:
    return TRAPS[side] in table.effects


def _play(table: Table, side: Superpower, card: Card) -> Script:
    is_envied = owes_envy(table, side)
    table.uphold(_objection_of_duty(table, side, card))
    if is_trapped(table, side) and card in SCORING and not _may_be_urgent(table, side, card):
        _rule_out_payments(table, side)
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
    table.uphold(_objection_to_china(table, side))
    table.china_holder, table.china_face_up = OPPONENT[side], False
    if side == "usa":
        table.end_effect("formosan-resolution")


def _escape(table: Table, side: Superpower, move: Escape) -> Script:
    trap, card = TRAPS[side], move.card
    cited = EVENT_RULES[trap]
    table.uphold(objection_to_escape(table, side, card))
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
    table.uphold(objection_to_pass(table, side))
    if table.round > usual_rounds(table.turn):
        table.explain(rule.NO_PASSING, "An extra round is optional.")
    elif is_trapped(table, side):
        _rule_out_payments(table, side)
        if table.options.trapped_scoring == "must-play":
            table.deck.hands[side].rule_out(SCORING)


def _rule_out_payments(table: Table, side: Superpower) -> None:
    table.deck.hands[side].rule_out(cards_worth(table, side, TRAP_PRICE))


def objection_to_play(table: Table, side: Superpower, card: Card) -> Objection | None:
    """Why the side may not begin its round with a card of its hand, or with the China Card."""
    if objection := _objection_of_duty(table, side, card):
        return objection
    return _objection_to_china(table, side) if card == CHINA else None


def objection_to_escape(table: Table, side: Superpower, card: Card) -> Objection | None:
    trap, ops = TRAPS[side], worth(table, side, card)
    if not is_trapped(table, side):
        return Objection(
            EVENT_RULES[trap],
            lambda: f"The {side_name(side)} is not caught in {card_name(trap)}.",
            is_impossible=True,
        )
    if ops < TRAP_PRICE:
        return Objection(
            EVENT_RULES[trap],
            lambda: (
                f"{card_name(trap)} takes {TRAP_PRICE} Ops, but {card_name(card)} is worth {ops}."
            ),
        )
    if owes_envy(table, side) and card != ENVY and worth(table, side, ENVY) >= TRAP_PRICE:
        return Objection(
            EVENT_RULES[ENVY], lambda: f"The {side_name(side)} must discard Missile Envy first."
        )
    return None


def objection_to_pass(table: Table, side: Superpower) -> Objection | None:
    if table.round > usual_rounds(table.turn):
        return None
    if not is_trapped(table, side):
        if size := len(table.deck.hands[side]):
            return Objection(
                rule.NO_PASSING,
                lambda: f"The {side_name(side)} may not pass: it holds {counted(size, 'card')}.",
            )
        return None
    if objection := _objection_of_payment(table, side):
        return objection
    held = table.deck.known_among(side, SCORING)
    if held and table.options.trapped_scoring == "must-play":
        return Objection(
            EVENT_RULES[TRAPS[side]],
            lambda: (
                f"{_caught(side)} and cannot pay, so it must play its scoring cards before it "
                f"passes: it holds {listed(map(card_name, held))}."
            ),
        )
    return None


def _objection_of_duty(table: Table, side: Superpower, card: Card) -> Objection | None:
    """Why a trap or Missile Envy keeps the side from playing this card."""
    if is_trapped(table, side):
        if card in SCORING:
            return None if _may_be_urgent(table, side, card) else _objection_of_payment(table, side)
        return Objection(
            EVENT_RULES[TRAPS[side]],
            lambda: (
                f"{_caught(side)}: it may discard to escape, but may not play {card_name(card)}."
            ),
        )
    if owes_envy(table, side) and card != ENVY and not _may_be_urgent(table, side, card):
        return Objection(
            EVENT_RULES[ENVY],
            lambda: f"The {side_name(side)} must spend Missile Envy now, not {card_name(card)}.",
        )
    return None


def _objection_of_payment(table: Table, side: Superpower) -> Objection | None:
    """Why a trapped side may do nothing but discard."""
    if held := table.deck.known_among(side, cards_worth(table, side, TRAP_PRICE)):
        return Objection(
            EVENT_RULES[TRAPS[side]],
            lambda: (
                f"{_caught(side)}, and must discard while it can: "
                f"it holds {listed(map(card_name, held))}."
            ),
        )
    return None


def _caught(side: Superpower) -> str:
    return f"The {side_name(side)} is caught in {card_name(TRAPS[side])}"


def _objection_to_china(table: Table, side: Superpower) -> Objection | None:
    def because(reason: Callable[[], str]) -> Objection:
        return Objection(
            rule.CHINA_CARD,
            lambda: f"The {side_name(side)} may not play the China Card: {reason()}.",
            is_impossible=table.china_holder != side,
        )

    if table.china_holder != side:
        return because(lambda: f"the {side_name(table.china_holder)} has it")
    if not table.china_face_up:
        return because(lambda: "it is face down until the next turn")
    scoring, left = table.deck.known_among(side, SCORING), rounds_left(table, side)
    if len(scoring) >= left:
        return because(
            lambda: f"it has {counted(left, 'round')} left for {listed(map(card_name, scoring))}"
        )
    return None
