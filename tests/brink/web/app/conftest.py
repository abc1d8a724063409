import os
from pathlib import Path

import httpx
import pytest

from scripts.serving import serving

AXE = Path(__file__).parents[4] / "node_modules" / "axe-core" / "axe.min.js"
# Long enough for the engine to be compiled on a new machine.
PATIENCE_SECONDS = 240
# A test taps faster than any person, so its taps would count as double ones.
AS_IF_AFTER_A_PAUSE = (
    'addEventListener("pointerdown", () => sessionStorage.removeItem("tap"), true)'
)
# What a browser leaves of a phone's screen, and a poor wireless network.
SCREEN, DELAY_MILLISECONDS = {"width": 390, "height": 664}, 300


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "games").mkdir()
    return tmp_path / "games"


@pytest.fixture
def site(folder):
    with serving(folder) as running:
        yield running


@pytest.fixture
def visitor():
    """Makes clients without a browser, each with its own cookies."""
    clients = []

    def make(site):
        settings = {"follow_redirects": True, "trust_env": False, "timeout": PATIENCE_SECONDS}
        clients.append(httpx.Client(base_url=site.origin, **settings))
        return clients[-1]

    yield make
    for client in clients:
        client.close()


@pytest.fixture
def client(visitor, site):
    return visitor(site)


@pytest.fixture
def new_browser(visitor, site):
    return lambda: visitor(site)


@pytest.fixture
def new_phone(browser):
    """Makes slow phones. None may log an error, or fetch from anywhere but its site."""
    contexts, faults = [], []

    def make(site, *, pauses=True, delay=DELAY_MILLISECONDS):
        context = browser.new_context(base_url=site.origin, viewport=SCREEN, has_touch=True)
        context.set_default_timeout(1000 * PATIENCE_SECONDS)
        if pauses:
            context.add_init_script(AS_IF_AFTER_A_PAUSE)
        contexts.append(context)
        page = context.new_page()
        network = context.new_cdp_session(page)
        network.send("Network.enable")
        unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        network.send("Network.emulateNetworkConditions", {"latency": delay, **unlimited})
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.on("request", lambda it: it.url.startswith(site.origin) or faults.append(it.url))
        return page

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def phone(site, new_phone):
    return new_phone(site)


@pytest.fixture
def audit():
    """The page fits the screen, and axe finds nothing wrong in it, light or dark."""

    def check(page):
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if not (AXE.exists() or os.environ.get("CI")):
            return
        page.evaluate(AXE.read_text(encoding="utf-8"))
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
            assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []

    return check
