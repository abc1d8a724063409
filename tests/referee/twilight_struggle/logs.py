"""Reading logs in tests, and putting their lines in other orders."""

import re
from itertools import permutations

import referee
from referee.judge import judge
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.playdek.lines import tokenize
from referee.twilight_struggle.playdek.transcription import transcribe

# The lines that are never a choice or a die.
REPORT = re.compile(r"Score is|DEFCON|Military Ops|in play|advances|RESHUFFLE|no cards|Headlines")


def check(text):
    """The verdict, with the line that a violation cites."""
    transcript = GAME.read_log(text)
    verdict = verdict_on(transcript)
    for violation in verdict.violations:
        violation.line = violation.line or transcript.lines[violation.move - 1]
    return verdict


def verdict_on(transcript):
    """The referee's verdict, which the reader's own must equal wherever it gives one."""
    verdict = judge(transcript.record)
    assert transcript.verdict == (None if verdict.violations else verdict)
    return verdict


def gist(verdict):
    return verdict.status, verdict.winner, verdict.ended_by, [v.message for v in verdict.violations]


def transcript_from(start, text):
    """Some lines of a log that follow a position."""
    return transcribe(GAME, tokenize(text), referee.parse({**start, "moves": []}))


def read_from(start, text):
    """The kinds of move in some legal lines that follow a position."""
    transcript = transcript_from(start, text)
    assert verdict_on(transcript).violations == []
    return [move.do for move in transcript.record.moves]


def entries(text):
    return re.split(r"(?m)^(?=Turn \d+, (?!Cleanup))", text)


def _header_and_body(entry):
    header, body = re.match(r"(?s)(Turn \d+, [^:\n]*(?:: [^:\n]*)?):? ?(.*)", entry).groups()
    return header, [line for line in body.splitlines() if line]


def scrambled(text, rng):
    """The log with each entry's reports anywhere in it, and any line but a heading said twice."""
    first, *rest = entries(text)
    for entry in rest:
        entry, mark, cleanup = entry.partition("\nTurn ")
        header, body = _header_and_body(entry)
        lines = []
        for line in body:
            if not REPORT.search(line):
                lines += [line] * (1 if "Ops)" in line else rng.choice([1, 1, 2]))
        for line in filter(REPORT.search, body):
            for _ in range(rng.choice([1, 1, 2])):
                lines.insert(rng.randint(0, len(lines)), line)
        first += f"{header}: " + "\n".join(lines) + f"\n{mark}{cleanup}"
    return first


def every_order(entry):
    """The entry with its reports in every order and place."""
    header, body = _header_and_body(entry)
    reports = [line for line in body if REPORT.search(line)]
    for places in permutations(range(len(body)), len(reports)):
        moved = dict(zip(places, reports, strict=True))
        others = (line for line in body if not REPORT.search(line))
        lines = [moved[at] if at in moved else next(others) for at in range(len(body))]
        yield f"{header}: " + "\n".join(lines) + "\n"
