"""The puzzle of the only way through a hand."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from random import Random

from msgspec.structs import replace

from referee.errors import Unreadable
from referee.notation.parser import plain_words
from referee.notation.phrase import Words
from referee.record import OPPONENT
from referee.twilight_struggle.cards import CARDS, CHINA, SCORING, Card, card_name
from referee.twilight_struggle.events.registry import EVENT_RULES, HARMLESS, HAZARDS
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.notation import names
from referee.twilight_struggle.record import Position, TwilightRecord
from referee.twilight_struggle.rules import rounds, space
from referee.twilight_struggle.rules.cardplay import ENVY, UN, objection_to_event
from referee.words import counted, listed, side_name
from solver.deadline import Deadline
from solver.puzzles.kind import PuzzleKind, Refutation
from solver.twilight_struggle.puzzles.positions import (
    as_puzzle,
    beside_the_board,
    simulated_rounds,
    table_to_play,
    to_play,
)
from solver.twilight_struggle.questions.deduce import is_defcon_danger
from solver.twilight_struggle.questions.survive import ASSUMPTIONS, dangers_of
from solver.twilight_struggle.survival.orders import Failure, Order, Orders
from solver.twilight_struggle.survival.plays import PlannedPlay, Use

# A comma before a card's use does not end the play.
_BETWEEN_PLAYS = re.compile(r"(?i)[;\n]|\bthen\b|,(?!\s*(?:with|for|as|on|to|discarded)\b)")
_USES: dict[str, Use | None] = {
    "ops": "ops",
    "event": "event",
    "space": "space",
    "headline": "headline",
    "escape": "escape",
    "pass": "pass",
    "hold": None,
}
_FILLERS = (
    *("play", "for", "as", "an", "its", "on", "to", "the", "race", "with", "and", "+"),
    *("discard", "discarded"),
)
_HAND_SIZES = range(3, 7)
_TRIES_IN_A_GAME = 8


class Survive(PuzzleKind[TwilightRecord]):
    """The puzzle of the one way to get a hand through the turn.

    Orders that do the same with each dangerous card are one answer.
    """

    kind = "survive"
    usual_title = "The only way through"
    how_to_type = (
        'Answer with every play in order, as in "Fidel for Ops; NATO on the space race; '
        'Nasser with UN Intervention; Junta as an event".'
    )
    thresholds = (4, 6)

    rounds_of_a_game = staticmethod(simulated_rounds)

    def __init__(self, record: TwilightRecord, deadline: Deadline) -> None:
        super().__init__(record, deadline)
        self._table, self._side = table_to_play(record, "survive", "round", "headline")
        if hidden := self._table.deck.hands[self._side].hidden:
            whose = f"the {side_name(self._side)}'s"
            raise Unreadable(f"this puzzle needs all of {whose} hand, but hides {hidden} of it")
        self._orders = Orders(self._table, self._side, deadline)
        self._plays = self._orders.plays

    @classmethod
    def candidates(cls, rng: Random) -> Iterator[TwilightRecord]:
        """Few hands of random play hold two dangers, so the hand is dealt anew."""
        positions = [
            position
            for position in cls.rounds_of_a_game(rng)
            if position.defcon <= 3 and len(position.hands[position.to_move] or ()) in _HAND_SIZES
        ]
        for position in rng.sample(positions, min(len(positions), _TRIES_IN_A_GAME)):
            note = "From self-play, with an awkward hand dealt in."
            yield as_puzzle(_with_awkward_hand(position, rng), cls.kind, note)

    @cached_property
    def _dangers(self) -> dict[Card, str]:
        return {danger.card: danger.why for danger in dangers_of(self._plays)}

    def history(self) -> list[str]:
        assumed = ["Assumed:", *(f"- {assumption}" for assumption in ASSUMPTIONS)]
        return [*beside_the_board(self._table, self._side), *assumed]

    def question(self) -> str:
        return (
            f"{to_play(self._table, self._side)} It has "
            f"{counted(len(self._plays.rounds), 'play')} left. How can it be sure to get through "
            "the turn without DEFCON 1 or a held scoring card?"
        )

    def is_worthwhile(self) -> bool:
        """A way that is open only after a lucky roll counts as a second one."""
        orders = self._orders
        if len(self._dangers) < 2 or not orders.failure(self._obvious):
            return False
        safe = orders.safe(self._dangers)
        return len(safe) == 1 and not orders.failure(safe[0])

    def solutions(self) -> list[str]:
        safe = self._orders.safe(self._dangers)
        fixed = [order for order in safe if not self._orders.failure(order)]
        if safe and not fixed:
            raise Unreadable(
                "the way through turns on a die or a card drawn, so no one order is the answer; "
                'ask "brink solve survive"'
            )
        return [*map(_in_words, fixed)]

    def refute(self, attempt: str) -> Refutation | None:
        order = self._read(attempt)
        failure = self._orders.failure(order)
        return Refutation(self._what_goes_wrong(order, failure)) if failure else None

    def hints(self, solution: str) -> list[str]:
        played = [step for step in self._read(solution) if step.card in self._dangers]
        return [
            *(f"At DEFCON 2 {card_name(card)} {why}." for card, why in self._dangers.items()),
            *(f"One play is {step.in_words()}." for step in played),
        ]

    def explanation(self, solution: str) -> list[str]:
        order = self._read(solution)
        lines = [
            f"At DEFCON 2 {card_name(card)} {why}. {self._what_becomes_of(card, order)}"
            for card, why in self._dangers.items()
        ]
        lines += [f"{card_name(card)}: {EVENT_RULES[card].text}" for card in _events_in(order)]
        if any(step.card == CHINA for step in order):
            lines.append("The China Card fills a round, so that one more card can be held.")
        if failure := self._orders.failure(self._obvious):
            wrong = self._what_goes_wrong(self._obvious, failure)
            lines.append(f"The obvious order fails: {_in_words(self._obvious)}. {wrong}")
        return lines or ["No card in the hand can lose the game by DEFCON."]

    def effort(self, solution: str) -> int:
        """Each danger, each play of one, and two for each event that happens on the way."""
        order = self._read(solution)
        uses = [step.use for step in order if step.card in self._dangers]
        return len(self._dangers) + len(uses) + 2 * (uses.count("ops") + len(_events_in(order)))

    @cached_property
    def _obvious(self) -> Order:
        """The harmless cards first, then one danger to space if any can go, and then the rest."""
        hand, dangers = sorted(self._plays.start.hand), self._dangers
        spaced = [card for card in dangers if not space.objection(self._table, self._side, card)]
        hand.sort(key=lambda card: (card in dangers, card not in SCORING, card not in spaced[:1]))
        cards = [*hand, *[None] * len(self._plays.rounds)]
        return tuple(
            self._planned(number, card, "space" if card in spaced[:1] else "ops")
            for number, card in zip(self._plays.rounds, cards, strict=False)
        )

    def _what_becomes_of(self, card: Card, order: Order) -> str:
        step = next((step for step in order if step.card == card), None)
        if step is None:
            return "It is never played."
        if step.use not in ("ops", "headline"):
            return f"Its event does not happen: {step.in_words()}."
        if step == order[0] and self._table.defcon > 2:
            return f"It is played at once, while DEFCON is still {self._table.defcon}."
        return f"It is played in {_when(step)}, when its event can no longer do that."

    def _what_goes_wrong(self, order: Order, failure: Failure) -> str:
        side, state = side_name(self._side), failure.state
        if failure.cause == "held-scoring-card":
            return f"The {side} is left holding {_names(state.hand & SCORING.keys())}, and loses."
        step = order[failure.play]
        if failure.cause == "not-open":
            return f"In {_when(step)} that play is not open. {self._objection(step, failure)}"
        assert step.card is not None
        why = self._dangers.get(step.card, "can lower DEFCON")
        earlier = (HAZARDS[card] for card in _events_in(order[: failure.play]))
        has_moved = any(each.defcon_change or each.defcon_level for each in earlier)
        level = "is" if state.defcon == self._table.defcon == 2 and not has_moved else "can be"
        return (
            f"In {_when(step)} DEFCON {level} {state.defcon}, and {card_name(step.card)} {why}. "
            f"At DEFCON 1 the {side} loses."
        )

    def _objection(self, step: PlannedPlay, failure: Failure) -> str:
        side, card, state = self._side, step.card, failure.state
        table = self._plays.table_for(state, step.round)
        if card == CHINA and not state.has_china:
            return f"The {side_name(side)} does not have the China Card face up then."
        needed = [card, UN] if step.use == "un-intervention" else [card]
        if missing := [each for each in needed if each and each not in {*state.hand, CHINA}]:
            return f"The {side_name(side)} does not hold {_names(missing)} then."
        if card is None:
            objection = rounds.objection_to_pass(table, side)
        elif step.use == "escape":
            objection = rounds.objection_to_escape(table, side, card)
        else:
            objection = rounds.objection_to_play(table, side, card)
            if step.use == "event":
                objection = objection or objection_to_event(table, side, card)
            elif step.use == "space":
                objection = objection or space.objection(table, side, card)
        return objection.sentence() if objection else f"The rules do not allow {step.in_words()}."

    def _read(self, attempt: str) -> Order:
        numbers = self._plays.rounds
        parts = [words for part in _BETWEEN_PLAYS.split(attempt) if (words := plain_words(part))]
        plays = [(card, use) for card, use in map(_read_play, parts) if use]
        if len(plays) != len(numbers):
            raise Unreadable(
                f"the {side_name(self._side)} has {counted(len(numbers), 'play')} left, and this "
                f"gives {len(plays)}; put a semicolon between them"
            )
        return tuple(self._planned(n, *play) for n, play in zip(numbers, plays, strict=True))

    def _planned(self, number: int, card: Card | None, use: Use) -> PlannedPlay:
        """The play under the name that the search gives it."""
        if card is None:
            use = "pass"
        elif use in ("ops", "event"):
            if not number:
                use = "headline"
            elif card in SCORING:
                use = "event"
            elif CARDS[card].side == OPPONENT[self._side]:
                use = "ops"
        return PlannedPlay(number, card, use)


def _with_awkward_hand(position: Position, rng: Random) -> Position:
    """Two or three DEFCON dangers, and among the rest many cards that bear on them."""
    side, discards = position.to_move, position.discards or []
    deck = GAME.start(TwilightRecord(position=position)).deck
    old = deck.hands[side].known
    cards = sorted((old | deck.unseen | deck.discards) - {ENVY})
    rng.shuffle(cards)
    hostile = [c for c in cards if CARDS[c].side == OPPONENT[side] and is_defcon_danger(c, side)]
    bearing = [c for c in cards if c not in SCORING and HAZARDS[c] != HARMLESS]
    wanted = [*hostile[: rng.randint(2, 3)], *bearing[: rng.randint(0, 2)], *cards]
    hand = [*dict.fromkeys([*old & {ENVY}, *wanted])][: len(old)]
    return replace(
        position,
        hands=position.hands | {side: [*sorted(hand)]},
        discards=sorted(set(discards).difference(hand)),
    )


def _read_play(typed: list[str]) -> tuple[Card | None, Use | None]:
    """A card and its use, in either order. A card that is held has no use."""
    words, cards, uses = Words(typed, GAME.spellings), list[Card](), list[str]()
    while words:
        if card := names.accept_card(words):
            cards.append(card)
        elif use := words.accept(*_USES):
            uses.append(use)
            if use == "escape":
                names.skip(words, "the", "trap")  # Not the card Bear Trap.
        elif words and not names.skip(words, *_FILLERS):
            cards.append(names.read_card(words))
    if uses in (["hold"], ["pass"]) and bool(cards) == (uses == ["hold"]):
        return None, _USES[uses[0]]
    if len(cards) == 2 and UN in cards and {*uses} <= {"ops", "event"}:
        cards.remove(UN)
        return cards[0], "un-intervention"
    if len(cards) != 1 or len(uses) > 1 or "pass" in uses:
        raise Unreadable(f'"{" ".join(typed)}" is not one card with one use')
    return cards[0], _USES[uses[0]] if uses else "ops"


def _events_in(order: Order) -> list[Card]:
    """The cards that are played for an event which bears on the turn."""
    cards = (step.card for step in order if step.use == "event" and step.card not in SCORING)
    return [card for card in cards if card and HAZARDS[card] != HARMLESS]


def _in_words(order: Order) -> str:
    return "; ".join(PlannedPlay(step.round, step.card, step.use).in_words() for step in order)


def _when(step: PlannedPlay) -> str:
    return f"round {step.round}" if step.round else "the headline phase"


def _names(cards: Iterable[Card]) -> str:
    return listed(map(card_name, sorted(cards)))
