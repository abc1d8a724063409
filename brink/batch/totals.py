"""Totals that add up."""

from collections import Counter
from collections.abc import Callable

from brink import exits
from brink.batch.job import Kind
from brink.terminal import harmless, wrap
from referee.words import side_name

_LONGEST_LIST = 20


class PassedOver:
    """The entries of folders and zip files that were not read."""

    def __init__(self) -> None:
        self.number = 0
        self.possible_games: list[str] = []

    def text(self, indent: str) -> str:
        if not self.number:
            return ""
        text = f"{indent}Passed over: {_number(self.number, 'file or folder', 'files or folders')}"
        if self.possible_games:
            text += ", of which these may hold a game:"
        names = (f"{indent}  {harmless(name)}" for name in self.possible_games)
        return "\n".join([text, *names]) + "\n"


def exit_status(kinds: Counter[Kind]) -> int:
    return max(exits.OF_STATUS[kind.status] for kind in kinds)


def totals_text(kinds: Counter[Kind]) -> str:
    def tally(name_of: Callable[[Kind], str | None]) -> Counter[str]:
        names: Counter[str] = Counter()
        for kind, number in kinds.items():
            if (name := name_of(kind)) is not None:
                names[side_name(name)] += number
        return names

    statuses = _counts(tally(lambda kind: kind.status))
    text = wrap(f"{_number(kinds.total(), 'record', 'records')}: {statuses}", hanging="  ")
    for label, names in {
        "Games": tally(lambda kind: kind.game or "not known"),
        "Results": tally(lambda kind: kind.winner),
        "Rules broken": tally(lambda kind: kind.rule),
    }.items():
        if names:
            text += wrap(f"{label}: {_counts(names)}", "  ", hanging="    ")
    if claims := sum(number for kind, number in kinds.items() if kind.has_unverified_claim):
        text += f"  Unverified claims: {claims:,} that the moves do not bear out\n"
    if noted := sum(n for kind, n in kinds.items() if kind.has_notes and kind.status == "legal"):
        text += f"  Legal with a note: {noted:,}\n"
    return text


def _number(number: int, singular: str, plural: str) -> str:
    return f"{number:,} {singular if number == 1 else plural}"


def _counts(tally: Counter[str]) -> str:
    ranked = sorted(tally.items(), key=lambda item: (-item[1], item[0]))
    if rest := ranked[_LONGEST_LIST:]:
        ranked[_LONGEST_LIST:] = [("others", sum(number for _, number in rest))]
    return ", ".join(f"{number:,} {name}" for name, number in ranked)
