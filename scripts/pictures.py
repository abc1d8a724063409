"""Make the pictures in docs/pictures from our own fixtures. It needs Chromium.

Run as `python -m scripts.pictures [NAME...]`.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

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
}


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


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in sys.argv[1:] or SHOTS:
            take(chromium, name, SHOTS[name])
