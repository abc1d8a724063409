"""`solve win` at the ends of games. Arguments are logs, or .jsonl files of `record` and `plays`."""

import json
import sys
from collections.abc import Iterator
from itertools import islice
from math import inf
from pathlib import Path
from random import Random

from msgspec.structs import replace

import referee
import solver
from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle.cards import CARDS, CHINA, SCORING, Card
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.record import China, Hand, Position, TwilightRecord
from referee.twilight_struggle.rules.turn import shortfall
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.tracks import LAST_TURN, WINNING_LEAD, usual_rounds
from scripts.benchmarks.timing import print_machine, print_spread, seconds
from solver.deadline import Deadline
from solver.twilight_struggle.hindsight import Hindsight
from solver.twilight_struggle.win.analysis import Analysis
from solver.twilight_struggle.win.scoreboard import Scoreboard

CASE_SECONDS = 1.0
LAST_PLAY_SECONDS = 3.0
TWO_PLAYS_SECONDS = 60.0
TWO_PLAYS_SHARE = 0.8
SIMULATED_GAMES = 10
CLOSE_TWO_PLAYS = 10
# For a close finish of one play or two: the VP that the mover lacks, and the cards in its hand.
SHORT_BY = {1: range(2, 8), 2: range(-3, 4)}
HAND = {1: 9, 2: 2}

Question = tuple[TwilightRecord, int]


def long_games() -> Iterator[TwilightRecord]:
    """Random games that reach the final scoring."""
    games = (GAME.simulate(Random(seed), {}) for seed in range(sys.maxsize))
    return (game for game in games if is_scored(game))


def is_scored(game: TwilightRecord) -> bool:
    return GAME.endings(GAME.replay(game))[0].ended_by == "final-scoring"


def round_starts(game: TwilightRecord) -> list[int]:
    """The number of moves before each action round that was begun."""
    table, starts = GAME.start(game), []
    for move in game.moves:
        if table.ask.topic == "round" and not (move.is_aside or table.needs_search):
            starts.append(table.move)
        GAME.play(table, [move])
    return starts


def as_played(game: TwilightRecord, plays: int) -> Question:
    """The last rounds, with the hands that the game shows, and random cards for the rest."""
    after, hindsight, rng = round_starts(game)[-plays], Hindsight(game), Random(0)
    while True:
        hands = [(side, hindsight.hand(side, after)) for side in SUPERPOWERS]
        dealt = [
            Hand(side, [*hand.must_hold, *rng.sample(hand.may_hold, hand.unknown)])
            for side, hand in hands
        ]
        record = replace(game, moves=[*game.moves[:after], *dealt], result=None)
        if referee.check(record).status == "legal":
            return record, plays


def close_finish(game: TwilightRecord, plays: int, rng: Random) -> Question:
    """The game's last map at the end of turn 10, with new hands and the score in the balance."""
    mover, size = SUPERPOWERS[plays % 2], HAND[plays]
    table = GAME.replay(game, round_starts(game)[-1])
    effects = {
        side: [card for card, sides in table.effects.items() if side in sides and is_lasting(card)]
        for side in SUPERPOWERS
    }
    gone = {*table.effects, *table.deck.removed, *SCORING, CHINA}
    deck = rng.sample([card for card in CARDS if card not in gone], size + 2)
    if plays == 1 and not any(CARDS[card].ops == 4 for card in deck[:size]):
        return close_finish(game, plays, rng)
    margin = 1 - rng.choice(SHORT_BY[plays])
    lead = (margin if mover == "usa" else -margin) - gain_at_the_end(table)
    lead = max(1 - WINNING_LEAD, min(lead, WINNING_LEAD - 1))
    hands: dict[Superpower, list[Card | None] | None] = {
        mover: [*deck[:size]],
        OPPONENT[mover]: [*deck[size:]],
    }
    position = Position(
        turn=LAST_TURN,
        round=usual_rounds(LAST_TURN),
        to_move=mover,
        defcon=table.defcon,
        vp={"usa" if lead > 0 else "ussr": abs(lead)},
        influence=table.influence,
        military_ops=table.military_ops,
        space={side: min(box, 7) for side, box in table.space.items()},
        china=China(table.china_holder, table.china_face_up),
        effects=effects,
        hands=hands,
        discards=sorted(table.deck.discards - {*deck}),
        removed=sorted(table.deck.removed),
    )
    return TwilightRecord(position=position), plays


def is_lasting(card: Card) -> bool:
    return CARDS[card].lasts == "game" and card != "quagmire"


def gain_at_the_end(table: Table) -> int:
    china = 1 if table.china_holder == "usa" else -1
    military = shortfall(table, "ussr") - shortfall(table, "usa")
    return Scoreboard(table, "usa").total + china + military


def time_of(question: Question) -> float:
    """Infinite if the answer is `undecided`."""
    record, plays = question
    try:
        return seconds(
            lambda: solver.solve("win", record, plays=plays, time_limit=TWO_PLAYS_SECONDS)
        )
    except solver.OutOfTime:
        return inf


def time_every_round(game: TwilightRecord) -> list[float]:
    """As a review asks: one play, with the cards that the side surely held."""
    hindsight, times = Hindsight(game), []
    for after in round_starts(game)[::10]:
        record = replace(game, moves=game.moves[:after], result=None)
        side = GAME.replay(record).phasing
        analysis = Analysis(record, side, 1, Deadline(), hindsight.hand(side, after).must_hold)
        times.append(seconds(analysis.best))
    return times


def main() -> int:
    print_machine()
    paths = [*map(Path, sys.argv[1:])]
    lines = [
        line for path in paths if path.suffix == ".jsonl" for line in path.read_bytes().splitlines()
    ]
    cases = [(referee.parse(case["record"]), case["plays"]) for case in map(json.loads, lines)]
    logs = [path.read_text(encoding="utf-8") for path in paths if path.suffix != ".jsonl"]
    games = [GAME.read_log(text).record for text in logs] or [
        *islice(long_games(), SIMULATED_GAMES)
    ]
    rng = Random(0)
    last, last_two = ([as_played(game, plays) for game in games] for plays in (1, 2))
    close = [close_finish(game, 1, rng) for game in games]
    close_two = [close_finish(game, 2, rng) for game in games[:CLOSE_TWO_PLAYS]]
    targets = [
        ("the given positions", cases, CASE_SECONDS, 1.0),
        ("the last play", last, LAST_PLAY_SECONDS, 1.0),
        ("a close last play", close, LAST_PLAY_SECONDS, 1.0),
        ("the last two plays", last_two, TWO_PLAYS_SECONDS, TWO_PLAYS_SHARE),
        ("two close plays", close_two, TWO_PLAYS_SECONDS, 0.0),
    ]
    is_missed = False
    for label, questions, target, share in targets:
        if times := [*map(time_of, questions)]:
            in_time = sum(time <= target for time in times)
            print(f"{label}: {in_time} of {len(times)} within {target:.0f} s")
            if decided := [time for time in times if time < inf]:
                print_spread("  those decided", decided)
            is_missed |= in_time < share * len(times)
    print_spread("any round", [time for game in games for time in time_every_round(game)])
    return int(is_missed)


if __name__ == "__main__":
    sys.exit(main())
