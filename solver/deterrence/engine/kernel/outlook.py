"""What a side knows, as the features that the network reads. None of them is a secret."""

from math import log
from typing import Annotated

from referee.deterrence.components import (
    CONSTRUCTIONS_FOR_DETENTE,
    CONSTRUCTIONS_TO_ATTACK,
    LAST_CONSTRUCTION,
)
from solver.deterrence.engine.kernel.espionage import Intelligence, expected
from solver.deterrence.engine.kernel.layout import Floats
from solver.deterrence.engine.kernel.odds import (
    Survey,
    best_retaliation,
    detente_chance,
    exposure,
    strike_chance,
    take_survey,
)
from solver.deterrence.engine.kernel.table import (
    ANTIMISSILE,
    CITIES,
    COMMAND,
    KINDS,
    MISSILE,
    MONEY,
    NONE,
    RANGE,
    USSR,
    Power,
    Table,
    has_command,
    may_attack,
    opponent,
    pieces_short,
    target_of,
    wealth,
)
from solver.engine.compiling import inner

# Where each part ends: what no option of this turn changes, what they do, and a declaration.
BACKGROUND_FEATURES, POSITION_FEATURES, FEATURES = 141, 333, 344
# A count is shown as a row of steps: at least 1, at least 2, and so on.
_STEPS = 5
_SMALLEST_CITY = 2
_DOUBT = 0.001


class Outlook:
    features: Annotated[Floats, FEATURES]
    written: int
    survey: Survey
    # How many of each kind the side's own cities seem to hold, going by the draws.
    appearance: Annotated[Floats, CITIES, KINDS]


@inner
def note_background(outlook: Outlook, table: Table, side: int, intelligence: Intelligence) -> None:
    enemy = table.powers[opponent(side)]
    outlook.written = 0
    _note(outlook, 1.0 if side == USSR else 0.0)
    _note_standing(outlook, enemy)
    in_bag, rounds_left = 0.0, (LAST_CONSTRUCTION - 1 - table.constructions) // 2
    for kind in range(KINDS):
        in_bag += max(intelligence.bag[kind], 0)
    for kind in range(KINDS):
        _note(outlook, 3 * max(intelligence.bag[kind], 0) / max(in_bag, 1))
        _note(outlook, intelligence.bag[kind] / 10)
    _note(outlook, rounds_left / 10)
    _note_steps(outlook, rounds_left, 16)
    for city in range(CITIES):
        dossier = intelligence.cities[city]
        for number in range(_STEPS):
            _note(outlook, dossier.falls[number + 1])
            _note(outlook, dossier.holds[MISSILE, number])
            _note(outlook, dossier.holds[RANGE, number])
        for kind in range(COMMAND):
            _note(outlook, expected(dossier, kind) / 3)
        _note(outlook, dossier.has_command)
        _note_steps(outlook, enemy.cities[city].occupied - _SMALLEST_CITY, 4)


@inner
def note_position(
    outlook: Outlook, table: Table, side: int, intelligence: Intelligence, has_built: bool
) -> None:
    """The side is about to draw, or has built and lets the opponent move."""
    power, enemy = table.powers[side], table.powers[opponent(side)]
    outlook.written = BACKGROUND_FEATURES
    take_survey(outlook.survey, power, intelligence)
    _note(outlook, 1.0 if has_built else 0.0)
    _note_standing(outlook, power)
    _note_steps(outlook, power.treaties - enemy.treaties + 2, 4)
    money = wealth(power)
    _note(outlook, money / 8)
    for more in range(-3, 4):
        _note(outlook, detente_chance(intelligence, side, money + more))
    for city in range(CITIES):
        _note_city(outlook, power, city)
    _note_strikes(outlook, power, intelligence, may_attack(power, enemy))
    _note_threats(outlook, power, intelligence, may_attack(enemy, power))
    _note_steps(outlook, 0, FEATURES - POSITION_FEATURES)


@inner
def note_declaration(outlook: Outlook, power: Power, source: int, by_marks: float) -> None:
    """A strike from a city, or with NONE a Détente, and its chance going by marks and habits."""
    outlook.written = POSITION_FEATURES
    target = NONE if source == NONE else target_of(source, power.cities[source].pieces[RANGE])
    for city in range(CITIES):
        _note(outlook, 1.0 if city == source else 0.0)
        _note(outlook, 1.0 if city == target else 0.0)
    _note(outlook, 1.0 if source == NONE else 0.0)
    _note(outlook, by_marks)
    _note(outlook, log((by_marks + _DOUBT) / (1 - by_marks + _DOUBT)))


@inner
def _note_standing(outlook: Outlook, power: Power) -> None:
    _note_steps(outlook, power.treaties_left, 4)
    _note_steps(outlook, pieces_short(power, CONSTRUCTIONS_TO_ATTACK), _STEPS)
    _note_steps(outlook, pieces_short(power, CONSTRUCTIONS_FOR_DETENTE), 8)


@inner
def _note_city(outlook: Outlook, power: Power, city: int) -> None:
    pieces = power.cities[city].pieces
    _note_steps(outlook, pieces[MISSILE], _STEPS)
    _note_steps(outlook, pieces[RANGE], 4)
    _note_steps(outlook, outlook.survey.defences[city], _STEPS)
    _note_steps(outlook, pieces[MONEY], 2)
    _note_steps(outlook, pieces[COMMAND], 1)
    _note_steps(outlook, power.cities[city].occupied - _SMALLEST_CITY, 4)
    _note(outlook, pieces[ANTIMISSILE] / 3)
    for kind in range(KINDS):
        _note(outlook, outlook.appearance[city, kind] - pieces[kind])


@inner
def _note_strikes(
    outlook: Outlook, power: Power, intelligence: Intelligence, is_allowed: bool
) -> None:
    """Each city's strike as it is, with one more missile, and with one more range."""
    survey, best, best_armed, best_aimed = outlook.survey, 0.0, 0.0, 0.0
    for city in range(CITIES):
        pieces = power.cities[city].pieces
        missiles, ranges = pieces[MISSILE], pieces[RANGE]
        now = strike_chance(survey, intelligence, city, missiles, ranges)
        armed = strike_chance(survey, intelligence, city, missiles + 1, ranges)
        aimed = strike_chance(survey, intelligence, city, missiles, ranges + 1)
        _note(outlook, now)
        _note(outlook, armed)
        _note(outlook, aimed)
        _note(outlook, survey.lands[city])
        if has_command(city, pieces):
            best, best_armed = max(best, now), max(best_armed, armed)
            best_aimed = max(best_aimed, aimed)
    _note_peaks(outlook, best, best_armed, best_aimed, is_allowed)


@inner
def _note_threats(
    outlook: Outlook, power: Power, intelligence: Intelligence, is_allowed: bool
) -> None:
    """The same for the enemy's strikes at each city, less those that a retaliation answers."""
    survey, worst, worst_armed, worst_aimed = outlook.survey, 0.0, 0.0, 0.0
    for city in range(CITIES):
        stopped = survey.defences[city]
        unanswered = 1.0 - survey.lands[best_retaliation(survey, power, city)]
        now = exposure(intelligence, city, stopped, 0)
        armed = exposure(intelligence, city, max(stopped - 1, 0), 0)
        aimed = exposure(intelligence, city, stopped, 1)
        _note(outlook, now)
        _note(outlook, armed)
        _note(outlook, aimed)
        _note(outlook, unanswered)
        _note(outlook, now * unanswered)
        _note(outlook, survey.enemy_lands[city])
        worst, worst_armed = max(worst, now * unanswered), max(worst_armed, armed * unanswered)
        worst_aimed = max(worst_aimed, aimed * unanswered)
    _note_peaks(outlook, worst, worst_armed, worst_aimed, is_allowed)


@inner
def _note_peaks(outlook: Outlook, now: float, armed: float, aimed: float, is_allowed: bool) -> None:
    _note(outlook, now)
    _note(outlook, now * now)
    _note(outlook, armed)
    _note(outlook, aimed)
    _note(outlook, 1.0 if is_allowed else 0.0)
    _note(outlook, now if is_allowed else 0.0)
    _note(outlook, max(armed, aimed) if is_allowed else 0.0)


@inner
def _note_steps(outlook: Outlook, number: int, steps: int) -> None:
    for step in range(steps):
        outlook.features[outlook.written + step] = number > step
    outlook.written += steps


@inner
def _note(outlook: Outlook, feature: float) -> None:
    outlook.features[outlook.written] = feature
    outlook.written += 1
