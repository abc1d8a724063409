"""What a seat is told beside the board: the last turn, a warning, a lesson, or why it all ended."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any

from msgspec import Struct

from brink.document.model import Bullets, Document
from brink.games.coaching import Alert, Choice, Lesson
from brink.services.hosting import HostedGame
from brink.web.app.catalogue import PLAY
from brink.wording.timeline import start_of_last_play
from referee import parse
from referee.record import AnyRecord, Superpower
from referee.state import Trace
from referee.writing import as_json, dump
from solver import OutOfTime

_UNDECIDED = Alert("Take care.", "There was no time to work out what the other side threatens.")


class Briefing(Struct, frozen=True):
    """The `news` is the opponent's last turn, which began after `since` moves."""

    since: int
    news: str = ""
    standing: str = ""
    alert: Alert | None = None
    lesson: Lesson[Any] | None = None
    ending: Document = Document()


def brief(game: HostedGame, view: AnyRecord, side: Superpower | None) -> Briefing:
    """For the side whose `view` this is, or for anyone who looks."""
    if game.is_over:
        return _ending(game, view)
    coach, turn = PLAY[view.game].coach, _last_turn(view, side)
    if coach.news_begins:
        read = game.known_at_last_choice(side) if side else view
        turn = [*range(coach.news_begins(read.moves, side), len(view.moves))]
    since, moves = turn[0] if turn else 0, [view.moves[at] for at in turn]
    news = coach.news(moves) if coach.news and moves else " ".join(map(game.rules.describe, moves))
    if side is None:
        return Briefing(since, news)
    standing = coach.standing(game.rules.replay(view), side)
    if side != game.match.to_act:
        return Briefing(since, news, standing)
    if alert := coach.alert(view, side):
        return Briefing(since, news, standing, alert)
    threat = _threat(dump(as_json(view)), side) if game.terms.engines else None
    lesson = coach.lesson_for(_choices(game, view, side)) if coach.lessons else None
    return Briefing(since, news, standing, threat, lesson)


def _last_turn(view: AnyRecord, but: Superpower | None) -> list[int]:
    """The places among the moves of the last turn that was not this side's."""
    turns = groupby(range(len(view.moves)), lambda at: view.moves[at].by)
    return [[], *([*turn] for by, turn in turns if by != but)][-1]


@lru_cache(maxsize=32)
def _threat(written: str, side: Superpower) -> Alert | None:
    """Every tap of a turn asks again."""
    view = parse(written)
    try:
        return PLAY[view.game].coach.threat(view, side)
    except OutOfTime:
        return _UNDECIDED


def _choices(game: HostedGame, view: AnyRecord, side: Superpower) -> Iterator[Choice[Any]]:
    """Each state is good only until the next is asked for."""
    state, played = game.rules.start(view), 0
    for match in game.moments_of(side):
        made = len(match.record().moves)
        game.rules.play(state, view.moves[played:made])
        played = made
        yield Choice(state, side, match.play.partial_move(), match.legal())


def _ending(game: HostedGame, record: AnyRecord) -> Briefing:
    """The turn that ended it, and the reasoning of its last play."""
    trace = Trace()
    first, state = start_of_last_play(record, trace)
    game.rules.endings(state)  # Where no move ends the game, this is what explains its end.
    since = first - 1
    while since and record.moves[since - 1].by == record.moves[first - 1].by:
        since -= 1
    moves = " ".join(map(game.rules.describe, record.moves[since:]))
    steps = [step.text for step in trace.steps if step.move >= first]
    return Briefing(since, ending=Document(body=[moves, Bullets(steps)]))
