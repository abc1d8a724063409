"""What needs the organiser, in words, with the command that shows more."""

import json
import shlex
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from brink.services.league.bench import is_conflict, is_settled
from brink.services.league.model import Filed, LeagueGame, Matter, MatterKind
from brink.services.league.organiser import FILE_NAME
from brink.services.league.survey import Sighting
from brink.wording.verdicts import cite
from referee.reading.spelling import quoted
from referee.verdict import PLAYED_LEGALLY, Verdict, Violation
from referee.words import counted, describe_result, describe_verdict, listed, sentence, side_name
from solver.rulings.adjudication import Ruling

_GIVE_PLAYERS = f'Give "players" by side, in the record or in a decision in {FILE_NAME}.'


def of_game(game: LeagueGame, claims: Sequence[Verdict]) -> Iterator[Matter]:
    """`claims` has the verdict on each record's claim."""
    verdict = game.verdict
    if verdict is None or is_conflict(verdict):
        return
    heard = tuple(filed for filed in game.records if filed.role != "copy")[:2]
    if verdict.status not in PLAYED_LEGALLY:
        yield _unplayed(game, verdict, heard)
        return
    doubted = [*_doubted_claims(game, claims, heard)]
    yield from doubted
    if verdict.outcome == "undetermined":
        show = f" To decide it, show {listed(verdict.must_show)}." if verdict.must_show else ""
        yield _about(game, "undetermined", sentence(describe_result(verdict)) + show, heard)
    elif verdict.outcome == "unfinished" and not doubted:
        where = f" in turn {verdict.turn}" if verdict.turn else ""
        yield _about(game, "unfinished", f"The record stops{where}.", heard[:1], "show")
    elif is_settled(verdict) and not game.tally and (lack := _lack_of_names(game)):
        yield _about(game, "players", f"{lack} {_GIVE_PLAYERS}", heard[:1], "show")


def conflict(game: LeagueGame, index: int, ruling: Verdict) -> Matter:
    text = _cause(ruling.violations[0])
    if isinstance(ruling, Ruling):
        others = len(ruling.conflicts or ()) - 1
        more = f"They have {counted(others, 'other difference')}." if others > 0 else None
        text = " ".join(filter(None, [text, more, ruling.upshot]))
    return _about(game, "conflict", text, (game.records[0], game.records[index]))


def other_players(game: LeagueGame, group: Sequence[Sighting]) -> Matter:
    versions = {
        each.players: (each, filed) for each, filed in zip(group, game.records, strict=True)
    }
    shown = [version for players, version in versions.items() if any(players)][:2]
    seats = "; or ".join(seating(each.sides, each.players) for each, _ in shown)
    text = (
        f"The same game is filed under different players: {seats}. "
        f'Add an alias, or a decision with "players", to {FILE_NAME}.'
    )
    return _about(game, "other-players", text, tuple(filed for _, filed in shown))


def lookalike(one: Filed, other: Filed, moves: int) -> Matter:
    text = (
        f"These have {moves} moves alike, but are taken as two games. "
        f"If they are one, make the other void by a decision in {FILE_NAME}."
    )
    both = one, other
    return Matter("lookalike", text, both, command("adjudicate", both), heard=both)


def entered_too(game: LeagueGame) -> Matter:
    text = (
        f"{FILE_NAME} has a result for the same players and day, which counts as well. "
        "If it is this game, take it out."
    )
    return _about(game, "lookalike", text, game.records[:1])


def near_miss(slip: str, meant: str, filed: Filed | None) -> Matter:
    alias = " = ".join(json.dumps(name, ensure_ascii=False) for name in (slip, meant))
    text = (
        f"{quoted(slip)} is close to {quoted(meant)}. They count as two players "
        f"unless {FILE_NAME} has this line under [aliases]:"
    )
    return Matter("near-miss", text, (filed,) if filed else (), alias=alias)


def undated(game: LeagueGame) -> Matter:
    lack = f"The date {quoted(game.date)} is not like 2026-03-31" if game.date else "It has no date"
    return Matter("undated", f"{lack}, so the game is left out.", game.records[:1], game=game)


def idle_decision(place: str, record: str) -> Matter:
    return Matter("organiser", f"{place}: {quoted(record)} is not among the records read.")


def passed_over(file: str) -> Matter:
    text = f"{file} was not read, but may hold a game."
    return Matter("passed-over", text, command=shlex.join(["brink", "check", _argument(file)]))


def unheeded(file: str) -> Matter:
    text = f"{file} was not read. Put it at the top of the folder as {FILE_NAME}."
    return Matter("passed-over", text)


def seating(sides: Sequence[str], players: Sequence[str]) -> str:
    """As in "Red Fox (USSR) v Blue Jay (USA)"."""
    if not sides or sides == players:
        return " v ".join(name or "?" for name in players)
    seats = zip(sides, players, strict=True)
    return " v ".join(f"{name or '?'} ({side_name(side)})" for side, name in seats)


def command(name: str, records: Sequence[Filed]) -> str:
    words = [_argument(filed.place) for filed in records]
    if len(records) == 1 and (only := records[0]).address and name != "check":
        words = [_argument(only.file), "--line", only.address]
    elif name == "check":
        words = [_argument(filed.file) for filed in records]
    return shlex.join(["brink", name, *words])


def _cause(violation: Violation) -> str:
    return " ".join([violation.message, *map(cite, violation.conflict or ())])


def _argument(path: str) -> str:
    return f"./{path}" if path.startswith("-") and path.partition(":")[0] != "-" else path


def _about(
    game: LeagueGame,
    kind: MatterKind,
    text: str,
    records: tuple[Filed, ...],
    run: str = "adjudicate",
) -> Matter:
    heard = () if kind == "unreadable" else records
    return Matter(kind, text, records, command(run, records), game, heard=heard)


def _unplayed(game: LeagueGame, verdict: Verdict, heard: tuple[Filed, ...]) -> Matter:
    if verdict.violations:
        text = f"{sentence(describe_verdict(verdict))} {_cause(verdict.violations[0])}"
        return _about(game, "illegal", text, heard)
    if verdict.status == "undecided":
        longer = f"{command('adjudicate', heard)} --time-limit 600"
        return Matter("undecided", verdict.message or "", heard, longer, game, heard=heard)
    return _about(game, "unreadable", verdict.message or "", heard, "check")


def _doubted_claims(
    game: LeagueGame, claims: Sequence[Verdict], heard: tuple[Filed, ...]
) -> Iterator[Matter]:
    is_unverified = False
    for filed, claim in zip(game.records, claims, strict=True):
        if claim.status == "wrong-result":
            # A record whose own moves do not refute its claim is heard with the others.
            alone = filed.verdict.status == "wrong-result"
            both = heard if filed in heard else (heard[0], filed)
            matter = _about(game, "wrong-result", claim.message or "", (filed,) if alone else both)
            yield replace(matter, records=(filed,))
        is_unverified = is_unverified or bool(claim.claim)
    if is_unverified and game.verdict and game.verdict.outcome != "undetermined":
        text = f"The moves do not settle what is claimed: {describe_result(game.verdict)}."
        yield _about(game, "unverified", text, heard)


def _lack_of_names(game: LeagueGame) -> str | None:
    if not any(game.players):
        return "No player is named."
    if not game.sides:
        return "The record does not say who played which side."
    seats = zip(game.sides, game.players, strict=True)
    if unnamed := [side_name(side) for side, name in seats if not name]:
        return f"No player is named for {listed(unnamed)}."
    return "One name stands for every side." if len(set(game.players)) < 2 else None
