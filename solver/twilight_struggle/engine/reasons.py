"""Why a plan is advised: what it does to the map and the tracks, and what it leaves in the hand."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import CARDS, CHINA, SCORING, card_name
from referee.twilight_struggle.countries import COUNTRIES, REGIONS, area_name, country_name
from referee.twilight_struggle.events.conditions import barred, unmet
from referee.twilight_struggle.play import TwilightPlay
from referee.twilight_struggle.rules.hands import rounds_left
from referee.twilight_struggle.rules.turn import shortfall
from referee.twilight_struggle.state import Phase, Table
from referee.twilight_struggle.tracks import CLOSED_AT, SPACE_BOXES
from referee.words import about, capitalised, counted, lead_in_words, listed, percent, side_name
from solver.engine.best_move import Candidate
from solver.twilight_struggle.engine.plans import Plan
from solver.twilight_struggle.engine.worlds import Worlds
from solver.twilight_struggle.lines import Line, every_roll, has_dice, odds_of_every_roll
from solver.twilight_struggle.questions.deduce import is_defcon_danger
from solver.twilight_struggle.questions.score import region_score
from solver.twilight_struggle.standpoint import Standpoint
from solver.twilight_struggle.win.line import Win


def for_a_win(win: Win) -> list[str]:
    """The referee's own words for the moves that end it."""
    return ["It wins in this round, whatever the dice and the replies.", *win.reasoning[-1][-2:]]


def for_a_choice(ranked: Sequence[Candidate]) -> Iterator[str]:
    best, *others = ranked
    if not others:
        yield "The engine sees no other play that is worth a look."
    elif best.is_near(others[0]):
        yield f"It is too close to call against the next best: {others[0].text}."
    else:
        chance = about(others[0].winning_chance)
        yield f"The next best leaves {chance}: {others[0].text}."


def for_a_plan(plan: Plan, standpoint: Standpoint, worlds: Worlds) -> Iterator[str]:
    """Only what the side can see is told: the map, the tracks and its own sure cards."""
    side, line = standpoint.side, plan.moves
    [(world, _)] = worlds.deal_for(side, 1)
    before = world.table
    if before.ask.topic == "headline":
        yield from _headline(before, side, line)
    else:
        tables = [_after(world, [*line[:-1], roll]) for roll in every_roll(line[-1])]
        yield from _the_die(before, tables, side, line[-1])
        if not has_dice(line[-1]):
            yield from _the_map(before, tables[0], side)
        yield from _the_tracks(before, tables, side)
        yield from _the_event(before, side, line)
    yield from _the_hand(before, standpoint, line)


def _after(world: TwilightPlay, line: Line) -> Table:
    """As the play ends, so without what a second headline or the end of the turn may add."""
    branch, ends = world.branch.copy(), list[Table]()

    def keep(_: Phase) -> None:
        ends.append(branch.table.copy())

    branch.table.after_phase = keep
    branch.table.waiting_headlines.clear()
    for move in line:
        branch.make(move)
    return ends[0] if ends else branch.table


def _headline(table: Table, side: Superpower, line: Line) -> Iterator[str]:
    match line:
        case [do.Headline(card=card)] if card in SCORING:
            net = region_score(table, SCORING[card]).net
            yield f"As the map stands, {area_name(SCORING[card])} scores {lead_in_words(net)}."
        case [do.Headline(card=card)] if CARDS[card].side == OPPONENT[side]:
            yield "It is the opponent's event, and this gets it out of the hand."


def _the_die(
    before: Table, tables: Sequence[Table], side: Superpower, move: do.Action
) -> Iterator[str]:
    def chance(happens: Iterator[bool]) -> str:
        odds = zip(odds_of_every_roll(move), happens, strict=True)
        return percent(sum((share for share, does in odds if does), Fraction()), 0)

    enemy = OPPONENT[side]
    if isinstance(move, do.Coup | do.Realign | do.War) and (land := move.country):
        there, own = before.influence[enemy][land], before.influence[side][land]
        gains = chance(
            it.influence[enemy][land] < there or it.influence[side][land] > own for it in tables
        )
        clears = chance(not it.influence[enemy][land] for it in tables)
        controls = chance(it.controls(side, land) for it in tables)
        kind = ", a battleground," * COUNTRIES[land].is_battleground
        text = f"In {country_name(land)}{kind} its chance to gain ground is {gains}"
        if isinstance(move, do.Realign):
            yield f"{text} on the first roll, and {clears} to clear the {side_name(enemy)} out."
        else:
            yield f"{text}, and {controls} to end in control."
    elif isinstance(move, do.Space):
        box = before.space[side] + 1
        worth = SPACE_BOXES[box].points[before.space[enemy] >= box]
        reaches = chance(it.space[side] >= box for it in tables)
        prize = f", for {worth} VP," if worth else ""
        yield f"It reaches box {box}{prize} with a chance of {reaches}."


def _the_map(before: Table, after: Table, side: Superpower) -> Iterator[str]:
    enemy = OPPONENT[side]
    changes = {
        "takes control of": _gained(before, after, side),
        f"breaks the {side_name(enemy)}'s control of": _gained(after, before, enemy),
        "gives up control of": _gained(after, before, side),
        f"gives the {side_name(enemy)} control of": _gained(before, after, enemy),
    }
    if told := [f"{verb} {listed(names)}" for verb, names in changes.items() if names]:
        yield f"It {'; it '.join(told)}."
    for region in REGIONS:
        was, now = (region_score(table, region) for table in (before, after))
        if region == "europe" and "control" in (now.usa.level, now.ussr.level):
            holder = "USA" if now.usa.level == "control" else "USSR"
            yield f"The {holder} then controls Europe, and wins if that is scored."
        elif region == "europe" and "control" in (was.usa.level, was.ussr.level):
            yield "Nobody controls Europe any more."
        elif now.net != was.net:
            then, until_now = lead_in_words(now.net), lead_in_words(was.net)
            yield f"{capitalised(area_name(region))} would then score {then}, not {until_now}."


def _gained(before: Table, after: Table, side: Superpower) -> list[str]:
    held = before.controlled(side, COUNTRIES)
    return [country_name(it) for it in after.controlled(side, COUNTRIES) if it not in held]


def _the_tracks(before: Table, tables: Sequence[Table], side: Superpower) -> Iterator[str]:
    """What happens whatever the die."""
    after = tables[0]
    if all(it.usa_lead == after.usa_lead != before.usa_lead for it in tables):
        yield f"The VP go from {lead_in_words(before.usa_lead)} to {lead_in_words(after.usa_lead)}."
    if after.defcon != before.defcon:
        closed = [
            area_name(it) for it, at in CLOSED_AT.items() if after.defcon <= at < before.defcon
        ]
        closes = f", which closes {listed(closed)} to coups" * bool(closed)
        reply = ", and leaves the opponent no coup in a battleground" * (after.defcon == 2)
        yield f"DEFCON goes to {after.defcon}{closes}{reply}."
    if after.military_ops[side] > before.military_ops[side] and shortfall(before, side):
        short = shortfall(after, side)
        rest = f"{short} short of" if short else "enough for"
        yield f"Military Ops reach {after.military_ops[side]}, {rest} DEFCON {after.defcon}."


def _the_event(table: Table, side: Superpower, line: Line) -> Iterator[str]:
    played = [move.card for move in line if isinstance(move, do.Play)]
    card = played[0] if played else table.ask.card if table.ask.topic == "use" else None
    if card == CHINA:
        yield f"The China Card passes to the {side_name(OPPONENT[side])}."
    elif card and CARDS[card].side == OPPONENT[side] and not table.events_under_way:
        name = card_name(card)
        if isinstance(line[-1], do.Space):
            yield f"In the space race, the event of {name} does not happen."
        elif bar := barred(table, card) or unmet(table, OPPONENT[side], card):
            yield f"As things stand, the event of {name} does not happen: {bar}."
        else:
            yield f"{name} is the opponent's event, and that happens too."


def _the_hand(table: Table, standpoint: Standpoint, line: Line) -> Iterator[str]:
    side = standpoint.side
    gone = {*chain(*(getattr(it, "cards", None) or [getattr(it, "card", None)] for it in line))}
    kept = sorted(card for card in standpoint.sure_cards if card not in gone)
    later = rounds_left(table, side) - (table.ask.topic == "round")
    if scoring := [card_name(card) for card in kept if card in SCORING]:
        yield f"It must still play {listed(scoring)}, with {counted(later, 'round')} left."
    hostile = [card for card in kept if CARDS[card].side == OPPONENT[side]]
    if later and (dangers := [card_name(it) for it in hostile if is_defcon_danger(it, side)]):
        yield f"It keeps {listed(dangers)}, which can lose the game if played at DEFCON 2."
