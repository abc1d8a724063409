"""Rules as data, so that a verdict and `brink rules` cite the very same thing."""

from collections.abc import Iterator

from msgspec import Struct


class Rule(Struct, frozen=True):
    """A stable id, the rulebook section that it comes from, and the rule in one sentence."""

    id: str
    section: str
    text: str


class Catalogue:
    """The rules of one game, in the order in which they were added."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self._rules: list[Rule] = []

    def add(self, name: str, section: str, text: str) -> Rule:
        rule = Rule(f"{self._prefix}.{name}", section, text)
        self._rules.append(rule)
        return rule

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._rules)


EVERY_GAME = Catalogue("game")
GAME_OVER = EVERY_GAME.add("over", "Every game", "No move is made after the end of the game.")
WITHDRAWAL = EVERY_GAME.add(
    "withdrawal",
    "Every game",
    "A side that is in the game may resign or forfeit at any point before its end, and loses.",
)
AGREED_DRAW = EVERY_GAME.add(
    "agreed-draw", "Every game", "The sides may agree on a draw at any point before the end."
)
ACCOUNTS = EVERY_GAME.add("accounts", "Every game", "Two accounts of one game can both be true.")
