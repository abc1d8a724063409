"""What the referee says of a record."""

from typing import Literal

from msgspec import Struct

from referee.record import AnyRecord, Outcome

Status = Literal["legal", "illegal", "wrong-result", "unreadable", "undecided", "error"]
# The statuses of a record whose moves break no rule, whatever it claims.
PLAYED_LEGALLY: tuple[Status, ...] = ("legal", "wrong-result")


class Progress(Struct, frozen=True):
    """The point at which an unfinished Twilight Struggle stops. `lead` is positive for the USA.

    `wargames` is the side that has put that card down, if ending the game would win it.
    """

    turn: int
    round: int
    lead: int
    defcon: int
    wargames: str | None

    @property
    def ahead(self) -> str | None:
        return ("usa" if self.lead > 0 else "ussr") if self.lead else None


class Result(Struct, frozen=True):
    """One way in which a game stands or ends."""

    outcome: Outcome
    winners: tuple[str, ...] = ()
    ended_by: str | None = None
    score: dict[str, int] | None = None
    progress: Progress | None = None

    @property
    def winner(self) -> str | None:
        return self.winners[0] if len(self.winners) == 1 else None


UNFINISHED = Result("unfinished")


class CitedFact(Struct, frozen=True, omit_defaults=True):
    """A fact that a proof rests on, with the moves that establish it (0 is the start).

    If it is about one piece, `space` is the city and the line.
    """

    text: str
    moves: tuple[int, ...]
    space: tuple[str, int] | None = None


class Violation(Struct, omit_defaults=True):
    """A broken rule. `conflict` lists facts that cannot all be true, where unknowns are at play."""

    move: int
    line: int | None
    by: str | None
    rule: str
    section: str
    message: str
    conflict: list[CitedFact] | None = None


class Verdict(Struct, kw_only=True, omit_defaults=True):
    """The judgement of one record. Its fields are those of `brink check --json`."""

    file: str | None
    line: int | None
    game: str | None
    status: Status
    outcome: Outcome
    winners: list[str]
    winner: str | None
    ended_by: str | None
    score: dict[str, int] | None
    violations: list[Violation]
    notes: list[str]
    # Which record of its line it is, from 1, where several begin on one.
    item: int | None = None
    id: str | int | None = None
    claim: Literal["unverified"] | None = None
    message: str | None = None
    must_show: list[str] | None = None
    progress: Progress | None = None
    players: dict[str, str] | list[str] | None = None
    date: str | None = None
    event: str | None = None
    # The turn in which the game ended, the record stops, or the first rule was broken.
    turn: int | None = None

    def label(self, record: AnyRecord) -> None:
        """Repeat what tells people which game this is."""
        self.id, self.players = record.id, record.players
        self.date, self.event = record.date, record.event

    @classmethod
    def of(
        cls,
        game: str | None,
        status: Status,
        result: Result = UNFINISHED,
        message: str | None = None,
    ) -> "Verdict":
        return cls(
            file=None,
            line=None,
            game=game,
            status=status,
            outcome=result.outcome,
            winners=list(result.winners),
            winner=result.winner,
            ended_by=result.ended_by,
            score=result.score,
            violations=[],
            notes=[],
            message=message,
            progress=result.progress,
        )
