"""The lines of play. Each may begin with its side, which is otherwise the one that is to move."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from referee.errors import Unreadable
from referee.notation.phrase import Words
from referee.notation.verbs import RecordDraft, Verb
from referee.reading.spelling import quoted
from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.asks import Ask
from referee.twilight_struggle.cards import CARDS, SCORING, card_name
from referee.twilight_struggle.countries import COUNTRIES, REGIONS, Country, country_name
from referee.twilight_struggle.notation import names
from referee.twilight_struggle.notation.moment import Moment, add, moment_of
from referee.twilight_struggle.notation.names import accept_side, skip
from referee.twilight_struggle.notation.start import before_the_first_move, with_what_is_implied
from referee.twilight_struggle.record import TwilightMove
from referee.twilight_struggle.rules.cardplay import UN

Side = Superpower | None
# Reads the rest of a line and writes its moves down. It returns the draft that follows them.
Reader = Callable[[Words, RecordDraft, Side], RecordDraft]

_ROLLING = ("roll", "rolls", "rolled", "rolling", "die", "dice", "with", "on", "a", "an", "of")
_OPTIONS = ("participate", "boycott", "end-game", "reshuffle")


def _make(
    draft: RecordDraft,
    kind: type[do.Action],
    side: Side,
    build: Callable[[Moment], TwilightMove],
) -> RecordDraft:
    draft = before_the_first_move(draft, kind, side)
    moment = moment_of(draft, kind, side)
    move = build(moment)
    return add(with_what_is_implied(draft, move), *moment.implied, move)


def _simple(draft: RecordDraft, kind: Any, side: Side, *fields: object, **more: Any) -> RecordDraft:
    """A move whose words mean the same at any moment."""
    return _make(draft, kind, side, lambda moment: kind(moment.side, *fields, **more))


def _die(words: Words) -> int | None:
    """A die that is left out was not seen."""
    skip(words, *_ROLLING)
    return None if skip(words, "?") else words.accept_number()


def _dice(words: Words, roller: Superpower) -> dict[Superpower, int | None] | None:
    """The roller's first, unless each die comes after its side."""
    skip(words, *_ROLLING)
    if len(pair := words.peek().replace("/", "-").split("-")) == 2:
        words.take("the dice")
        return _dice(Words(pair, {}), roller)
    dice: dict[Superpower, int | None] = {}
    while len(dice) < len(SUPERPOWERS) and _is_at_a_die(words):
        side = accept_side(words) or (OPPONENT[next(iter(dice))] if dice else roller)
        if side in dice:
            raise Unreadable("each side rolls one die")
        dice[side] = _die(words)
        skip(words, "to", "vs", "v", "against", "and")
    return {side: dice.get(side) for side in SUPERPOWERS} if dice else None


def _is_at_a_die(words: Words) -> bool:
    ahead = Words(words.ahead(4), {})
    accept_side(ahead)
    skip(ahead, *_ROLLING)
    return ahead.peek().isdecimal() or ahead.peek() == "?"


def _clock(words: Words) -> dict[str, int]:
    """When a move says that it was made, as in "turn 4 round 2"."""
    return {key: words.number(f"the {key}") for key in ("turn", "round") if skip(words, key)}


def _is_partial(words: Words) -> tuple[Words, bool]:
    rest = words.rest()
    is_partial = [word.lower() for word in rest[-1:]] == ["partial"]
    return Words(rest[:-1] if is_partial else rest, {}), is_partial


def _headline(words: Words, draft: RecordDraft, side: Side) -> RecordDraft:
    return _simple(draft, do.Headline, side, names.read_card(words), **_clock(words))


def _play(words: Words, draft: RecordDraft, side: Side) -> RecordDraft:
    """The card's use may follow on the same line."""
    card = names.read_card(words)
    draft = _simple(draft, do.Play, side, card, **_clock(words))
    side = draft.record.moves[-1].by
    while words:
        if card == UN and skip(words, "with", "on", "+"):
            return _play(words, draft, side)
        if skip(words, "for", "as", "its", "the", "an", "a", "to", "and", "then", "ops", "first"):
            continue
        if not words.is_at([*_USES]):
            raise Unreadable(f"did not expect {quoted(words.peek())} after {card_name(card)}")
        use = words.expect("use", [*_USES])
        if use == "event" and card in SCORING:
            continue
        draft = _USES[use](words, draft, side)
    return draft


def _event(words: Words, draft: RecordDraft, side: Side) -> RecordDraft:
    """With a card, it is played for its event."""
    if skip(words, "first") or not words:
        return _simple(draft, do.Event, side)
    return _play(Words([names.read_card(words), "event", *words.rest()], {}), draft, side)


def _pass(words: Words, draft: RecordDraft, side: Side) -> RecordDraft:
    return _simple(draft, do.Pass, side, **_clock(words))


def _escape(words: Words, draft: RecordDraft, side: Side) -> RecordDraft:
    skip(words, "with")
    return _simple(draft, do.Escape, side, names.read_card(words), _die(words), **_clock(words))


def _shift(kind: Any, words: Words, draft: RecordDraft, side: Side) -> RecordDraft:
    words, is_partial = _is_partial(words)
    is_nothing = skip(words, "nothing", "none")
    if not (amounts := names.read_amounts(words)) and not is_nothing:
        raise Unreadable("the country is missing")

    def build(moment: Moment) -> TwilightMove:
        influence = Counter[Country]()
        for country, points in amounts:
            influence[country] += _portion(moment.ask, kind, country) if points is None else points
        move: TwilightMove = kind(moment.side, dict(influence), is_partial)
        return move

    return _make(draft, kind, side, build)


def _portion(ask: Ask | None, kind: type, country: Country) -> int:
    """What a country without a number takes: 1, or all that an event puts there or takes."""
    sign = 1 if kind is do.Place else -1
    for quota in ask.quotas if ask else ():
        if quota.sign == sign and country in quota.limits:
            if not isinstance(points := quota.portion(country), int):
                raise Unreadable(f"say how many points that is in {country_name(country)}")
            return points
    return 1


def _target(words: Words) -> Country | None:
    return None if skip(words, "?") else names.read_country(words)


def _coup(words: Words, draft: RecordDraft, side: Side) -> RecordDraft:
    return _simple(draft, do.Coup, side, _target(words), _die(words))


def _realign(words: Words, draft: RecordDraft, side: Side) -> RecordDraft:
    country = _target(words)
    return _make(
        draft, do.Realign, side, lambda m: do.Realign(m.side, country, _dice(words, m.side))
    )


def _space(words: Words, draft: RecordDraft, side: Side) -> RecordDraft:
    skip(words, "race")
    if not _is_at_a_die(words) and (card := names.accept_card(words)):
        draft = _simple(draft, do.Play, side, card)
    elif not draft.record.moves:
        raise Unreadable('name the card; a place on the track is given as "box usa 3"')
    return _simple(draft, do.Space, side, _die(words))


def _war(words: Words, draft: RecordDraft, side: Side) -> RecordDraft:
    """A war with one possible target need not name it."""
    named = names.read_country(words) if words and not _is_at_a_die(words) else None

    def build(moment: Moment) -> TwilightMove:
        choices = moment.ask.choices if moment.ask else ()
        if not (named or len(choices) == 1):
            raise Unreadable("the country is missing")
        return do.War(moment.side, named or choices[0], _die(words))

    return _make(draft, do.War, side, build)


def _contest(words: Words, draft: RecordDraft, side: Side) -> RecordDraft:
    """A side that comes first may be that of a die, or the winner, rather than the mover."""
    is_mover = side and (
        words.peek().lower() in ("", "tie") or accept_side(Words(words.ahead(2), {}))
    )
    if side and not is_mover:
        words, side = Words([side, *words.rest()], {}), None

    def build(moment: Moment) -> TwilightMove:
        dice = _dice(words, moment.side)
        winner = "tie" if skip(words, "tie", "tied") else accept_side(words)
        skip(words, "wins", "won")
        return replace(do.Contest(moment.side, dice), winner=winner)

    return _make(draft, do.Contest, side, build)


def _choose(words: Words, draft: RecordDraft, side: Side) -> RecordDraft:
    if skip(words, "?"):
        return _simple(draft, do.Choose, side, None)
    skip(words, "to")
    option = words.accept(*_OPTIONS) or names.accept_area(words) or names.accept_country(words)
    if option not in (*_OPTIONS, *REGIONS, *COUNTRIES):
        raise Unreadable(f"the choice is a region, a country or one of {', '.join(_OPTIONS)}")
    return _simple(draft, do.Choose, side, option)


def _option(option: str, words: Words, draft: RecordDraft, side: Side) -> RecordDraft:
    skip(words, "the", "game", "games", "olympic", "olympics")
    return _simple(draft, do.Choose, side, option)


def _take(words: Words, draft: RecordDraft, side: Side) -> RecordDraft:
    return _simple(draft, do.Take, side, names.read_card(words))


def _discard(words: Words, draft: RecordDraft, side: Side) -> RecordDraft:
    """With a die after the card, it is an attempt to escape a trap."""
    words, is_partial = _is_partial(words)
    cards = [] if skip(words, "nothing", "none") else [names.read_card(words)]
    if cards and _is_at_a_die(words):
        return _escape(Words([*cards, *words.rest()], {}), draft, side)
    skip(words, "and", "&")
    return _simple(draft, do.Discard, side, [*cards, *names.read_cards(words)], is_partial)


def _reveal(words: Words, draft: RecordDraft, side: Side) -> RecordDraft:
    words, is_partial = _is_partial(words)
    is_unseen = skip(words, "?", "hand", "its") or not words
    skip(words, "nothing", "none")
    cards = names.read_cards(words)
    return _simple(draft, do.Reveal, side, None if is_unseen and not cards else cards, is_partial)


def _lift(words: Words, draft: RecordDraft, side: Side) -> RecordDraft:
    """It answers no decision, but its country shows whose it is."""
    skip(words, "the", "crisis", "cmc", "with", "2")
    country = names.read_country(words)
    side = side or ("ussr" if country == "cuba" else "usa")
    return add(before_the_first_move(draft, do.Lift, None), do.Lift(side, country))


def _kept(words: Words, draft: RecordDraft, side: Side) -> RecordDraft:
    if side is None:
        raise Unreadable('say whose hand it is, as in "ussr kept Asia Scoring"')
    is_unnamed = skip(words, "a", "scoring", "card") or not words
    move = do.Hold(side, None if is_unnamed else names.read_card(words))
    return add(with_what_is_implied(before_the_first_move(draft, do.Hold, None), move), move)


def _apply(read: Reader, words: Words, draft: RecordDraft) -> None:
    read(words, draft, accept_side(words))


_USES: dict[str, Reader] = {
    "event": lambda _, draft, side: _simple(draft, do.Event, side),
    "place": partial(_shift, do.Place),
    "coup": _coup,
    "realign": _realign,
    "space": _space,
}


def _verb(
    usage: str, example: str, read: Reader, completions: Sequence[str] = (), short: str = ""
) -> Verb:
    return Verb(usage, example, partial(_apply, read), completions, short)


_CARDS, _COUNTRIES = [*CARDS], [*COUNTRIES]
MOVE_VERBS = (
    _verb("headline CARD", "usa headlines Defectors", _headline, _CARDS, "hl"),
    _verb("play CARD [USE]", "play Decol coup iran 4", _play, [*_CARDS, *_USES, *_COUNTRIES], "p"),
    _verb("event [CARD]", "event CIA", _event, _CARDS, "e"),
    _verb(
        "place COUNTRY [N] ...",
        "place poland 4 EG 2",
        partial(_shift, do.Place),
        _COUNTRIES,
        "add setup",
    ),
    _verb("remove COUNTRY [N] ...", "remove 2 from italy", partial(_shift, do.Remove), _COUNTRIES),
    _verb("coup COUNTRY [DIE]", "coup iran 4", _coup, _COUNTRIES, "c"),
    _verb("realign COUNTRY [DIE DIE]", "realign cuba 5 2", _realign, _COUNTRIES, "r"),
    _verb("space [CARD] [DIE]", "space Fidel 3", _space, _CARDS),
    _verb("war [COUNTRY] [DIE]", "war pakistan 5", _war, _COUNTRIES, "invade"),
    _verb("escape CARD [DIE]", "escape NATO 3", _escape, _CARDS),
    _verb("contest DIE DIE | SIDE wins", "contest usa 3 ussr 6", _contest, SUPERPOWERS),
    _verb("participate", "participate", partial(_option, "participate")),
    _verb("boycott", "ussr boycotts", partial(_option, "boycott")),
    _verb("end-game", "usa ends the game", partial(_option, "end-game"), short="end"),
    _verb("choose REGION | COUNTRY | reshuffle", "choose europe", _choose, [*REGIONS, "reshuffle"]),
    _verb("take CARD", "take Bury You", _take, _CARDS, "draw"),
    _verb("discard CARD...", "discard NATO", _discard, _CARDS),
    _verb("reveal [CARD...]", "reveal Fidel, Che", _reveal, _CARDS, "show"),
    _verb("pass", "pass", _pass, short="decline"),
    _verb("lift COUNTRY", "lift turkey", _lift, ("cuba", "turkey", "west-germany")),
    _verb("kept [CARD]", "ussr kept Asia Scoring", _kept, [*SCORING], "keep"),
)
