"""The sentences of a post, and which of them may be orders."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from referee.three_phase_war.thread.lexicon import Lexicon, Token
from referee.three_phase_war.thread.markup import PostLine

Tokens = Sequence[Token]

_UNKNOWN = ("unknown", "near-region", "near-verb", "vague")
FOREIGN = (*_UNKNOWN, "if", "hedge", "not", "quote", "you", "pass", "resign", "leave")
GAME_WORDS = ("verb", "region", "unit", "asset", "pass", "resign", "cancel")
_ENDS = ("stop", "question")
_BULLET = re.compile(r"(?:[-*•–—]\s*|\d{1,2}(?:\)|\.(?!\d))\s*)")
_UNFINISHED = re.compile(
    r"(?:\b(?:and|or|with|in|at|to|from|of|on|over|the|an?|will|not|never|и|а|или|в|на|из|с|по"
    r"|над|не|буду|стану)|n['’]t)(?:…|\.{2,})?$"
)
_LINE_BREAK = Token("filler", "line-break", "")
# No mail program wraps a line that is shorter.
_NARROWEST_WRAP = 40


class Sentence(NamedTuple):
    """A sentence, and the lines that it runs over as one line."""

    line: PostLine
    tokens: Tokens


def of_kind(tokens: Tokens, *kinds: str) -> list[Token]:
    return [token for token in tokens if token.kind in kinds]


def without_bullet(text: str) -> str:
    return text[bullet.end() :] if (bullet := _BULLET.match(text)) else text


def sentences(lines: Iterable[PostLine], lexicon: Lexicon) -> list[Sentence]:
    found: list[Sentence] = []
    above = None
    for typed in lines:
        line = typed._replace(text=without_bullet(typed.text))
        new = [Sentence(line, each) for each in _cut(lexicon.tokens(line.text))]
        if above and new and _runs_on(above, found[-1].tokens, typed, new[0].tokens):
            begun = found.pop()
            whole = begun.line._replace(text=f"{begun.line.text} {line.text}")
            kept = [token for token in begun.tokens if token.kind != "stop"]
            new[0] = Sentence(whole, [*kept, _LINE_BREAK, *new[0].tokens])
        found += new
        above = line if new else above
    return found


def _cut(tokens: Tokens) -> Iterator[Tokens]:
    start = 0
    for at, token in enumerate(tokens):
        # "Target: silos" ends the order before it.
        if token.kind in _ENDS and not _is_target(tokens[at + 1 : at + 6]):
            yield tokens[start : at + 1]
            start = at + 1
    if tokens[start:]:
        yield tokens[start:]


def _is_target(tokens: Tokens) -> bool:
    kinds = [token.kind for token in tokens if token.kind not in ("filler", "colon", "stop")]
    return kinds == ["asset"] and tokens[0].typed.lower() in ("target", "цель")


def _runs_on(above: PostLine, begun: Tokens, below: PostLine, rest: Tokens) -> bool:
    """Whether the line break may fall within a sentence. In doubt it does."""
    if above.voice != below.voice:
        return False
    if _is_target(rest) or _UNFINISHED.search(above.text):
        return True
    is_apart = below.number > above.number + 1 or _BULLET.match(below.text)
    if is_apart or begun[-1].kind in (*_ENDS, "colon"):
        return False
    is_lower = below.text.lstrip("(").lstrip()[:1].islower()
    if is_talk(begun):
        is_qualified = bool(of_kind(begun, "not", "if", "hedge"))
        return is_lower or is_qualified or len(above.text) >= _NARROWEST_WRAP
    if is_talk(rest):
        return is_lower or begun[-1].kind == "comma"
    # As "with 3 squadrons", which is no order by itself.
    is_tail = not of_kind(rest, "verb", "pass", "resign", "cancel", "swap", "reset") and (
        rest[0].kind in ("to", "from", "filler", "unit", "asset") or not of_kind(rest, "region")
    )
    return is_lower and is_tail and bool(of_kind(begun, "verb"))


def is_talk(tokens: Tokens) -> bool:
    return not is_plain([token for token in tokens if token.kind not in ("pass", "resign")])


def is_plain(tokens: Tokens) -> bool:
    """It has no word that an order could not have."""
    return not of_kind(tokens, *FOREIGN)


def may_be_order(tokens: Tokens) -> bool:
    """It has two parts of an order, or opens as one, and is not said of another player."""
    if _LINE_BREAK in tokens:
        # Joining two lines must never hide an order on one of them.
        lines = [[*part] for is_break, part in groupby(tokens, _LINE_BREAK.__eq__) if not is_break]
        return any(map(may_be_order, [*lines, [*chain(*lines)]]))
    verbs, places = of_kind(tokens, "verb", "near-verb"), ("region", "near-region", "ambiguous")
    things, numbers = of_kind(tokens, "unit", "asset"), of_kind(tokens, "number")
    if _is_of_another(tokens) and not numbers and len(of_kind(tokens, "verb")) < 2:
        return False
    vague = of_kind(tokens, "vague")
    parts = sum(map(bool, (verbs, of_kind(tokens, *places), things, numbers, vague)))
    opens_as_one = tokens[0].kind in ("verb", "cancel") and len(tokens) > 1
    is_change = bool(parts and of_kind(tokens, "cancel", "swap", "fix"))
    is_echo = bool(vague) and len(of_kind(tokens, *_UNKNOWN)) == 1
    return parts > 1 or opens_as_one or is_change or is_echo


def may_count(tokens: Tokens) -> bool:
    """It might change a side's orders, were it that side's own sentence."""
    is_short = not is_talk(tokens) and of_kind(tokens, "region", "cancel")
    return may_be_order(tokens) or bool(is_short or of_kind(tokens, "pass", "resign", "reset"))


def _is_of_another(tokens: Tokens) -> bool:
    """As "If you bomb Delta", but not "Thank you, bomb Delta"."""
    is_you = False
    for token in tokens:
        if token.kind in ("verb", "near-verb"):
            return is_you
        is_you = token.kind == "you" or (is_you and token.typed != ",")
    return bool(of_kind(tokens, "you"))
