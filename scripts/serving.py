"""The app on a free port of this computer, for tests, benchmarks and pictures."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

from brink.web.app.folder import Folder
from brink.web.app.guard import Site
from brink.web.app.server import server_for


@contextmanager
def serving(folder: Path, key: str | None = None, port: int = 0) -> Iterator[Site]:
    with socket.create_server(("127.0.0.1", port)) as listener:
        site = Site(Folder(folder), f"http://127.0.0.1:{listener.getsockname()[1]}", key)
        server = server_for(site)
        thread = Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield site
        finally:
            server.should_exit = True
            thread.join()
