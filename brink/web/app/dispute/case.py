"""What a ruling or a review is about: one record, or two accounts of one game."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import PurePosixPath

import msgspec

from brink.services.adjudicating import rule_on_accounts
from brink.services.hosting import is_under_way
from brink.web.app.catalogue import EDITORS
from brink.web.app.context import RequestContext, link
from brink.web.app.folder import Folder
from brink.wording.timeline import stop_of
from referee.reading.files import sources
from referee.reading.source import ParsedRecord
from referee.record import SUPERPOWERS, AnyRecord
from referee.rule import ACCOUNTS
from solver.review.reviewing import before_fault, has_review
from solver.rulings.adjudication import Ruling

# The parameters of an address that name each record: its file, and its line in a file of many.
NAMING = (("file", "line"), ("other", "other_line"))

Place = tuple[str, str | None]


def naming(places: Sequence[Place]) -> dict[str, object]:
    pairs = zip(NAMING, places, strict=False)
    return {name: it for names, place in pairs for name, it in zip(names, place, strict=True) if it}


def has_several(folder: Folder, name: str) -> bool:
    return any(islice(sources([folder.file(name)]), 1, 2))


class Case:
    """The records that a ruling is about. With a `seat`, its pages lie under that link."""

    def __init__(
        self,
        context: RequestContext,
        accounts: list[ParsedRecord],
        lines: Sequence[str | None] = (None,),
        seat: str | None = None,
    ) -> None:
        self.context, self.accounts, self.seat = context, accounts, seat
        self.files = [parsed.source.file or "" for parsed in accounts]
        self.naming = naming(list(zip(self.files, lines, strict=True)))
        self.stand = sorted(set(context.numbers("stand")))
        self.game = accounts[0].record.game
        self.is_under_way = any(map(is_under_way, accounts))

    @property
    def ruling(self) -> Ruling:
        return self.rule()[0]

    @property
    def record(self) -> AnyRecord:
        """Two accounts are merged, up to their first conflict."""
        return self.rule()[1] if self.accounts[1:] else self.accounts[0].record

    @property
    def last_played(self) -> int:
        """A move that is refused is shown on the board before it."""
        stop, moves = stop_of(self.ruling), len(self.record.moves)
        return min(max(stop.move - 1, 0), moves) if stop else moves

    @property
    def refused_move(self) -> int | None:
        """The move that the players might let stand."""
        stop = stop_of(self.ruling)
        return stop.move if stop and stop.rule != ACCOUNTS.id else None

    @property
    def has_review(self) -> bool:
        if self.is_under_way or not has_review(self.game):
            return False
        if not self.ruling.violations:
            return True
        return not self.accounts[1:] and bool(
            before_fault(self.record, self.ruling.violations[0].move)
        )

    @property
    def spies(self) -> Sequence[str]:
        """The sides for which the espionage board can be opened."""
        if self.game not in EDITORS or self.is_under_way or not self.context.has_key:
            return ()
        return [self.record.viewer] if self.record.viewer else SUPERPOWERS

    def address(self, page: str, **more: object) -> str:
        if self.seat:
            return link(f"{self.seat}/{page}", **more)
        return link(f"/dispute/{page}", **self.naming, **more)

    def download_name(self, kind: str) -> str:
        return f"{PurePosixPath(self.files[0]).stem}-{kind}.html"

    def rule(self) -> tuple[Ruling, AnyRecord]:
        """It is remembered by the records' contents."""
        if not self._memory:
            self._memory.append(rule_on_accounts(self.accounts, self.stand, self.context.deadline))
        return self._memory[0]

    @cached_property
    def _memory(self) -> list[tuple[Ruling, AnyRecord]]:
        """The search stays outside: in Python 3.11 all cases share this property's lock."""
        told = [(it.source.file, it.source.line, it.source.data, it.record) for it in self.accounts]
        return _memory(msgspec.json.encode([told, self.stand]))


@lru_cache(maxsize=16)
def _memory(key: bytes) -> list[tuple[Ruling, AnyRecord]]:
    return []
