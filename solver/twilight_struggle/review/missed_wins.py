"""Wargames and scoring cards that would have won on the spot."""

from collections.abc import Iterator

from referee.record import Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import SCORING, Card, card_name
from referee.twilight_struggle.progress import WARGAMES, progress
from referee.twilight_struggle.rules.cardplay import ENVY
from referee.twilight_struggle.rules.rounds import TRAPS
from referee.twilight_struggle.state import Table
from referee.words import listed
from solver.twilight_struggle.questions.score import region_score
from solver.twilight_struggle.review.evidence import Evidence, TwilightFinding
from solver.twilight_struggle.review.history import History, MadeMove


def missed_wins(evidence: Evidence, side: Superpower) -> Iterator[TwilightFinding]:
    """One for each card and turn, at the first chance."""
    result = evidence.history.table.result
    missed: dict[tuple[int, Card], list[MadeMove]] = {}
    for made in evidence.history.made:
        for card in _passed_over(evidence, made) if made.move.by == side else ():
            missed.setdefault((made.before.turn, card), []).append(made)
    for (_, card), (first, *later) in missed.items():
        if card == WARGAMES:
            lead = first.before.lead(side)
            text = f"Wargames would have won the game: it led by {lead} VP at DEFCON 2."
        else:
            text = f"It held {card_name(card)}, which would have won the game at once."
        if rounds := sorted({made.before.round for made in later} - {first.before.round}):
            text += f" So too in {'rounds' if rounds[1:] else 'round'} {listed(rounds)}."
        if result and result.winner == side:
            text += " It won later all the same."
        yield TwilightFinding.at(first, "missed-win", text)


def _passed_over(evidence: Evidence, made: MadeMove) -> Iterator[Card]:
    table, move, side = made.before, made.move, made.move.by
    if _may_win_this_round(evidence.history, made):
        return
    if table.ask.card == WARGAMES and not isinstance(move, do.Event | do.Choose | do.Lift):
        if progress(table).wargames == side:
            yield WARGAMES
    elif table.ask.topic == "round" and isinstance(move, do.Timed):
        # What such a side may play turns on the whole of its hand.
        if TRAPS[side] in table.effects or table.suffers(side, ENVY):
            return
        for card in evidence.hand(made).must_hold:
            is_other = not isinstance(move, do.Play) or move.card != card
            if is_other and (line := _winning_line(table, side, card)):
                after = evidence.instead(made, line)
                if after and after.result and after.result.winner == side:
                    yield card


def _may_win_this_round(history: History, made: MadeMove) -> bool:
    """Whether the move is in the game's last round, which won it or is not all in the record."""
    if history.choices and made.number < history.choices[-1].number:
        return False
    table = history.table
    if table.result:
        return table.result.winner == made.move.by
    return table.ask.topic not in ("round", "headline")


def _winning_line(table: Table, side: Superpower, card: Card) -> list[do.Action]:
    """The moves to put to the referee, for a card that looks like winning on the spot."""
    if card == WARGAMES and table.defcon == 2 and table.lead(side) > 0:
        return [do.Play(side, card), do.Event(side), do.Choose(side, "end-game")]
    if card in SCORING and region_score(table, SCORING[card]).winner == side:
        return [do.Play(side, card)]
    return []
