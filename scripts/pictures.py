"""Make the pictures in docs/pictures from our own fixtures. It needs Chromium.

Run as `python -m scripts.pictures [NAME...]`.
"""

import shutil
import subprocess
import sys
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

from scripts.serving import serving

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "docs" / "pictures"


class Shot(NamedTuple):
    """The top of the page that a command writes. Its files are in `fixtures`."""

    command: str
    width: int
    height: int


SHOTS = {
    "ruling": Shot("adjudicate deterrence/disputes/forgotten-bonus.json", 390, 844),
    "marks": Shot("show deterrence/disputes/account-usa.json --after 18", 390, 780),
    "cards": Shot("show deterrence-2x62/disputes/peace-usa.json --after 24", 390, 935),
    "map": Shot("show twilight-struggle/simulated-playdek-log.txt --at 5.4", 1280, 790),
    "review": Shot("review deterrence-2x62/disputes/peace-ussr.json", 1100, 760),
    "standings": Shot("standings league", 900, 700),
}
# The app's picture is three phones side by side: what each opens, and what shows that it is ready.
PHONES = (
    ("/board/example", "#answer-move:not(:has(.busy))"),
    ("/dispute/ruling?file=deterrence/disputes/forgotten-bonus.json", "#board"),
    ("/puzzles/32", ".controls"),
)
PHONE = {"width": 390, "height": 844}
FRAME = "margin: 12px; border: 1px solid #888; border-radius: 18px"


def take(browser: Browser, name: str, shot: Shot) -> None:
    html = subprocess.run(
        [sys.executable, "-m", "brink", *shot.command.split(), "--html", "/dev/stdout"],
        cwd=ROOT / "fixtures",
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


def take_the_app(browser: Browser) -> None:
    screens = []
    with TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "fixtures", folder, dirs_exist_ok=True)
        with serving(Path(folder)) as site, browser.new_page(viewport=PHONE) as phone:
            for address, ready in PHONES:
                phone.goto(site.origin + address)
                phone.wait_for_selector(ready, timeout=120_000)
                screens.append(b64encode(phone.screenshot()).decode())
    images = "".join(f'<img style="{FRAME}" src="data:image/png;base64,{it}">' for it in screens)
    with browser.new_page() as page:
        page.set_content(f'<div style="display: inline-flex">{images}</div>')
        page.locator("div").screenshot(path=FOLDER / "app.png", omit_background=True)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in sys.argv[1:] or [*SHOTS, "app"]:
            if name == "app":
                take_the_app(chromium)
            else:
                take(chromium, name, SHOTS[name])
