"""The loser's last play: whether another would have held, by `solve win` for the winner."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import CHINA, SCORING, card_name
from referee.twilight_struggle.rules.hands import rounds_left
from referee.words import counted, side_name
from solver.review.model import FindingKind
from solver.twilight_struggle import lines
from solver.twilight_struggle.lines import Line, has_dice, move_in_words
from solver.twilight_struggle.review.evidence import (
    Evidence,
    TwilightFinding,
    chance_after,
)
from solver.twilight_struggle.review.history import MadeMove, own_choices
from solver.twilight_struggle.review.trimming import trimmed
from solver.twilight_struggle.win.analysis import Analysis
from solver.twilight_struggle.win.bounds import NEVER

# The side's own round, and the opponent's reply.
_PLAYS = 2


class Defence(NamedTuple):
    """A line in place of a move, after which the opponent has no win in its next round."""

    made: MadeMove
    line: Line

    def __str__(self) -> str:
        return lines.in_words(self.made.before.ask, self.line)


def last_round(evidence: Evidence, side: Superpower) -> list[MadeMove]:
    """The side's round in which the game ended, or just before; or else nothing."""
    history = evidence.history
    if not history.rounds or history.rounds[-1][0] is not history.choices[-1]:
        return []
    turn = history.choices[-1].before.turn
    own = [it for it in history.rounds[-2:] if (it[0].move.by, it[0].before.turn) == (side, turn)]
    return own[-1] if own else []


def defence(evidence: Evidence, moves: list[MadeMove]) -> Defence | None:
    """At the latest choice that had one, if the round as played lost whatever its dice.

    Raises `OutOfTime` if that is not decided.
    """
    own = own_choices(moves)
    for made in reversed(own):
        threats = evidence.threats(made, _PLAYS)
        if (made is own[-1] or has_dice(made.move)) and chance_after(threats, made.move) < 1:
            return None
        for line in _own_lines(threats, made.move.by):
            if not _loses_later(evidence, made, line):
                return Defence(made, trimmed(line, threats, NEVER))
    return None


def _own_lines(threats: Analysis, side: Superpower) -> Iterator[Line]:
    """Each defence up to its first die or the opponent's first move, if it needs no unseen card."""
    held = threats.table.deck.hands[side].known | {CHINA}
    for whole in threats.defences():
        in_round = [*takewhile(lambda it: it.by == side or not isinstance(it, do.Play), whole)]
        cards = (it.card for it in in_round if isinstance(it, do.Play | do.Escape))
        draws = any(isinstance(it, do.Take | do.Discard) for it in in_round)
        if held.issuperset(cards) and not draws:
            own = [*takewhile(lambda it: it.by == side, in_round)]
            yield own[: next((at + 1 for at, it in enumerate(own) if has_dice(it)), None)]


def _loses_later(evidence: Evidence, made: MadeMove, line: Line) -> bool:
    """Whether the line leaves a hand that cannot get through the turn."""
    sure = [*takewhile(lambda move: not has_dice(move), line)]
    after = evidence.instead(made, sure)
    goes_on = after and after.turn == made.before.turn and not (after.result or after.final_result)
    return bool(goes_on and evidence.is_doomed_after(made, sure))


def missed_defence(evidence: Evidence, found: Defence) -> TwilightFinding:
    """For a game that was lost on VP, to Europe or to Wargames."""
    made, last = found.made, evidence.history.choices[-1]
    side, enemy = made.move.by, OPPONENT[made.move.by]
    name = side_name(side)
    kind: FindingKind = "missed-defence"
    if last.move.by == side and isinstance(made.move, do.Play) and made.move.card in SCORING:
        # To put it off is no defence in itself, so no other card is advised.
        spare = counted(rounds_left(made.before, side) - 1, "more round")
        brief = f"The {name} lost by playing {card_name(made.move.card)}, with {spare} to do so."
        return TwilightFinding.at(made, kind, brief, "Whether waiting would have helped is open.")
    more = how_far(evidence, found), f"The {name} chose to {move_in_words(made.move)}."
    # At the end of the game the threat is the final scoring, whatever the card.
    if last.move.by == side or last.ends_the_game or not isinstance(last.move, do.Play):
        return TwilightFinding.at(made, kind, f"The {name} had a defence: {found}.", *more)
    card = card_name(last.move.card)
    brief = f"The {name} had a defence against {card}: {found}."
    unseen = evidence.hindsight.seen(made.number - 1).get(last.move.card) != enemy
    blind = f"This is hindsight: it had not seen {card} in that hand." if unseen else ""
    return TwilightFinding.at(made, kind, brief, *more, blind)


def how_far(evidence: Evidence, found: Defence) -> str:
    """What a defence is proved to do."""
    made = found.made
    enemy = OPPONENT[made.move.by]
    if made.ends_the_game:
        return "It then does not lose."
    if made.ends_the_turn:
        return f"The {side_name(enemy)} then does not win in this turn."
    cards = " with the cards that it surely held" if evidence.hand(made, enemy).unknown else ""
    when = "last" if evidence.history.choices[-1].ends_the_game else "next"
    return f"The {side_name(enemy)} then has no win in its {when} round{cards}."
