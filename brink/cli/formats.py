"""Verdicts as CSV and as JUnit XML."""

import re
from collections import Counter
from collections.abc import Mapping
from html import escape

from brink.document.spreadsheet import csv_line
from brink.document.terminal import harmless
from brink.services.batch.job import Kind
from brink.wording.verdicts import location, remarks, verdict_text
from referee.verdict import Verdict
from referee.words import describe_verdict

CSV_COLUMNS = (
    *("file", "line", "id", "game", "status", "outcome", "winners", "ended_by"),
    *("move", "by", "rule", "message", "item"),
    *("players", "date", "event", "score", "turn", "winning_players"),
)
JUNIT_END = "</testsuite>\n</testsuites>\n"

_JUNIT_ELEMENTS = {"legal": None, "illegal": "failure", "wrong-result": "failure"}


def csv_row(verdict: Verdict) -> str:
    first = next(iter(verdict.violations), None)
    broken = (first.move, first.by, first.rule) if first else (None, None, None)
    message = " ".join([*(v.message for v in verdict.violations), *remarks(verdict)])
    identity = verdict.file, verdict.line, verdict.id, verdict.game
    result = verdict.status, verdict.outcome, " ".join(verdict.winners), verdict.ended_by
    players = verdict.players or {}
    about = _by_side(players), verdict.date, verdict.event, _by_side(verdict.score or {})
    named = players if isinstance(players, dict) else {}
    won = " | ".join(named[side] for side in verdict.winners if side in named)
    return csv_line([*identity, *result, *broken, message, verdict.item, *about, verdict.turn, won])


def _by_side(values: Mapping[str, object] | list[str]) -> str:
    """As in "ussr: Red Fox | usa: Blue Jay"."""
    if isinstance(values, list):
        return " | ".join(values)
    return " | ".join(f"{side}: {value}" for side, value in values.items())


def junit_start(kinds: Counter[Kind]) -> str:
    elements: Counter[str | None] = Counter()
    for kind, number in kinds.items():
        elements[_JUNIT_ELEMENTS.get(kind.status, "error")] += number
    counts = (
        f'tests="{kinds.total()}" failures="{elements["failure"]}" errors="{elements["error"]}"'
    )
    declaration = '<?xml version="1.0" encoding="UTF-8"?>'
    return f'{declaration}\n<testsuites {counts}>\n<testsuite name="brink" {counts}>\n'


def junit_case(verdict: Verdict) -> str:
    name = _xml(harmless(location(verdict.file, verdict.line, verdict.item)))
    case = f'<testcase classname="{verdict.game or "unknown"}" name="{name}"'
    element = _JUNIT_ELEMENTS.get(verdict.status, "error")
    if element is None:
        return f"{case}/>\n"
    kind = verdict.violations[0].rule if verdict.violations else verdict.status
    summary = _xml(harmless(describe_verdict(verdict)))
    body = f'<{element} type="{kind}" message="{summary}">{_xml(verdict_text(verdict))}</{element}>'
    return f"{case}>{body}</testcase>\n"


def _xml(text: str) -> str:
    return escape(re.sub("[\ufffe\uffff]", "\ufffd", text))
