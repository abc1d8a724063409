"""The one or two records that a ruling or a review is about, and how an address names them."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import PurePosixPath

import msgspec
from starlette.responses import Response

from brink.games.app import OwnBoard
from brink.services.adjudicating import RuledGame, are_of_one_game, rule_on_accounts
from brink.services.hosting import is_under_way
from brink.services.titles import title_of
from brink.web.app.catalogue import EDITORS, app_of
from brink.web.app.context import RequestContext, link
from brink.web.app.folder import Folder
from brink.wording.timeline import stop_of
from referee.reading.files import sources
from referee.reading.source import Source
from referee.record import SUPERPOWERS
from referee.rule import ACCOUNTS
from referee.words import address
from solver.review.reviewing import before_fault, has_review

# The parameters of an address that name each record: its file, and its line in a file of many.
NAMING = (("file", "line"), ("other", "other_line"))
BELIEVED = ("first", "second")
Place = tuple[str, str | None]
CaseHandler = Callable[["Case"], Response]


def naming(places: Sequence[Place]) -> dict[str, object]:
    pairs = zip(NAMING, places, strict=False)
    return {name: it for names, place in pairs for name, it in zip(names, place, strict=True) if it}


def has_several(folder: Folder, name: str) -> bool:
    return any(islice(sources([folder.file(name)]), 1, 2))


def both_accounts(folder: Folder, name: str, other: str = "") -> list[Place] | None:
    """The two records of a file that was given alone, if they tell of one game."""
    path = folder.file(name)
    found = [] if other else list(islice(sources([path]), 3))
    if len(found) == 2 and are_of_one_game(path, *found):
        return places_of(folder, found)
    return None


def places_of(folder: Folder, records: Sequence[Source]) -> list[Place]:
    """A record that has its file to itself needs no line."""
    shared = Counter(each.file for each in records)
    return [
        (
            folder.name(each.file or ""),
            address(each.line, each.item) if each.line and shared[each.file] > 1 else None,
        )
        for each in records
    ]


class Case:
    """The records that a ruling is about. With a `seat`, its pages lie under that link.

    With `to_damage`, a single log is read as far as it can be. `reader` is the seat's side.
    """

    def __init__(
        self,
        context: RequestContext,
        places: Sequence[Place],
        seat: str | None = None,
        *,
        to_damage: bool = False,
        reader: str | None = None,
    ) -> None:
        self.reader = reader
        self.context, self.places, self.seat = context, places, seat
        self.accounts = accounts = context.folder.read_accounts(places, to_damage=to_damage)
        self.naming, self.stand = naming(places), sorted(set(context.numbers("stand")))
        self.game = accounts[0].record.game
        self.is_under_way = any(map(is_under_way, accounts))
        told = [(it.source.data, it.record, it.notes) for it in accounts]
        if not (memory := _memory(msgspec.json.encode([places, told, self.stand]))):
            memory.append(rule_on_accounts(accounts, self.stand, context.deadline))
        self.ruled = ruled = memory[0]
        # Where two accounts conflict, the pages follow one of them to its end.
        self.believed = ruled.first_legal
        if context.text("by"):
            self.believed = BELIEVED.index(context.choice("by", BELIEVED))
        self.version = ruled.versions[self.believed] if ruled.versions else None
        self.ruling, self.record = ruled.ruling, (self.version or ruled).record
        self.verdict = self.version.verdict if self.version else self.ruling

    @property
    def last_played(self) -> int:
        """A move that is refused is shown on the board before it."""
        stop, moves = stop_of(self.verdict), len(self.record.moves)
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
        if not self.verdict.violations:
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

    @property
    def own_board(self) -> OwnBoard | None:
        board = app_of(self.game).board
        return board if board and self.context.has_key and board.takes(self.record) else None

    @property
    def title(self) -> str:
        file, line = self.places[0]
        return title_of(self.context.folder.path(file), line, self.accounts[0].source)

    @property
    def tells_what_decided(self) -> bool:
        """Whether the ruling opens with its review's first lines, as that of a whole log does."""
        is_played = self.record.setup and self.record.moves and not self.verdict.violations
        return bool(is_played and self.own_board and self.has_review)

    def address(self, page: str, **more: object) -> str:
        if self.seat:
            return link(f"{self.seat}/{page}", **more)
        return link(f"/dispute/{page}", **self.parameters | more)

    @property
    def parameters(self) -> dict[str, object]:
        return self.naming | ({"by": BELIEVED[self.believed]} if self.version else {})

    def version_links(self, page: str) -> dict[str, str]:
        """The address of this page by each account's name, if they conflict."""
        if not self.version or self.ruled.has_secrets:
            return {}
        pairs = zip(self.ruled.names, BELIEVED, strict=True)
        return {name: self.address(page, by=by, stand=self.stand) for name, by in pairs}

    def download_name(self, kind: str) -> str:
        return f"{PurePosixPath(self.places[0][0]).stem}-{kind}.html"


@lru_cache(maxsize=16)
def _memory(key: bytes) -> list[RuledGame]:
    """Room for the ruling on records with these contents."""
    return []
