"""What one run of the app serves, and to whom."""

from msgspec import Struct

from brink.web.app.folder import Folder

MAX_UPLOAD_BYTES = 64 * 2**20
MAX_UPLOAD_FILES = 1000
# Addresses under it carry a seat's own secret, and need no other.
SEATS = "/seat/"


class Site(Struct, frozen=True):
    """One run of the app, at the printed `origin`. Without a `key`, it serves this computer."""

    folder: Folder
    origin: str
    key: str | None = None

    @property
    def link(self) -> str:
        return f"{self.origin}/?key={self.key}" if self.key else f"{self.origin}/"
