"""How Games counts the records of a ruling, which the ruling shows beside its own result."""

from starlette.responses import Response

from brink.services.league.model import LeagueGame
from brink.web.app.context import RequestContext, get
from brink.web.app.dispute.case import NAMING
from brink.web.app.games.league import contents_of
from brink.web.app.games.listing import Listing
from brink.wording import league_games


def counted(context: RequestContext) -> Response:
    folder, contents = context.folder, contents_of(context.folder).result()
    places = [[*map(context.text, names)] for names in NAMING]
    lines = {(str(folder.path(file)), it) for file, line in places if file for it in (line, None)}
    games = [
        game
        for game in contents.league.games
        if any((record.file, record.address) in lines for record in game.records)
    ]
    found = [
        (
            league_games.source(game, folder.name),
            _result(game),
            Listing(folder, game).decision_address("/games"),
        )
        for game in games
    ]
    return context.page("games/counted.html", found=found, is_sound=not contents.fault)


def _result(game: LeagueGame) -> str:
    is_overruled = game.ended_by == "organiser" or game.stand
    return league_games.result(game) + (", on the organiser's word" if is_overruled else "")


ROUTES = (get("/games/counted", counted),)
