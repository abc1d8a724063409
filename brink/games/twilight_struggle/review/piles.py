"""Where the cards are after a move: on what had been shown, and apart from that with hindsight."""

from collections.abc import Iterator

from markupsafe import Markup
from msgspec import Struct

from brink.document.model import Document
from brink.document.templates import fill
from referee.record import SUPERPOWERS
from referee.twilight_struggle.cards import CARDS, CHINA, Card, card_name
from referee.words import side_name
from solver.twilight_struggle.review.reviewer import CardsMoved

SEEN, HINDSIGHT = "Cards, as shown so far", "Hands, with hindsight"
_PILES = {"table": "In play", "discards": "Discarded", "removed": "Removed", "unseen": "Unseen"}
_BY_NAME = sorted(CARDS, key=card_name)


class Pile(Struct, frozen=True):
    """The cards in one place. A page shows a pile unfolded if it `is_short`."""

    label: str
    cards: list[Card]
    is_short: bool = False

    def __str__(self) -> str:
        return f"{self.label}: {', '.join(map(card_name, self.cards))}"


def sections(changes: list[CardsMoved], after: int) -> list[Document]:
    *_, piles = (piles for move, piles in _by_move(changes) if move <= after)
    return [
        Document(f"{heading}, after move {after}", reasons=lines)
        for heading, found in piles.items()
        if (lines := [str(pile) for pile in found if pile.cards])
    ]


def panel(changes: list[CardsMoved]) -> Markup:
    """For the page, where it follows the move shown. Each step lists the piles that changed."""
    number = {card: at for at, card in enumerate(_BY_NAME)}
    steps = []
    shown: dict[int, Pile] = {}
    for move, piles in _by_move(changes):
        now = dict(enumerate(pile for found in piles.values() for pile in found))
        changed = {
            at: (pile.label, [number[card] for card in pile.cards])
            for at, pile in now.items()
            if pile != shown.get(at)
        }
        steps.append((move, changed))
        shown = now
    data = {"names": list(map(card_name, _BY_NAME)), "steps": steps}
    return fill(__package__, "piles.html", piles=piles, name=card_name, data=data)


def _by_move(changes: list[CardsMoved]) -> Iterator[tuple[int, dict[str, list[Pile]]]]:
    now = CardsMoved(0, {}, {}, {})
    for change in changes:
        now = CardsMoved(
            change.move, now.seen | change.seen, now.hindsight | change.hindsight, change.hand_sizes
        )
        yield now.move, {HINDSIGHT: [*_with_hindsight(now)], SEEN: [*_as_seen(now)]}


def _seen_in(now: CardsMoved, place: str) -> list[Card]:
    return [card for card in _BY_NAME if now.seen.get(card) == place and card != CHINA]


def _as_seen(now: CardsMoved) -> Iterator[Pile]:
    for side in SUPERPOWERS:
        known = _seen_in(now, side)
        label = f"Known in the {side_name(side)}'s hand ({len(known)} of {now.hand_sizes[side]})"
        yield Pile(label, known, is_short=True)
    for place, label in _PILES.items():
        cards = _seen_in(now, place)
        yield Pile(f"{label} ({len(cards)})", cards)


def _with_hindsight(now: CardsMoved) -> Iterator[Pile]:
    unseen = _seen_in(now, "unseen")
    for side in SUPERPOWERS:
        must = _seen_in(now, side) + [card for card in unseen if now.hindsight[card] == [side]]
        may = [card for card in unseen if side in now.hindsight[card] and card not in must]
        who, size = side_name(side), now.hand_sizes[side]
        yield Pile(f"The {who} held ({len(must)} of {size})", sorted(must), is_short=True)
        yield Pile(f"The {who} held {size - len(must)} of these {len(may)}", may)
