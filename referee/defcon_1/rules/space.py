"""The space race and its satellites."""

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import HAND_LIMIT, Bloc, Satellite
from referee.defcon_1.hand import UNSEEN
from referee.defcon_1.moves import Exchange, Space, Spy
from referee.defcon_1.rules import cards
from referee.defcon_1.rules.passives import price
from referee.defcon_1.rules.stock import gain, pay
from referee.defcon_1.rules.turn import require_turn
from referee.defcon_1.state import Table
from referee.errors import Illegal
from referee.words import counted, listed


def invest(table: Table, move: Space) -> None:
    require_turn(table, move.by, "invest in the space race", "research")
    if move.boxes > 1 and not table.can(move.by, "double-space"):
        table.foul(rule.SPACE, f"{move.by} has no technology that moves the marker two boxes.")
    pay(table, move.by, price(table, move.by, "space"), rule.SPACE, "the space race")
    advance(table, move.by, move.boxes)


def advance(table: Table, bloc: Bloc, boxes: int) -> None:
    track = table.kit.pack.space
    if not table.can(bloc, "icbm"):
        table.foul(rule.SPACE, f"{bloc} has not completed ICBM, which the space race needs.")
    passed = track[table.space : table.space + boxes]
    if len(passed) < boxes:
        if track:
            table.rely(track[-1], None, "the length of the space race")
        left = counted(len(passed), "box", "boxes")
        raise Illegal(rule.SPACE, f"The space race has {left} left, and this takes {boxes}.")
    table.space += boxes
    landing = passed[-1]
    table.rely(landing, "owner", f"the owner of {landing.name}")
    table.explain(rule.SPACE, f"The marker reaches {landing.name}, a program of {landing.owner}.")
    for gainer in dict.fromkeys((bloc, landing.owner)):
        if gainer in table.powers:
            gain(table, gainer, {"influence": 1}, rule.SPACE)
    for program in passed:
        if program.technology and program.owner in table.powers:
            text = f"{program.owner} may now develop {program.technology}."
            table.explain(rule.SPACE_TECHNOLOGY, text)
        if program.satellite:
            table.rely(program, "satellite", f"the satellite of {program.name}")
            _launch(table)
    cards.note_deed(table, bloc, "space")


def _launch(table: Table) -> None:
    for bloc, power in table.powers.items():
        if table.can(bloc, "icbm"):
            power.ready["satellite"] += 1
            table.explain(rule.SATELLITE, f"{bloc} has ICBM, and gains a satellite token.")


def active_satellites(table: Table) -> list[Satellite]:
    launches = sum(program.satellite for program in table.kit.pack.space[: table.space])
    return table.kit.tecsat.order[:launches]


def spend_satellite(table: Table, bloc: Bloc, kind: Satellite) -> None:
    power = table.powers[bloc]
    table.rely(table.kit.tecsat, "order", "the order of the TECSAT tiles")
    if kind not in (active := active_satellites(table)):
        others = f"only {listed(active)}" if active else "none"
        table.foul(rule.SATELLITE, f"The {kind} satellite's tile is not active: {others} so far.")
    if not power.ready["satellite"]:
        raise Illegal(rule.SATELLITE, f"{bloc} has no satellite token available.")
    power.ready["satellite"] -= 1
    power.spent["satellite"] += 1
    table.explain(rule.SATELLITE, f"{bloc} spends a token on the {kind} satellite.")


def exchange(table: Table, move: Exchange) -> None:
    bloc, power = move.by, table.powers[move.by]
    require_turn(table, bloc, "use a satellite")
    spend_satellite(table, bloc, "communication")
    cards.give_up(table, bloc, [move.card])
    if len(move.drew) != (due := min(HAND_LIMIT, power.hand.deck_size)):
        raise Illegal(rule.EXCHANGE, f"{bloc} draws {due} of its missions, not {len(move.drew)}.")
    drew = [cards.turn_up(table, bloc, card, rule.EXCHANGE) for card in move.drew]
    if move.kept and move.kept not in drew and move.kept not in power.hand.seen and UNSEEN in drew:
        cards.require_in_deck(table, bloc, move.kept)
        drew[drew.index(UNSEEN)] = move.kept
        power.hand = power.hand.having_seen(move.kept)
    if move.kept and move.kept not in drew:
        raise Illegal(rule.EXCHANGE, f"{move.kept} is not among the missions that {bloc} drew.")
    # An unseen draw from among the cards put back may be known, and then any of them may be kept.
    if move.kept is None and any(drew):
        power.hand = power.hand.having_lost_sight_of(drew)
        drew = [UNSEEN] * len(drew)
    cards.keep(table, bloc, drew.pop(drew.index(move.kept or UNSEEN)))
    power.hand = power.hand.under_the_deck(drew)


def spy(table: Table, move: Spy) -> None:
    require_turn(table, move.by, "use a satellite")
    if move.bloc in table.team(move.by) or move.bloc not in table.powers.keys() - table.gone:
        raise Illegal(rule.SPY, f"{move.bloc} is not an opponent of {move.by} in this game.")
    spend_satellite(table, move.by, "spy")
    if table.powers[move.bloc].hand.size:
        table.to_discard = move.bloc
