"""Tapping in a position of Deterrence 2X62. A card is put together from its icons."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from brink.document.model import Document, Span
from brink.games.app import Finding, Key, Place, PositionDraft, PositionEditor, Words, put, removal
from brink.games.deterrence_2x62.cards import MEANINGS
from brink.games.drawing.picture import Badge, Overlay
from brink.games.ring.app import ring_finding
from brink.games.ring.picture import token_icon
from brink.games.taps import Tap
from referee.deterrence_2x62.components import (
    BOX,
    CITIES,
    HAND,
    ICON_ORDER,
    LAST_TURN,
    LINES,
    MARKET,
    RING,
    TREATIES_FOR_PEACE,
    UNSEEN,
    as_card,
    as_cards,
)
from referee.deterrence_2x62.record import Attack, Build, Record2X62, Relocate, describe_turn
from referee.deterrence_2x62.rules.start import spare_cards
from referee.deterrence_2x62.state import Supply, Table
from referee.errors import Unreadable, WrongMoment
from referee.record import OPPONENT, SUPERPOWERS, AnyRecord, Superpower
from referee.words import counted, side_name, title
from solver.deterrence_2x62.questions.defend import DefendAnswer
from solver.deterrence_2x62.questions.win import WinAnswer
from solver.inquiry import Answer

ICONS = [
    Tap(letter, title(meaning), token_icon(letter, meaning), look="picture")
    for letter, meaning in zip(ICON_ORDER, MEANINGS, strict=True)
]
_CARD = ":nth-child({} of [data-card])"
_LINES = {f"line-{number}": number for number in range(1, LINES + 1)}


class Editor2X62(PositionEditor[Table]):
    """The editor in which a word is a card, or a number of treaties or turns."""

    game = "deterrence-2x62"
    options = ("mode", "retaliation", "peace_needs")
    stages = (
        {"win": "Win", "strike": "Strike", "batteries": "Batteries", "defend": "Threats"},
        {"move": "Best"},
    )
    invitation = "Tap each city to enter its cards, and then your hand and the market."

    def places(self, draft: PositionDraft) -> Sequence[Place]:
        places = [
            Place(c, title(c), BOX, "card", f"[data-city={c}]", _CARD, is_city=True) for c in CITIES
        ]
        for side in SUPERPOWERS:
            name, on = side_name(side), f"[data-side={side}]"
            whose = "My hand" if side == draft.side else "Their hand"
            places.append(
                Place(f"{side}-hand", f"{name} hand", HAND, "card", on, _CARD, shortcut=whose)
            )
            places.append(Place(f"{side}-treaties", f"{name} treaties", 1))
        if _is_general(draft):
            for line, number in _LINES.items():
                places.append(
                    Place(line, f"Line {number}", BOX, "card", f"[data-line='{number}']", _CARD)
                )
        else:
            on = "[data-market]"
            places.append(Place("market", "Market", MARKET, "card", on, _CARD, shortcut="Market"))
        return [*places, Place("turn", "Turn", 1)]

    def keys(self, draft: PositionDraft, place: Place, number: int) -> Sequence[Key]:
        words = draft[place.name]
        if not place.unit:
            first_turn = 1 + SUPERPOWERS.index(draft.side)
            counts = range(1, TREATIES_FOR_PEACE + 3)
            numbers = range(first_turn, LAST_TURN + 1, 2) if place.name == "turn" else counts
            return [*(Key(Tap(str(n), str(n)), (str(n),), 1) for n in numbers), removal(words, 1)]
        card = "".join(words[number - 1 : number]).replace(UNSEEN, "")
        keys = [
            Key(tap, put(words, number, as_card(card.upper() + tap.key)), number) for tap in ICONS
        ]
        following = Key(Tap("next", "Next card", look="quiet"), words, len(words) + 1)
        return [*keys, following, removal(words, number)]

    def position(self, draft: PositionDraft) -> dict[str, Any]:
        hands = {side: list(draft[f"{side}-hand"]) for side in SUPERPOWERS}
        theirs = hands[OPPONENT[draft.side]]
        theirs += [UNSEEN] * (HAND - len(theirs))
        lines = [list(draft[line]) for line in _LINES]
        return {
            "cities": {city: list(draft[city]) for city in CITIES},
            "to_move": draft.side,
            "treaties": {s: " ".join(draft[f"{s}-treaties"]) or 0 for s in SUPERPOWERS},
            "hands": hands,
            "market": lines if _is_general(draft) else list(draft["market"]),
            "deck": None,
            "turn": " ".join(draft["turn"]) or None,
        }

    def record(self, draft: PositionDraft) -> AnyRecord:
        """The rest of the box is in the deck. Left uncounted, it would be taken as empty."""
        record = super().record(draft)
        assert isinstance(record, Record2X62)
        assert record.position
        deck = [None] * spare_cards(record, record.position)
        return replace(record, position=replace(record.position, deck=deck or UNSET))

    def words_of(self, state: Table, side: Superpower) -> Mapping[str, Words] | None:
        if state.printed or any(UNSEEN in stack for stack in state.stacks.values()):
            return None
        words: dict[str, Words] = {city: state.stacks[city] for city in CITIES}
        for each in SUPERPOWERS:
            words[f"{each}-hand"] = tuple(card for card in state.hands[each] if card != UNSEEN)
            words[f"{each}-treaties"] = _number(state.treaties[each])
        words |= dict(zip(_LINES, state.supply.lines, strict=False))
        # A position stands at the start of the side's own turn. Any other would be miscounted.
        turn = state.turn if state.mover == side and state.may_move else None
        return words | {"market": state.supply.market, "turn": _number(turn)}

    def laid_out(self, record: AnyRecord) -> Table:
        table, position = Table(record.options, None), record.position
        for city, stack in position.cities.items():
            for card in as_cards(stack):
                table.put(city, card)
        table.hands = {side: as_cards(hand) for side, hand in position.hands.items()}
        table.treaties |= position.treaties
        if record.options.mode == "general":
            table.supply = Supply(lines=tuple(map(as_cards, position.market)))
        else:
            table.supply = Supply(market=as_cards(position.market))
        table.supply = replace(table.supply, deck=as_cards(position.deck or ()))
        table.begin_turn(position.to_move, position.turn)
        return table

    def waiting(self, state: Table, draft: PositionDraft) -> str:
        is_theirs = state.mover != draft.side and not state.result
        return f"It is the turn of the {side_name(state.mover)}." if is_theirs else ""

    def inquiry(
        self, question: str, record: AnyRecord, state: Table, draft: PositionDraft
    ) -> tuple[AnyRecord, dict[str, Any]]:
        if question == "win" and (waiting := self.waiting(state, draft)):
            raise WrongMoment(waiting)
        if question in ("win", "move") and not (record.moves or state.hands[draft.side]):
            raise Unreadable("it depends on your hand, so enter that first")
        # The record is the side's own view, so it knows whatever cards are in it.
        has_seen = set(state.hands[OPPONENT[draft.side]]) - {UNSEEN}
        return record, {"open_hand": True} if question == "defend" and has_seen else {}

    def finding(self, document: Document, answer: Answer, waiting: str) -> Finding:
        if isinstance(answer, WinAnswer):
            return _forced_win(document, answer)
        if not isinstance(answer, DefendAnswer):
            return ring_finding(document, answer, waiting)
        moves = (move for turn in answer.threats for move in turn)
        sources = sorted({move.source for move in moves if isinstance(move, Attack)})
        overlay = Overlay(badges=[Badge(city, "threat", "bad") for city in sources])
        return Finding(document, overlay, overlay)

    def doubts(self, draft: PositionDraft) -> list[str]:
        position = self.record(draft).position
        ussr, usa = (
            sum(len(draft[city]) for city in RING.of[side]) + position.treaties[side]
            for side in SUPERPOWERS
        )
        if abs(ussr - usa) <= 1:
            return []
        return [
            f"The USSR has played {counted(ussr, 'card')} and the USA {usa}, "
            "but in a game they are never more than one apart."
        ]


def _forced_win(document: Document, answer: WinAnswer) -> Finding:
    if answer.turns is None:
        return Finding(replace(document, verdict=Span("none")))
    when = "now" if answer.turns == 1 else f"in {answer.turns}"
    how_soon = "now" if answer.turns == 1 else f"in {answer.turns} turns, whatever they do"
    steps = map(_city_of, answer.line)
    badges = [Badge(city, f"step {n}", "good") for n, city in enumerate(steps, 1) if city]
    overlay = Overlay(badges=badges[::-1])  # They are laid from the right.
    lead = f"You win {how_soon}: {describe_turn(answer.line)}."
    won = replace(document, verdict=Span(when, "good"))
    return Finding(won, overlay, overlay, lead=lead, is_decisive=True)


def _city_of(move: object) -> str | None:
    match move:
        case Build(city=city) | Relocate(to=city) | Attack(source=city):
            return city
    return None


def _is_general(draft: PositionDraft) -> bool:
    return draft.options.get("mode") == "general"


def _number(number: int | None) -> Words:
    return (str(number),) if number else ()
