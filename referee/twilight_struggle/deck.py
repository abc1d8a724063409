"""Where the cards are, as far as the record shows it.

A card that nobody has seen is in the deck or came with one of a hand's draws. When it turns up,
it needs a place in a draw that could have brought it. Earlier sightings may be moved to other
draws to make room, so a card is refused only if no way of dealing fits them all.
"""

from collections.abc import Collection, Iterable, Mapping

from referee.errors import Illegal
from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle.cards import (
    CHINA,
    ERA_BEGINS,
    ERA_OF,
    OPTIONAL,
    SCORING,
    Card,
    Era,
    card_name,
)
from referee.words import counted, side_name, title


class Draw:
    """Some cards that a side drew together. A sighting is the draws that could have brought it."""

    __slots__ = ("may_be", "sightings", "size")

    def __init__(self, size: int, may_be: set[Card]) -> None:
        self.size = size
        self.may_be = may_be
        self.sightings: list[list[Draw]] = []


class KnownHand:
    """A side's hand: the cards that are known, and how many more there are."""

    def __init__(self) -> None:
        self.known: set[Card] = set()
        self.hidden = 0
        self.draws: list[Draw] = []

    def __len__(self) -> int:
        return len(self.known) + self.hidden

    def copy(self) -> "KnownHand":
        other = KnownHand()
        other.known, other.hidden = self.known.copy(), self.hidden
        # Once every card has been seen, the draws so far have no room for another.
        if self.hidden:
            twins = {draw: Draw(draw.size, draw.may_be.copy()) for draw in self.draws}
            for draw, twin in twins.items():
                twin.sightings = [[twins[each] for each in seen] for seen in draw.sightings]
            other.draws = [*twins.values()]
        return other

    def in_words(self) -> list[str]:
        """The known cards by name, then the number of the others."""
        names = [*map(card_name, sorted(self.known))]
        return [*names, counted(self.hidden, "unseen card")] if self.hidden else names

    def add_hidden(self, size: int, may_be: set[Card]) -> None:
        if size:
            self.hidden += size
            self.draws.append(Draw(size, set(may_be)))

    def rule_out(self, cards: Iterable[Card]) -> None:
        """Learn that none of the hidden cards is one of these."""
        for draw in self.draws:
            draw.may_be.difference_update(cards)

    def sources(self, card: Card) -> list[Draw]:
        return [draw for draw in self.draws if card in draw.may_be]


def find_draw(sighting: list[Draw], tried: set[Draw], *, commit: bool = True) -> bool:
    """Find the sighting a place, moving others aside if need be."""
    for draw in sighting:
        if len(draw.sightings) < draw.size:
            if commit:
                draw.sightings.append(sighting)
            return True
    for draw in sighting:
        if draw not in tried:
            tried.add(draw)
            for index, other in enumerate(draw.sightings):
                if find_draw(other, tried, commit=commit):
                    if commit:
                        draw.sightings[index] = sighting
                    return True
    return False


class Deck:
    """Where every card is, as far as it is known.

    `pile` holds the unseen cards that may be among the `size` in the draw pile. `size` is None
    after a position that does not list its discards: any unseen card may then be a discard too,
    and reshuffles cannot be timed.
    """

    def __init__(self, *, optional_cards: bool) -> None:
        self.left_out = frozenset() if optional_cards else OPTIONAL
        self.eras: list[Era] = []
        self.unseen: set[Card] = set()
        self.pile: set[Card] = set()
        self.size: int | None = 0
        self.discards: set[Card] = set()
        self.removed: set[Card] = set()
        self.hands = {side: KnownHand() for side in SUPERPOWERS}
        # Each unseen card as it turned up, with the draws that could have brought it.
        self.turned_up: list[tuple[Card, list[Draw]]] = []

    def copy(self) -> "Deck":
        """The same cards in the same places, without the history in `turned_up`."""
        other = object.__new__(Deck)
        other.left_out, other.eras, other.size = self.left_out, self.eras.copy(), self.size
        other.unseen, other.pile = self.unseen.copy(), self.pile.copy()
        other.discards, other.removed = self.discards.copy(), self.removed.copy()
        other.hands = {side: hand.copy() for side, hand in self.hands.items()}
        other.turned_up = []
        return other

    def add_era(self, era: Era) -> None:
        cards = {card for card, its in ERA_OF.items() if its == era} - self.left_out - {CHINA}
        self.eras.append(era)
        self._add_to_pile(cards)

    def deal(self, wanted: Mapping[Superpower, int]) -> bool:
        """Draw cards for one side or both. Says whether that took a reshuffle."""
        needed = sum(wanted.values())
        before = set(self.pile)
        runs_out = self.size is not None and self.size <= needed
        if runs_out or self.size is None:
            may_be = before if self.size == needed else before | self.discards
            self.shuffle_in_discards()
        else:
            may_be = before
        for side, number in wanted.items():
            drawn = number if self.size is None else min(number, self.size)
            self.hands[side].add_hidden(drawn, may_be)
            self._shrink(drawn)
        if runs_out:
            self.pile -= before
        return runs_out

    def shuffle_in_discards(self) -> None:
        for hand in self.hands.values():
            hand.rule_out(self.discards)
        self._add_to_pile(self.discards)
        self.discards = set()

    def see(self, side: Superpower, card: Card) -> None:
        """Learn that the side holds the card. Raises `Illegal` if it cannot."""
        hand = self.hands[side]
        if card in hand.known:
            return
        sources = hand.sources(card)
        if card not in self.unseen or not find_draw(sources, set()):
            raise self._not_held(side, card)
        hand.hidden -= 1
        hand.known.add(card)
        self._turn_up(card, sources)

    def take(self, side: Superpower, card: Card) -> None:
        """Take a card out of a hand. The caller puts it somewhere."""
        self.see(side, card)
        self.hands[side].known.remove(card)

    def discard(self, side: Superpower, card: Card) -> None:
        self.take(side, card)
        self.discards.add(card)

    def discard_from_pile(self, card: Card) -> None:
        if card not in self.pile:
            message = f"{card_name(card)} is not in the deck: {self.whereabouts(card)}."
            raise Illegal(rule.DECK, message)
        self._turn_up(card, [])
        self.discards.add(card)
        self._shrink(1)

    def take_from_discards(self, card: Card) -> None:
        if card in self.discards:
            self.discards.remove(card)
        elif self.size is None and card in self.unseen:
            self._turn_up(card, [])
        else:
            message = f"{card_name(card)} is not among the discards: {self.whereabouts(card)}."
            raise Illegal(rule.DECK, message)

    def may_hold(self, side: Superpower, card: Card) -> bool:
        hand = self.hands[side]
        return card in hand.known or (
            card in self.unseen
            and hand.hidden > 0
            and find_draw(hand.sources(card), set(), commit=False)
        )

    def has_hidden_cards(self) -> bool:
        return self.hands["ussr"].hidden + self.hands["usa"].hidden > 0

    def possible_hand(self, side: Superpower, beside: Collection[Card] = ()) -> list[Card]:
        """Each card that the side may hold, if it also holds those others."""
        if beside:
            deck = self.copy()
            for card in beside:
                deck.take(side, card)
            return deck.possible_hand(side)
        hand = self.hands[side]
        if not hand.hidden:
            return sorted(hand.known)
        return sorted(card for card in hand.known | self.unseen if self.may_hold(side, card))

    def known_among(self, side: Superpower, cards: Collection[Card]) -> list[Card]:
        return sorted(card for card in self.hands[side].known if card in cards)

    def drawn_scoring_cards(self) -> list[Card]:
        """Those that must be in a hand, though nobody has seen in which."""
        return [card for card in SCORING if card in self.unseen and card not in self.pile]

    def whereabouts(self, card: Card) -> str:
        era = ERA_OF[card]
        places = [
            (card == CHINA, "it is never part of a hand or of the deck"),
            (card in self.left_out, "the optional cards are not in this game"),
            (era not in self.eras, f"the {title(era)} War cards join on turn {ERA_BEGINS[era]}"),
            (card in self.removed, "it has been removed from the game"),
            (card in self.discards, "it was discarded, and there has been no reshuffle since"),
            *(
                (card in hand.known, f"it is in the {side_name(side)}'s hand")
                for side, hand in self.hands.items()
            ),
            (card in self.pile, "it has not been played since the last shuffle"),
            (card in self.unseen, "it was drawn before the deck ran out"),
        ]
        return next((place for is_there, place in places if is_there), "it is on the table")

    def _not_held(self, side: Superpower, card: Card) -> Illegal:
        start = f"The {side_name(side)} cannot be holding {card_name(card)}"
        if card not in self.unseen:
            in_hand = card in self.hands[OPPONENT[side]].known
            broken = rule.HAND if in_hand else rule.DECK
            return Illegal(broken, f"{start}: {self.whereabouts(card)}.")
        if not self.hands[side].hidden:
            return Illegal(rule.HAND, f"{start}: every card in its hand is accounted for.")
        return Illegal(
            rule.HAND,
            f"{start}: that does not fit when it drew its cards and what it has shown of them.",
        )

    def _turn_up(self, card: Card, sources: list[Draw]) -> None:
        self.unseen.remove(card)
        self.pile.discard(card)
        self.turned_up.append((card, sources))

    def _add_to_pile(self, cards: set[Card]) -> None:
        self.unseen |= cards
        self.pile |= cards
        if self.size is not None:
            self.size += len(cards)

    def _shrink(self, number: int) -> None:
        if self.size is not None:
            self.size -= number
            if not self.size:
                self.pile = set()
