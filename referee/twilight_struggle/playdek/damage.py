"""Telling an accident that befell a log from a wrong figure, and that from a player's foul.

An accident leaves a sign: lines that stand twice, or a side that does less than it could. The sign
explains a flaw if a later total jumps by what is missing, or if the log reads on past the flaw once
it is mended there. A mended log is only ever evidence: no verdict is given on it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import Illegal
from referee.game import Game
from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import SCORING, Card, card_name
from referee.twilight_struggle.countries import COUNTRIES, Country, country_name
from referee.twilight_struggle.outcomes import CardSeen, DefconLevel, Influence
from referee.twilight_struggle.playdek import entries as says
from referee.twilight_struggle.playdek.draft import DraftMove
from referee.twilight_struggle.playdek.entries import AnyLine, Entry, LogLine, Token, change_of
from referee.twilight_struggle.playdek.interpretation import Interpretation
from referee.twilight_struggle.rules import placement
from referee.twilight_struggle.state import Table
from referee.words import side_name

# More than a coup or a realignment can move.
_ANY_AMOUNT = 12
# Nearly every log has these lines.
_USUAL_SETTINGS = {
    says.Setting("optional-cards"): "the optional cards",
    says.Setting("handicap", "usa", 2): "a handicap of 2",
}


class Accident(Struct, frozen=True):
    """What may have befallen a log near a line. Without `mended` lines to try, it is certain."""

    cause: str
    number: int
    mended: list[AnyLine] | None = None


class _Shortfall(Struct, frozen=True):
    """A move that does less than it could, as it would seem to if lines after `number` were lost.

    `room` holds the most by which those lines could have changed a side's influence in a country.
    """

    made: DraftMove
    number: int
    room: list[tuple[Superpower, Country, int]]
    lost_lines: list[Token]

    def __str__(self) -> str:
        side, card = side_name(self.made.move.by), self.made.ask.card
        what = f"all that {card_name(card)} allows" if card else "its discard of a held card"
        return f"lines seem to be lost here: the {side} does not use {what}"


class Evidence:
    """A log's lines, and the moves read from them up to the end of the first flawed entry."""

    def __init__(
        self,
        game: Game[do.TwilightRecord, Table],
        start: do.TwilightRecord,
        lines: list[AnyLine],
        made: Sequence[DraftMove],
        flawed: Entry,
    ) -> None:
        self._game, self._start = game, start
        self._lines, self._made, self._flawed = lines, made, flawed
        self._first_totals = game.start(start).influence
        self._totals: dict[Country, list[LogLine[Influence]]] = {each: [] for each in COUNTRIES}
        for line in lines:
            if isinstance(token := line.token, Influence):
                self._totals[token.country].append(LogLine(token, line.number))

    def accidents(self, *, may_be_cut: bool, is_illegal: bool) -> Iterator[Accident]:
        """Those of which there is a sign, the surest first."""
        yield from self._repeats()
        if may_be_cut and self._flawed.is_last:
            last = self._lines[-1].number
            whole = [line for line in self._lines if line.number < last]
            yield Accident("the log seems to be cut off within this line", last, whole)
        for setting, name in _USUAL_SETTINGS.items() if self._start.players else ():
            if not any(getattr(line.token, "kind", None) == setting.kind for line in self._lines):
                cause = f"the set-up seems to have lost its line for {name}"
                yield Accident(cause, 1, [LogLine(setting, 1), *self._lines])
        if is_illegal:
            shortfalls = list(self._shortfalls())[::-1]
            for shortfall in shortfalls:
                yield from self._jumps_after(shortfall)
            effect = f"without them line {self._flawed.number} does not fit"
            yield from self._put_back(shortfalls, effect)

    def lost_placements(self) -> Iterator[Accident]:
        """The lines that may have stood where a side leaves Ops unspent."""
        unspent = [each for each in self._shortfalls() if each.made.ask.topic == "use"]
        return self._put_back(unspent[::-1], "they could change the winner")

    def _put_back(self, shortfalls: Sequence[_Shortfall], effect: str) -> Iterator[Accident]:
        for shortfall in shortfalls:
            at = sum(line.number <= shortfall.number for line in self._lines)
            cause = f"{shortfall}, and {effect}"
            for token in shortfall.lost_lines:
                mended = self._lines.copy()
                mended.insert(at, LogLine(token, shortfall.number + 1))
                yield Accident(cause, shortfall.number, mended)

    def cast_doubt(self, flawed: Interpretation) -> None:
        """Clear a side of a forbidden choice that the log's other figures do not bear out."""
        for made in flawed.draft.made:
            if made.is_foul and isinstance(made.move, do.Action):
                against = [] if flawed.is_refused else flawed.mismatches.wrong_figures
                for country in getattr(made.move, "influence", ()):
                    jump = self._jump(country, _last_line(made))
                    against = [*against, jump[0]] if jump else against
                if against:
                    doubt = (
                        f"But the figures on line {min(against)} do not agree with this move, so "
                        "no player is named: the log was altered, or the app miscounted."
                    )
                    made.move = replace(made.move, doubt=doubt)

    def _repeats(self) -> Iterator[Accident]:
        """Runs of lines that begin again in the flawed entry, or with the header after it."""
        lines, following = self._lines, self._flawed.next
        tokens = [line.token for line in lines]
        end = following.number if following else lines[-1].number
        for again, line in enumerate(lines):
            if not self._flawed.number <= line.number <= end:
                continue
            for first in reversed(range(again)):
                stop = 2 * again - first
                if tokens[first] == line.token and tokens[first:again] == tokens[again:stop]:
                    top, bottom = lines[first].number, lines[again - 1].number
                    span = f"line {top}" if top == bottom else f"lines {top} to {bottom}"
                    cause = f"the log repeats {span} here, as when two pasted parts overlap"
                    yield Accident(cause, line.number, lines[:again] + lines[stop:])

    def _jump(self, country: Country, number: int) -> tuple[int, dict[Superpower, int]] | None:
        """The first line after this one with the country's totals, if they jump, and by what."""
        before = tuple(self._first_totals[side][country] for side in SUPERPOWERS)
        for line in self._totals[country]:
            step = change_of(line.token)
            if line.number <= number:
                before = step.after
                continue
            by = {side: b - a for side, a, b in zip(SUPERPOWERS, before, step.before, strict=True)}
            return (line.number, by) if any(by.values()) else None
        return None

    def _jumps_after(self, shortfall: _Shortfall) -> Iterator[Accident]:
        for side, country, most in shortfall.room:
            if jump := self._jump(country, shortfall.number):
                number, change = jump[0], jump[1][side]
                # A total that jumps back again was merely wrong.
                if 0 < change / most <= 1 and not self._jump(country, number):
                    where = f"{side_name(side)} influence in {country_name(country)}"
                    cause = f"{shortfall}, and on line {number} {where} has jumped by {change}"
                    yield Accident(cause, shortfall.number)

    def _shortfalls(self) -> Iterator[_Shortfall]:
        table = self._game.start(self._start)
        table.overlooks_fouls = True
        cards = self._cards_at_issue()
        with suppress(Illegal):
            for made in self._made:
                number, room = _last_line(made), list(_room(table, made))
                unshown = [
                    _line_for(table, side, country, most)
                    for side, country, most in room
                    if abs(most) < _ANY_AMOUNT
                    and all(line.number <= number for line in self._totals[country][-1:])
                ]
                if (lost := [*unshown, *_other_lines(table, made, cards)]) or room:
                    yield _Shortfall(made, number, room, lost)
                self._game.play(table, [made.move])

    def _cards_at_issue(self) -> list[Card]:
        header = self._flawed.header
        cards = [line.token.card for line in self._flawed.lines if isinstance(line.token, CardSeen)]
        if isinstance(header, says.HeadlineHeader):
            cards += header.cards
        elif isinstance(header, says.RoundHeader) and header.card:
            cards.append(header.card)
        return list(dict.fromkeys(cards))


def _last_line(made: DraftMove) -> int:
    """The last line that tells of the move itself, and not of what followed from it."""
    return max((line.number for line in made.lines), default=made.number)


def _room(table: Table, made: DraftMove) -> Iterator[tuple[Superpower, Country, int]]:
    """The influence that a move leaves unplaced or unremoved."""
    move, ask, side = made.move, made.ask, made.move.by
    if not isinstance(move, do.Place | do.Remove | do.Pass):
        return
    chosen = {} if isinstance(move, do.Pass) else move.influence
    for quota in ask.quotas:
        is_chosen = not chosen or (quota.sign > 0) == isinstance(move, do.Place)
        if is_chosen and (left := quota.most - quota.count(chosen)) > 0:
            for country, limit in quota.limits.items():
                if country not in chosen:
                    most = limit if quota.whole else min(limit, left)
                    yield quota.side, country, quota.sign * most
    if ask.grant and do.Place in ask.accepts:
        left = placement.unspent(table, side, ask.grant, chosen)
        for country in placement.open_to_placement(table, side) if left > 0 else ():
            most = max(
                n for n in range(left + 1) if placement.cost(table, side, country, n) <= left
            )
            if most:
                yield side, country, most
    if ask.grant and isinstance(move, do.Pass):
        for country in ask.grant.within or COUNTRIES:
            if table.influence[OPPONENT[side]][country]:
                yield OPPONENT[side], country, -_ANY_AMOUNT
                yield side, country, -_ANY_AMOUNT


def _line_for(table: Table, side: Superpower, country: Country, change: int) -> Token:
    totals = {each: table.influence[each][country] for each in SUPERPOWERS}
    totals[side] += change
    return Influence(country, side, change, totals["usa"], totals["ussr"])


def _other_lines(table: Table, made: DraftMove, cards: Sequence[Card]) -> Iterator[Token]:
    """The lines of a choice that is not of influence, and that the log is silent on."""
    move, ask, side = made.move, made.ask, made.move.by
    named = len(getattr(move, "cards", None) or ())
    if isinstance(move, do.Contest) and move.winner == "tie":
        yield from (table.score_after(winner, 2) for winner in SUPERPOWERS)
    elif ask.topic == "defcon" and isinstance(move, do.Pass):
        yield from (DefconLevel(level, level > table.defcon) for level in ask.choices)
    elif ask.topic == "fetch" and isinstance(move, do.Pass):
        yield from (CardSeen(side, "reveals", card) for card in cards if card in ask.choices)
    elif ask.topic == "reveal" and named < ask.count[1]:
        yield from (CardSeen(side, "reveals", card) for card in SCORING)
    elif ask.topic in ("discard", "sift") and named < ask.count[1]:
        # Even a card that is never seen again changes the count of the deck.
        unseen = sorted(table.deck.pile if ask.topic == "sift" else table.deck.unseen)
        yield from (CardSeen(side, "discards", card) for card in [*cards, *unseen[:8]])
