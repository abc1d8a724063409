import re
from html import unescape

from brink.services.hosting import HostedGame, SeatLink, Terms

SECRETS = {"ussr": "secret-of-the-ussr", "usa": "secret-of-the-usa"}
# The letters of a card, or of a draw.
SHORTHAND = re.compile(r"(?<![\w$])([CMAR$TF]{2,}|[MAR$C] [MAR$C] [MAR$C])(?![\w$])")
LINKS = tuple(SeatLink(secret, (side,)) for side, secret in SECRETS.items())
# Each side has placed 18 pieces, and Omaha's strike is safe.
USA_STRIKES = (
    "/board?as=usa&san-diego=R+A+A+A&omaha=M+M+M+C+R+R&washington=$+A+$+A&london=C+A+$+A"
    "&warsaw=A+$+$+A&moscow=$+A+C+$+R&omsk=R+A+$+C+R&vladivostok=R+A+R+$"
)


def two_seats(folder, game="deterrence", seed=1, **options):
    """A game between two devices, and the path of each seat."""
    hosted = HostedGame.begin(folder / "game.json", Terms(game, seed, options, links=LINKS), {})
    return hosted, {side: f"/seat/game/{secret}" for side, secret in SECRETS.items()}


def take_seats(new_browser, seats):
    """Gives each side's seat to a browser of its own, and returns them by side."""
    browsers = {side: new_browser() for side in seats}
    for side, browser in browsers.items():
        browser.post(f"{seats[side]}/claim")
    return browsers


def heading(reply):
    return unescape(re.search(r"<h1[^>]*>(.*?)</h1>", reply.text)[1])


def words_of(reply):
    """What a page says or reads out."""
    shown = re.sub(r"(?s)<(style|script).*?</\1>", "", reply.text)
    labelled = re.sub(r'<[^>]*aria-label="([^"]*)"[^>]*>', r" \1 ", shown)
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", labelled)).split())


def problem(reply):
    found = re.search(r'(?s)id="problem"[^>]*>(.*?)</p>', reply.text)
    return found and unescape(found[1])


def to_act(text):
    return " ".join(f"{side}{task}" for side, task in re.findall(r">(US\w+)<tspan>([^<]*)", text))


def country(name):
    return f'.country[data-country="{name}"]'


def tap(page, selector):
    """Tap, and wait until the page has changed, in place or to another."""
    target = page.locator(selector).first
    target.evaluate("() => document.querySelector('main').classList.add('tapped')")
    target.tap()
    page.wait_for_selector("main:not(.tapped)")
    page.wait_for_load_state()  # A new page shows before its scripts have come.


def tap_quickly(page, *selectors):
    """Touch each where it is now, without waiting for the page. Then wait until all are taken."""
    touch_all(page, *selectors)
    page.wait_for_selector("#queue:empty", state="attached")


def touch_all(page, *selectors):
    for x, y in [middle_of(page, selector) for selector in selectors]:
        page.touchscreen.tap(x, y)


def middle_of(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def is_in_sight(page, selector):
    """Whether all of it is on the screen as it is scrolled now, with no control over it."""
    return page.locator(selector).first.evaluate(
        """it => {
          const {top, bottom, left, right} = it.getBoundingClientRect();
          const shown = [top + 1, bottom - 1].map(y => document.elementFromPoint((left + right) / 2, y));
          const panel = it.closest(".board, .controls, main");
          return shown.every(each => each?.closest(".board, .controls, main") === panel);
        }"""
    )


def settled(client, path, **params):
    """The page once it no longer waits for a job."""
    while 'class="awaiting"' in (reply := client.get(path, params=params or None)).text:
        pass
    return reply
