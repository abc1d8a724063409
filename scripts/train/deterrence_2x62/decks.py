"""Made-up decks and printed icons. The real ones are not published, so the engine meets many."""

from collections import Counter
from random import Random

from referee.deterrence_2x62.components import (
    BOX,
    CITIES,
    FIXED,
    RESOURCES,
    TREATY,
    Card,
    City,
    as_card,
)
from referee.deterrence_2x62.deal import STAND_IN_DECK
from referee.deterrence_2x62.record import Options

# Commands, missiles, batteries, ranges and investments in a middling deck.
USUAL_SHARES = (0.1, 0.29, 0.21, 0.17, 0.23)


def random_options(rng: Random) -> Options:
    return Options(
        mode=rng.choice(["standard", "general"]),
        retaliation="combined" if rng.random() < 0.2 else "separate",
        peace_needs="score" if rng.random() < 0.2 else "investments",
        deck=STAND_IN_DECK if rng.random() < 0.2 else random_deck(rng),
    )


def random_deck(rng: Random) -> dict[Card, int]:
    shares = [rng.gammavariate(40 * share, 1) for share in USUAL_SHARES]
    usual_size, clumping = rng.uniform(1.4, 3.2), rng.uniform(0, 0.6)
    treaties, fixed = rng.uniform(0.06, 0.4), rng.uniform(0, 0.35)

    def card() -> Card:
        mark = rng.choices([TREATY, FIXED, ""], [treaties, fixed, 1 - treaties - fixed])[0]
        size = rng.gauss(usual_size, 0.6) + {TREATY: -0.4, FIXED: 0.6, "": 0}[mark]
        icons = rng.choices(RESOURCES, shares)
        while len(icons) < round(size):
            icons += [icons[-1]] if rng.random() < clumping else rng.choices(RESOURCES, shares)
        return as_card("".join(icons) + mark)

    kinds = [card() for _ in range(rng.choice([16, 24, BOX]))]
    return dict(Counter(kinds * (BOX // len(kinds))))


def random_printed(rng: Random) -> dict[City, str]:
    """Often none. Otherwise both sides mostly have the same, if in other cities."""
    most = rng.choice([0, 0, 0, 1, 1, 2, 3])

    def row() -> list[str]:
        return ["".join(rng.choices(RESOURCES, k=rng.randint(most // 2, most))) for _ in range(4)]

    first = row()
    second = rng.choice([first, first[::-1], rng.sample(first, 4), row()])
    return {city: icons for city, icons in zip(CITIES, first + second, strict=True) if icons}
