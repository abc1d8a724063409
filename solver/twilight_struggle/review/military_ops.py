"""The VP given away for Military Ops that a harmless coup would have earned."""

from collections.abc import Iterator

from msgspec import Struct

from referee.record import Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import card_name
from referee.twilight_struggle.countries import STABILITY, Country, country_name
from referee.twilight_struggle.rules.coup import CRISIS
from referee.twilight_struggle.rules.modifiers import granted
from referee.twilight_struggle.rules.targets import degrades_defcon, targets
from referee.words import counted
from solver.twilight_struggle.review.evidence import TwilightFinding
from solver.twilight_struggle.review.history import History, MadeMove


class _HarmlessCoup(Struct, frozen=True):
    """A coup that was open in place of a move, and would have cost neither DEFCON nor VP."""

    made: MadeMove
    target: Country
    ops: int


def points_given_away(history: History, side: Superpower) -> Iterator[TwilightFinding]:
    for end in history.timeline:
        short = end.shortfall[side]
        if end.phase != "end-of-turn" or not short:
            continue
        own = [m for m in history.made if (m.before.turn, m.move.by) == (end.turn, side)]
        if chances := [chance for made in reversed(own) if (chance := _harmless_coup(made))]:
            best = max(chances, key=lambda chance: min(chance.ops, short))
            text = (
                f"It ended the turn {counted(short, 'Military Op')} short, at 1 VP each. A coup in "
                f"{country_name(best.target)} with {card_name(str(best.made.before.ask.card))} "
                f"would have saved {min(best.ops, short)} VP and left DEFCON alone."
            )
            yield TwilightFinding.at(best.made, "military-ops", text)


def _harmless_coup(made: MadeMove) -> _HarmlessCoup | None:
    """One that Ops which went elsewhere could have paid for."""
    table, side, grant = made.before, made.move.by, made.before.ask.grant
    went_elsewhere = isinstance(made.move, do.Place | do.Realign | do.Pass)
    if not (went_elsewhere and grant and do.Coup in table.ask.accepts) or grant.is_free:
        return None
    if table.suffers(side, CRISIS) or table.suffers(side, "yuri-and-samantha"):
        return None
    found = targets(table, side, grant, is_coup=True)
    if calm := [country for country in found if not degrades_defcon(table, side, country)]:
        return _HarmlessCoup(
            made, min(calm, key=STABILITY.__getitem__), granted(table, side, grant)
        )
    return None
