"""Wins that were there to be had, by `solve win` on the cards that a side surely held."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from referee.errors import Illegal
from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import CARDS, CHINA, SCORING, Card
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.progress import WARGAMES
from referee.twilight_struggle.rules.cardplay import ENVY, WARS
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.tracks import WINNING_LEAD, usual_rounds
from referee.words import describe_result, listed, percent, side_name
from solver.deadline import OutOfTime
from solver.review.model import Ungraded
from solver.twilight_struggle.lines import Line, in_words, move_in_words
from solver.twilight_struggle.questions.score import SCORED, region_score
from solver.twilight_struggle.review.evidence import (
    Evidence,
    TwilightFinding,
    chance_after,
)
from solver.twilight_struggle.review.history import MadeMove, own_choices
from solver.twilight_struggle.review.trimming import trimmed
from solver.twilight_struggle.win.analysis import ALMOST_SURE, Analysis
from solver.twilight_struggle.win.line import Win

# The events that can give VP, and the most that a play of one gives: OPEC for 7, after the U-2.
# Before the end of a turn no other card is sure to gain any, so no other is searched.
GIVE_VP = frozenset(
    {
        *WARS,
        *("duck-and-cover", "captured-nazi-scientist", "olympic-games", "un-intervention"),
        *("nuclear-test-ban", "defectors", "special-relationship", "arms-race", "summit", "opec"),
        *("kitchen-debates", "willy-brandt", "cultural-revolution", "u-2-incident", "glasnost"),
        *("camp-david-accords", "nixon-plays-the-china-card", "alliance-for-progress"),
        *("one-small-step", "iron-lady", "reagan-bombs-libya", "soviets-shoot-down-kal-007"),
        *("an-evil-empire", "pershing-ii-deployed"),
    }
)
MOST_VP_OF_AN_EVENT = 8
# The events that set off another card. One from an unseen hand is sure of nothing.
FETCH = ("star-wars", "five-year-plan", "grain-sales-to-soviets", ENVY)
# Between two chances, a smaller gain than this is not worth a player's regret.
LEAST_GAIN = Fraction(1, 20)
_WARGAMES_PRICE = 6


class _Miss(NamedTuple):
    """A move, the chance that it left, and the better line with its own."""

    made: MadeMove
    left: Fraction
    win: Win
    line: Line


def missed_wins(evidence: Evidence, side: Superpower) -> Iterator[TwilightFinding | Ungraded]:
    """One for each card and turn, at the first chance."""
    history = evidence.history
    missed: dict[tuple[int, Card | None], list[_Miss]] = {}
    for moves in history.rounds:
        first = moves[0]
        if first.move.by != side or not _was_not_won(evidence, moves):
            continue
        try:
            miss = (_better_ending if first.ends_the_game else _sure_win)(evidence, moves)
        except OutOfTime:
            yield evidence.undecided(first, "a win")
        else:
            if miss:
                missed.setdefault((first.before.turn, miss.win.card), []).append(miss)
    for misses in missed.values():
        yield _finding(misses, won_later=history.winner == side)


def win_against_the_last_play(evidence: Evidence, made: MadeMove) -> TwilightFinding | None:
    """A win in place of the move that no reply in the game's last round can stop."""
    analysis = evidence.chances(made, plays=2)
    with suppress(OutOfTime):
        if (win := analysis.best(above=ALMOST_SURE)).chance == 1:
            return _finding([_miss(analysis, made, Fraction(), win)], won_later=False)
    return None


def _was_not_won(evidence: Evidence, moves: list[MadeMove]) -> bool:
    """Whether the record shows the round to its end, and its player did not win in it."""
    history = evidence.history
    if moves is not history.rounds[-1]:
        return True
    is_whole = history.is_between_plays or moves[0] is not history.choices[-1]
    return is_whole and history.winner != moves[0].move.by


def _sure_win(evidence: Evidence, moves: list[MadeMove]) -> _Miss | None:
    """Before the game's last play only a sure win counts: a lesser chance may be worth waiting."""
    made = moves[0]
    fetchers = FETCH if evidence.sees_opponents_hand(made) else ("star-wars",)
    held = (*evidence.hand(made).must_hold, CHINA)
    cards = [card for card in held if _may_win(made.before, card, fetches=card in fetchers)]
    if not cards:
        return None
    analysis = evidence.chances(made, plays=1)
    # A scoring card or Wargames is settled at once.
    for card in sorted(cards, key=lambda card: card not in (*SCORING, WARGAMES)):
        with suppress(Illegal):
            win = analysis.best(do.Play(made.move.by, card), above=ALMOST_SURE)
            if win.chance == 1:
                return _miss(analysis, made, Fraction(), win)
    return None


def _may_win(table: Table, card: Card, *, fetches: bool) -> bool:
    """A generous bound, which spares most rounds their search."""
    side = table.phasing
    # What the opponent may fall short by in Military Ops, were DEFCON to reach 5.
    penalty = 5 if table.round >= usual_rounds(table.turn) else 0
    if (card == WARGAMES or fetches) and table.defcon == 2 and table.lead(side) > _WARGAMES_PRICE:
        return True
    needed = WINNING_LEAD - table.lead(side) - penalty
    areas = SCORED if fetches else [SCORING[card]] if card in SCORING else []
    for score in (region_score(table, area) for area in areas):
        if score.winner == side or score.net * (1 if side == "usa" else -1) >= needed:
            return True
    gives_vp = (card in GIVE_VP or fetches) and CARDS[card].side != OPPONENT[side]
    return needed <= (MOST_VP_OF_AN_EVENT if gives_vp else 0)


def _better_ending(evidence: Evidence, moves: list[MadeMove]) -> _Miss | None:
    """The choice of the game's last play that gave up the most. The later of equals is simpler."""
    misses = []
    for made in reversed(own_choices(moves)):
        analysis = evidence.chances(made, plays=1)
        left = chance_after(analysis, made.move)
        bar = left and min(left + LEAST_GAIN, ALMOST_SURE)
        if left < 1 and (win := analysis.best(above=bar)).chance > bar:
            misses.append(_miss(analysis, made, left, win))
            if win.chance == 1:
                break
    return max(misses, key=lambda miss: miss.win.chance - miss.left, default=None)


def _miss(analysis: Analysis, made: MadeMove, left: Fraction, win: Win) -> _Miss:
    line = trimmed(win.line, analysis, win.chance)
    return _Miss(made, left, win if line is win.line else analysis.best(*line), line)


def _finding(misses: list[_Miss], *, won_later: bool) -> TwilightFinding:
    (made, left, win, line), *later = misses
    assert win.end is not None
    had = "a sure win" if win.chance == 1 else f"a chance of {percent(win.chance)} to win"
    brief = f"The {side_name(made.move.by)} had {had}: {in_words(made.before.ask, line)}."
    more = []
    if [*win.main_line] == [*line]:
        more.append(f"Then the {describe_result(GAME.endings(win.end)[0])}.")
    elif win.chance == 1:
        more.append("No die and no reply stops it.")
    if made.ends_the_game:
        chance = f"{percent(left)} at best" if left else "no chance"
        more.append(f"It chose to {move_in_words(made.move)}, which left it {chance}.")
    if rounds := [miss.made.before.round for miss in later]:
        more.append(
            f"That card also won in {'rounds' if rounds[1:] else 'round'} {listed(rounds)}."
        )
    if won_later:
        more.append("It won later all the same.")
    return TwilightFinding.at(made, "missed-win", brief, *more)
