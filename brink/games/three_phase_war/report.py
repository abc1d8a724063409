"""The game master's posts, as plain text or BBCode. Lines are left for the forum to wrap."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from brink.document.terminal import harmless
from referee.three_phase_war.components import Phase
from referee.three_phase_war.describe import event_of
from referee.three_phase_war.game import GAME
from referee.three_phase_war.language import Event, Language
from referee.three_phase_war.record import Commit, Order, Resolve, WarRecord
from referee.three_phase_war.state import War
from referee.three_phase_war.view import seen_by

# Forums share no way to escape a tag, so brackets become their full-width twins.
_NO_TAGS = str.maketrans("[]", "［］")


class Section(NamedTuple):
    """A heading, and the list under it."""

    heading: str
    items: Sequence[str] = ()


def as_text(post: Sequence[Section]) -> str:
    blocks = ([heading, *(f"- {item}" for item in items)] for heading, items in post)
    return "\n\n".join("\n".join(map(harmless, lines)) for lines in blocks) + "\n"


def as_bbcode(post: Sequence[Section]) -> str:
    blocks = []
    for heading, items in post:
        lines = [f"[b]{_inert(heading)}[/b]"]
        if items:
            lines += ["[list]", *(f"[*]{_inert(item)}" for item in items), "[/list]"]
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks) + "\n"


def _inert(text: str) -> str:
    return harmless(text).translate(_NO_TAGS)


FORMATS = {"text": as_text, "bbcode": as_bbcode}


class Reporter:
    """The writer of the posts in one language. It has an onlooker's record, and so no secret."""

    def __init__(self, record: WarRecord, language: Language) -> None:
        self._record = seen_by(record, None)
        self._language = language
        self._hashes = {m.phase: m.hash for m in self._record.moves if isinstance(m, Commit)}

    def opening(self) -> list[Section]:
        """The call for orders, with the hashes that bind the game master."""
        war = GAME.replay(self._record)
        title = Section(self._say("opening-title", phase=war.phase))
        return [title, *self._standings(war), *self._hashes_ahead(war), self._form(war.phase)]

    def results(self, phase: Phase) -> list[Section]:
        """All that happened in a phase that has been resolved."""
        moves, say = self._record.moves, self._language.say
        index, closing = next(
            (index, move)
            for index, move in enumerate(moves)
            if isinstance(move, Resolve) and move.phase == phase
        )
        war = GAME.replay(self._record, index)
        events = war.events = []
        GAME.play(war, [closing])
        orders = [event_of(m) for m in moves if isinstance(m, Order) and m.phase == phase]
        if war.result and not war.result.winners:
            events.append(Event("nobody-wins"))
        post = [
            Section(self._say("title", phase=phase)),
            Section(self._say("orders"), [*map(say, orders or [Event("no-orders")])]),
            Section(self._say("events"), [*map(say, events or [Event("no-events")])]),
        ]
        if war.result is None or war.result.winners:
            post += [*self._standings(war), self._proof(closing)]
        if war.result is None:
            post += [*self._hashes_ahead(war), Section(self._say("next", phase=war.phase))]
            post.append(self._form(war.phase))
        return post

    def _form(self, phase: Phase) -> Section:
        return Section(self._say("form"), self._say(f"form-{phase}").split("|"))

    def _standings(self, war: War) -> Iterator[Section]:
        yield Section(self._say("standings"))
        for side in sorted(war.sides, key=lambda side: -war.score[side]):
            kind = "side-left" if side in war.withdrawn else "side"
            regions = [self._region(war, region) for region in war.regions_of[side]]
            yield Section(self._say(kind, side=side, score=war.score[side]), regions)

    def _region(self, war: War, region: str) -> str:
        kind = "region-captured" if region in war.captor else "region"
        holding = war.holdings[region]
        return self._say(kind, region=region, holding=holding, captor=war.holder(region))

    def _proof(self, closing: Resolve) -> Section:
        if not closing.seed:
            return Section(self._say("proof"), [self._say("no-seed")])
        published = self._hashes.get(closing.phase)
        binding = self._say("seed-hash", hash=published) if published else self._say("no-hash")
        seed = self._say("seed", seed=closing.seed)
        return Section(self._say("proof"), [seed, binding, self._say("formula")])

    def _hashes_ahead(self, war: War) -> Iterator[Section]:
        if phases := [phase for phase in war.phases_left if phase in self._hashes]:
            lines = [self._say("hash", phase=phase, hash=self._hashes[phase]) for phase in phases]
            yield Section(self._say("hashes"), lines)

    def _say(self, kind: str, **facts: Any) -> str:
        return self._language.say(Event(kind, **facts))
