"""The organiser's word on one game: a decision on its record, or the result of one without."""

from collections.abc import Sequence
from itertools import count, takewhile

from starlette.responses import Response

from brink.services.league.dates import when
from brink.services.league.model import League, LeagueGame
from brink.services.league.names import name_key
from brink.web.app.context import RequestContext, get, post
from brink.web.app.games.choices import NO_RESULT, winner_at
from brink.web.app.games.league import Screen, changing, go_back
from brink.web.app.games.listing import Listing
from brink.web.app.games.settling import settle
from brink.wording import league_games
from referee import registry
from referee.errors import Unreadable
from referee.reading.spelling import quoted
from referee.words import side_name

_MOST_PLAYERS = 12
_OUTCOMES = "draw", "all-lose", "void"


def decision_form(context: RequestContext) -> Response:
    screen = Screen(context)
    if not screen.contents or screen.contents.fault:
        return settle(context)
    game = _game(context, screen.contents.league)
    sides = _sides(game)
    # A plain list of names does not say who had which side.
    names = game.players if game.players and sides == game.sides else [""] * (len(sides) or 2)
    return screen.show(
        "decision.html",
        game=game,
        listing=Listing(context.folder, game),
        seats=_seats(sides, names),
        chosen=_result_of(game, names),
    )


def decide(context: RequestContext) -> Response:
    """Only what differs from the game as it stands is written."""
    with changing(context.folder) as draft:
        draft.require_sound()
        game = _game(context, draft.league)
        sides, names = _sides(game), _names(context)
        fields = NO_RESULT | _result(context, sides, names)
        if any(names) and (sides, names) != (game.sides, game.players):
            _require_names(names, len(sides))
            fields["players"] = dict(zip(sides, names, strict=False)) or list(names)
        if (date := _date(context, game.date)) != game.date:
            fields["date"] = date
        if (reason := _text(context, "reason")) != game.reason:
            fields["reason"] = reason
        draft.file.decide(game.records, **fields)
        now = _game(context, draft.tried())
        place = league_games.source(now, context.folder.name)
        said = league_games.parted(", ", league_games.players(now), league_games.result(now))
        return go_back(context, done=draft.save(f"{place}: {said}.").number)


def result_form(context: RequestContext) -> Response:
    screen = Screen(context)
    if not screen.contents or screen.contents.fault:
        return settle(context)
    seats = _seats((), [""] * min(max(context.number("players") or 2, 2), _MOST_PLAYERS))
    usual = next((totals.game for totals in screen.contents.league.totals), None)
    titles = {game: league_games.title(game) for game in registry.GAMES}
    return screen.show("result.html", seats=seats, most=_MOST_PLAYERS, titles=titles, usual=usual)


def enter(context: RequestContext) -> Response:
    names = _names(context)
    _require_names([*filter(None, names)], 0)
    if not (result := _result(context, (), names)):
        raise Unreadable("say how the game ended")
    with changing(context.folder) as draft:
        draft.require_sound()
        draft.file.add(
            "result",
            game=context.choice("game", ["", *registry.GAMES]),
            players=[*filter(None, names)],
            **result,
            date=_date(context, None),
            reason=_text(context, "reason"),
        )
        league = draft.tried()
        game = league.games[-1]
        said = f"Entered: {league_games.players(game)}, {league_games.result(game)}."
        if any(issue.game is game or {*issue.names} & {*game.players} for issue in league.issues):
            said += " It leaves something to settle."
        return go_back(context, done=draft.save(said).number)


def _game(context: RequestContext, league: League) -> LeagueGame:
    place = str(context.folder.path(context.text("file"))), context.text("line") or None
    for game in league.games:
        if any((record.file, record.address) == place for record in game.records):
            return game
    raise Unreadable(f"there is no game in {quoted(context.text('file'))} any more")


def _sides(game: LeagueGame) -> tuple[str, ...]:
    possible = tuple(registry.load(game.game).possible_sides) if game.game else ()
    return game.sides or (possible if len(possible) == 2 else ())


def _seats(sides: Sequence[str], names: Sequence[str]) -> list[tuple[str, str]]:
    """The label and the contents of each field for a name."""
    labels = [*map(side_name, sides)] or [f"Player {at}" for at in range(1, len(names) + 1)]
    return list(zip(labels, names, strict=True))


def _result_of(game: LeagueGame, names: Sequence[str]) -> list[str]:
    """The organiser's result as the form has it: an outcome, or the seats of the winners."""
    if game.ended_by != "organiser":
        return [""]
    if not (tally := game.tally):
        return ["void"]
    seats = [str(seat) for seat, name in enumerate(names) if name in tally.winners]
    return [*seats, "ticked"] if tally.winners else ["draw" if tally.drawn else "all-lose"]


def _result(
    context: RequestContext, sides: Sequence[str], names: Sequence[str]
) -> dict[str, object]:
    if (chosen := context.text("result")) in _OUTCOMES:
        return {"outcome": chosen}
    # Among more than two players, the winners are ticked.
    ticked = context.form.getlist("won") if chosen == "ticked" else [chosen]
    seats = [seat for seat in range(len(names)) if str(seat) in ticked]
    if not all(names[seat] for seat in seats) or (chosen and not seats):
        raise Unreadable("name the winner")
    winners = [winner_at(sides, names, seat) for seat in seats]
    return {"winners": winners} if winners[1:] else {"winner": winners[0]} if winners else {}


def _names(context: RequestContext) -> tuple[str, ...]:
    fields = takewhile(context.form.__contains__, (f"player-{at}" for at in count(1)))
    return tuple(_text(context, field) or "" for field in fields)


def _require_names(names: Sequence[str], sides: int) -> None:
    if not all(map(name_key, names)) or len(names) < max(sides, 2):
        raise Unreadable("name every player")
    if len({*map(name_key, names)}) < 2:
        raise Unreadable("a game needs two different players")


def _text(context: RequestContext, field: str) -> str | None:
    return " ".join(context.text(field).split()) or None


def _date(context: RequestContext, before: str | None) -> str | None:
    typed = _text(context, "date")
    if typed and typed != before and not when(typed).day:
        raise Unreadable(f"write the date as 2026-03-31, not {quoted(typed)}")
    return typed


ROUTES = (
    get("/games/game", decision_form),
    post("/games/game", decide),
    get("/games/result", result_form),
    post("/games/result", enter),
)
