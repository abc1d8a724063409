"""What needs the organiser: what was found, and what to write or type about it.

The app has buttons in place of the last two.
"""

import shlex

from brink.services.league.dates import when
from brink.services.league.model import Issue, IssueKind, LeagueGame
from brink.services.league.organiser import FILE_NAME
from brink.wording.league_games import parted, place, players
from referee.reading.spelling import quoted
from referee.verdict import Verdict
from referee.words import (
    cite,
    counted,
    describe_progress,
    describe_result,
    describe_verdict,
    listed,
    sentence,
    side_name,
)
from solver.rulings.adjudication import Ruling

HEADINGS: dict[IssueKind, str] = {
    "conflict": "Accounts that disagree",
    "other-players": "One game under different names",
    "illegal": "Illegal games",
    "overtaken": "Decisions that a fuller record contradicts",
    "wrong-result": "Claims that the moves refute",
    "wargames": "Games that stop at a winning Wargames",
    "unverified": "Unverified claims",
    "undetermined": "Results that turn on what was not seen",
    "players": "Missing names",
    "near-miss": "Names that may be one player",
    "repeat": "Games that seem to repeat another",
    "lookalike": "Games that may be one",
    "merged": "Records that may be two games",
    "unreadable": "Records that could not be read",
    "undecided": "Undecided games",
    "undated": "Games without a sure date",
    "no-record": "Decisions without a record",
    "passed-over": "Files that were passed over",
    "misplaced": "Organiser's files that were passed over",
    "unfinished": "Unfinished games",
}
_REMEDIES: dict[IssueKind, str] = {
    "other-players": f'Add an alias, or a decision with "players", to {FILE_NAME}.',
    "near-miss": f"If they are one, put this line under [aliases] in {FILE_NAME}:",
    "overtaken": f"To count that, take the decision out of {FILE_NAME}.",
    "wargames": f'If it ended so, give the "winner" in a decision in {FILE_NAME}.',
    "players": f'Give "players" by side, in the record or in a decision in {FILE_NAME}.',
    "merged": f"If they are two, give the first a decision with separate = true in {FILE_NAME}.",
    "misplaced": f"Put it at the top of the folder as {FILE_NAME}.",
}


def finding(issue: Issue) -> str:
    if issue.verdict and issue.game:
        return _on_verdict(issue.kind, issue.verdict, issue.game)
    if issue.game and issue.other:
        return _on_pair(issue)
    match issue.kind:
        case "other-players":
            seatings = "; or ".join(map(players, issue.records))
            return f"The same game is filed under different players: {seatings}."
        case "near-miss":
            slip, meant = map(quoted, issue.names)
            return f"{slip} is close to {meant}. They count as two players."
        case "undated" if issue.game:
            return f"{_on_date(issue.game.date)}, so the game is left out."
        case "no-record":
            return f"{quoted(issue.file)} is not among the records read."
        case "misplaced":
            return "It is not in use."
    return "It was not read, but may hold a game."


def remedy(issue: Issue) -> str:
    """What to write in the organiser's file, where that is not plain."""
    is_recorded = bool(issue.game and issue.game.records)
    separate = f"give the first {'a decision with ' * is_recorded}separate = true"
    if issue.kind == "repeat":
        return f"If it is another game, {separate} in {FILE_NAME}."
    if issue.kind == "lookalike":
        void = "make the first void by a decision" if is_recorded else "take the result out"
        return f"If they are one, {void} in {FILE_NAME}; if they are two, {separate} there."
    return _REMEDIES.get(issue.kind, "")


def _on_verdict(kind: IssueKind, verdict: Verdict, game: LeagueGame) -> str:
    first = verdict.violations[:1]
    cause = " ".join(it for each in first for it in (each.message, *map(cite, each.conflict or ())))
    match kind:
        case "conflict" if isinstance(verdict, Ruling):
            others = len(verdict.conflicts or ()) - 1
            more = f"They have {counted(others, 'other difference')}." if others > 0 else None
            return parted(" ", cause, more, verdict.upshot)
        case "illegal":
            return f"{sentence(describe_verdict(verdict))} {cause}"
        case "wargames" if verdict.progress:
            return describe_progress(verdict.progress)
        case "overtaken":
            played = describe_result(verdict)
            return f"The first record was decided as unfinished, but in the second {played}."
        case "unverified":
            return f"The moves do not settle what is claimed: {describe_result(verdict)}."
        case "undetermined":
            show = verdict.must_show and f"To decide it, show {listed(verdict.must_show)}."
            return parted(" ", sentence(describe_result(verdict)), show or None)
        case "players":
            return _lack_of_names(game)
    return cause or verdict.message or ""


def _on_pair(issue: Issue) -> str:
    if issue.kind == "merged":
        return (
            "These are alike, and no sure date or id shows that they are one game, "
            "but they count once."
        )
    if issue.kind == "lookalike":
        why = f"These have {counted(issue.moves, 'move')} alike"
        why = why if issue.moves else "These have the same players, and no date tells them apart"
        return f"{why}, but they count as two games."
    why = "The first has the same players, day and result as the second"
    if issue.moves:
        why = f"The first is the second cut short after {issue.moves} moves, and then given up"
    return f"{why}, so only the second counts."


def _on_date(written: str | None) -> str:
    if not written:
        return "It has no date"
    if len(days := sorted(when(written).days)) > 1:
        readings = listed((f"{day.day} {day:%B} {day.year}" for day in days), "or")
        return f"The date {quoted(written)} may be {readings}"
    return f"The date {quoted(written)} is not like 2026-03-31"


def _lack_of_names(game: LeagueGame) -> str:
    if not any(game.players):
        return "No player is named."
    if not game.sides:
        return "The record does not say who played which side."
    seats = zip(game.sides, game.players, strict=True)
    if unnamed := [side_name(side) for side, name in seats if not name]:
        return f"No player is named for {listed(unnamed)}."
    return "One name stands for every side."


def command(issue: Issue) -> str:
    """The command that shows more, if there is one."""
    if issue.kind in ("unreadable", "passed-over"):
        files = [record.file for record in issue.records] or [issue.file]
        return shlex.join(["brink", "check", *map(_argument, files)])
    is_shown = issue.kind in ("players", "wargames")
    records = issue.evidence[: 1 if is_shown else 2]
    words = [_argument(place(record)) for record in records]
    if len(records) == 1 and (only := records[0]).address:
        words = [_argument(only.file), "--line", only.address]
    if issue.kind == "undecided":
        words += ["--time-limit", "600"]
    return shlex.join(["brink", "show" if is_shown else "adjudicate", *words]) if records else ""


def _argument(path: str) -> str:
    return f"./{path}" if path.startswith("-") and path.partition(":")[0] != "-" else path
