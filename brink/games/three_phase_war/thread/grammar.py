"""From the words of a sentence to orders. What can be read in two ways is a `Doubt`."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from brink.games.three_phase_war.thread.lexicon import Token
from referee.three_phase_war.language import Event

Tokens = Sequence[Token]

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
_UNKNOWN = ("unknown", "near-region", "near-verb", "vague")
_FOREIGN = (*_UNKNOWN, "if", "hedge", "you", "pass", "resign", "leave")
GUARDS = ("patrol", "defend")
ALL = -1


class Doubt(Exception):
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


def of_kind(tokens: Tokens, *kinds: str) -> list[Token]:
    return [token for token in tokens if token.kind in kinds]


def sentences(tokens: Tokens) -> Iterator[list[Token]]:
    sentence = []
    for token in tokens:
        sentence.append(token)
        if token.kind in ("stop", "question"):
            yield sentence
            sentence = []
    if sentence:
        yield sentence


def is_target(tokens: Tokens) -> bool:
    """As "Target: silos", which ends the order before it."""
    kinds = [token.kind for token in tokens if token.kind not in ("filler", "colon", "stop")]
    return kinds == ["asset"] and tokens[0].typed.lower() in ("target", "цель")


def is_plain(tokens: Tokens) -> bool:
    return not of_kind(tokens, *_FOREIGN)


def may_be_order(tokens: Tokens) -> bool:
    """It has two parts of an order, or opens as one, and is not said of another player."""
    verbs, places = of_kind(tokens, "verb", "near-verb"), ("region", "near-region", "ambiguous")
    things, numbers = of_kind(tokens, "unit", "asset"), of_kind(tokens, "number")
    if _is_of_another(tokens) and not numbers and len(of_kind(tokens, "verb")) < 2:
        return False
    vague = of_kind(tokens, "vague")
    parts = sum(map(bool, (verbs, of_kind(tokens, *places), things, numbers, vague)))
    opens_as_one = tokens[0].kind in ("verb", "cancel") and len(tokens) > 1
    is_condition = bool(of_kind(tokens, "if", "hedge")) and tokens[-1].kind == "colon"
    is_change = bool(parts and of_kind(tokens, "cancel", "swap", "fix"))
    is_echo = bool(vague) and len(of_kind(tokens, *_UNKNOWN)) == 1
    return parts > 1 or opens_as_one or is_condition or is_change or is_echo


def _is_of_another(tokens: Tokens) -> bool:
    """As "If you bomb Delta", but not "Thank you, bomb Delta"."""
    is_you = False
    for token in tokens:
        if token.kind in ("verb", "near-verb"):
            return is_you
        is_you = token.kind == "you" or (is_you and token.typed != ",")
    return bool(of_kind(tokens, "you"))


def drafts(tokens: Tokens, heading: Draft) -> list[Draft]:
    """`heading` has the verb or region that a line above gave for those under it."""
    if tokens and tokens[-1].kind == "colon" and of_kind(tokens, "if", "hedge"):
        raise Doubt("if")
    for token in of_kind(tokens, *_FOREIGN, "ambiguous"):
        kind = token.kind if token.kind in ("near-region", "ambiguous", "if") else "unknown"
        raise Doubt(kind, word=token.typed, nearest=token.meaning)
    if of_kind(tokens, "question"):
        raise Doubt("question")
    if of_kind(tokens, "numbered"):
        raise Doubt("no-count")
    found: list[Draft] = []
    verb = heading.verb
    for clause in _clauses(tokens):
        draft = _draft(clause, verb)
        if found and draft.verb in UNITS and draft.verb == verb and not of_kind(clause, "verb"):
            # "2 patrol Coast and Hills" may be two in all, or two in each.
            numbers = {draft.number, found[-1].number}
            if None in numbers and numbers - {None, 1}:
                raise Doubt("no-count")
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
            raise Doubt("tangled")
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
        raise Doubt("tangled")
    return next(iter(meanings), None)


def _draft(clause: Tokens, inherited: str | None) -> Draft:
    stated, unit = _only(clause, "verb"), _only(clause, "unit")
    verb = stated or (inherited if unit in (None, UNITS.get(inherited or "")) else None)
    verb = _MEANT.get((verb, unit or ""), verb)
    if unit and verb and UNITS.get(verb) != unit:
        raise Doubt("tangled")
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
        raise Doubt("tangled")
    # "Defend against Delta" and "attack from Hills" do not say where.
    if len(named) == 1 and named[0][0] in (("from", "against") if verb in GUARDS else ("from",)):
        return named[0][1], None
    if len(named) < 2:
        return None, named[0][1] if named else None
    (first_mark, first), (second_mark, second) = named
    if second_mark == "from" != first_mark:
        return second, first
    if first_mark == "from" != second_mark or (verb == "relocate" and second_mark == "to"):
        return first, second
    raise Doubt("tangled")


def _count(clause: Tokens, verb: str | None) -> int | None:
    numbers = of_kind(clause, "number", "all")
    if len(numbers) > 1:
        raise Doubt("tangled")
    for token, following in pairwise(clause):
        # "Nuke 3 cities" counts the dead, and not the missiles.
        is_toll = token.kind == "number" and following.kind == "asset" and verb == "launch"
        if is_toll or (token.kind == "all" and following.kind == "asset"):
            raise Doubt("no-count")
        if not numbers and token.kind == "unit" and following.kind != "colon":
            if not token.is_singular:
                raise Doubt("no-count")
            return 1
    if numbers:
        return int(numbers[0].meaning or ALL)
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
                raise Doubt("tangled")
            number = int(word.meaning) if word.kind == "number" else None
        if number is not None:
            raise Doubt("tangled")
