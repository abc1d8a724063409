"""Make the pictures in docs/pictures from our own fixtures. It needs Chromium.

Run as `python -m scripts.pictures [NAME...]`.
"""

import re
import shutil
import subprocess
import sys
from base64 import b64encode
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from scripts.serving import serving

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"
FOLDER = ROOT / "docs" / "pictures"
PHONE = ViewportSize(width=390, height=844)
FRAME = "margin: 12px; border: 1px solid #888; border-radius: 18px"
DISPUTE = FIXTURES / "deterrence" / "disputes" / "forgotten-bonus.json"
LOG = FIXTURES / "twilight-struggle" / "simulated-playdek-log.txt"
POSTS = """Red Fox:
Good luck! Build 2 ABM, 4 silos and 3 bases in Hills
2 squadrons patrol Hills, 1 bombs Delta (silos)

Blue:
Delta: 4 silos, 2 ABM, 3 bases
Patrol Delta x2
Bomb Steppe
"""

# Steps through the app from its first page. It yields wherever the screen is to be shown.
Tour = Callable[[Page], Iterator[None]]


class Shot(NamedTuple):
    """The top of the page that a command writes. Its files are in `fixtures`."""

    command: str
    width: int
    height: int


SHOTS = {
    "marks": Shot("show deterrence/disputes/account-usa.json --after 18", 390, 780),
    "cards": Shot("show deterrence-2x62/disputes/peace-usa.json --after 24", 390, 935),
    "map": Shot("show twilight-struggle/engine-game.json --at 6.4", 1280, 790),
    "review": Shot("review deterrence-2x62/disputes/peace-ussr.json", 1100, 760),
}


def settle(phone: Page) -> None:
    phone.wait_for_timeout(500)
    phone.locator(".busy:visible").first.wait_for(state="detached")


def tap(phone: Page, *labels: str) -> None:
    """Tap the link or button that begins with each of these words."""
    for label in labels:
        words = re.compile(rf"^\s*{re.escape(label)}")
        phone.locator("a:visible, button:visible, summary:visible", has_text=words).first.click()
        settle(phone)


def bring(phone: Page, file: Path) -> None:
    tap(phone, "Dispute")
    phone.set_input_files("input[type=file]", file)


def app(phone: Page) -> Iterator[None]:
    tap(phone, "See an example position")
    yield
    bring(phone, DISPUTE)
    tap(phone, "Rule on it")
    yield
    tap(phone, "Puzzles", "32")
    yield


def strike(phone: Page) -> Iterator[None]:
    tap(phone, "See an example position")
    yield
    tap(phone, "Strike", "Omsk: safe")
    yield


def dispute(phone: Page) -> Iterator[None]:
    bring(phone, DISPUTE)
    yield
    tap(phone, "Rule on it")
    yield


def twilight_struggle(phone: Page) -> Iterator[None]:
    bring(phone, LOG)
    tap(phone, "Review it")
    yield
    tap(phone, "brink", "Twilight Struggle map", "Try an example", "Survive?")
    yield


def league(phone: Page) -> Iterator[None]:
    tap(phone, "My games")
    phone.set_input_files("input[type=file]", sorted((FIXTURES / "league").iterdir()))
    phone.get_by_text("files added").wait_for()
    tap(phone, "Settle")
    yield
    tap(phone, "Grey Owl wins", "One player: Grey Owl", "Standings")
    yield


def play(phone: Page) -> Iterator[None]:
    tap(phone, "Play a game", "Draw")
    yield
    tap(phone, "Puzzles", "Begin with puzzle 1")
    yield


def forum_war(phone: Page) -> Iterator[None]:
    tap(phone, "Run a forum war")
    phone.get_by_label("Its name").fill("The Spring War")
    phone.fill("[name=players]", "Red (Red Fox): Coast, Hills, Steppe\nBlue: Delta, Forest, Lakes")
    tap(phone, "Start")
    phone.fill("#posts", POSTS)
    tap(phone, "Read the orders")
    yield
    phone.fill("#posts", f"{POSTS}\nBlue:\nSorry: bomb Steppe, target population")
    tap(phone, "Read again", "Roll the dice")
    yield


TOURS: dict[str, Tour] = {
    tour.__name__.replace("_", "-"): tour
    for tour in (app, strike, dispute, twilight_struggle, league, play, forum_war)
}


def take(browser: Browser, name: str, shot: Shot) -> None:
    html = subprocess.run(
        [sys.executable, "-m", "brink", *shot.command.split(), "--html", "/dev/stdout"],
        cwd=FIXTURES,
        env={"PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=False,
    ).stdout
    if not html:
        raise SystemExit(f"brink {shot.command} wrote no page")
    page = browser.new_page(viewport={"width": shot.width, "height": shot.height})
    page.set_content(html)
    page.screenshot(path=FOLDER / f"{name}.png")
    page.close()


def take_the_app(browser: Browser, name: str, tour: Tour) -> None:
    """The screens of a tour, as phones side by side."""
    with (
        TemporaryDirectory() as folder,
        serving(Path(folder)) as site,
        browser.new_page(viewport=PHONE) as phone,
    ):
        phone.set_default_timeout(120_000)  # The engine may have to be compiled.
        phone.goto(site.origin)
        screens = [b64encode(phone.screenshot()).decode() for _ in tour(phone)]
    images = "".join(f'<img style="{FRAME}" src="data:image/png;base64,{it}">' for it in screens)
    with browser.new_page() as page:
        page.set_content(f'<div style="display: inline-flex">{images}</div>')
        page.locator("div").screenshot(path=FOLDER / f"{name}.png", omit_background=True)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in sys.argv[1:] or [*SHOTS, *TOURS]:
            if name in TOURS:
                take_the_app(chromium, name, TOURS[name])
            else:
                take(chromium, name, SHOTS[name])
