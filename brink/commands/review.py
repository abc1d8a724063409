"""brink review"""

from functools import partial

import typer
from rich.console import Group, RenderableType

from brink import screen
from brink.batch.answers import Answering
from brink.inputs import Jobs, Json, Paths, TimeLimit
from referee.record import AnyRecord
from referee.words import side_name
from solver.asking import review_game
from solver.deadline import DEFAULT_SECONDS, Deadline
from solver.review import Review


def command(
    paths: Paths, json: Json = False, jobs: Jobs = None, time_limit: TimeLimit = DEFAULT_SECONDS
) -> None:
    """List each missed sure win and each gamble, judged only on what that player knew then."""
    job = Answering("review", partial(_review, time_limit), _render, json=json)
    raise typer.Exit(job.run_over(paths, jobs))


def _review(seconds: float, record: AnyRecord) -> Review:
    return review_game(record, Deadline(seconds))


def _render(_game: str, review: Review) -> RenderableType:
    parts: list[RenderableType] = []
    for side in review.sides:
        lines = [
            f"Move {finding.move}, {finding.kind.replace('-', ' ')}: {finding.text}"
            for finding in review.findings
            if finding.by == side
        ]
        parts += [
            screen.heading(side_name(side)),
            screen.indented(screen.bullets(lines) if lines else "No missed win, and no gamble."),
        ]
    return Group(*parts)
