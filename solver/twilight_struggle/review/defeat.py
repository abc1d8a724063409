"""How a side came to lose by DEFCON or by a held scoring card, and whether it had to."""

from collections.abc import Iterator

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import CARDS, CHINA, SCORING, Card, card_name
from referee.twilight_struggle.countries import country_name
from referee.twilight_struggle.events.registry import HARMLESS, HAZARDS
from referee.twilight_struggle.rules.cardplay import UN
from referee.twilight_struggle.rules.coup import CRISIS
from referee.twilight_struggle.rules.dice import FACES
from referee.twilight_struggle.rules.hands import HELD, rounds_left
from referee.twilight_struggle.tracks import SEES_HEADLINE
from referee.words import listed, side_name
from solver.twilight_struggle.hindsight import DeducedHand
from solver.twilight_struggle.questions.survive import SurviveAnswer
from solver.twilight_struggle.review.evidence import Evidence, TwilightFinding
from solver.twilight_struggle.review.history import History, MadeMove

_WARS = {"defcon": "took DEFCON to 1", CRISIS: "broke the Cuban Missile Crisis"}


def defeat(evidence: Evidence, side: Superpower) -> Iterator[TwilightFinding]:
    history, result = evidence.history, evidence.history.table.result
    chosen = [made for made in history.choices if made.move.by == side]
    if not (result and chosen) or result.outcome == "undetermined" or side in result.winners:
        return
    how = _WARS.get(result.ended_by or "")
    if how and (unforced := _unforced(evidence, side, how)):
        yield unforced
    elif how or result.ended_by == HELD:
        last_turn = [made for made in chosen if made.before.turn == chosen[-1].before.turn]
        doom = _no_way_out(evidence, side, last_turn)
        if doom:
            yield doom
        if not how:
            yield _held_card(history, chosen[-1])
        elif not doom and (fatal := _fatal_card(evidence, chosen[-1], how)):
            yield fatal


def _unforced(evidence: Evidence, side: Superpower, how: str) -> TwilightFinding | None:
    """The side's own coup or choice of DEFCON, where doing nothing would not have lost."""
    last = evidence.history.made[-1]
    if last.move.by != side or not isinstance(last.move, do.Coup | do.SetDefcon):
        return None
    after = evidence.instead(last, [do.Pass(side)])
    if after is None or after.result or after.events_under_way:
        return None
    act = "own choice"
    if isinstance(last.move, do.Coup):
        act = f"coup in {country_name(last.move.country)}" if last.move.country else "coup"
    text = f"Its {act} {how} and lost the game. Nothing forced it to."
    return TwilightFinding.at(last, "lost-by-defcon", text)


def _fatal_card(evidence: Evidence, choice: MadeMove, how: str) -> TwilightFinding | None:
    table = choice.before
    others = _calm_plays(evidence, choice) if table.round else _calm_headlines(evidence, choice)
    if not (others and isinstance(choice.move, do.Play | do.Headline)):
        return None
    text = f"Playing {card_name(choice.move.card)} {how} and lost the game. "
    text += f"{listed(others, 'or')} would have left DEFCON alone."
    if not table.round and not table.has_ability(choice.move.by, SEES_HEADLINE):
        text += " It chose without seeing the other headline."
    if safe := evidence.survival(choice.move.by, choice, "safe"):
        text += f" It had a safe order for the whole turn{_starting(evidence, choice, safe)}."
    else:
        text += " That it could have got through the whole turn is not proved."
    return TwilightFinding.at(choice, "lost-by-defcon", text)


def _calm_headlines(evidence: Evidence, choice: MadeMove) -> list[str]:
    return [
        card_name(card) for card in evidence.hand(choice).must_hold if HAZARDS[card] == HARMLESS
    ]


def _calm_plays(evidence: Evidence, choice: MadeMove) -> list[str]:
    """With cards that the side is sure to have held, each way tried by the referee."""
    side, hand = choice.move.by, evidence.hand(choice)
    sure, possible = (len(SCORING.keys() & cards) for cards in (hand.must_hold, hand.may_hold))
    left = rounds_left(choice.before, side)
    if sure >= left:
        return []
    # A scoring card that cannot wait bars the China Card.
    cards = hand.must_hold + [CHINA] * (sure + min(possible, hand.unknown) < left)

    def is_calm(line: list[do.Action]) -> bool:
        after = evidence.instead(choice, line)
        return after is not None and (after.result is None or after.result.winner == side)

    found = (
        next((words for words, line in _calm_lines(side, card, hand) if is_calm(line)), None)
        for card in cards
        if card not in SCORING
    )
    return [words for words in found if words]


def _calm_lines(
    side: Superpower, card: Card, hand: DeducedHand
) -> Iterator[tuple[str, list[do.Action]]]:
    name, play, idle = card_name(card), do.Play(side, card), do.Pass(side)
    if CARDS[card].side != OPPONENT[side] or HAZARDS[card] == HARMLESS:
        yield f"{name} for Ops", [play, idle]
    yield f"{name} on the space race", [play, do.Space(side, max(FACES))]
    if UN in hand.must_hold:
        yield f"{name} with UN Intervention", [do.Play(side, UN), do.Event(side), play, idle]


def _held_card(history: History, choice: MadeMove) -> TwilightFinding:
    side, table = choice.move.by, history.table
    holds = [move for move in history.record.moves if isinstance(move, do.Hold) and move.by == side]
    possible = (table.may_have_held or {}).get(side, [])
    cards = [hold.card for hold in holds if hold.card] or table.deck.known_among(side, SCORING)
    named = listed(map(card_name, cards or (possible if len(possible) == 1 else [])))
    text = f"It ended the turn holding {named or 'a scoring card'}, and lost the game."
    return TwilightFinding.at(choice, "held-scoring-card", text)


def _no_way_out(
    evidence: Evidence, side: Superpower, last_turn: list[MadeMove]
) -> TwilightFinding | None:
    """The first of the rounds up to the end in which the hand was lost, whatever it was."""
    earlier, doomed = [*last_turn], None
    while earlier and (answer := evidence.survival(side, earlier[-1], "losing")):
        doomed = earlier.pop(), answer
    if doomed is None:
        return None
    made, answer = doomed
    text = (
        "From here no order of its cards got through the turn, unless the map changed or the "
        f"opponent helped. {answer.reason}"
    )
    cause = _cause(evidence, earlier[-1], made) if earlier else ""
    return TwilightFinding.at(made, "no-way-out", text + cause)


def _cause(evidence: Evidence, own: MadeMove, doomed: MadeMove) -> str:
    """Whose play closed the way, between two of the side's choices, where that can be told."""
    side, choices = own.move.by, evidence.history.choices
    reply = choices[choices.index(own) + 1]
    if reply is doomed or not own.before.round or not isinstance(reply.move, do.Play):
        return ""
    if evidence.survival(side, reply, "safe"):
        enemy, card = side_name(OPPONENT[side]), card_name(reply.move.card)
        return f" It had a safe order until the {enemy} played {card}."
    if evidence.survival(side, reply, "losing") and (safe := evidence.survival(side, own, "safe")):
        return f" In round {own.before.round} it had a safe order{_starting(evidence, own, safe)}."
    return ""


def _starting(evidence: Evidence, choice: MadeMove, safe: SurviveAnswer) -> str:
    """The order is named only where it is for the very hand that the side held."""
    if evidence.hand(choice).unknown or not safe.order:
        return ""
    return ": " + "; ".join(step.in_words() for step in safe.order)
