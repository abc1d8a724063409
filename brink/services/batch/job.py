"""What is done with each record, and the totals that come of it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from referee.errors import Unreadable
from referee.reading.source import ParsedRecord, Source
from referee.verdict import PLAYED_LEGALLY, Verdict


class Kind(Struct, frozen=True, gc=False):
    """The kind of a verdict: all that the totals need to know of a record."""

    status: str
    game: str | None
    winner: str | None = None
    rule: str | None = None
    has_unverified_claim: bool = False


Entry = tuple[str, Kind]


class Output(Struct):
    """The report on some records, ready to print."""

    text: str
    kinds: Counter[Kind]


class Job(ABC):
    """The work that turns each record into an entry of a report. It pickles, for the workers."""

    # Whether a record takes so long that each should go to a worker by itself.
    is_slow = False
    # The turn and round that it asks about, if what follows need not be readable.
    at: str | None = None

    @abstractmethod
    def entry(self, parsed: ParsedRecord) -> Entry:
        """May raise `Unreadable`."""

    @abstractmethod
    def format(self, verdict: Verdict) -> str:
        """A verdict as it appears in the report."""

    def read(self, source: Source) -> ParsedRecord:
        return source.read_before(self.at)

    def run(self, sources: Iterable[Source]) -> Output:
        entries = [self._entry_or_fault(source) for source in sources]
        return Output("".join([text for text, _ in entries]), Counter(kind for _, kind in entries))

    def verdict_entry(self, verdict: Verdict) -> Entry:
        return self.format(verdict), self.kind(verdict)

    def kind(self, verdict: Verdict) -> Kind:
        rule = verdict.violations[0].rule if verdict.violations else None
        winner = None
        if verdict.status in PLAYED_LEGALLY:
            winner = verdict.winner or ("shared" if verdict.winners else verdict.outcome)
        return Kind(verdict.status, verdict.game, winner, rule, verdict.claim is not None)

    def our_fault(self, source: Source, error: BaseException) -> Entry:
        return self.verdict_entry(source.unjudged("error", our_fault(error)))

    def _entry_or_fault(self, source: Source) -> Entry:
        try:
            return self.entry(self.read(source))
        except Unreadable as error:
            return self.verdict_entry(source.unreadable(error))
        except Exception as error:
            return self.our_fault(source, error)


def our_fault(error: BaseException) -> str:
    return f"this is a fault in brink, not in your file ({type(error).__name__}: {error})"
