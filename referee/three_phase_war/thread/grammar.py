"""From a post's lines to sentences, and from those to orders. What has two readings is refused."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from msgspec import convert

from referee.three_phase_war.components import ASSETS
from referee.three_phase_war.language import Event
from referee.three_phase_war.record import Build, Order, Relocate, WarMove
from referee.three_phase_war.rules.orders import FORCES
from referee.three_phase_war.state import War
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
UNITS = {
    "patrol": "squadrons",
    "bomb": "squadrons",
    "launch": "missiles",
    "defend": "armies",
    "attack": "armies",
}
# A loose verb takes its meaning from what is sent.
_MEANT = {
    ("defend", "squadrons"): "patrol",
    ("attack", "squadrons"): "bomb",
    ("launch", "squadrons"): "bomb",
    ("attack", "missiles"): "launch",
    ("bomb", "missiles"): "launch",
    (None, "missiles"): "launch",
}
_GUARDS = ("patrol", "defend")
_ALL = -1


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


class AmbiguousOrder(Exception):
    """A sentence that may be an order but is not clearly one, with the question to ask."""

    def __init__(self, kind: str, **facts: object) -> None:
        self.reason = Event(kind, **facts)


class Draft(NamedTuple):
    """An order as far as it was stated. `assets` are those named, each with its number."""

    verb: str | None = None
    region: str | None = None
    source: str | None = None
    number: int | None = None
    assets: tuple[tuple[str, int | None], ...] = ()
    unit: str | None = None
    # The verb is that of the clause before.
    is_continued: bool = False


def drafts(tokens: Tokens, heading: Draft) -> list[Draft]:
    """`heading` has the verb or region that a line above gave for those under it."""
    if of_kind(tokens, "quote"):
        raise AmbiguousOrder("unsure")
    if of_kind(tokens, "if"):
        raise AmbiguousOrder("if")
    for token in of_kind(tokens, *FOREIGN, "ambiguous"):
        kind = token.kind if token.kind in ("near-region", "ambiguous") else "unknown"
        raise AmbiguousOrder(kind, word=token.typed, nearest=token.meaning)
    if of_kind(tokens, "question"):
        raise AmbiguousOrder("question")
    if of_kind(tokens, "numbered"):
        raise AmbiguousOrder("no-count")
    found: list[Draft] = []
    verb = heading.verb
    for clause in _clauses(tokens):
        draft = _draft(clause, verb)
        if found and draft.verb in UNITS and draft.verb == verb and not of_kind(clause, "verb"):
            # "2 patrol Coast and Hills" may be two in all, or two in each.
            numbers = {draft.number, found[-1].number}
            if None in numbers and numbers - {None, 1}:
                raise AmbiguousOrder("no-count")
            draft = draft._replace(is_continued=not heading.verb)
        verb = draft.verb
        found.append(draft if draft.region else draft._replace(region=heading.region))
    return found


def _clauses(tokens: Tokens) -> list[list[Token]]:
    """One for each order."""
    parts = [[*part] for is_comma, part in groupby(tokens, _is_comma) if not is_comma]
    parts = [part for part in parts if of_kind(part, "verb", "region", "number", "unit", "asset")]
    clauses: list[list[Token]] = []
    for at, part in enumerate(parts):
        last = clauses[-1] if clauses else []
        repeats = any(of_kind(part, kind) and of_kind(last, kind) for kind in ("verb", "region"))
        # In "2 silos in Hills, 1 base and 1 silo in Coast" the base waits for its region.
        following = next((each for each in parts[at + 1 :] if of_kind(each, "region")), [])
        is_loose = _is_purchase(part) and not of_kind(part, "region") and of_kind(last, "region")
        waits = is_loose and _ends_in_region(following) and not of_kind(following, "verb")
        if waits and not _ends_in_region(last):
            raise AmbiguousOrder("tangled")
        if not clauses or repeats or waits:
            clauses.append([])
        clauses[-1] += [*part, Token("comma", "", "")]
    return clauses


def _is_comma(token: Token) -> bool:
    return token.kind == "comma"


def _is_purchase(part: Tokens) -> bool:
    return bool(of_kind(part, "asset")) and not of_kind(part, "verb", "unit")


def _ends_in_region(part: Tokens) -> bool:
    return [token.kind for token in of_kind(part, "asset", "region")][:1] == ["asset"]


def _only(tokens: Tokens, kind: str) -> str | None:
    meanings = {token.meaning for token in of_kind(tokens, kind)}
    if len(meanings) > 1:
        raise AmbiguousOrder("tangled")
    return next(iter(meanings), None)


def _draft(clause: Tokens, inherited: str | None) -> Draft:
    stated, unit = _only(clause, "verb"), _only(clause, "unit")
    verb = stated or (inherited if unit in (None, UNITS.get(inherited or "")) else None)
    verb = _MEANT.get((verb, unit or ""), verb)
    if unit and verb and UNITS.get(verb) != unit:
        raise AmbiguousOrder("tangled")
    if verb is None and any(token.typed in ("->", "=>", "→") for token in clause):
        verb = "relocate" if len(of_kind(clause, "region")) == 2 else None
    source, region = _route(clause, verb)
    if verb == "build" or (verb is None and not unit and of_kind(clause, "number")):
        return Draft(verb, region, source, assets=tuple(_purchases(clause)))
    assets = tuple((token.meaning, None) for token in of_kind(clause, "asset"))
    return Draft(verb, region, source, _count(clause, verb), assets, unit)


def _route(clause: Tokens, verb: str | None) -> tuple[str | None, str | None]:
    """The region from which, and the region."""
    marks = [
        Token("", "", ""),
        *of_kind(clause, "from", "to", "against", "region", "number", "unit"),
    ]
    named = [(a.kind, b.meaning) for a, b in pairwise(marks) if b.kind == "region"]
    if len(named) > 2 or (len(named) == 2 and verb == "build"):
        raise AmbiguousOrder("tangled")
    # "Defend against Delta" and "attack from Hills" do not say where.
    if len(named) == 1 and named[0][0] in (("from", "against") if verb in _GUARDS else ("from",)):
        return named[0][1], None
    if len(named) < 2:
        return None, named[0][1] if named else None
    (first_mark, first), (second_mark, second) = named
    if second_mark == "from" != first_mark:
        return second, first
    if first_mark == "from" != second_mark or (verb == "relocate" and second_mark == "to"):
        return first, second
    raise AmbiguousOrder("tangled")


def _count(clause: Tokens, verb: str | None) -> int | None:
    numbers = of_kind(clause, "number", "all")
    if len(numbers) > 1:
        raise AmbiguousOrder("tangled")
    for token, following in pairwise(clause):
        # "Nuke 3 cities" counts the dead, and not the missiles.
        is_toll = token.kind == "number" and following.kind == "asset" and verb == "launch"
        if is_toll or (token.kind == "all" and following.kind == "asset"):
            raise AmbiguousOrder("no-count")
        if not numbers and token.kind == "unit" and following.kind != "colon":
            if not token.is_singular:
                raise AmbiguousOrder("no-count")
            return 1
    if numbers:
        return int(numbers[0].meaning or _ALL)
    return 1 if verb == "relocate" and any(token.is_singular for token in clause) else None


def _purchases(clause: Tokens) -> Iterator[tuple[str, int | None]]:
    """Within a part, the numbers all stand before their nouns or all after."""
    for _, part in groupby(clause, _is_comma):
        words = of_kind([*part], "number", "asset")
        if words and words[0].kind == "asset" and words[-1].kind == "number":
            words.reverse()
        number = None
        for word in words:
            if word.kind == "asset":
                yield word.meaning, 1 if number is None and word.is_singular else number
            elif number is not None:
                raise AmbiguousOrder("tangled")
            number = int(word.meaning) if word.kind == "number" else None
        if number is not None:
            raise AmbiguousOrder("tangled")


def order_from(draft: Draft, side: str, war: War) -> Order | None:
    """None for an order to send or build nothing."""
    verb = draft.verb
    if verb is None and war.phase == "pre-nuclear" and any(n for _, n in draft.assets):
        verb = "build"
    if verb is None:
        raise AmbiguousOrder("no-verb")
    if draft.number == 0:
        return None
    if draft.region is None or (verb == "relocate" and draft.source is None):
        raise AmbiguousOrder("no-route" if verb == "relocate" else "no-region")
    if verb == "build":
        return _build(draft, side, draft.region)
    if verb == "relocate" and draft.source:
        if any(asset != "population" for asset, _ in draft.assets):
            raise AmbiguousOrder("tangled")
        if draft.number is None or draft.number == _ALL:
            raise AmbiguousOrder("no-count")
        return Relocate(side, draft.source, draft.region, draft.number)
    # In "2 defend Hills, 1 goes to Delta" the last is hardly sent to guard the enemy.
    if verb in _GUARDS and draft.is_continued and war.owner[draft.region] != side:
        raise AmbiguousOrder("no-verb")
    fields = {"by": side, "do": verb, "region": draft.region, "count": _sent(draft, side, war)}
    order: Order = convert(fields | _target(draft), WarMove)
    return order


def _build(draft: Draft, side: str, region: str) -> Build | None:
    built: Counter[str] = Counter()
    for asset, number in draft.assets or [("", None)]:
        if asset not in ASSETS[1:] or built[asset]:
            raise AmbiguousOrder("no-facility")
        if number is None:
            raise AmbiguousOrder("no-count")
        built[asset] = number
    return Build(side, region, **built) if built.total() else None


def _sent(draft: Draft, side: str, war: War) -> int:
    is_ahead = UNITS[draft.verb or ""] not in ("squadrons", FORCES[war.phase].sent)
    # Before their phase, "defend" and "strike" may well be meant for squadrons.
    if is_ahead and not draft.unit:
        raise AmbiguousOrder("no-unit")
    if draft.source and war.owner[draft.source] != side:
        raise AmbiguousOrder("tangled")
    if draft.number != _ALL:
        return draft.number or 1
    if is_ahead or not draft.unit:
        raise AmbiguousOrder("no-count")
    return war.forces(side, war.phase) or 1


def _target(draft: Draft) -> dict[str, str]:
    named = {asset for asset, _ in draft.assets}
    if draft.verb == "launch":
        named = {asset if asset == "population" else "facilities" for asset in named}
    elif draft.verb != "bomb":
        if named:
            raise AmbiguousOrder("tangled")
        return {}
    if len(named) != 1 or (draft.verb == "bomb" and "facilities" in named):
        raise AmbiguousOrder(f"no-{draft.verb}-target")
    return {"target": named.pop()}
