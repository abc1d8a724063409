"""A log as a record.

The log does not mark which lines are choices and which are consequences, and it is silent when a
side declines. So the rules are run alongside it: a line that they have already worked out becomes
a stated outcome, and any other is read as the answer to the decision that they are waiting for.
"""

from msgspec.structs import replace

from referee.errors import Unreadable
from referee.game import Game, Transcript
from referee.record import OPPONENT, Claim, Forfeit, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import CARDS, SCORING, card_name
from referee.twilight_struggle.outcomes import (
    AnyOutcome,
    CardSeen,
    Effect,
    EventHappens,
    Outcome,
    Points,
    TurnEnds,
)
from referee.twilight_struggle.playdek import answers, operations
from referee.twilight_struggle.playdek import tokens as says
from referee.twilight_struggle.playdek.cursor import Cursor
from referee.twilight_struggle.playdek.draft import Draft, Stuck
from referee.twilight_struggle.playdek.lines import tokenize
from referee.twilight_struggle.playdek.tokens import Token
from referee.twilight_struggle.rules.cardplay import UN, WARS
from referee.twilight_struggle.rules.hands import HELD
from referee.twilight_struggle.rules.rounds import TRAPS
from referee.twilight_struggle.state import Table

_UN_EVENT = EventHappens(UN)


def read_log(game: Game[do.TwilightRecord, Table], text: str) -> Transcript:
    tokens, lines = tokenize(text)
    return transcribe(game, _preamble(tokens, lines), tokens, lines)


def transcribe(
    game: Game[do.TwilightRecord, Table],
    start: do.TwilightRecord,
    tokens: list[Token],
    lines: list[int],
) -> Transcript:
    """Add the moves that the tokens tell to a record that has none."""
    kept = [at for at, token in enumerate(tokens) if type(token) is not says.Setting]
    log = Cursor(Draft(game, start), [tokens[at] for at in kept], [lines[at] for at in kept])
    try:
        while log.token is not None:
            _read_on(log)
        log.draft.cut_short(log.line)
    except Stuck:
        if log.token is not None:
            log.notes.append(
                f"The move on line {log.draft.entries[-1].line} cannot be carried out, "
                "so the record stops there."
            )
    entries = log.draft.entries
    record = replace(
        start,
        options=replace(start.options, outcomes="all"),
        moves=[entry.finished() for entry in entries],
        result=_claim(log.tokens[-1]) if log.tokens else None,
    )
    return Transcript(record, [entry.line for entry in entries], log.notes)


def _preamble(tokens: list[Token], lines: list[int]) -> do.TwilightRecord:
    players: dict[Superpower, str] = {}
    handicap: dict[Superpower, int] = {}
    remarks, has_optional_cards, has_begun = [], False, False
    for token, line in zip(tokens, lines, strict=True):
        if type(token) is not says.Setting:
            has_begun = has_begun or type(token) is says.HeadlineHeader
        elif has_begun or (token.kind == "player" and token.side in players):
            raise Unreadable("this line belongs once in a log, in its set-up", line=line)
        elif token.kind == "player" and token.side:
            players[token.side] = token.value
        elif token.kind == "handicap" and token.side:
            handicap[token.side] = min(handicap.get(token.side, 0) + token.value, 999)
        elif token.kind == "optional-cards":
            has_optional_cards = True
        else:
            remarks.append(token.value)
    return do.TwilightRecord(
        players=players or None,
        notes=remarks or None,
        options=do.Options(has_optional_cards, flower_power_with_un=_un_war_costs_vp(tokens)),
        setup=do.Setup(handicap),
    )


def _un_war_costs_vp(tokens: list[Token]) -> bool:
    """Whether the app was seen to apply Flower Power to the partner of UN Intervention."""
    for at, token in enumerate(tokens):
        if token == _UN_EVENT:
            lines = tokens[at + 1 : at + 4]
            is_war = any(CardSeen("usa", "plays", war) in lines for war in WARS)
            if is_war and any(type(line) is Points and line.gain == 2 for line in lines):
                return True
    return False


def _claim(last: Token) -> Claim[Superpower] | None:
    if not isinstance(last, says.Winner):
        return None
    return Claim(last.side, ended_by=last.ended_by) if last.side else Claim(outcome="draw")


def _read_on(log: Cursor) -> None:
    """Read at least one token, or make at least one move."""
    token = log.token
    if isinstance(token, Outcome):
        if log.draft.account_for(token, log.line):
            log.advance()
        else:
            _unexplained(log, token)
    elif isinstance(token, says.Winner):
        _ending(log, token)
    elif isinstance(token, says.OpsHeading):
        operations.operate(log, token)
    elif isinstance(token, says.Target):
        operations.strike(log, token)
    elif isinstance(token, says.Rolled):
        log.refuse(token.outcome)
    elif isinstance(token, says.Choice):
        if log.ask.topic == "option" or not answers.pass_over(log):
            log.add(do.Choose(token.side, token.option), log.advance())
    elif not answers.pass_over(log):
        _header(log, token)


def _header(log: Cursor, token: Token | None) -> None:
    if isinstance(token, says.RoundHeader):
        _round(log, token)
    elif isinstance(token, says.HeadlineHeader):
        _headlines(log, token)
    elif log.table.result is None and log.ask.topic != "headline":
        log.refuse(TurnEnds())
    else:
        log.advance()


def _unexplained(log: Cursor, outcome: AnyOutcome) -> None:
    if operations.lift_crisis(log):
        return
    if _is_final_total(log, outcome) or log.draft.misstate(outcome, log.line):
        log.advance()
    elif not answers.answer(log, outcome) and not answers.pass_over(log):
        last = log.tokens[-1]
        is_held = isinstance(last, says.Winner) and last.ended_by == HELD
        if is_held and isinstance(outcome, CardSeen) and outcome.action == "reveals":
            log.draft.cut_short(log.line)
            log.add(do.Hold(outcome.side, outcome.card), log.advance())
        elif isinstance(outcome, Effect) and _is_display(log, outcome):
            log.notes.append(
                f"Line {log.advance()} takes {card_name(outcome.card)} out of the app's display. "
                "By the rules nothing ends there, so the line has no effect."
            )
        else:
            log.refuse(outcome)


def _is_display(log: Cursor, effect: Effect) -> bool:
    """The app also says "no longer in play" of a lasting event that it merely stops showing."""
    has_lasted = CARDS[effect.card].lasts and log.draft.has_stated(EventHappens(effect.card))
    return bool(has_lasted) and not effect.in_play


def _is_final_total(log: Cursor, points: AnyOutcome) -> bool:
    """Final scoring is one net line, which may take in the last turn's VP for Military Ops."""
    result, penalty = log.table.result, log.table.penalty
    if not (isinstance(points, Points) and isinstance(penalty, Points)):
        return False
    if not (result and result.ended_by == "final-scoring" and log.draft.is_unstated(penalty)):
        return False
    net = _usa_gain(points) - _usa_gain(penalty)
    scored = replace(points, side="usa" if net > 0 else "ussr" if net else "none", gain=abs(net))
    return log.draft.account_for(scored, log.line)


def _usa_gain(points: Points) -> int:
    return (points.gain or 0) * (1 if points.side == "usa" else -1)


def _round(log: Cursor, header: says.RoundHeader) -> None:
    side, turn, number, card = header.side, header.turn, header.round, header.card
    table, line = log.table, log.advance()
    log.draft.close()
    if card is None:
        is_due = (log.ask.topic, log.ask.side, table.turn, table.round) == (
            ("round", side, turn, number)
        )
        # An empty last entry may be a round that was begun and never played.
        if not (log.is_at_end and (is_due or table.result)):
            log.add(do.Pass(side, turn=turn, round=number), line)
        return
    log.are_ops_to_come = CARDS[card].side == OPPONENT[side]
    is_trapped = TRAPS[side] in table.effects
    is_cut = log.is_at_end or (isinstance(log.token, Points) and log.peek(1) is None)
    if is_trapped and card not in SCORING and (is_cut or _discards_next(log)):
        log.add(do.Escape(side, card, log.claim_trap_die(), turn=turn, round=number), line)
    else:
        log.add(do.Play(side, card, turn=turn, round=number), line)


def _discards_next(log: Cursor) -> bool:
    """We Will Bury You may be paid first."""
    token = log.peek(isinstance(log.token, Points))
    return isinstance(token, CardSeen) and token.action == "discards"


def _headlines(log: Cursor, header: says.HeadlineHeader) -> None:
    line = log.advance()
    # The turn's rise in DEFCON and its reshuffle are printed under the header.
    while isinstance(log.token, Outcome) and not isinstance(log.token, CardSeen):
        if log.draft.account_for(log.token, log.line) or log.draft.misstate(log.token, log.line):
            log.advance()
        else:
            log.refuse(log.token)
    if log.is_at_end:
        log.draft.cut_short(line)
    log.draft.close()
    log.are_ops_to_come = False
    for card in header.cards:
        shown = log.token
        side = shown.side if isinstance(shown, CardSeen) else log.ask.side or "ussr"
        log.add(do.Headline(side, card, turn=header.turn), line)
        if isinstance(shown, CardSeen):
            log.draft.state_of_last(shown, log.advance())
        elif log.is_at_end:
            log.draft.cut_short(line)


def _ending(log: Cursor, winner: says.Winner) -> None:
    if log.peek(1) is not None:
        raise Unreadable("the log goes on after naming its winner", line=log.line)
    table = log.table
    if (
        table.result is None
        and log.ask.card == "wargames"
        and winner.ended_by in ("wargames", None)
    ):
        answers.end_by_wargames(log)
    if winner.ended_by in ("final-scoring", HELD) and answers.pass_over(log):
        return
    log.draft.cut_short(log.line)
    log.draft.close()
    line = log.advance()
    if winner.side and winner.ended_by == "forfeit" and table.result is None:
        log.add(Forfeit(OPPONENT[winner.side], "as the app records"), line)
    elif winner.side and winner.ended_by == HELD:
        log.add(do.Hold(OPPONENT[winner.side]), line)
