"""Totals that add up."""

from collections import Counter

from brink import exits
from brink.batch.job import Kind
from brink.terminal import wrap
from referee.words import side_name

_LONGEST_LIST = 20


def exit_status(kinds: Counter[Kind]) -> int:
    return max(exits.OF_STATUS[status] for status, *_ in kinds)


def totals_text(kinds: Counter[Kind]) -> str:
    statuses, games, winners, rules = (_tally(kinds, column) for column in range(4))
    if unknown := kinds.total() - games.total():
        games["not known"] = unknown
    total = kinds.total()
    text = wrap(f"{total:,} record{'s' * (total != 1)}: {_counts(statuses)}", hanging="  ")
    for label, tally in ("Games", games), ("Results", winners), ("Rules broken", rules):
        if tally:
            text += wrap(f"{label}: {_counts(tally)}", "  ", hanging="    ")
    return text


def _tally(kinds: Counter[Kind], column: int) -> Counter[str]:
    tally: Counter[str] = Counter()
    for kind, number in kinds.items():
        if (name := kind[column]) is not None:
            tally[side_name(name)] += number
    return tally


def _counts(tally: Counter[str]) -> str:
    ranked = sorted(tally.items(), key=lambda item: (-item[1], item[0]))
    if rest := ranked[_LONGEST_LIST:]:
        ranked[_LONGEST_LIST:] = [("others", sum(number for _, number in rest))]
    return ", ".join(f"{number:,} {name}" for name, number in ranked)
