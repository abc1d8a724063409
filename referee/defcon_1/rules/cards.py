"""Drawing and discarding missions, and keeping track of which were fulfilled beforehand."""

from collections.abc import Iterable

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import HAND_LIMIT, Bloc
from referee.defcon_1.hand import UNSEEN
from referee.defcon_1.moves import Draw
from referee.defcon_1.rules.conditions import describes, is_fulfilled
from referee.defcon_1.rules.turn import owed_cards, refuse
from referee.defcon_1.state import Table
from referee.errors import Illegal
from referee.rule import Rule
from referee.words import counted, listed


def deck_of(table: Table, bloc: Bloc) -> list[str]:
    """The missions with which the bloc plays in this mode."""
    missions = table.kit.boards[bloc].missions if table.options.missions else {}
    if table.options.mode != "confrontation":
        return list(missions)
    return [
        key for key, card in missions.items() if table.powers.keys().isdisjoint(card.not_against)
    ]


def require_in_deck(table: Table, bloc: Bloc, card: str | None) -> None:
    if card and card not in deck_of(table, bloc):
        if not table.options.missions:
            raise Illegal(rule.HAND, "This game is played without missions.")
        table.rely(table.kit.boards[bloc].missions[card], "not_against", f"the flags on {card}")
        raise Illegal(rule.CONFRONTATION, f"{card} is taken out of {bloc}'s deck for this duel.")


def refill(table: Table, move: Draw) -> None:
    if move.by not in table.to_draw:
        raise refuse(table, move.by, "draw", rule.DRAW)
    if len(move.cards) != (owed := owed_cards(table, move.by)):
        held = counted(table.powers[move.by].hand.size, "mission")
        raise Illegal(rule.DRAW, f"{move.by} holds {held} and draws {owed}, not {len(move.cards)}.")
    for card in move.cards:
        draw(table, move.by, card, rule.DRAW)
    table.to_draw = tuple(bloc for bloc in table.to_draw if bloc != move.by)


def draw(table: Table, bloc: Bloc, card: str | None, reason: Rule) -> None:
    keep(table, bloc, turn_up(table, bloc, card, reason))


def turn_up(table: Table, bloc: Bloc, card: str | None, reason: Rule) -> str:
    """Take the top card of the deck, and return what is known of it."""
    require_in_deck(table, bloc, card)
    power = table.powers[bloc]
    if not power.hand.deck_size:
        raise Illegal(reason, f"{bloc} has no mission left to draw.")
    if (drawn := power.hand.off_the_deck(card or UNSEEN)) is None:
        raise Illegal(reason, f"{card} is not on top of {bloc}'s deck: it was drawn before.")
    power.hand, known = drawn
    return known


def keep(table: Table, bloc: Bloc, card: str) -> None:
    power, missions = table.powers[bloc], table.kit.boards[bloc].missions
    may_be = [card] if card else [key for key in missions if key not in power.hand.seen]
    stale = [key for key in may_be if not missions[key].infinity and is_fulfilled(table, bloc, key)]
    power.hand = power.hand.holding(card, stale)
    if power.hand.size > HAND_LIMIT:
        table.to_discard = bloc


def give_up(table: Table, bloc: Bloc, cards: Iterable[str | None]) -> None:
    power = table.powers[bloc]
    for card in cards:
        require_in_deck(table, bloc, card)
        if (rest := power.hand.without(card or UNSEEN)) is None:
            raise not_held(table, bloc, card)
        power.hand = rest


def not_held(table: Table, bloc: Bloc, card: str | None) -> Illegal:
    held = listed(each or "an unseen card" for each in table.powers[bloc].hand.cards)
    missing = f"does not hold {card}" if card else "has too few missions"
    return Illegal(rule.HAND, f"{bloc} {missing}: its hand is {held or 'empty'}.")


def note_deed(table: Table, bloc: Bloc, *words: str) -> None:
    """Remember an action, for the missions that ask for one."""
    power, deed = table.powers[bloc], frozenset(words)
    power.deeds |= {deed}
    missions = table.kit.boards[bloc].missions
    if redone := [
        card
        for card in power.hand.stale
        if any(describes(condition, deed) for condition in missions[card].conditions)
    ]:
        power.hand = power.hand.refreshed(redone)


def refresh_stale(table: Table) -> None:
    """A mission that no longer holds can be fulfilled after its draw."""
    for bloc, power in table.powers.items():
        stale = power.hand.stale
        if stale and (lapsed := [card for card in stale if not is_fulfilled(table, bloc, card)]):
            power.hand = power.hand.refreshed(lapsed)
