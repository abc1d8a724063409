"""Games that are over though no move says so."""

from referee.deterrence.phase import ANY_PHASE
from referee.deterrence.rules.detente import score_empty_bag
from referee.deterrence.rules.start import has_built_all
from referee.deterrence.rules.war import unanswered
from referee.deterrence.state import Table
from referee.verdict import UNFINISHED, Result


def standing(table: Table) -> Result:
    """How the game stands if the record stops here."""
    if table.result:
        return table.result
    if table.phase.retaliator:
        return unanswered(table, table.phase.retaliator)
    return score_empty_bag(table) if is_last_table(table) else UNFINISHED


def is_last_table(table: Table) -> bool:
    """A position with every construction made, nobody to move, and no play after it."""
    return table.result is None and table.phase is ANY_PHASE and has_built_all(table)
