"""From the records of one game to one verdict, what that gives its players, and what is amiss."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from brink.services.league import dates
from brink.services.league.model import (
    Issue,
    IssueKind,
    LeagueGame,
    Names,
    OverridePlace,
    RecordSummary,
    Role,
    Tally,
)
from brink.services.league.names import Roster
from brink.services.league.organiser import Misfit, Override
from brink.services.league.scan import WITHHELD, RecordStore, plays, withhold_secrets
from referee import registry
from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary, quoted
from referee.record import SUPERPOWERS, AgreeDraw, AnyMove, AnyRecord, Forfeit, Resign
from referee.rule import ACCOUNTS
from referee.verdict import PLAYED_LEGALLY, Verdict
from referee.words import listed
from solver.checking import check
from solver.deadline import Deadline, OutOfTime
from solver.rulings.accounts import rule_on_both
from solver.rulings.adjudication import Ruling, reasoned
from solver.rulings.differences import common_result

# Two games seldom have the same start and so many moves exactly alike, with their dice and draws.
EXACT_MOVES = 5


class Judgement(Struct, frozen=True):
    """The verdict on a game. `roles` and the verdicts on `claims` go with its records."""

    verdict: Verdict
    roles: tuple[Role, ...]
    claims: list[Verdict]
    # The first record that contradicts the others, and the ruling that says how.
    conflict: tuple[RecordSummary, Verdict] | None = None


def is_conflict(verdict: Verdict) -> bool:
    return any(violation.rule == ACCOUNTS.id for violation in verdict.violations)


def is_settled(verdict: Verdict) -> bool:
    return verdict.status in PLAYED_LEGALLY and verdict.outcome in ("win", "draw", "all-lose")


class GameJudge:
    """The judge of several records at once, with so many seconds for each ruling."""

    def __init__(self, store: RecordStore, seconds: float) -> None:
        self.record = store.record
        self._seconds = seconds
        self._is_cut: dict[tuple[int | None, int | None], bool] = {}
        self._rulings: dict[tuple[int | None, ...], Verdict] = {}

    def rule_on(self, only: RecordSummary, stand: Sequence[int]) -> Verdict:
        if not (stand and only.verdict.violations):
            return only.verdict
        if (key := (only.digest, *stand)) not in self._rulings:
            self._rulings[key] = self._letting_stand(self.record(only), stand)
        return self._rulings[key]

    def _letting_stand(self, record: AnyRecord, stand: Sequence[int]) -> Verdict:
        try:
            ruling = reasoned(record, stand, Deadline(self._seconds))
        except OutOfTime as late:
            return Verdict.of(record.game, "undecided", message=str(late))
        withhold_secrets(record, ruling)
        return _without_fouls_that_stand(ruling)

    def rule_on_both(
        self, one: AnyRecord, other: AnyRecord, stand: Sequence[int] = ()
    ) -> tuple[Verdict, AnyRecord]:
        try:
            ruling, merged = rule_on_both(one, other, stand, Deadline(self._seconds))
        except OutOfTime as late:
            return Verdict.of(one.game, "undecided", message=str(late)), one
        if any(registry.load(one.game).public(it) is not it for it in (one, other)):
            for foul in ruling.violations:
                foul.message, foul.conflict = WITHHELD.format("adjudicate"), None
        return _without_fouls_that_stand(ruling), merged

    def is_cut_from(self, full: RecordSummary, cut: RecordSummary) -> bool:
        if (cut.verdict.status, cut.verdict.outcome) != ("legal", "unfinished"):
            return False
        if (pair := (full.digest, cut.digest)) not in self._is_cut:
            part = self.record(cut)
            self._is_cut[pair] = _begins_with(self.record(full), part, plays(part))
        return self._is_cut[pair]

    def moves_copied(self, full: RecordSummary, cut: RecordSummary) -> int:
        """How many moves `cut` has before it is given up, if `full` begins with them; else 0."""
        whole, part = self.record(full), self.record(cut)
        moves = plays(part)
        while moves and isinstance(moves[-1], Resign | Forfeit | AgreeDraw):
            moves.pop()
        if whole.viewer == part.viewer:
            is_copy = _begins_with(whole, part, moves)
        else:
            mark = registry.load(part.game).landmark
            is_copy = [*map(mark, plays(whole)[: len(moves)])] == [*map(mark, moves)]
        return len(moves) if is_copy and len(moves) < cut.length else 0

    def judge(self, records: Sequence[RecordSummary], stand: Sequence[int] = ()) -> Judgement:
        """The first of the records is the fullest. The moves in `stand` are let stand."""
        main = records[0]
        seen = {main.digest}
        roles: list[Role] = ["main"]
        verdict, merged = self.rule_on(main, stand), None
        conflicts: list[tuple[RecordSummary, Verdict]] = []
        for each in records[1:]:
            role: Role = "copy"
            if each.digest not in seen and not self.is_cut_from(main, each):
                so_far = merged or self.record(main)
                ruling, both = self.rule_on_both(so_far, self.record(each), stand)
                if _result(ruling) != _result(verdict) or each.viewer != main.viewer:
                    role = "account"
                if is_conflict(ruling):
                    conflicts.append((each, ruling))
                else:
                    verdict, merged = ruling, both
            seen.add(each.digest)
            roles.append(role)
        if conflicts:
            verdict = _either_way([ruling for _, ruling in conflicts])
            return Judgement(verdict, (*roles,), [each.verdict for each in records], conflicts[0])
        return Judgement(verdict, (*roles,), [self._claim(each, main, merged) for each in records])

    def _claim(self, each: RecordSummary, main: RecordSummary, merged: AnyRecord | None) -> Verdict:
        """What one record leaves unverified, the others may bear out or refute."""
        if not each.verdict.claim or (merged is None and each.digest == main.digest):
            return each.verdict
        claimed = replace(merged or self.record(main), result=self.record(each).result)
        return check(claimed, self._seconds)


def _without_fouls_that_stand(ruling: Ruling) -> Ruling:
    if ruling.let_stand:
        ruling.violations = [it for it in ruling.violations if it.move not in ruling.let_stand]
        ruling.status = ruling.status if ruling.violations else "legal"
    return ruling


def _begins_with(whole: AnyRecord, part: AnyRecord, moves: Sequence[AnyMove]) -> bool:
    sure = moves[: max(len(moves) - registry.load(part.game).moves_in_a_log_entry, EXACT_MOVES)]
    is_same_start = (whole.setup, whole.position) == (part.setup, part.position)
    return is_same_start and plays(whole)[: len(sure)] == sure


def _result(verdict: Verdict) -> object:
    is_legal = verdict.status in PLAYED_LEGALLY
    return is_legal, is_conflict(verdict), verdict.outcome, {*verdict.winners}


def _either_way(rulings: list[Verdict]) -> Verdict:
    """A conflict does not hold up a result that stands whoever is right."""
    versions = [v for r in rulings if isinstance(r, Ruling) for v in r.versions or [r]]
    return common_result(versions) or rulings[0]


def lone_game(only: RecordSummary) -> LeagueGame:
    verdict = only.verdict
    game = LeagueGame(
        game=verdict.game,
        records=(only,),
        roles=("main",),
        verdict=verdict,
        sides=only.sides,
        players=only.players,
        date=verdict.date,
        event=verdict.event,
        withdrawn=only.withdrawn,
    )
    _count_by_verdict(game)
    return game


def joint_game(
    records: Sequence[RecordSummary], judgement: Judgement, roster: Roster
) -> tuple[LeagueGame, list[Issue]]:
    """Each record may supply what the others leave out."""
    seated = [each for each in records if each.sides and any(each.players)]
    first = seated[0] if seated else min(records, key=lambda each: each.players.count(""))
    columns = zip(*(each.players for each in seated or [first]), strict=False)
    names = [set(column) - {""} for column in columns]
    players = tuple(roster.likelier(written) if written else "" for written in names)
    verdict = judgement.verdict
    game = LeagueGame(
        game=verdict.game,
        records=tuple(records),
        roles=judgement.roles,
        verdict=verdict,
        sides=first.sides,
        players=players,
        date=dates.clearest(each.verdict.date for each in records),
        event=next((each.verdict.event for each in records if each.verdict.event), None),
        withdrawn=max((each.withdrawn for each in records), key=len),
        stand=tuple(verdict.let_stand) if isinstance(verdict, Ruling) else (),
    )

    def differs(each: RecordSummary) -> bool:
        def fits(name: str, player: str) -> bool:
            return name in ("", player) or roster.are_near(name, player)

        if each.sides:
            return not all(map(fits, each.players, players))
        return not all(any(fits(name, player) for player in players) for name in each.players)

    found = []
    if any(map(differs, records)):
        game.players = first.players
        versions = tuple({each.players: each for each in records if any(each.players)}.values())
        found.append(Issue("other-players", game, versions[:2], versions[:2]))
    else:
        _count_by_verdict(game)
    if judgement.conflict:
        dissenter, ruling = judgement.conflict
        both = records[0], dissenter
        found.append(Issue("conflict", game, both, both, ruling))
    return game, found


def issues_of(game: LeagueGame, claims: Sequence[Verdict]) -> Iterator[Issue]:
    """What its verdict leaves to the organiser. `claims` has the verdict on each record's claim."""
    verdict, accounts = game.verdict, game.accounts
    if verdict is None or is_conflict(verdict):
        return
    for record, claim in zip(game.records, claims, strict=True):
        if claim.status == "wrong-result" and verdict.status in PLAYED_LEGALLY:
            # A record whose own moves do not refute its claim is ruled on with the others.
            both = accounts if record in accounts else (accounts[0], record)
            evidence = (record,) if record.verdict.status == "wrong-result" else both
            yield Issue("wrong-result", game, (record,), evidence, claim)
    if kind := _obstacle(game, verdict, claims):
        yield Issue(kind, game, accounts, () if kind == "unreadable" else accounts, verdict)


def _obstacle(game: LeagueGame, verdict: Verdict, claims: Sequence[Verdict]) -> IssueKind | None:
    if verdict.violations:
        return "illegal"
    if verdict.status not in PLAYED_LEGALLY:
        return "undecided" if verdict.status == "undecided" else "unreadable"
    if verdict.outcome == "undetermined":
        return "undetermined"
    if verdict.progress and verdict.progress.wargames:
        return "wargames"
    if is_settled(verdict) and not game.tally and _lacks_names(game):
        return "players"
    if any(claim.claim for claim in claims):
        return "unverified"
    return "unfinished" if verdict.outcome == "unfinished" else None


def _lacks_names(game: LeagueGame) -> bool:
    """Without sides, nobody knows who won or who left."""
    needs_sides = bool(game.withdrawn or (game.verdict and game.verdict.outcome == "win"))
    return game.lacks_names or (needs_sides and not game.sides)


def _count_by_verdict(game: LeagueGame) -> None:
    verdict, players = game.verdict, game.players
    if not (verdict and is_settled(verdict)) or _lacks_names(game):
        return
    if verdict.outcome == "draw":
        left = _players_of(game, game.withdrawn)
        game.tally = _tally(players, drawn=[name for name in players if name not in left])
    else:
        game.tally = _tally(players, _players_of(game, verdict.winners))
    game.ended_by = verdict.ended_by


def _players_of(game: LeagueGame, sides: Sequence[str]) -> list[str]:
    return [game.players[game.sides.index(side)] for side in sides if side in game.sides]


def _tally(players: Names, winners: Sequence[str] = (), drawn: Sequence[str] = ()) -> Tally:
    losers = [name for name in players if name not in (winners or drawn)]
    return Tally(_once(winners), _once(drawn), _once(losers))


def _once(names: Sequence[str]) -> Names:
    """A player of several sides plays once."""
    return tuple(dict.fromkeys(names) if len(names) > 1 else names)


def apply(entry: OverridePlace, override: Override, game: LeagueGame, roster: Roster) -> LeagueGame:
    """Change the game. Raises `Misfit` if what the organiser says does not fit it."""
    game.entry, game.reason, game.is_separate = entry, override.reason, override.separate
    try:
        _override(game, override, roster)
    except Unreadable as error:
        raise Misfit(entry, str(error)) from None
    return game


def _override(game: LeagueGame, override: Override, roster: Roster) -> None:
    game.date, game.event = override.date or game.date, override.event or game.event
    if override.players:
        _seat(game, override.players, roster)
    if not override.gives_result:
        if override.players:
            game.tally = None
            _count_by_verdict(game)
        return
    game.tally, game.ended_by = None, "organiser"
    if override.outcome == "void":
        return
    if game.lacks_names:
        raise Unreadable('the game lacks its players\' names; give them as "players"')
    winners = [_winner(game, typed, roster) for typed in override.all_winners]
    game.tally = _tally(game.players, winners, game.players if override.outcome == "draw" else ())


def _seat(game: LeagueGame, players: dict[str, str] | list[str], roster: Roster) -> None:
    if isinstance(players, list):
        game.sides, game.players = (), tuple(map(roster.player, players))
        return
    sides = game.sides or (registry.load(game.game).possible_sides if game.game else ())
    known = _as_spelt_in(game, sides or SUPERPOWERS)
    seats = dict(zip(game.sides, game.players, strict=False))
    for typed, name in players.items():
        side = known.read(typed, "side") if sides else known.find(typed)
        seats[side or typed] = roster.player(name)
    game.sides, game.players = tuple(seats), tuple(seats.values())


def _winner(game: LeagueGame, typed: str, roster: Roster) -> str:
    if (player := roster.player(typed)) in game.players:
        return player
    if side := _as_spelt_in(game, game.sides).find(typed):
        return game.players[game.sides.index(side)]
    players = listed(map(quoted, dict.fromkeys(game.players)))
    raise Unreadable(f"the winner {quoted(typed)} is not in this game of {players}")


def _as_spelt_in(game: LeagueGame, sides: Sequence[str]) -> Vocabulary:
    return Vocabulary(sides, registry.load(game.game).spellings if game.game else None)
