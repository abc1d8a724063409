"""Phase 1: technologies, factories, and the space race with its satellites."""

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import HAND_LIMIT, Bloc, Satellite
from referee.defcon_1.moves import Activate, Develop, Exchange, Space, Spy, Use
from referee.defcon_1.packs.pack import Action, Technology
from referee.defcon_1.parts import UNSEEN
from referee.defcon_1.rules import cards
from referee.defcon_1.rules.cards import note_deed, offer
from referee.defcon_1.rules.control import require_control
from referee.defcon_1.rules.passives import price, remark_on_texts
from referee.defcon_1.rules.stock import gain, pay
from referee.defcon_1.rules.turn import require_turn
from referee.defcon_1.state import Table
from referee.errors import Illegal
from referee.words import counted, listed


def develop(table: Table, move: Develop) -> None:
    bloc, key, power = move.by, move.technology, table.powers[move.by]
    require_turn(table, bloc, "develop a technology", "research")
    require_within_reach(table, bloc, key)
    steps = _consult(table, bloc, key, "steps", "the cost of").steps
    is_first = key not in power.started
    if is_first:
        amount, what = steps[0], key if len(steps) == 1 else f"the first step of {key}"
    elif power.started[key] == table.turn:
        amount, what = 2 * steps[-1], f"the second step of {key}, doubled in the turn of the first,"
    else:
        amount, what = steps[-1], f"the second step of {key}"
    pay(table, bloc, price(table, bloc, "develop", times=amount), rule.STEPS, what)
    if is_first and len(steps) > 1:
        power.started[key] = table.turn
        return
    complete(table, bloc, key)


def require_within_reach(table: Table, bloc: Bloc, key: str) -> None:
    developed = table.powers[bloc].developed
    if key in developed:
        raise Illegal(rule.STEPS, f"{bloc} has already completed {key}.")
    for box, program in enumerate(table.kit.pack.space, 1):
        if (program.owner, program.technology) == (bloc, key):
            table.rely(program, "technology", f"the place of {key} in the space race")
            if table.space < box:
                where = f"box {box}, {program.name}, and the marker is on {table.space}"
                table.foul(rule.SPACE_TECHNOLOGY, f"{key} comes with the space race's {where}.")
    required = _consult(table, bloc, key, "requires", "what leads to").requires
    if missing := [other for other in required if other not in developed]:
        table.foul(rule.LINKED, f"{key} needs {listed(missing)}, which {bloc} has not completed.")


def complete(table: Table, bloc: Bloc, key: str) -> None:
    power, technology = table.powers[bloc], table.kit.boards[bloc].technologies[key]
    power.started.pop(key, None)
    power.developed += (key,)
    table.explain(rule.STEPS, f"{bloc} completes {key}.")
    remark_on_texts(table, bloc, [key])
    for field in ("gains", "rewards", "grants"):
        if getattr(technology, field):
            _consult(table, bloc, key, field, "the effect of")
    gain(table, bloc, technology.gains, rule.ACTION)
    offer(table, bloc, key, technology.rewards)


def use(table: Table, move: Use) -> None:
    bloc, key, power = move.by, move.technology, table.powers[move.by]
    require_turn(table, bloc, f"use {key}")
    technology = _consult(table, bloc, key, "action", "the effect of")
    action = technology.action or (Action() if technology.text else None)
    if action is None:
        raise Illegal(rule.ACTION, f"{key} has no action to trigger.")
    if key not in power.developed:
        table.foul(rule.ACTION, f"{bloc} has not completed {key}.")
    if key in power.used:
        table.foul(rule.ACTION, f"{key} is spent until the next turn.")
    if action.phases and table.phase_number not in action.phases:
        phases = listed(action.phases, "or")
        table.foul(rule.ACTION, f"{key} is for phase {phases}, not {table.phase_number}.")
    pay(table, bloc, action.cost, rule.ACTION, f"using {key}")
    power.used |= {key}
    note_deed(table, bloc, "use", key)
    offer(table, bloc, key, action.rewards)


def activate(table: Table, move: Activate) -> None:
    area = move.area
    require_turn(table, move.by, "make a factory operational", "research")
    require_control(table, move.by, area, rule.FACTORY)
    if table.consult(area, "factory").factory is None or area in table.nuked:
        raise Illegal(rule.FACTORY, f"{area} has no factory.")
    if table.has_factory(area):
        raise Illegal(rule.FACTORY, f"The factory in {area} is already operational.")
    pay(table, move.by, price(table, move.by, "activate"), rule.FACTORY, f"the factory in {area}")
    table.activated |= {area}


def _consult(table: Table, bloc: Bloc, key: str, field: str, fact: str) -> Technology:
    technology = table.kit.boards[bloc].technologies[key]
    table.rely(technology, field, f"{fact} {key}")
    return technology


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
