"""The ways in which a game ends: an attack and its retaliation, or Détente."""

from referee.deterrence import catalogue as rule
from referee.deterrence.arsenal import has_command, interceptors, retaliations, salvo, wealth
from referee.deterrence.components import (
    COMMAND_CENTRES,
    CONSTRUCTIONS_FOR_DETENTE,
    CONSTRUCTIONS_TO_ATTACK,
    RING,
    City,
    some,
)
from referee.deterrence.record import Attack, Concede, Detente, Launch, Retaliate
from referee.deterrence.rules.start import has_built_all
from referee.deterrence.rules.turn import refuse_enemy_city, refuse_out_of_turn
from referee.deterrence.state import AFTER_HIT_ON, AFTER_UNSEEN_STRIKE_ON, ANY_PHASE, Table
from referee.errors import Illegal
from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.ring import Salvo
from referee.rule import Rule
from referee.verdict import UNFINISHED, Result
from referee.words import counted, listed, side_name, title


def check_attack(table: Table, move: Attack) -> Salvo[City] | None:
    side, source = move.by, move.source
    if side not in table.phase.declarers:
        refuse_out_of_turn(table, side, "attack")
    if RING.owner[source] != side:
        refuse_enemy_city(side, source)
    obstacles = attack_obstacles(table, side)
    for broken, message in obstacles:
        table.foul(broken, message)
    if table.trace and not obstacles:
        table.explain(rule.CONSTRUCTIONS, _describe_sizes(table, side, CONSTRUCTIONS_TO_ATTACK))
        table.explain(rule.TREATIES, f"{_treaties(table, side)}, which is enough.")
    _check_command(table, source, rule.COMMAND, "attack")
    return _check_launch(table, move)


def attack(table: Table, move: Attack) -> None:
    strike, defender = check_attack(table, move), OPPONENT[move.by]
    if strike is None:
        table.phase = AFTER_UNSEEN_STRIKE_ON[defender]
        return
    table.salvos.append(strike)
    if not strike.hits:
        table.result = _won_by(table, defender, "The attack is stopped")
        return
    table.phase = AFTER_HIT_ON[defender]
    if table.trace:
        for city in RING.retaliators(strike.target):
            table.explain(rule.RETALIATOR, describe_retaliator(table, city, strike.target))


def is_ready_to_attack(table: Table, side: Superpower) -> bool:
    """Whether there are no `attack_obstacles`, without wording them."""
    return _has_in_every_city(table, side, CONSTRUCTIONS_TO_ATTACK) and _has_treaties_enough(
        table, side
    )


def attack_obstacles(table: Table, side: Superpower) -> list[tuple[Rule, str]]:
    obstacles = []
    if not _has_in_every_city(table, side, CONSTRUCTIONS_TO_ATTACK):
        short = _too_few_pieces(table, side, CONSTRUCTIONS_TO_ATTACK, "attack")
        obstacles.append((rule.CONSTRUCTIONS, short))
    if not _has_treaties_enough(table, side):
        obstacles.append((rule.TREATIES, f"{_treaties(table, side)}, so it may not attack."))
    return obstacles


def check_retaliation(table: Table, move: Retaliate) -> Salvo[City] | None:
    _check_is_hit(table, move.by)
    if RING.owner[move.source] != move.by:
        refuse_enemy_city(move.by, move.source)
    if table.salvos and move.source != (hit := table.salvos[0].target):
        if move.source not in RING.neighbours[hit]:
            near = listed(map(title, RING.retaliators(hit)))
            message = f"{title(hit)} was hit, so only {near} can answer, not {title(move.source)}."
            table.foul(rule.RETALIATOR, message)
        _check_command(table, move.source, rule.RETALIATOR, f"retaliate for {title(hit)}")
    return _check_launch(table, move)


def retaliate(table: Table, move: Retaliate) -> None:
    answer = check_retaliation(table, move)
    if answer is None:
        table.result = Result("undetermined", ended_by="attack")
        return
    table.salvos.append(answer)
    if answer.hits:
        table.result = _won_by(table, move.by, "The retaliation hits")
    else:
        table.result = _won_by(table, OPPONENT[move.by], "The retaliation is stopped")


def concede(table: Table, move: Concede) -> None:
    _check_is_hit(table, move.by)
    table.result = _won_by(table, OPPONENT[move.by], "The retaliation is given up")


def _result_of_unanswered_hit(table: Table, defender: Superpower) -> Result:
    """How the game stands if the record stops after a hit."""
    if not table.salvos:
        return UNFINISHED
    hit = table.salvos[0].target
    if not table.is_known(*RING.retaliators(hit)) or retaliations(table.arsenals(), hit):
        return UNFINISHED
    return _won_by(table, OPPONENT[defender], "No city can retaliate")


def describe_retaliator(table: Table, city: City, hit: City) -> str:
    """What a city near the hit could do about it."""
    arsenal = table.arsenal(city)
    if city != hit and not has_command(city, arsenal):
        return f"{title(city)} may not retaliate: it was not hit, and has no command."
    if answer := salvo(table.arsenals(), city):
        fate = "would hit" if answer.hits else "would be stopped"
        return f"A retaliation from {title(city)} {fate}: {answer}."
    why = RING.describe_aim(city, arsenal.ranges) if arsenal.missiles else "it has no missiles"
    return f"{title(city)} cannot retaliate: {why}."


def _check_is_hit(table: Table, side: Superpower) -> None:
    if table.phase.retaliator != side:
        message = f"No city of the {side_name(side)} has been hit, so it has nothing to answer."
        raise Illegal(rule.RETALIATION_DUE, message)


def _has_treaties_enough(table: Table, side: Superpower) -> bool:
    return len(table.treaties[side]) >= len(table.treaties[OPPONENT[side]])


def _check_command(table: Table, city: City, broken: Rule, action: str) -> None:
    if table.is_known(city) and not has_command(city, table.arsenal(city)):
        table.foul(broken, f"{title(city)} has no command, so it may not {action}.")
    elif table.trace:
        has = "is a Command Centre" if city in COMMAND_CENTRES else "has a command"
        table.explain(broken, f"{title(city)} {has}, so it may {action}.")


def _check_launch(table: Table, move: Launch) -> Salvo[City] | None:
    """What is fired, or None where pieces that were not seen leave that to the search."""
    source, arsenal = move.source, table.arsenal(move.source)
    if move.missiles is not None and move.missiles < 1:
        raise Illegal(rule.MISSILES, f"{title(source)} must fire at least one missile.")
    if not table.is_known(source):
        return None
    if arsenal.missiles < (move.missiles or 1):
        has = some(arsenal.missiles, "missile")
        raise Illegal(
            rule.MISSILES, f"{title(source)} has {has}, so cannot fire {move.missiles or 'any'}."
        )
    fired = salvo(table.arsenals(source, RING.aim(source, arsenal.ranges)), source, move.missiles)
    if fired is None:
        raise Illegal(rule.AIM, f"{RING.describe_aim(source, arsenal.ranges)}, and cannot fire.")
    if move.target not in (None, fired.target):
        aim = RING.describe_aim(source, arsenal.ranges)
        table.foul(rule.AIM, f"{aim}, not at {title(move.target or '')}.")
    if not table.is_known(fired.target):
        return None
    if table.trace:
        _explain_salvo(table, fired, move.missiles or arsenal.missiles)
    return fired


def _explain_salvo(table: Table, fired: Salvo[City], missiles: int) -> None:
    source, target, shield = title(fired.source), title(fired.target), table.arsenal(fired.target)
    table.explain(
        rule.AIM, f"{RING.describe_aim(fired.source, table.arsenal(fired.source).ranges)}."
    )
    if fired.strength > missiles:
        table.explain(
            rule.HIT,
            f"{source} is an Attack Centre: {missiles} missiles count as {fired.strength}.",
        )
    has = f"{target} has {some(shield.antimissiles, 'antimissile')}"
    if interceptors(fired.target, shield) > shield.antimissiles:
        has += (
            f" and {some(shield.commands, 'command')}, which in a Command Centre stop missiles too"
        )
    elif fired.defence > shield.antimissiles:
        has += f", which in a Defence Centre count as {fired.defence}"
    table.explain(rule.HIT, f"{has}.")
    table.explain(rule.HIT, f"{fired}: {target} {'is destroyed' if fired.hits else 'survives'}.")


def _treaties(table: Table, side: Superpower) -> str:
    own, other = len(table.treaties[side]), len(table.treaties[OPPONENT[side]])
    made = counted(own, "treaty", "treaties")
    opponent = side_name(OPPONENT[side])
    return f"The {side_name(side)} has {made} and the {opponent} has {other or 'none'}"


def _won_by(table: Table, side: Superpower, reason: str) -> Result:
    if table.trace:
        table.explain(rule.WAR, f"{reason}, so the {side_name(side)} wins.")
    return Result("win", (side,), "attack")


def declare_detente(table: Table, move: Detente) -> None:
    if move.by not in table.phase.declarers:
        refuse_out_of_turn(table, move.by, "declare Détente")
    if obstacle := detente_obstacle(table, move.by):
        table.foul(rule.DETENTE, obstacle)
    elif table.trace:
        table.explain(rule.DETENTE, _describe_sizes(table, move.by, CONSTRUCTIONS_FOR_DETENTE))
    table.result = count_money(table, "detente")


def is_ready_for_detente(table: Table, side: Superpower) -> bool:
    return _has_in_every_city(table, side, CONSTRUCTIONS_FOR_DETENTE)


def detente_obstacle(table: Table, side: Superpower) -> str | None:
    if is_ready_for_detente(table, side):
        return None
    return _too_few_pieces(table, side, CONSTRUCTIONS_FOR_DETENTE, "declare Détente")


def score_empty_bag(table: Table) -> Result:
    table.explain(rule.EMPTY_BAG, "All 40 constructions are made, so the game ends in Détente.")
    return count_money(table, "bag")


def count_money(table: Table, ended_by: str) -> Result:
    if not table.is_known(*RING.cities):
        return Result("undetermined", ended_by=ended_by)
    score: dict[str, int] = {"ussr": 0, "usa": 0}
    for city, spaces in table.cities.items():
        score[RING.owner[city]] += wealth(city, spaces.count("money"))
    winner = detente_winner(score["ussr"], score["usa"])
    if table.trace:
        for side in SUPERPOWERS:
            table.explain(rule.MONEY, f"{side_name(side)}: {_sum(table, side)} = {score[side]}.")
        reason = "the tie" if score["ussr"] == score["usa"] else "with more money"
        table.explain(rule.MONEY, f"The {side_name(winner)} wins {reason}.")
    return Result("win", (winner,), ended_by, score)


def detente_winner(ussr: int, usa: int) -> Superpower:
    return "ussr" if ussr >= usa else "usa"


def _sum(table: Table, side: Superpower) -> str:
    money = {city: table.arsenal(city).money for city in RING.of[side]}
    return " + ".join(
        f"{title(city)} {held}" + (" + bonus 1" if wealth(city, held) > held else "")
        for city, held in money.items()
    )


def result_so_far(table: Table) -> Result:
    """How the game stands if the record stops here."""
    if table.result:
        return table.result
    if table.phase.retaliator:
        return _result_of_unanswered_hit(table, table.phase.retaliator)
    return score_empty_bag(table) if has_run_out(table) else UNFINISHED


def has_run_out(table: Table) -> bool:
    """A position with every construction made, nobody to move, and no play after it."""
    return table.result is None and table.phase is ANY_PHASE and has_built_all(table)


def _has_in_every_city(table: Table, side: Superpower, needed: int) -> bool:
    return min(map(table.size, RING.of[side])) >= needed


def _too_few_pieces(table: Table, side: Superpower, needed: int, action: str) -> str:
    """Why the side may not yet make a declaration that takes so many pieces in every city."""
    short = [city for city in RING.of[side] if table.size(city) < needed]
    sizes = listed(f"{title(city)} has {table.size(city)}" for city in short)
    return f"To {action} the {side_name(side)} needs {needed} pieces in every city, but {sizes}."


def _describe_sizes(table: Table, side: Superpower, needed: int) -> str:
    sizes = ", ".join(f"{title(city)} {table.size(city)}" for city in RING.of[side])
    return f"The {side_name(side)} has at least {needed} pieces in every city: {sizes}."
