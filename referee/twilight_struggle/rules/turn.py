"""The order of a game: deal, headlines, action rounds and the end of the turn."""

from contextlib import suppress

from referee.errors import Illegal
from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle import tracks
from referee.twilight_struggle.asks import Ask, Script
from referee.twilight_struggle.cards import CARDS, CHINA, ERA_BEGINS, Card, card_name
from referee.twilight_struggle.countries import REGIONS
from referee.twilight_struggle.outcomes import CardSeen, Effect, Reshuffle, TurnEnds
from referee.twilight_struggle.record import Headline
from referee.twilight_struggle.rules import hands
from referee.twilight_struggle.rules.cardplay import UN, play_as_event
from referee.twilight_struggle.rules.rounds import action_round
from referee.twilight_struggle.rules.scoring import final_scoring
from referee.twilight_struggle.state import Ended, Table
from referee.words import side_name


def play_on(table: Table) -> Script:
    """The game from the table's round and phasing side to its end, which raises `Ended`."""
    while True:
        if not table.round:
            yield from _headline_phase(table)
            table.after_phase("headline")
            table.round, table.phasing = 1, "ussr"
        sides = SUPERPOWERS[SUPERPOWERS.index(table.phasing) :]
        usual = tracks.usual_rounds(table.turn)
        for number in range(table.round, tracks.MOST_ROUNDS + 1):
            for side in sides:
                if number <= usual or number <= table.rounds(side):
                    table.round = number
                    yield from action_round(table, side)
                    table.after_phase("action-round")
            sides = SUPERPOWERS
        _end_turn(table)
        if table.turn == tracks.LAST_TURN:
            yield from _end_game(table)
        yield from _discard_held_card(table)
        table.china_face_up, table.oil_round, table.chernobyl = True, False, REGIONS
        table.turn, table.round = table.turn + 1, 0
        table.set_defcon(table.defcon + 1)
        deal(table)


def _end_game(table: Table) -> Script:
    """The last turn's discard cannot change the final scoring, so that need not wait for it."""
    final = table.copy()
    final.trace = table.trace
    with suppress(Ended):
        final_scoring(final)
    table.usa_lead, table.final_result = final.usa_lead, final.result
    yield from _discard_held_card(table)
    table.outcomes += final.outcomes
    table.mentions += final.mentions
    table.result = final.result
    raise Ended


def deal(table: Table) -> None:
    deck, size = table.deck, tracks.hand_size(table.turn)
    for era, turn in ERA_BEGINS.items():
        if turn == table.turn:
            deck.add_era(era)
    draw(table, {side: max(0, size - len(deck.hands[side])) for side in SUPERPOWERS})


def draw(table: Table, wanted: dict[Superpower, int]) -> None:
    if table.deck.deal(wanted):
        table.report(Reshuffle())


def _headline_phase(table: Table) -> Script:
    seers = [side for side in SUPERPOWERS if table.has_ability(side, tracks.SEES_HEADLINE)]
    chooser = OPPONENT[seers[0]] if seers else None
    waiting = table.waiting_headlines
    for _ in SUPERPOWERS:
        task = f"choose a headline for turn {table.turn}"
        if seers and not waiting:
            task += f", which the {side_name(seers[0])}'s lead in space lets it see first"
        move: Headline = yield Ask(chooser, "headline", task, (Headline,))
        table.may_have_held = None
        _put_down(table, move)
        chooser = OPPONENT[move.by]

    usa_first = waiting["usa"] == "defectors" or (
        CARDS[waiting["usa"]].ops >= CARDS[waiting["ussr"]].ops
    )
    for side in reversed(SUPERPOWERS) if usa_first else SUPERPOWERS:
        if card := waiting.pop(side, None):
            table.phasing = side
            table.fix_reach()
            table.explain(
                rule.HEADLINE, f"Next is the {side_name(side)}'s headline: {card_name(card)}."
            )
            yield from play_as_event(table, side, card)


def may_headline(card: Card) -> bool:
    return card not in (CHINA, UN)


def _put_down(table: Table, move: Headline) -> None:
    if move.card == CHINA:
        raise Illegal(rule.HEADLINE, "The China Card cannot be a headline.")
    if not may_headline(move.card):
        table.foul(rule.HEADLINE, "UN Intervention cannot be a headline.")
    if table.deck.hands[move.by].hidden:
        table.note(hands.UNSEEN_HANDS)
    table.deck.take(move.by, move.card)
    table.waiting_headlines[move.by] = move.card
    table.report(CardSeen(move.by, "headlines", move.card))


def shortfall(table: Table, side: Superpower) -> int:
    """The VP that the side's Military Ops would cost if the turn ended now."""
    return max(0, table.defcon - table.military_ops[side])


def _end_turn(table: Table) -> None:
    table.mention(TurnEnds())
    if table.trace:
        table.explain(
            rule.MILITARY_OPS,
            f"Turn {table.turn} ends at DEFCON {table.defcon}. Military Ops: "
            f"USSR {table.military_ops['ussr']}, USA {table.military_ops['usa']}.",
        )
    penalty = shortfall(table, "ussr") - shortfall(table, "usa")
    try:
        table.award("usa", penalty)
    finally:
        if penalty:
            table.penalty = table.outcomes.pop()
            table.mention(table.penalty)
        table.after_phase("end-of-turn")
    hands.check_held_cards(table)
    for card in [card for card in table.effects if CARDS[card].lasts == "turn"]:
        table.end_effect(card)
    if table.oil_round:
        table.mention(Effect("north-sea-oil", False))
    for side in SUPERPOWERS:
        table.military_ops[side] = table.space_attempts[side] = 0


def _discard_held_card(table: Table) -> Script:
    for side in SUPERPOWERS:
        if table.has_ability(side, tracks.DISCARDS_HELD_CARD):
            yield from hands.discard(table, side, None, 0, 1, "discard a held card, or pass")
