"""The lines of a log as tokens. Spacing, letter case and the spelling of names are forgiven."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary, fold, quoted
from referee.record import OPPONENT, SUPERPOWERS, Superpower, superpower
from referee.twilight_struggle import outcomes as it
from referee.twilight_struggle.cards import CARDS
from referee.twilight_struggle.countries import COUNTRIES, REGIONS
from referee.twilight_struggle.playdek import entries as says
from referee.twilight_struggle.playdek.entries import AnyLine, LogLine, Token
from referee.twilight_struggle.record import SPELLINGS, Action, Coup, Place, Realign, Space

MAX_LINES = 6000
MAX_LINE_LENGTH = 400

_ENDINGS = {
    "victorypoints": "victory-points",
    "finalscoring": "final-scoring",
    "europecontrol": "europe-control",
    "defcon": "defcon",
    "heldscoringcard": "held-scoring-card",
    "cubanmissilecrisis": "cuban-missile-crisis",
    "wargames": "wargames",
    "forfeit": "forfeit",
    "unknown": None,
}
_USES: dict[str, type[Action]] = {"p": Place, "c": Coup, "r": Realign, "s": Space}


class _UnknownName(Exception):
    """A name that is not in its vocabulary. Finding the nearest one is slow, so that is put off."""

    def __init__(self, vocabulary: Vocabulary, typed: str, kind: str) -> None:
        self._vocabulary, self._typed, self._kind = vocabulary, typed, kind

    @property
    def cause(self) -> str:
        return self._vocabulary.refusal(self._typed, self._kind).cause


def _reader_of(words: Any, kind: str) -> Callable[[str], str]:
    vocabulary = Vocabulary(words, SPELLINGS)

    @lru_cache(maxsize=1024)
    def read(typed: str) -> str:
        if name := vocabulary.find(typed.strip()):
            return name
        raise _UnknownName(vocabulary, typed.strip(), kind)

    return read


_card = _reader_of(CARDS, "card")
_country = _reader_of(COUNTRIES, "country")
_region = _reader_of(REGIONS, "region")
_side_word = _reader_of(SUPERPOWERS, "side")


@lru_cache(maxsize=64)
def _side(typed: str) -> Superpower:
    return superpower(_side_word(typed))


def _number(typed: str | None) -> int:
    return int(typed.replace(" ", "")) if typed else 0


def _points(side: str | None, gain: str | None, leader: str | None, lead: str | None) -> Token:
    return it.Points(
        _side(side) if side else "none",
        _number(gain),
        _side(leader) if leader else "none",
        _number(lead),
    )


def _coup(word: str, die: str, *numbers: str) -> Token:
    return says.Rolled(int(die), it.CoupResult(word == "success", *map(_number, numbers)))


def _success(by_word: bool, by_sign: bool, by_numbers: bool) -> bool:
    """What a line claims. If it contradicts itself, the half that is false, to be refused."""
    return by_word if by_word == by_sign else not by_numbers


def _war(word: str, die: str, modifier: str | None, sign: str, needed: str) -> Token:
    reaches = int(die) + _number(modifier) >= int(needed)
    success = _success(word == "victory", sign != "<", reaches)
    return says.Rolled(int(die), it.Roll("war", success, int(needed), _number(modifier)))


def _trap(die: str, sign: str, needed: str, word: str) -> Token:
    success = _success(word == "escaped", sign == "<=", int(die) <= int(needed))
    return says.Rolled(int(die), it.Roll("trap", success, int(needed), 0))


def _realignment(side: str, die: str, modifier: str | None, total: str | None) -> Token:
    return says.Rolled(
        int(die), it.RealignmentRoll(_side(side), _number(modifier), int(total or die))
    )


def _heading(use: str, ops: str) -> Token:
    # The app heads a coup or a space attempt with the modified Ops, and the rest with the printed.
    kind = _USES[use[0]]
    stated = it.Ops(modified=int(ops)) if kind in (Coup, Space) else it.Ops(printed=int(ops))
    return says.OpsHeading(kind, stated)


def _returns(side: str, card: str, receiver: str) -> Token:
    giver = _side(side)
    # A card handed to oneself is refused as the wrong side's return.
    return it.CardSeen(
        giver if _side(receiver) == OPPONENT[giver] else "ussr", "returns", _card(card)
    )


def _winner(side: str, reason: str) -> Token:
    if fold(reason) not in _ENDINGS:
        raise Unreadable(f"unknown way to win {quoted(reason)}")
    return says.Winner(_side(side), _ENDINGS[fold(reason)])


def _scenario(name: str) -> tuple[Token, ...]:
    if fold(name) != "standard":
        raise Unreadable(f"only the Standard scenario is refereed, not {quoted(name)}")
    return ()


# In a pattern, N is a number, M a signed one in brackets, S a side's name and _ any spacing.
# Each goes with a word that its lines must hold, the commonest first.
_SHAPES: list[tuple[str, str, Callable[..., Token | tuple[Token, ...]]]] = [
    (
        "]",
        r"S_([+-]_\d{1,3}) in ([^\[]+)\[_N_\]_\[_N_\]",
        lambda side, change, country, usa, ussr: it.Influence(
            _country(country), _side(side), _number(change), int(usa), int(ussr)
        ),
    ),
    ("event", r"event_:_(.*)", lambda card: it.EventHappens(_card(card)) if card else ()),
    ("ops", r"(place influence|coup|realignment|space race)_\(_N_ops?_\)_:?", _heading),
    ("target", r"target_:_(.+)", lambda country: says.Target(_country(country))),
    ("military", r"S military ops to N", lambda side, n: it.MilitaryOps(_side(side), int(n))),
    (
        "score is",
        r"(?:S gains N_vps?|no vps? awarded)_\._score is (?:even|S N)_\.?",
        _points,
    ),
    (
        "defcon",
        r"defcon (improves|degrades) to N",
        lambda verb, level: it.DefconLevel(int(level), verb == "improves"),
    ),
    ("]", r"(success|failure)_:_N_\[_\+_N_M?_-_2_[x×]_N_=_(-?_\d{1,3})_\]", _coup),
    (
        "chooses",
        r"S chooses (.+) is now in play_\.?",
        lambda side, card: (says.Choice(_side(side), None), it.Effect(_card(card), True)),
    ),
    (
        "in play",
        r"(.+) is (now|no longer) in play_\.?",
        lambda card, word: it.Effect(_card(card), word == "now"),
    ),
    ("rolls", r"S rolls N(?:_M_=_(-?\d{1,3}))?", _realignment),
    (
        "no cards",
        r"S has no cards(?: in hand)?(?: to (?:reveal|discard))?(?: from hand)?_\.?",
        lambda side: it.NoCards(_side(side)),
    ),
    ("returns", r"S returns (.+) to S", _returns),
    (
        "s ",
        r"S (headlines|reveals|plays|discards) (.+?)(?: from hand)?",
        lambda side, action, card: it.CardSeen(_side(side), action, _card(card)),
    ),
    (
        "die roll",
        r"die roll_:_N_-+_(success|failed)_!?_\(_needed N or less_\)",
        lambda die, word, needed: says.Rolled(
            int(die), it.Roll("space", word == "success", int(needed), 0)
        ),
    ),
    (
        "advances",
        r"S advances to N in the space race_\.?",
        lambda side, box: it.Advance(_side(side), int(box)),
    ),
    ("war in", r"war in (.+)", lambda country: says.Target(_country(country), is_war=True)),
    # Where a wrapped line begins with ">", that was taken for quoting.
    (":", r"(victory|defeat)_:_N_M?_(>?=|<)_N", _war),
    ("trap roll", r"trap roll_:_N_(<=|>)_N_-+_trap (escaped|remains in effect)", _trap),
    ("reshuffle", r"\*?_reshuffle_\*?", it.Reshuffle),
    (
        "olympics",
        r"S chooses to (participate|boycott)(?: in)? the olympics",
        lambda side, option: says.Choice(_side(side), option),
    ),
    (
        "chooses",
        r"S chooses(?: (?:the )?(.+))?",
        lambda side, region: says.Choice(_side(side), region and _region(region)),
    ),
    ("wins by", r"S wins by (.+)", _winner),
    ("tie", r"tie_!?", lambda: says.Winner(None, None)),
    (
        "influence",
        r"(?:handicap influence|additional influence from bidding)_:_(?:S_\+_N|none|\+?0)",
        lambda side, n: says.Setting("handicap", _side(side), int(n)) if side else (),
    ),
    ("scenario", r"scenario_:_(.+)", _scenario),
    ("optional", r"optional cards added", lambda: says.Setting("optional-cards")),
    ("time per", r"time per player_:(?:_\d+)?(?:_[a-z]+)?", tuple),
    # What one archive of logs adds of its own.
    ("", r"replay \d+|data.source_=_[^ ]*|-+ turn .*-|(?:\[(?:score|defcon) [^\]]*\]_)+", tuple),
]
_SIGNS = {
    "N": r"(\d{1,3})",
    "M": r"(?:\( ?([+-] ?\d{1,3}) ?\))",
    "S": r"([^\W\d][^\d\[:+]{0,30}?)",
    "_": " ?",
}


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"[NMS]|_", lambda sign: _SIGNS[sign[0]], pattern))


_BODIES = [(word, _compiled(pattern).fullmatch, make) for word, pattern, make in _SHAPES]
_ROUND = _compiled(r"turn N_,_S_ar_N(?:_:([^:]*)(?::_(.*))?)?").fullmatch
_HEADLINE = _compiled(r"turn N_,_headline phase(?:_:([^:]*)(?::_(.*))?)?").fullmatch
_CLEANUP = _compiled(r"(?:turn \d{1,3}_,_cleanup|:)(?:_:)*_(.*)").fullmatch
_SETUP = re.compile(r"setup(?: ?:)+ ?", re.IGNORECASE).match
_PLAYER = re.compile(r"(.*?) ?will play as (.+?)\.?", re.IGNORECASE).fullmatch
_BID = re.compile(r".+ bids \d{1,3} influence for [^ ]+", re.IGNORECASE).fullmatch
_TYPESET = str.maketrans({"≥": ">=", "≤": "<="} | dict.fromkeys("‐‑‒–—―−", "-"))
# What is left of these lines, if the text stops within them, can still be read.
_MAY_GO_ON = re.compile(r"(?i)(?:score is \w+ \d+|rolls \d|[: ]che)$").search


def may_be_cut(text: str) -> bool:
    """Whether the last line may be the beginning of a longer one."""
    return bool(_MAY_GO_ON(text[-MAX_LINE_LENGTH:].rstrip()))


def tokenize(text: str) -> list[AnyLine]:
    found: list[AnyLine] = []
    body = text.lstrip("\n")
    first = len(text) - len(body) + 1
    lines = body.split("\n" if "\n" in text else "\r")
    try:
        for number, line in enumerate(lines, first):
            for token in tokens_of(line):
                found.append(LogLine(token, number))
    except (Unreadable, _UnknownName) as error:
        is_last = not "".join(lines[number - first + 1 :]).strip() and bool(found)
        advice = ". If the log was cut off within this line, delete it" if is_last else ""
        raise Unreadable(error.cause + advice, line=number) from None
    if len(found) > MAX_LINES:
        cause = f"a log of one game has at most {MAX_LINES:,} lines"
        raise Unreadable(cause, line=found[MAX_LINES].number)
    return found


def is_readable(line: str) -> bool:
    try:
        tokens_of(line)
    except (Unreadable, _UnknownName):
        return False
    return True


# Games share most of their lines.
@lru_cache(maxsize=20_000)
def tokens_of(line: str) -> tuple[Token, ...]:
    line = " ".join(line.split())
    if len(line) > MAX_LINE_LENGTH:
        raise Unreadable(f"this is too long for a line of a Playdek log: {quoted(line)}")
    plain = (line if line.isascii() else line.translate(_TYPESET)).lower()
    if plain.startswith(("turn ", ":")):
        if header := _header(plain):
            return (header[0], *tokens_of(header[1])) if header[1] else (header[0],)
    elif opening := plain.startswith("setup") and _SETUP(line):
        return tokens_of(line[opening.end() :])
    if "will play as " in plain and (player := _PLAYER(line)):
        return (says.Setting("player", _side(player[2]), player[1]),)
    if " bids " in plain and _BID(line):
        return (says.Setting("remark", None, line),)
    for word, match, make in _BODIES:
        if word in plain and (found := match(plain)):
            made = make(*found.groups())
            return made if isinstance(made, tuple) else (made,)
    if line:
        raise Unreadable(f"this is not a line of a Playdek log: {quoted(line)}")
    return ()


def _is_body(field: str) -> bool:
    """Newer logs leave out an empty field, so a round without a card has its body in that place."""
    phrases = ("score is", " discards ", " has no cards", "defcon improves")
    return field.endswith(("]", "in play.")) or any(phrase in field for phrase in phrases)


def _header(line: str) -> tuple[Token, str | None] | None:
    """The header's own token, and the first line of its body."""
    if found := _ROUND(line):
        turn, side, number, card, body = found.groups()
        if card and body is None and _is_body(card):
            card, body = None, card
        card = _card(card) if card and card.strip() else None
        return says.RoundHeader(int(turn), _side(side), int(number), card), body
    if found := _HEADLINE(line):
        turn, cards, body = found.groups()
        names = [name for name in (cards or "").split("&") if name.strip()]
        return says.HeadlineHeader(int(turn), [*map(_card, names)]), body
    if found := _CLEANUP(line):
        return says.LastHeader() if line.startswith(":") else it.TurnEnds(), found[1]
    return None
