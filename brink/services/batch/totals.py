"""Totals that add up."""

from collections import Counter
from collections.abc import Callable, Iterator

from brink.document.terminal import harmless, wrap
from brink.services import exits
from brink.services.batch.job import Kind
from referee.words import side_name

_LONGEST_LIST = 20


class PassedOver:
    """What was not read: entries of folders and zip files, and text that ends an unfinished log."""

    def __init__(self) -> None:
        self.logs_with_text_after = 0
        self.entries = 0
        self.possible_games: list[str] = []

    def lines(self) -> Iterator[str]:
        if self.logs_with_text_after:
            logs = _number(self.logs_with_text_after, "log that names", "logs that name")
            yield f"Passed over: text after {logs} no winner, as the notes say"
        if self.entries:
            entries = _number(self.entries, "file or folder", "files or folders")
            named = ", of which these may hold a game:" if self.possible_games else ""
            yield f"Passed over: {entries}{named}"
            yield from (f"  {harmless(name)}" for name in self.possible_games)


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
    return text


def _number(number: int, singular: str, plural: str) -> str:
    return f"{number:,} {singular if number == 1 else plural}"


def _counts(tally: Counter[str]) -> str:
    ranked = sorted(tally.items(), key=lambda item: (-item[1], item[0]))
    if rest := ranked[_LONGEST_LIST:]:
        ranked[_LONGEST_LIST:] = [("others", sum(number for _, number in rest))]
    return ", ".join(f"{number:,} {name}" for name, number in ranked)
