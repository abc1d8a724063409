"""A game in progress, played one step at a time."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

from msgspec.structs import replace

from referee import registry
from referee.game import AnyGame
from referee.judge import judge
from referee.play import CHANCE, Actor, AnyPlay
from referee.reading.in_memory import RecordLike, parse
from referee.reading.spelling import Vocabulary
from referee.record import SUPERPOWERS, Action, AnyRecord, superpower
from referee.verdict import Verdict
from referee.words import side_name

if TYPE_CHECKING:
    from fractions import Fraction
    from random import Random


class IllegalAction(ValueError):
    """An action that is not open now. The match is as it was."""


class Match:
    """A game in progress that knows every secret, and refuses any step that is not open."""

    __slots__ = ("_game", "_legal", "_odds", "play")

    def __init__(self, record: RecordLike) -> None:
        """Go on from the end of a record. Raises `ValueError` if it is illegal or has unknowns."""
        parsed = parse(record)
        verdict = judge(parsed)
        if verdict.violations:
            fault = verdict.violations[0]
            raise ValueError(f"the record is illegal at move {fault.move}: {fault.message}")
        if verdict.status == "undecided":
            raise ValueError("a match knows every secret, but this record has unknowns")
        if verdict.outcome == "unfinished":
            # The game may yet end otherwise than its writer expected.
            parsed = replace(parsed, result=None)
        game = registry.load(parsed.game)
        self._begin(game, game.resume(parsed))

    @classmethod
    def new(cls, game: str, options: Mapping[str, Any] | None = None) -> Self:
        """A game whose set-up is still to be dealt. `options` are those of a record."""
        rules = registry.load(Vocabulary(registry.GAMES).read(game, "game"))
        return cls.of(rules, rules.new_play(options or {}))

    @classmethod
    def of(cls, game: AnyGame, play: AnyPlay) -> Self:
        """Stand in front of a game's own `Play`. It is no part of the public API, nor is `play`."""
        match = cls.__new__(cls)
        match._begin(game, play)
        return match

    def _begin(self, game: AnyGame, play: AnyPlay) -> None:
        self._game = game
        self.play = play
        # What is open at this step, kept from when it is first asked for.
        self._legal: Sequence[Action] | None = None
        self._odds: Mapping[Action, int] | None = None

    @property
    def to_act(self) -> Actor | None:
        """A side, "chance", or None once the game is over."""
        return self.play.to_act

    @property
    def drew(self) -> tuple[str, ...]:
        """The pieces that lie drawn in the middle of a Deterrence build, or else nothing."""
        return self.play.partial_move().get("drew", ())

    def legal(self) -> list[Action]:
        """The actions of the side to act. There are none at a chance step or after the end."""
        return list(self._choices())

    def chances(self) -> list[tuple[Action, "Fraction"]]:
        """What may happen at a chance step, with probabilities that add up to 1."""
        odds = self._outcomes()
        total = sum(odds.values())
        return [(action, _fraction(ways, total)) for action, ways in odds.items()]

    def random_action(self, rng: "Random") -> Action:
        """What chance does, by its odds, or any one of a side's actions."""
        if self.play.to_act == CHANCE:
            odds = self._outcomes()
            return rng.choices(list(odds), list(odds.values()))[0]
        if legal := self._choices():
            return rng.choice(legal)
        raise IllegalAction("Nothing can be done now.")

    def read_action(self, move: Mapping[str, Any]) -> Action:
        """The action for a `move` of `solve move`, as `to_json` writes it. Raises `Unreadable`."""
        action: Action = self.play.read_action(move)
        return action

    def push(self, action: Action) -> None:
        """Play it, or raise `IllegalAction` and change nothing."""
        is_open = self._outcomes() if self.play.to_act == CHANCE else self._choices()
        if not isinstance(action, Action) or action not in is_open:
            raise IllegalAction(self._refusal(action))
        self.play.apply(action)
        self._legal = self._odds = None

    def copy(self) -> Self:
        """A match that goes on independently of this one."""
        return self.of(self._game, self.play.copy())

    def record(self) -> AnyRecord:
        """The finished moves, with every secret."""
        return self.play.record()

    def view(self, side: str) -> AnyRecord:
        """The finished moves as that side could have written them."""
        viewer = superpower(Vocabulary(SUPERPOWERS).read(side, "side"))
        seen: AnyRecord = self._game.seen_by(self.play.record_for(viewer), viewer)
        return seen

    def verdict(self) -> Verdict:
        """The verdict on the finished moves."""
        record = self.record()
        verdict = judge(record)
        if verdict.status == "undecided":
            # Its only unknowns are what chance has yet to deal.
            verdict = Verdict.of(record.game, "legal")
        verdict.label(record)
        return verdict

    def _choices(self) -> Sequence[Action]:
        if self._legal is None:
            self._legal = self.play.legal() if self.play.to_act in SUPERPOWERS else ()
        return self._legal

    def _outcomes(self) -> Mapping[Action, int]:
        if self._odds is None:
            self._odds = self.play.odds() if self.play.to_act == CHANCE else {}
        return self._odds

    def _refusal(self, action: object) -> str:
        if not isinstance(action, Action):
            return f"{action!r} is not an action: take one from legal() or chances()."
        if self.to_act is None:
            return "The game is over."
        who = "chance" if self.to_act == CHANCE else f"the {side_name(self.to_act)}"
        return self.play.objection(action) or f'"{action}" is not open to {who}, who is to act.'


@lru_cache(maxsize=1 << 15)
def _fraction(ways: int, total: int) -> "Fraction":
    from fractions import Fraction  # It loads `decimal`, which a verdict never needs.

    return Fraction(ways, total)
