"""Which posts were read before, so that a thread may be pasted any number of times."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from hashlib import sha256
from typing import Literal, NamedTuple

from referee.reading.spelling import fold
from referee.three_phase_war.components import PHASES
from referee.three_phase_war.thread.posts import Post
from referee.three_phase_war.thread.sentences import without_bullet

# An "edited" post stands, or may stand, in the place of one that was entered in the open phase.
Age = Literal["new", "old", "edited"]

_LAST_PASTE = "last-paste"


class Mark(NamedTuple):
    """The hashes by which a post is known again: of its text, and of its time if it has one."""

    text: str
    stamp: str = ""

    @classmethod
    def of(cls, post: Post) -> "Mark":
        def digest(*parts: str) -> str:
            return sha256("\n".join([post.side or "", *parts]).encode()).hexdigest()[:12]

        said = (line.text for line in post.lines if line.voice in ("own", "aside"))
        text = digest(*(fold(without_bullet(line)) for line in said))
        return cls(text, post.stamp and digest(post.stamp))


class History:
    """One paste set against a record's `_posts_read`: the marks of each phase and the last paste.

    `ages` has the age of each post, and `stored` what to keep once the paste is entered.
    """

    def __init__(
        self,
        stored: Mapping[str, str],
        phase: str,
        posts: Sequence[Post],
        has_orders: Callable[[Post], bool],
    ) -> None:
        self._phase, self._posts, self._has_orders = phase, posts, has_orders
        self._marks = [*map(Mark.of, posts)]
        self._read: dict[str, list[Mark]] = {
            each: _marks_in(stored.get(each, "")) for each in PHASES
        }
        last = _marks_in(stored.get(_LAST_PASTE, ""))
        above = self._marks[: sum(not post.is_below_results for post in posts)]
        self._repeated = len(last) if above[: len(last)] == last else 0
        self._unmatched = {each: [*marks] for each, marks in self._read.items()}
        self.ages = [*self._ages([*self._phases_entered()])]
        new = [mark for mark, age in zip(self._marks, self.ages, strict=True) if age != "old"]
        edited = {mark.stamp for mark in new if mark.stamp}
        gone = [mark for mark in self._unmatched[phase] if mark.stamp in edited]
        kept = [mark for mark in self._read[phase] if mark not in gone]
        self.stored = {**stored, phase: _text_of(kept + new), _LAST_PASTE: _text_of(self._marks)}

    def _phases_entered(self) -> Iterator[str | None]:
        """For each post, the phase in which it was entered. A mark serves one post."""
        follows_new_orders = False
        for at, (post, mark) in enumerate(zip(self._posts, self._marks, strict=True)):
            is_recent = at >= self._repeated and (follows_new_orders or post.is_below_results)
            twins = (
                (phase, other)
                for phase, marks in self._unmatched.items()
                for other in marks
                if other.text == mark.text
                and (
                    other.stamp == mark.stamp
                    if other.stamp and mark.stamp
                    else phase == self._phase
                    or self._has_orders(post)
                    or (not is_recent and self._is_pasted_again(phase))
                )
            )
            phase, twin = next(twins, (None, None))
            if phase and twin:
                self._unmatched[phase].remove(twin)
            follows_new_orders |= self._has_orders(post) and phase in (None, self._phase)
            yield phase

    def _is_pasted_again(self, phase: str) -> bool:
        """ "Pass" reads alike in every phase, so it is old only among its old neighbours."""
        read = {mark.text for mark in self._read[phase]}
        pasted = {mark.text: post for post, mark in zip(self._posts, self._marks, strict=True)}
        return read <= pasted.keys() or any(self._has_orders(pasted[it]) for it in read & {*pasted})

    def _ages(self, phases: Sequence[str | None]) -> Iterator[Age]:
        found = {it.side for it, of in zip(self._posts, phases, strict=True) if of == self._phase}
        earlier: dict[str | None, list[Mark]] = {}
        for at, (post, mark) in enumerate(zip(self._posts, self._marks, strict=True)):
            own = earlier.setdefault(post.side, [])
            is_double = self._has_orders(post) and any(mark.text == it.text for it in own[-1:])
            # Without times, an edit shows in that the side's post is missing among the others.
            is_suspect = post.side not in found and bool(found or post.is_edited)
            if phases[at] or at < self._repeated or is_double or (mark.stamp and mark in own):
                yield "old"
            elif any(
                mark.stamp == gone.stamp if mark.stamp and gone.stamp else is_suspect
                for gone in self._unmatched[self._phase]
            ):
                yield "edited"
            else:
                yield "new"
            own.append(mark)


def _marks_in(text: str) -> list[Mark]:
    return [Mark(*each.split(":", 1)) for each in text.split()]


def _text_of(marks: Sequence[Mark]) -> str:
    return " ".join(":".join(filter(None, mark)) for mark in marks)
