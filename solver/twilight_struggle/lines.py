"""Lines of play: a side's moves up to a die or a choice of the opponent, and their words."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Self

from msgspec.structs import replace

from referee.record import OPPONENT
from referee.twilight_struggle import record as do
from referee.twilight_struggle.asks import Ask
from referee.twilight_struggle.cards import CARDS, Card, card_name
from referee.twilight_struggle.countries import Country, area_name, country_name
from referee.twilight_struggle.rules.dice import FACES
from referee.words import capitalised, listed
from solver.engine.best_move import AdvisedMove, Candidate, as_advised
from solver.twilight_struggle.win.realignments import DIFFERENCES, PAIRS, dice_for

Line = Sequence[do.Action]
_ONE_DIE = do.Coup | do.Space | do.War | do.Escape
_TWO_DICE = do.Realign | do.Contest


class PlannedMove(Candidate, frozen=True):
    """A move with the `plan` that it begins, which its `text` puts in words."""

    plan: list[AdvisedMove] = []

    @classmethod
    def rated(cls, ask: Ask, line: Line, chance: float, margin: float) -> Self:
        rated = Candidate.estimate({}, "", chance, margin)
        return cls._of(ask, line, rated.winning_chance, rated.margin, proved=False)

    @classmethod
    def winning(cls, ask: Ask, line: Line) -> Self:
        return cls._of(ask, line, 1.0, 0.0, proved=True)

    @classmethod
    def _of(cls, ask: Ask, line: Line, chance: float, margin: float, *, proved: bool) -> Self:
        plan, text = [*map(as_advised, line)], capitalised(in_words(ask, line))
        return cls(plan[0], text, chance, margin, proved, plan=plan)


def has_dice(move: do.Action) -> bool:
    return isinstance(move, _ONE_DIE | _TWO_DICE)


def without_dice(move: do.Action) -> do.Action:
    if isinstance(move, _ONE_DIE):
        return replace(move, die=None)
    return replace(move, dice=None) if isinstance(move, _TWO_DICE) else move


def as_planned(move: do.Action) -> do.Action:
    """Only the choice in a move of a record."""
    move = replace(without_dice(move), then=None, doubt=None)
    return replace(move, turn=None, round=None) if isinstance(move, do.Timed) else move


def every_roll(move: do.Action) -> list[do.Action]:
    """A move with each face of its die, or with each difference between its two dice."""
    if isinstance(move, _ONE_DIE):
        return [replace(move, die=face) for face in FACES]
    if isinstance(move, do.Contest):
        move = replace(move, winner=None)
    if isinstance(move, _TWO_DICE):
        return [replace(move, dice=dice_for(move.by, each)) for each in DIFFERENCES]
    return [move]


def odds_of_every_roll(move: do.Action) -> list[Fraction]:
    if isinstance(move, _TWO_DICE):
        return [Fraction(len(FACES) - abs(difference), PAIRS) for difference in DIFFERENCES]
    return [Fraction(1, len(FACES))] * len(FACES) if has_dice(move) else [Fraction(1)]


def in_words(ask: Ask, line: Line) -> str:
    """A line that answers this decision, as in "play Fidel and place 1 in Japan"."""
    first, card = line[0], ask.card
    steps = [move_in_words(move) for move in line if not isinstance(move, do.Reveal)]
    match line:
        case [do.Play(card="un-intervention"), do.Event(), do.Play(), *_]:
            steps[:3] = [f"{steps[2]} with UN Intervention"]
        case [do.Play(card=played), do.Event(), *_]:
            use = "with its event first" if _is_hostile(played, first) else "as an event"
            steps[:2] = [f"{steps[0]} {use}"]
    match line:
        case [*_, do.Play(), do.Pass()]:
            steps[-2:] = [f"{steps[-2]} for Ops, spending none"]
    if ask.topic == "round":
        return "sit out the round" if isinstance(first, do.Pass) else listed(steps)
    if card and isinstance(first, do.Event):
        name = card_name(card)
        is_hostile = _is_hostile(card, first)
        steps[0] = f"have the event of {name} first" if is_hostile else f"take the event of {name}"
    elif card and isinstance(first, do.Pass) and ask.grant:
        steps[0] = f"leave the Ops of {card_name(card)} unspent"
    elif ask.picker and isinstance(first, do.Take):
        steps[0] = f"hand over {card_name(first.card)}"
    elif card and steps and getattr(first, "card", None) != card:
        steps[0] += f" with {card_name(card)}"
    return listed(steps) or "show the cards"


def _is_hostile(card: Card, move: do.Action) -> bool:
    return CARDS[card].side == OPPONENT[move.by]


def move_in_words(move: do.Action) -> str:
    match move:
        case do.Headline() | do.Play() | do.Take():
            return f"{move.do} {card_name(move.card)}"
        case do.Escape():
            return f"discard {card_name(move.card)} to escape"
        case do.Discard():
            return f"discard {listed(map(card_name, move.cards)) or 'nothing'}"
        case do.Place() | do.Remove() if move.influence:
            points = (f"{n} in {country_name(country)}" for country, n in move.influence.items())
            return f"{move.do} {', '.join(points)}"
        case do.Coup() | do.Realign() | do.War() if move.country:
            return _at_country(move.do, move.country)
        case do.Lift():
            return f"lift the Cuban Missile Crisis from {country_name(move.country)}"
        case do.Choose(option="end-game"):
            return "end the game"
        case do.Choose() if move.option:
            return f"choose {area_name(move.option)}"
        case do.SetDefcon():
            return f"set DEFCON to {move.level}"
    rest = {"event": "take the event", "space": "try the space race", "contest": "roll"}
    return rest.get(move.do, "do nothing more")


def _at_country(verb: str, country: Country) -> str:
    return f"{'go to war in' if verb == 'war' else verb} {country_name(country)}"
