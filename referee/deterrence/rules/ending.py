"""Games that are over though no move says so."""

from referee.deterrence.phase import ANY_PHASE
from referee.deterrence.rules.detente import score_empty_bag
from referee.deterrence.rules.start import has_built_all
from referee.deterrence.rules.war import result_of_unanswered_hit
from referee.deterrence.state import Table
from referee.verdict import UNFINISHED, Result


def result_so_far(table: Table) -> Result:
    """How the game stands if the record stops here."""
    if table.result:
        return table.result
    if table.phase.retaliator:
        return result_of_unanswered_hit(table, table.phase.retaliator)
    return score_empty_bag(table) if has_run_out(table) else UNFINISHED


def has_run_out(table: Table) -> bool:
    """A position with every construction made, nobody to move, and no play after it."""
    return table.result is None and table.phase is ANY_PHASE and has_built_all(table)
