"""The records that are open, so that a tap need not judge one again, and undo has a memory."""

from functools import lru_cache
from pathlib import Path
from threading import Lock

from brink.services.recording.session import Reply, Session
from brink.web.app.folder import Folder
from referee import registry
from referee.errors import Unreadable

GAMES = ("deterrence", "deterrence-2x62")
_MOST_OPEN = 64


class Desk:
    """`news` is the reply to the last change. Only one that holds the `lock` may make another."""

    def __init__(self) -> None:
        self.lock = Lock()
        self.news: Reply | None = None
        self._session: Session | None = None

    def session(self, folder: Folder, name: str) -> Session:
        """A file that something else has changed is opened anew."""
        if self._session is None or self._session.book.is_stale:
            game = registry.load(folder.read(name).record.game)
            if game.name not in GAMES:
                raise Unreadable(f"{name} is a game of {game.title}, which cannot be tapped in")
            self._session, self.news = Session(game, folder.path(name)), None
        return self._session


@lru_cache(maxsize=_MOST_OPEN)
def desk_for(path: Path) -> Desk:
    return Desk()
