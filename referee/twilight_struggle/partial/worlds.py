"""The ways in which a partial position can be completed, each played through by the rules."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import dropwhile
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import Illegal
from referee.game import Game
from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.state import Trace
from referee.twilight_struggle import record as do
from referee.twilight_struggle import tracks
from referee.twilight_struggle.cards import CARDS, CHINA, ERA_BEGINS, ERA_OF, SCORING, Card
from referee.twilight_struggle.countries import COUNTRIES
from referee.twilight_struggle.events.registry import HAZARDS
from referee.twilight_struggle.partial.unknowns import Cases, Fact, Fork
from referee.twilight_struggle.record import China, Position, TwilightMove, TwilightRecord
from referee.twilight_struggle.rules.dice import FACES
from referee.twilight_struggle.state import Phase, Table

TwilightGame = Game[TwilightRecord, Table]

_MOST_INFLUENCE = 99
_ERAS_END = (ERA_BEGINS["mid"] - 1, ERA_BEGINS["late"] - 1, tracks.LAST_TURN)


class World(Struct, frozen=True):
    """One case of the unknown facts, with the table and the fault that the moves lead to.

    There is no `table` if the position itself is illegal. The case `is_implied_away` if whoever
    wrote the moves plainly did not mean it, as when the turn ends between two of them.
    """

    path: tuple[Fork, ...]
    table: Table | None
    trace: Trace
    illegal: Illegal | None = None
    is_implied_away: bool = False

    @property
    def stopped_at(self) -> int | None:
        """The move that is illegal; 0 for the position."""
        if self.illegal is None:
            return None
        return self.table.move if self.table else 0


class _LastRoundOver(Exception):
    """The turn would end here, in a position that does not say which round it is."""


def cards_in(move: TwilightMove) -> list[Card]:
    named = getattr(move, "cards", None) or [getattr(move, "card", None)]
    return [card for card in named if card]


def moves_china(card: Card) -> bool:
    return card == CHINA or HAZARDS[card].takes_china is not None


def crosses_a_turn(moves: Sequence[TwilightMove]) -> bool:
    """Whether a headline follows a round."""
    from_a_round = dropwhile(lambda move: not isinstance(move, do.Play | do.Escape), moves)
    return any(isinstance(move, do.Headline) for move in from_a_round)


class Worlds:
    """The worlds of one record. Dice that it leaves out are unknowns like any other."""

    def __init__(
        self,
        game: TwilightGame,
        record: TwilightRecord,
        let_stand: frozenset[int] = frozenset(),
        *,
        emptied: Superpower | None = None,
        is_for_legality: bool = False,
    ) -> None:
        """The `emptied` side holds nothing but the cards that it is seen to use.

        If it `is_for_legality`, a last roll or scoring comes to nothing, which leaves fewer worlds.
        """
        self._game, self._record, self._let_stand = game, record, let_stand
        self._emptied = emptied
        self._is_for_legality = is_for_legality
        self._unknown = frozenset(record.position.unknown if record.position else ())
        self._has_no_boxes = "space" in self._unknown and not (
            record.position and record.position.space
        )
        self._cases = Cases()
        self._position = record.position and self._with_unknown_numbers(record.position)
        self._moves = [self._with_unknown_dice(n, move) for n, move in enumerate(record.moves, 1)]
        self._cards = [card for move in record.moves for card in cards_in(move)]
        self._counts_rounds = crosses_a_turn(record.moves) or any(map(_counts_rounds, record.moves))

    def __iter__(self) -> Iterator[World]:
        return self._cases.each(self._play)

    def _with_unknown_numbers(self, given: Position) -> Position:
        number, lead = self._cases.number, tracks.WINNING_LEAD - 1

        def by_side(kind: str, known: dict[Superpower, int], most: int) -> dict[Superpower, int]:
            return {side: number(Fact(kind, side), 0, most) for side in SUPERPOWERS} | known

        numbers: dict[str, Any] = {
            "defcon": number(Fact("defcon"), 2, tracks.PEACE),
            "vp": {"usa": number(Fact("vp"), -lead, lead)},
            "military_ops": by_side("military_ops", given.military_ops, tracks.MOST_MILITARY_OPS),
            "space": by_side("space", given.space, tracks.LAST_BOX),
            "influence": {
                side: {c: number(Fact("influence", side, c), 0, _MOST_INFLUENCE) for c in COUNTRIES}
                | given.influence.get(side, {})
                for side in SUPERPOWERS
            },
        }
        return replace(given, **{kind: numbers[kind] for kind in self._unknown & numbers.keys()})

    def _with_unknown_dice(self, number: int, move: TwilightMove) -> TwilightMove:
        def die(shown: int | None, side: str = "") -> int:
            fact = Fact("die", side, str(number))
            return self._cases.number(fact, 1, 6) if shown is None else shown

        is_last = number == len(self._record.moves)
        match move:
            case do.War() | do.Realign() | do.Contest() if is_last and self._is_for_legality:
                return _without_dice(move)
            case do.Coup() | do.War() | do.Space() | do.Escape():
                return replace(move, die=die(move.die))
            case do.Realign() | do.Contest(winner=None):
                shown = move.dice or {}
                return replace(move, dice={s: die(shown.get(s), s) for s in SUPERPOWERS})
        return move

    def _play(self) -> World:
        position = self._position and self._pick_position(self._position)
        record, trace = replace(self._record, position=position), Trace(self._let_stand)
        try:
            table = self._game.start(record, trace)
        except Illegal as illegal:
            return World(tuple(self._cases.path), None, trace, illegal)
        table.notes.clear()
        if "round" in self._unknown:
            table.after_phase = partial(self._stop_at_the_turns_end, table, table.round)
        fault = None
        try:
            with suppress(_LastRoundOver):
                self._game.play(table, self._moves[:-1])
                if self._is_for_legality and _is_scoring(self._moves[-1]):
                    table.influence = {side: dict.fromkeys(COUNTRIES, 0) for side in SUPERPOWERS}
                self._game.play(table, self._moves[-1:])
        except Illegal as illegal:
            fault = illegal
        is_cut_short = not fault and table.move < len(self._moves)
        # A side that leads in space may see the other's headline first, which the lines then show.
        is_out_of_order = fault and table.move == 1 and table.ask.topic == "headline"
        is_away = is_cut_short or bool(is_out_of_order and table.ask.side and self._has_no_boxes)
        return World(tuple(self._cases.path), table, trace, fault, is_away)

    def _stop_at_the_turns_end(self, table: Table, first_round: int, phase: Phase) -> None:
        """Whoever names no round asks about the plays, unless the moves go on into the end."""
        is_last = table.phasing == "usa" and table.round == tracks.usual_rounds(table.turn)
        later = self._moves[table.move :]
        goes_on = later and (first_round == 1 or not isinstance(later[0], do.Play | do.Escape))
        if phase == "action-round" and is_last and not goes_on:
            raise _LastRoundOver

    def _pick_position(self, position: Position) -> Position:
        pick = self._cases.pick
        if "turn" in self._unknown:
            # The last turn of an era stands for all of it, unless the moves go on into the next.
            every = crosses_a_turn(self._moves) or any(getattr(m, "turn", 0) for m in self._moves)
            turns = range(position.turn, tracks.LAST_TURN + 1)
            unlike = [turn for turn in turns if every or turn in (position.turn, *_ERAS_END)]
            position = replace(position, turn=pick(unlike, Fact("turn")))
        if "round" in self._unknown and self._counts_rounds:
            rounds = range(1, tracks.usual_rounds(position.turn) + 1)
            position = replace(position, round=pick(rounds, Fact("round")))
        is_last_turn = position.turn == tracks.LAST_TURN and "round" not in self._unknown
        if "china" in self._unknown and (is_last_turn or any(map(moves_china, self._cards))):
            ways = [China(side, face_up) for side in SUPERPOWERS for face_up in (True, False)]
            position = replace(position, china=pick(ways, Fact("china")))
        if "hands" in self._unknown:
            hands = {side: self._pick_hand(position, side) for side in SUPERPOWERS}
            position = replace(position, hands=hands)
        return replace(position, unknown=[])

    def _pick_hand(self, position: Position, side: Superpower) -> list[Card | None] | None:
        """Unseen cards may be any that suit the moves, so the other case is a hand of high ones."""
        given = position.hands.get(side)
        if given is not None and None not in given:
            return given
        used: list[Card | None] = [*dict.fromkeys([*filter(None, given or ()), *self._used(side)])]
        if side == self._emptied:
            return used
        if not any(_is_held_to_the_hand(move, side) for move in self._record.moves):
            return given
        high = [*used, *self._high_cards(position, side)]
        return self._cases.pick([given, high], Fact("hands", side))

    def _used(self, side: Superpower) -> list[Card]:
        """The cards that the moves show to have been in the side's hand at the start."""
        first_held: dict[Card, Superpower] = {}
        for move in self._record.moves:
            for card in cards_in(move):
                holder = OPPONENT[move.by] if isinstance(move, do.Take) else move.by
                first_held.setdefault(card, holder)
        return [card for card, holder in first_held.items() if holder == side and card != CHINA]

    def _high_cards(self, position: Position, side: Superpower) -> list[Card]:
        """A neutral card and one of the opponent's, the highest that nobody has named."""
        places = [*position.hands.values(), *position.effects.values(), position.discards]
        named = {*self._cards, *position.removed, *(c for cards in places for c in cards or ())}
        free = [c for c in CARDS if c not in named and c != CHINA and ERA_OF[c] == "early"]
        # Each side looks from its own end of the list, so that they never pick the same card.
        free = free if side == "usa" else free[::-1]
        return [
            max((card for card in free if CARDS[card].side == owner), key=lambda c: CARDS[c].ops)
            for owner in (None, OPPONENT[side])
        ]


def _without_dice(move: do.War | do.Realign | do.Contest) -> TwilightMove:
    """A die that no die can show stays, and so does a stated winner, which may be impossible."""
    dice = [move.die] if isinstance(move, do.War) else (move.dice or {}).values()
    if getattr(move, "winner", None) or any(die not in (None, *FACES) for die in dice):
        return move
    return replace(move, die=None) if isinstance(move, do.War) else replace(move, dice=None)


def _is_scoring(move: TwilightMove) -> bool:
    return isinstance(move, do.Play) and move.card in SCORING


def _counts_rounds(move: TwilightMove) -> bool:
    """Whether the move may be legal in one round and not in another."""
    if _is_scoring(move) or (isinstance(move, do.Play) and move.card == CHINA):
        return True
    is_dated = isinstance(move, do.Timed) and move.round is not None
    shows_a_hand = isinstance(move, do.Hand | do.Reveal) and move.cards is not None
    return is_dated or shows_a_hand or isinstance(move, do.Hold)


def _is_held_to_the_hand(move: TwilightMove, side: Superpower) -> bool:
    """Whether a higher card in the side's hand could make the move illegal."""
    if isinstance(move, do.Take):
        return move.by != side
    return move.by == side and (_is_scoring(move) or isinstance(move, do.Pass))
