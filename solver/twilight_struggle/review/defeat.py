"""How a side came to lose, and whether it had to."""

from collections.abc import Iterator

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import CARDS, SCORING, card_name
from referee.twilight_struggle.countries import country_name
from referee.twilight_struggle.events.registry import HARMLESS, HAZARDS
from referee.twilight_struggle.rules.coup import CRISIS
from referee.twilight_struggle.rules.hands import HELD
from referee.twilight_struggle.rules.turn import may_headline
from referee.twilight_struggle.tracks import SEES_HEADLINE
from referee.words import listed, side_name
from solver.deadline import OutOfTime
from solver.review.model import Ungraded
from solver.twilight_struggle.questions.survive import SurviveAnswer
from solver.twilight_struggle.review.evidence import Evidence, TwilightFinding
from solver.twilight_struggle.review.history import History, MadeMove
from solver.twilight_struggle.review.missed_defences import (
    Defence,
    defence,
    how_far,
    last_round,
    missed_defence,
)
from solver.twilight_struggle.review.missed_wins import win_against_the_last_play

_WARS = {"defcon": "took DEFCON to 1", CRISIS: "broke the Cuban Missile Crisis"}
_OPEN = ("safe", "risky")


def defeat(
    evidence: Evidence, side: Superpower, *, seeks_defence: bool
) -> Iterator[TwilightFinding | Ungraded]:
    history, ended_by = evidence.history, evidence.history.result.ended_by
    chosen = [made for made in history.choices if made.move.by == side]
    has_lost = history.winner == OPPONENT[side] or history.result.outcome == "all-lose"
    if not (chosen and has_lost) or ended_by in ("resign", "forfeit"):
        return
    how, doom = _WARS.get(ended_by or ""), None
    if how or ended_by == HELD:
        last_turn = [made for made in chosen if made.before.turn == chosen[-1].before.turn]
        doom = _no_way_out(evidence, side, last_turn)
    if doom:
        yield doom
    if ended_by == HELD:
        yield _held_card(history, chosen[-1])
    elif doom:
        return
    elif how and not chosen[-1].before.round:
        yield from _fatal_headline(evidence, chosen[-1], how)
    elif (how or seeks_defence) and (moves := last_round(evidence, side)):
        yield from _last_play(evidence, moves, how)


def _last_play(
    evidence: Evidence, moves: list[MadeMove], how: str | None
) -> Iterator[TwilightFinding | Ungraded]:
    try:
        found = defence(evidence, moves)
    except OutOfTime:
        found = None
        yield evidence.undecided(moves[0], "a defence")
    if how:
        yield from _nuclear_war(evidence, moves, how, found)
    elif found:
        # Before the game's last round, a defence is often a win.
        is_late = evidence.history.choices[-1].ends_the_game and not found.made.ends_the_game
        win = is_late and win_against_the_last_play(evidence, found.made)
        yield win or missed_defence(evidence, found)


def _nuclear_war(
    evidence: Evidence, moves: list[MadeMove], how: str, found: Defence | None
) -> Iterator[TwilightFinding]:
    """By the side's own coup or choice, or by a card where it had a better one."""
    first, last = moves[0], evidence.history.made[-1]
    side = first.move.by
    better = [f"It could instead {found}.", how_far(evidence, found)] if found else []
    if last.move.by == side and isinstance(last.move, do.Coup | do.SetDefcon):
        act = "own choice"
        if isinstance(last.move, do.Coup):
            act = f"coup in {country_name(last.move.country)}" if last.move.country else "coup"
        brief = f"The {side_name(side)}'s {act} {how}, and lost the game."
        yield TwilightFinding.at(last, "lost-by-defcon", brief, *better)
    elif found and isinstance(first.move, do.Play):
        brief = f"The {side_name(side)}'s {card_name(first.move.card)} {how}, and lost the game."
        yield TwilightFinding.at(first, "lost-by-defcon", brief, *better, _turn(evidence, first))


def _fatal_headline(evidence: Evidence, choice: MadeMove, how: str) -> Iterator[TwilightFinding]:
    """The opponent's events and the scoring cards are not advised: they may lose on VP."""
    side = choice.move.by
    calm = [
        card_name(card)
        for card in evidence.hand(choice).must_hold
        if HAZARDS[card] == HARMLESS and may_headline(card)
        if card not in SCORING and CARDS[card].side != OPPONENT[side]
    ]
    if calm and isinstance(choice.move, do.Headline):
        card = card_name(choice.move.card)
        is_blind = not choice.before.has_ability(side, SEES_HEADLINE)
        yield TwilightFinding.at(
            choice,
            "lost-by-defcon",
            f"The {side_name(side)}'s {card} {how}, and lost the game.",
            f"{listed(calm, 'or')} would have left DEFCON alone.",
            "It chose without seeing the other headline." if is_blind else "",
            _turn(evidence, choice),
        )


def _turn(evidence: Evidence, choice: MadeMove) -> str:
    if safe := evidence.survival(choice.move.by, choice, ["safe"]):
        return f"It had a safe order for the whole turn{_starting(evidence, choice, safe)}."
    return "That it could have got through the whole turn is not proved."


def _held_card(history: History, choice: MadeMove) -> TwilightFinding:
    side, table = choice.move.by, history.table
    holds = [move for move in history.record.moves if isinstance(move, do.Hold) and move.by == side]
    possible = (table.may_have_held or {}).get(side, [])
    cards = [hold.card for hold in holds if hold.card] or table.deck.known_among(side, SCORING)
    named = listed(map(card_name, cards or (possible if len(possible) == 1 else [])))
    brief = f"The {side_name(side)} ended the turn holding {named or 'a scoring card'}, and lost."
    return TwilightFinding.at(choice, "held-scoring-card", brief)


def _no_way_out(
    evidence: Evidence, side: Superpower, last_turn: list[MadeMove]
) -> TwilightFinding | None:
    """The first of the rounds up to the end in which the hand was lost, whatever it was."""
    earlier, doomed = [*last_turn], None
    while earlier and (answer := evidence.survival(side, earlier[-1], ["losing"])):
        doomed = earlier.pop(), answer
    if doomed is None:
        return None
    made, answer = doomed
    cause, before = _cause(evidence, earlier[-1], made) if earlier else ("", "")
    brief = f"{cause or f'From here the {side_name(side)} had'} no way through the turn."
    unless = "Only a change on the map or the opponent's help could have saved it."
    return TwilightFinding.at(made, "no-way-out", brief, before, answer.reason or "", unless)


def _cause(evidence: Evidence, own: MadeMove, doomed: MadeMove) -> tuple[str, str]:
    """The play that closed the way, where that can be told, and what the side had before it."""
    side, choices = own.move.by, evidence.history.choices
    reply = choices[choices.index(own) + 1]
    if reply is doomed or not own.before.round:
        return "", ""
    closer = own if evidence.survival(side, reply, ["losing"]) else reply
    if not (isinstance(closer.move, do.Play) and evidence.survival(side, closer, _OPEN)):
        return "", ""
    play = f"{side_name(closer.move.by)}'s {card_name(closer.move.card)}"
    whom = "it" if closer is own else f"the {side_name(side)}"
    cause = f"The {play} in round {closer.before.round} left {whom}"
    if not (safe := evidence.survival(side, closer, ["safe"])):
        return cause, ""
    order = _starting(evidence, own, safe) if closer is own else ""
    return cause, f"Until then it had a safe order{order}."


def _starting(evidence: Evidence, choice: MadeMove, safe: SurviveAnswer) -> str:
    """The order is named only where it is for the very hand that the side held."""
    if evidence.hand(choice).unknown or not safe.order:
        return ""
    return ": " + "; ".join(step.in_words() for step in safe.order)
