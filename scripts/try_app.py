"""Start an installed `brink serve`, and fetch each section and a script. It needs no package."""

import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

PAGES = (
    "",
    "play",
    "board/example",
    "record",
    "dispute",
    "puzzles/1",
    "map?turn=1",
    "games",
    "static/main.js",
)

command = [sys.argv[1], "serve", "examples/league", "--port", "0", "--no-browser"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        link = server.stdout.readline().split()[-1]
        for page in PAGES:
            build_opener(ProxyHandler({})).open(link + page, timeout=120).close()
    finally:
        server.terminate()
