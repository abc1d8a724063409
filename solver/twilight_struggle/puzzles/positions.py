"""The moments of a game as puzzle positions, each as the side to move knows it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from referee.errors import Unreadable
from referee.record import OPPONENT, SUPERPOWERS, Puzzle, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.asks import Topic
from referee.twilight_struggle.cards import CARDS, SCORING, Card, card_name
from referee.twilight_struggle.events.registry import EVENT_RULES, HAZARDS
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.progress import require_known
from referee.twilight_struggle.record import China, Position, TwilightRecord
from referee.twilight_struggle.rules.cardplay import GRANTS
from referee.twilight_struggle.rules.moves import due
from referee.twilight_struggle.rules.turn import shortfall
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.tracks import LAST_TURN
from referee.words import counted, side_name
from solver.twilight_struggle.hindsight import Hindsight
from solver.twilight_struggle.missing_facts import require_facts
from solver.twilight_struggle.puzzles.answers import Rolled
from solver.twilight_struggle.questions.flags import require_unfinished
from solver.twilight_struggle.win.scoreboard import Scoreboard
from solver.twilight_struggle.win.spending import placements

_USE_DISCARDS = ("takes-discard", "sets-off-discard")


class Round(NamedTuple):
    """An action round that starts `after` so many moves, and its play up to a die or a reply."""

    after: int
    position: Position
    made: list[do.Action]


def rounds_of(game: TwilightRecord) -> list[Round]:
    """The side to move has the cards that it surely held, and the other's are face down."""
    later, table = Hindsight(game), GAME.start(game)
    found: list[Round] = []
    is_playing = False
    for after, move in enumerate([*game.moves, None]):
        if table.needs_search or table.result or table.final_result:
            break
        ask = table.ask
        if ask.topic == "round" and not isinstance(move, do.Hand | do.Lift):
            held = later.hand(table.phasing, after).must_hold
            found.append(Round(after, position_of(table, {table.phasing: held}), []))
            is_playing = True
        if is_playing and isinstance(move, do.Action) and not isinstance(move, do.Reveal):
            is_playing = (ask.picker or move.by) == found[-1].position.to_move and table.round > 0
            if is_playing and not isinstance(move, do.Contest):
                found[-1].made.append(move)
            is_playing &= not isinstance(move, Rolled | do.Contest)
        GAME.play(table, [move] if move else [])
    return found


def simulated_rounds(rng: Random) -> list[Position]:
    return [each.position for each in rounds_of(GAME.simulate(rng, {}))]


def lead_to_win_by_placing(position: Position) -> int | None:
    """The least lead with which influence alone would win, if this is the game's last play."""
    side = position.to_move
    table = GAME.start(TwilightRecord(position=position))
    cards = table.deck.hands[side].known - SCORING.keys()
    is_last = (table.turn, side, table.round) == (LAST_TURN, "usa", table.rounds("ussr"))
    if not (is_last and cards):
        return None
    board, grant = Scoreboard(table, side), GRANTS[max(sorted(cards), key=lambda c: CARDS[c].ops)]
    gain = max(
        each.best(board, each.budget, ())[0]
        for each in placements(table, side, grant, is_sure=True)
    )
    penalty = shortfall(table, side) - shortfall(table, OPPONENT[side])
    return 1 - board.total - gain + penalty - (1 if table.china_holder == side else -1)


def with_lead(position: Position, lead: int) -> Position:
    """The `lead` is that of the side to move."""
    leader = position.to_move if lead > 0 else OPPONENT[position.to_move]
    return replace(position, vp={leader: abs(lead)} if lead else {})


def as_puzzle(position: Position, kind: str, note: str) -> TwilightRecord:
    return TwilightRecord(
        notes=note, viewer=position.to_move, puzzle=Puzzle(kind), position=position
    )


def position_of(table: Table, held: Mapping[Superpower, Sequence[Card]]) -> Position:
    """For a table at the start of a round. Of the hands, only the cards `held` are face up."""
    side, deck = table.phasing, table.deck
    leader = table.leader()
    return Position(
        turn=table.turn,
        round=table.round,
        to_move=side,
        defcon=table.defcon,
        vp={} if leader == "none" else {leader: abs(table.usa_lead)},
        influence={
            each: {country: points for country, points in own.items() if points}
            for each, own in table.influence.items()
        },
        military_ops=dict(table.military_ops),
        space=dict(table.space),
        space_attempts=dict(table.space_attempts),
        china=China(table.china_holder, table.china_face_up),
        effects={
            each: [card for card, owners in table.effects.items() for by in owners if by == each]
            for each in SUPERPOWERS
        },
        chernobyl=table.chernobyl[0] if len(table.chernobyl) == 1 else None,
        oil_round=table.oil_round,
        hands={
            each: [*held.get(each, ()), *[None] * (len(deck.hands[each]) - len(held.get(each, ())))]
            for each in (side, OPPONENT[side])
        },
        discards=None if deck.size is None else sorted(deck.discards),
        removed=sorted(deck.removed),
    )


def table_to_play(
    record: TwilightRecord, question: str, *topics: Topic
) -> tuple[Table, Superpower]:
    """A puzzle's table as its solver sees it, and that side. It must wait for one of the topics."""
    require_facts(question, record)
    table = require_known(GAME.replay(record))
    require_unfinished(table)
    side = record.viewer or table.ask.side
    if table.ask.topic not in topics or side is None or table.ask.side not in (side, None):
        start = "with a side about to choose a card, and that side solves it"
        raise Unreadable(f"a puzzle begins {start}. Here {due(table.ask)}")
    return table, side


def to_play(table: Table, side: Superpower) -> str:
    when = f"action round {table.round}" if table.round else "the headline phase"
    return f"The {side_name(side)} is to play, in {when} of turn {table.turn}."


def beside_the_board(table: Table, side: Superpower) -> list[str]:
    """What a board leaves out and an answer may turn on: the cards, space attempts and discards."""
    hand = sorted(table.deck.hands[side].known)
    lines = [f"The {side_name(side)}'s cards:", *map(_card_in_words, hand)] if hand else []
    if attempts := table.space_attempts[side]:
        lines.append(f"Its attempts in the space race this turn: {attempts}.")
    if any(HAZARDS[card].other_card in _USE_DISCARDS for card in hand if card in HAZARDS):
        lines.append(
            f"Discards: {', '.join(map(card_name, sorted(table.deck.discards))) or 'none'}."
        )
    return lines


def _card_in_words(card: Card) -> str:
    face = CARDS[card]
    if card in SCORING:
        return f"- {face.name}."
    owner = side_name(face.side) if face.side else "either side"
    return f"- {face.name} ({counted(face.ops, 'Op')}, {owner}): {EVENT_RULES[card].text}"
