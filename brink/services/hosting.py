"""A game that brink hosts, and the file that it is kept in.

Until the end, the file's record holds only what all the people at the table know, so no command
can give a secret away. Every step rides beside it under a key that records ignore, in base64,
lest it be read by accident.
"""

from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from copy import copy
from datetime import date, datetime
from functools import reduce
from pathlib import Path
from random import Random
from typing import Any, Self

import msgspec
from msgspec import Struct, to_builtins
from msgspec.structs import replace

from brink.services.opening import read_one
from brink.services.saving import contents, save_over
from referee import Match, registry
from referee.errors import Unreadable
from referee.play import CHANCE, Actor
from referee.reading.source import ParsedRecord
from referee.reading.syntax import decode_text, parse_json
from referee.record import SUPERPOWERS, Action, AnyRecord, Claim, Resign, Superpower
from referee.words import side_name
from referee.writing import as_json, dump
from solver.engine.players import ENGINE_NAMES, Level, next_steps

SEALED = "_sealed"
_KEPT_UP_TO_DATE = ("viewer", "setup", "moves", "result", SEALED)
_AMENDED = ("players", "notes")
_Json = dict[str, Any]


class SeatLink(Struct, frozen=True):
    """An invitation to play these sides in the app. `holder` names the browser that claimed it."""

    secret: str
    sides: tuple[Superpower, ...]
    holder: str = ""


class Terms(Struct, frozen=True):
    """What is played, and by whom. `seed` decides all the luck, so no draw can be had again."""

    game: str
    seed: int
    options: dict[str, str] = {}
    engines: dict[Superpower, Level] = {}
    links: tuple[SeatLink, ...] = ()

    @property
    def people(self) -> list[Superpower]:
        return [side for side in SUPERPOWERS if side not in self.engines]


class _Sealed(Struct, frozen=True):
    """The whole game, secrets included. Unlike the number of steps, `revision` never recurs."""

    terms: Terms
    steps: tuple[_Json, ...] = ()
    resigned: Superpower | None = None
    revision: int = 0
    notices: tuple[str, ...] = ()


def is_under_way(parsed: ParsedRecord) -> bool:
    """Whether it is a hosted game, or a copy of one, that has not ended."""
    return parsed.record.result is None and f'"{SEALED}"'.encode() in parsed.source.data


def person_in(record: AnyRecord) -> str | None:
    """The side that played against the engine, if the players' names tell that."""
    players = record.players if isinstance(record.players, dict) else {}
    people = [side for side in SUPERPOWERS if players.get(side) not in ENGINE_NAMES.values()]
    return people[0] if len(people) == 1 else None


class HostedGame:
    """A match and its file. Every step is saved before it can be shown."""

    _replay: "_Replay"

    def __init__(self, path: Path, on_disk: bytes | None, written: _Json, sealed: _Sealed) -> None:
        self.path, self.rules = path, registry.load(sealed.terms.game)
        self._on_disk, self._written = on_disk, written
        self._go_to(sealed)

    @classmethod
    def begin(cls, path: Path, terms: Terms, names: dict[Superpower, str]) -> Self:
        """Deal a new game, and save it in a file that is missing or empty."""
        players = names | {side: ENGINE_NAMES[level] for side, level in terms.engines.items()}
        heading = {"format": 1, "game": terms.game, "date": str(date.today())}
        written = heading | ({"players": players} if players else {})
        game = cls(path, b"" if path.exists() else None, written, _Sealed(terms))
        game._take_steps()
        return game

    @classmethod
    def open(cls, path: Path) -> Self:
        # The bytes come first: should the file change in between, no save will be let through.
        on_disk, parsed = contents(path), read_one(str(path))
        try:
            written = parse_json(decode_text(parsed.source.data))
        except ValueError:  # It is a text log.
            written = {}
        if SEALED not in written:
            raise Unreadable(f"{path} was not played in brink; name a new file")
        try:
            sealed = msgspec.json.decode(b64decode(written[SEALED]), type=_Sealed)
            game = cls(path, on_disk, written, sealed)
        except (KeyError, TypeError, ValueError):
            raise Unreadable(f'{path} cannot be resumed: its "{SEALED}" is damaged') from None
        known, record = game.known_to_all(), parsed.record
        if (known.setup, known.moves) != (record.setup, record.moves):
            raise Unreadable(f"{path} cannot be resumed: its moves were changed by something else")
        return game

    @property
    def match(self) -> Match:
        return self._replay.match

    @property
    def terms(self) -> Terms:
        return self._sealed.terms

    @property
    def revision(self) -> int:
        return self._sealed.revision

    @property
    def notices(self) -> tuple[str, ...]:
        """What has changed about who is playing. The record's notes repeat it."""
        return self._sealed.notices

    @property
    def is_over(self) -> bool:
        return self.match.to_act is None

    def known_to(self, *sides: Superpower) -> AnyRecord:
        """What every one of these sides knows. Once the game is over, that is everything."""
        # A move that is still face down is missing from a side's record.
        records = () if self.is_over else map(self.match.play.record_for, sides)
        record = min(records, key=lambda it: len(it.moves), default=None) or self.match.record()
        record = replace(record, players=self._players(), notes=self._notes(record))
        if self.is_over:
            verdict = self.match.verdict()
            return replace(record, result=Claim(verdict.winner, ended_by=verdict.ended_by))
        seen: AnyRecord = reduce(self.rules.seen_by, sides, record)
        return seen if len(sides) == 1 else replace(seen, viewer=None)

    def known_to_all(self) -> AnyRecord:
        return self.known_to(*self.terms.people)

    def moments_of(self, side: Superpower) -> Iterator[Match]:
        """The match wherever that side had a choice, and as it is now. It is one object."""
        match = Match.new(self.terms.game, self.terms.options)
        for step in self._sealed.steps:
            if match.to_act == side and len(match.legal()) > 1:
                yield match
            match.push(match.read_action(step))
        yield match

    def known_at_last_choice(self, side: Superpower) -> AnyRecord:
        """What the side knew just after the last step that it took itself."""
        record = self.match.record()
        moves = record.moves[: self._replay.moves_at_last_choice.get(side, 0)]
        seen: AnyRecord = self.rules.seen_by(replace(record, moves=moves), side)
        return seen

    def take(self, action: Action) -> None:
        """A person's step, and then those of chance. Raises `IllegalAction`."""
        self._take_steps(action)

    def awaits_engine(self) -> bool:
        return self.match.to_act in self.terms.engines

    def play_engine(self) -> None:
        """Its whole turn is saved at once, so that no pause within it tells of its choices."""
        self._take_steps(with_engine=True)

    def can_undo(self) -> bool:
        """Only a step that has turned nothing up, and that the opponent has not answered."""
        side = self.match.to_act
        if side is None or side == CHANCE or self._replay.last_actor != side:
            return False
        if self.match.play.partial_move():
            return True
        before, now = _replayed(self.terms, self._sealed.steps[:-1]).match, self.match
        seen = (sum(move.by != side for move in it.view(side).moves) for it in (before, now))
        return len(set(seen)) == 1

    def undo(self) -> None:
        if not self.can_undo():
            raise Unreadable("a step can be taken back only until a draw or the end of the turn")
        self._play(steps=self._sealed.steps[:-1])

    def resign(self, side: Superpower) -> None:
        if self.is_over:
            raise Unreadable("the game is over")
        self._play(resigned=side)

    def invite(self, *links: SeatLink) -> None:
        self._keep(replace(self._sealed, terms=replace(self.terms, links=links)))

    def seat(self, link: SeatLink, holder: str) -> None:
        """Give a link's seat to a browser. If the seat has been in use, both players are told."""
        [side] = link.sides
        links = tuple(replace(it, holder=holder) if it == link else it for it in self.terms.links)
        if link.holder or any(move.by == side for move in self.match.record().moves):
            deed = "taken over by another browser" if link.holder else "claimed by a browser"
            self._announce(f"The seat of the {side_name(side)} was {deed}", links=links)
        else:
            self.invite(*links)

    def set_level(self, level: Level) -> None:
        [(side, before)] = self.terms.engines.items()
        if level != before:
            change = f"The engine's level was changed from {before} to {level}"
            self._announce(change, engines={side: level})

    def _announce(self, change: str, **terms: Any) -> None:
        made = len(self.match.record().moves)
        when = f"after move {made}" if made else "before the first move"
        notice = f"{change} {when}, on {datetime.now():%Y-%m-%d at %H:%M}."
        self._play(terms=replace(self.terms, **terms), notices=(*self.notices, notice))

    def _players(self) -> Any:
        """The engine is named for the level that it has now, unless it was renamed by hand."""
        players = self._written.get("players")
        for side, level in self.terms.engines.items():
            if isinstance(players, dict) and players.get(side) in ENGINE_NAMES.values():
                players = players | {side: ENGINE_NAMES[level]}
        return players

    def _notes(self, dealt: AnyRecord) -> str | list[str] | None:
        notes = self._written.get("notes", dealt.notes)
        lines = [notes] if isinstance(notes, str) else notes or []
        missing = [notice for notice in self.notices if notice not in lines]
        return [*lines, *missing] if missing else notes

    def _take_steps(self, first: Action | None = None, *, with_engine: bool = False) -> None:
        match, steps = self.match.copy(), list(self._sealed.steps)
        last_actor = self._replay.last_actor
        actions = [first] if first else self._automatic(match, len(steps), last_actor, with_engine)
        while actions:
            last_actor = match.to_act
            for action in actions:
                match.push(action)
                steps.append(to_builtins(action))
            actions = self._automatic(match, len(steps), last_actor, with_engine)
        self._play(steps=tuple(steps))

    def _automatic(
        self, match: Match, number: int, last_actor: Actor | None, with_engine: bool
    ) -> Sequence[Action]:
        """The next steps, unless it is for a person to choose."""
        actor, rng = match.to_act, Random(f"{self.terms.seed} {number}")
        if actor is None:
            return ()
        if actor == CHANCE:
            return [match.random_action(rng)]
        if level := self.terms.engines.get(actor):
            return next_steps(match, level, rng) if with_engine else ()
        return match.legal() if _is_taken_unasked(match, last_actor, self.terms) else ()

    def _play(self, **changes: Any) -> None:
        self._keep(replace(self._sealed, revision=self.revision + 1, **changes))

    def _keep(self, sealed: _Sealed) -> None:
        """If saving fails, the game is as it was."""
        changed = copy(self)
        changed._go_to(sealed)
        kept = {key: it for key, it in self._written.items() if key not in _KEPT_UP_TO_DATE}
        record = as_json(changed.known_to_all())
        written = kept | {k: it for k, it in record.items() if k not in kept or k in _AMENDED}
        written[SEALED] = b64encode(msgspec.json.encode(sealed)).decode()
        self._on_disk = save_over(self.path, self._on_disk, dump(written))
        self._written, self._sealed, self._replay = written, sealed, changed._replay

    def _go_to(self, sealed: _Sealed) -> None:
        replay = _replayed(sealed.terms, sealed.steps)
        if sealed.resigned:
            record = replay.match.record()
            replay.match = Match(replace(record, moves=[*record.moves, Resign(sealed.resigned)]))
        self._sealed, self._replay = sealed, replay


class _Replay(Struct):
    """A match after some steps, and who took them."""

    match: Match
    last_actor: Actor | None = None
    moves_at_last_choice: dict[Actor | None, int] = {}


def _replayed(terms: Terms, steps: Sequence[_Json]) -> _Replay:
    replay = _Replay(match := Match.new(terms.game, terms.options))
    for step in steps:
        actor = match.to_act
        is_chosen = actor in terms.people and not _is_taken_unasked(match, replay.last_actor, terms)
        match.push(match.read_action(step))
        replay.last_actor = actor
        if is_chosen:
            replay.moves_at_last_choice[actor] = len(match.record().moves)
    return replay


def _is_taken_unasked(match: Match, last_actor: Actor | None, terms: Terms) -> bool:
    """Between two people even a forced step waits: to skip it would show that it was forced."""
    return bool(terms.engines) and last_actor != match.to_act and len(match.legal()) == 1
