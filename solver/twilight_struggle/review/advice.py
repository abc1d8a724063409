"""A line that a review advises: cut down to what matters, and put in words."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from msgspec.structs import replace

from referee.errors import Illegal
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import card_name
from referee.twilight_struggle.countries import Country, area_name, country_name
from referee.words import listed
from solver.deadline import OutOfTime
from solver.twilight_struggle.review.history import MadeMove
from solver.twilight_struggle.win.analysis import Analysis

Line = Sequence[do.Action]


def trimmed(line: Line, analysis: Analysis, chance: Fraction) -> Line:
    """The line without those points of its last placement that make no difference to the chance."""

    def is_as_good(shorter: Line) -> bool:
        try:
            return analysis.best(*shorter).chance == chance
        except Illegal:  # An event's points must all be placed.
            return False

    with suppress(OutOfTime):
        while shorter := next(filter(is_as_good, _one_point_less(line)), None):
            line = shorter
    return line


def _one_point_less(line: Line) -> Iterator[Line]:
    *start, last = line
    if isinstance(last, do.Place):
        for country, points in last.influence.items():
            fewer = {it: n for it, n in (last.influence | {country: points - 1}).items() if n}
            yield [*start, replace(last, influence=fewer) if fewer else do.Pass(last.by)]


def in_words(made: MadeMove, line: Line) -> str:
    """A line in place of that move, as in "play Fidel and place 1 in Japan"."""
    first, card = line[0], made.before.ask.card
    steps = [_step(move) for move in line if not isinstance(move, do.Reveal)]
    match line:
        case [*_, do.Play(), do.Pass()]:
            steps[-2:] = [f"{steps[-2]} for Ops, spending none"]
    match line:
        case [do.Play(), do.Event(), *_]:
            steps[:2] = [f"{steps[0]} as an event"]
    if made.before.ask.topic == "round":
        return "sit out the round" if isinstance(first, do.Pass) else listed(steps)
    if card and isinstance(first, do.Event):
        steps[0] = f"take the event of {card_name(card)}"
    elif card and isinstance(first, do.Pass) and made.before.ask.grant:
        steps[0] = f"leave the Ops of {card_name(card)} unspent"
    elif card:
        steps[0] += f" with {card_name(card)}"
    return listed(steps)


def as_played(made: MadeMove) -> str:
    """The move itself, to follow "It chose to"."""
    return _step(made.move)


def _step(move: do.Action) -> str:
    match move:
        case do.Play() | do.Take():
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
