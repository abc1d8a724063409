"""What one build does that another does not: the weightiest difference, in the game's words."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.deterrence.arsenal import (
    PIECES_FOR_A_BONUS,
    defence,
    has_command,
    interceptors,
    retaliations,
)
from referee.deterrence.components import (
    CONSTRUCTIONS_FOR_DETENTE,
    CONSTRUCTIONS_TO_ATTACK,
    FINANCIAL_CENTRES,
    LAST_CONSTRUCTION,
    RING,
    City,
    Piece,
)
from referee.deterrence.play import Attack, Detente
from referee.record import Superpower
from referee.words import about, counted, listed, side_name, title
from solver.deterrence.engine.afterstate import SampledAfterstate
from solver.deterrence.engine.threats import ARMS, builds_short, wait_to_attack

# A smaller change in a chance is not worth a sentence.
NOTABLE = 0.04


class Gain(NamedTuple):
    """`words` follow "this". `weight` is like a change in the chance of a winning strike."""

    weight: float
    words: str


def chief_gain(chosen: SampledAfterstate, rival: SampledAfterstate) -> str | None:
    gains = [gain for kind in _KINDS for gain in kind(chosen, rival)]
    return max(gains).words if gains else None


def _safety(chosen: SampledAfterstate, rival: SampledAfterstate) -> Iterator[Gain]:
    opponent = chosen.view.opponent
    them = side_name(opponent)
    less, more = chosen.danger(), rival.danger()
    if more - less >= NOTABLE:
        words = f"leaves the {them} a winning strike {_instead(less, more)}"
        yield Gain(1.2 * (more - less), words)
    for piece, city, less, more in _with_one_more(chosen, rival, opponent):
        if more - less >= NOTABLE:
            strike = f"its strike would then win {_instead(less, more)}"
            words = f"guards against one more {piece} in {title(city)}: {strike}"
            yield Gain(0.4 * (more - less), words)


def _strikes(chosen: SampledAfterstate, rival: SampledAfterstate) -> Iterator[Gain]:
    side = chosen.view.side
    wait = wait_to_attack(chosen.table, side)
    though, weight = (f", though {wait}", 0.7) if wait else ("", 1)
    for city in RING.of[side]:
        more, less = chosen.chance(side, Attack(city)), rival.chance(side, Attack(city))
        if more - less >= NOTABLE:
            words = f"gives {title(city)} a strike that wins {_instead(more, less)}{though}"
            yield Gain(weight * (more - less), words)
    for piece, city, more, less in _with_one_more(chosen, rival, side):
        if more - less >= NOTABLE:
            strike = f"a strike that wins {_instead(more, less)}{though}"
            words = f"leaves {title(city)} one {piece} short of {strike}"
            yield Gain((0.1 if piece == "command" else 0.35) * weight * (more - less), words)


def _with_one_more(
    chosen: SampledAfterstate, rival: SampledAfterstate, side: Superpower
) -> Iterator[tuple[Piece, City, float, float]]:
    for piece in ARMS:
        otherwise = rival.chances_with(side, piece)
        for city, chance in chosen.chances_with(side, piece).items():
            yield piece, city, chance, otherwise[city]


def _retaliation(chosen: SampledAfterstate, rival: SampledAfterstate) -> Iterator[Gain]:
    def gets_through(then: SampledAfterstate, hit: City) -> float:
        answers = retaliations(then.table.arsenals(), hit)
        return max((then.chance_to_hit(answer.source) for answer in answers), default=0)

    for city in RING.of[chosen.view.side]:
        more, less = gets_through(chosen, city), gets_through(rival, city)
        if more - less >= NOTABLE:
            answer = f"a retaliation gets through {_instead(more, less)}"
            yield Gain(0.2 * (more - less), f"deters a hit on {title(city)}, since {answer}")


def _money(chosen: SampledAfterstate, rival: SampledAfterstate) -> Iterator[Gain]:
    side, lateness = chosen.view.side, chosen.table.constructions / LAST_CONSTRUCTION
    if chosen.money > rival.money:
        more, less = chosen.chance(side, Detente()), rival.chance(side, Detente())
        words = f"brings the {side_name(side)}'s money to {chosen.money}, not {rival.money}"
        if more - less >= NOTABLE:
            words += f", and so it is ahead on money {_instead(more, less)}"
        yield Gain(NOTABLE + lateness * (more - less), words)
    (centre,) = FINANCIAL_CENTRES.intersection(RING.of[side])
    if rival.table.arsenal(centre).money < chosen.table.arsenal(centre).money < PIECES_FOR_A_BONUS:
        words = f"counts towards the bonus for {PIECES_FOR_A_BONUS} money in {title(centre)}"
        yield Gain(NOTABLE / 2, words)


def _readiness(chosen: SampledAfterstate, rival: SampledAfterstate) -> Iterator[Gain]:
    side = chosen.view.side
    for needed, end in (CONSTRUCTIONS_TO_ATTACK, "attack"), (CONSTRUCTIONS_FOR_DETENTE, "Détente"):
        short = builds_short(chosen.table, side, needed)
        if short < builds_short(rival.table, side, needed):
            left = f"is then {counted(short, 'build')} away" if short else "then has them"
            words = f"counts towards the {needed} pieces that every city needs for any {end}"
            yield Gain(0.1 / (1 + short), f"{words}: the {side_name(side)} {left}")


def _armament(chosen: SampledAfterstate, rival: SampledAfterstate) -> Iterator[Gain]:
    for city in RING.of[chosen.view.side]:
        lacks, otherwise = _lacks_to_strike(chosen, city), _lacks_to_strike(rival, city)
        if lacks["command"] < otherwise["command"]:
            yield Gain(0.025, f"lets {title(city)} strike first, or answer a hit on its neighbour")
        if 0 < sum(lacks.values()) < sum(otherwise.values()):
            needs = listed(counted(number, piece) for piece, number in lacks.items() if number)
            words = f"brings {title(city)} nearer to a strike: it then lacks {needs}"
            yield Gain(0.06 / sum(lacks.values()), words)
        elif chosen.table.arsenal(city).missiles > rival.table.arsenal(city).missiles:
            missiles = counted(chosen.table.arsenal(city).missiles, "missile")
            yield Gain(0.015, f"gives {title(city)} {missiles}, to outnumber antimissiles later")
        if (stops := _stops(chosen, city)) > _stops(rival, city):
            yield Gain(0.03, f"lets {title(city)} stop {counted(stops, 'missile')}")


def _lacks_to_strike(then: SampledAfterstate, city: City) -> dict[str, int]:
    arsenal = then.table.arsenal(city)
    ranges = next(n for n in range(len(RING.cities)) if RING.target(city, arsenal.ranges + n))
    commands = not has_command(city, arsenal)
    return {"range": ranges, "missile": int(not arsenal.missiles), "command": int(commands)}


def _stops(then: SampledAfterstate, city: City) -> int:
    return defence(city, interceptors(city, then.table.arsenal(city)))


def _instead(chance: float, otherwise: float) -> str:
    return f"with a chance of {about(chance)}, instead of {about(otherwise, '{}')}"


_KINDS = (_safety, _strikes, _retaliation, _money, _readiness, _armament)
