"""A stand-in for the Playdek app: it writes a simulated game in the shapes of the app's log."""

from functools import cache
from random import Random

from referee.twilight_struggle import outcomes as it
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import CARDS
from referee.twilight_struggle.countries import country_name
from referee.twilight_struggle.game import GAME
from referee.words import title

SIDES = {"usa": "US", "ussr": "USSR"}
HEADINGS = {
    do.Place: "Place Influence",
    do.Coup: "Coup",
    do.Realign: "Realignment",
    do.Space: "Space Race",
}


@cache
def simulated_log(seed):
    record = GAME.simulate(Random(seed), {})
    return write_log(record), record


def write_log(record):
    table = GAME.start(record)
    lines = _preamble(record.setup) if record.setup else [""]
    moves = [move for move in record.moves if isinstance(move, do.Action)]
    opening = []
    for move, following in zip(moves, [*moves[1:], None], strict=True):
        ask, turn, number = table.ask, table.turn, table.round
        GAME.play(table, [move])
        body, turn_end, next_opening = _body(table, ask, move)
        if isinstance(move, do.Lift) and ask.topic == "round" and following:
            next_opening = body
        elif isinstance(move, do.Headline) and isinstance(following, do.Headline):
            cards = f"{name(move.card)} & {name(following.card)}"
            lines += ["", *_under(f"Turn {turn}, Headline Phase: {cards}", opening + body)]
        elif ask.topic == "round" and not isinstance(move, do.Lift):
            card = "" if isinstance(move, do.Pass) else name(move.card)
            lines += [
                "",
                *_under(f"Turn {turn}, {SIDES[move.by]} AR{number}: {card}", opening + body),
            ]
        elif lines[-1].endswith(":") and lines[-1].startswith("Turn") and body:
            lines += _under(lines.pop()[:-1], body)
        else:
            lines += body
        if turn_end is not None:
            lines += ["", *_under(f"Turn {turn}, Cleanup", turn_end)]
        opening = next_opening
    return "\n".join(lines) + "\n"


def _preamble(setup):
    lines = ["SETUP: Player 1 will play as USSR.", "Player 2 will play as USA."]
    lines += [f"Handicap influence: {SIDES[s]} +{n}" for s, n in setup.handicap.items()]
    return [*lines, "Scenario: Standard", "Optional Cards Added"]


def _under(header, body):
    return [f"{header}: {body[0]}", *body[1:]] if body else [f"{header}:"]


def _body(table, ask, move):
    """The lines of the move itself, of the turn's end, and of the next turn's start."""
    outcomes = list(table.outcomes)
    opening, turn_end = [], None
    if table.ask.topic == "headline" and not table.result and ask.topic != "headline":
        for kind in (it.Reshuffle, it.DefconLevel):
            if outcomes and isinstance(outcomes[-1], kind) and _opens_turn(move, outcomes[-1]):
                opening[:0] = say(outcomes.pop(), move)
    if it.TurnEnds() in table.mentions:
        turn_end = say(table.penalty, move) if table.penalty in table.mentions else []
        if table.result and table.result.ended_by == "final-scoring" and outcomes:
            is_final = isinstance(outcomes[-1], it.Points)
            turn_end += say(outcomes.pop(), move) if is_final and _scored(table) else []
    lines = _choice(table, ask, move)
    if isinstance(move, do.Play) and ask.topic == "keep":
        lines += [f"US plays {name(move.card)}"]
    early = []
    if ask.topic == "use" and type(move) in HEADINGS and outcomes[:1] == _protest(outcomes):
        early = [line for outcome in outcomes[:1] for line in say(outcome, move)]
        outcomes = outcomes[1:]
    return early + lines + [x for each in outcomes for x in say(each, move)], turn_end, opening


def _protest(outcomes):
    return [each for each in outcomes[:1] if isinstance(each, it.Points)]


def _scored(table):
    return table.mentions[-1] != it.Points("none", 0, table.leader(), abs(table.usa_lead))


def _opens_turn(move, outcome):
    if isinstance(outcome, it.Reshuffle):
        return True
    return outcome.improves and outcome.level != getattr(move, "level", None)


def _choice(table, ask, move):
    side, lines = SIDES[move.by], []
    ops = next((each for each in table.mentions if isinstance(each, it.Ops)), None)
    if ask.topic == "use" and not ops:
        return []
    if type(move) in HEADINGS and ops:
        number = ops.modified if isinstance(move, do.Coup | do.Space) else ops.printed
        lines.append(f"{HEADINGS[type(move)]} ({number} Ops):")
    match move:
        case do.Pass() if ask.topic == "use":
            lines.append(f"Place Influence ({ask.grant.printed} Ops):")
        case do.Coup() | do.Realign():
            lines.append(f"Target: {country_name(move.country)}")
        case do.War():
            lines.append(f"War in {country_name(move.country)}")
        case do.Discard() | do.Reveal():
            lines += [f"{side} {move.do}s {name(card)}" for card in move.cards]
            lines += [] if move.cards else [f"{side} has no cards to reveal"]
        case do.Choose(option="participate" | "boycott"):
            verb = "participate in" if move.option == "participate" else "boycott"
            lines.append(f"{side} chooses to {verb} the Olympics")
        case do.Choose() if ask.card == "chernobyl":
            lines.append(f"{side} chooses {title(move.option)}")
    return lines


def name(card):
    return CARDS[card].name + "*" * CARDS[card].starred


def say(outcome, move):
    match outcome:
        case it.Influence(country, side, change, usa, ussr):
            return [f"{SIDES[side]} {change:+} in {country_name(country)} [{usa}][{ussr}]"]
        case it.Points(side, gain, leader, lead):
            score = f"{SIDES[leader]} {lead}" if lead else "even"
            return [f"{SIDES[side]} gains {gain} VP. Score is {score}."]
        case it.DefconLevel(level, improves):
            return [f"DEFCON {'improves' if improves else 'degrades'} to {level}"]
        case it.MilitaryOps(side, level):
            return [f"{SIDES[side]} Military Ops to {level}"]
        case it.Advance(side, box):
            return [f"{SIDES[side]} advances to {box} in the Space Race."]
        case it.EventHappens(card):
            return [f"Event: {name(card)}"]
        case it.CardSeen(side, action, card):
            verb = "Headlines" if action == "headlines" else action
            return [f"{SIDES[side]} {verb} {name(card)}" + " to USSR" * (action == "returns")]
        case it.Reshuffle():
            return ["*RESHUFFLE*"]
    return [_dice(outcome, move)]


def _dice(outcome, move):
    match outcome:
        case it.CoupResult(success, ops, modifier, stability, margin):
            sums = f"+ {ops} {f'({modifier:+})  ' * bool(modifier)}- 2x{stability} = {margin}"
            return f"{'SUCCESS' if success else 'FAILURE'}: {move.die} [ {sums} ]"
        case it.RealignmentRoll(side, modifier, total):
            sums = f" ({modifier:+}) = {total}" * bool(modifier)
            return f"{SIDES[side]} rolls {move.dice[side]}{sums}"
        case it.Roll("war", success, needed, modifier):
            roll = f"{move.die} {f'({modifier})  ' * bool(modifier)}"
            return f"VICTORY: {roll}>= {needed}" if success else f"DEFEAT: {roll}< {needed}"
        case it.Roll("space", success, needed):
            word = "Success" if success else "Failed"
            return f"Die roll: {move.die} -- {word}! (Needed {needed} or less)"
    result = "<= 4 -- Trap Escaped" if outcome.success else "> 4 -- Trap Remains in Effect"
    return f"Trap Roll: {move.die} {result}"
