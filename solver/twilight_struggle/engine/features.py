"""What the network is told of a decision, worked out from its `Observation`.

These are hints, such as roughly what a coup would achieve. Nothing is played or ruled by them.
"""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

import numpy as np

from referee.twilight_struggle.cards import CHINA
from referee.twilight_struggle.countries import COUNTRIES, REGIONS
from referee.twilight_struggle.rules.scoring import SOUTHEAST_ASIA_POINTS
from referee.twilight_struggle.tracks import LAST_TURN, PEACE, WINNING_LEAD
from solver.engine.compiling import compiled, inner
from solver.engine.layout import Floats, Ints, blanks
from solver.engine.policy import NOT_OFFERED
from solver.twilight_struggle.engine import components as the
from solver.twilight_struggle.engine.observation import (
    CARD_SLOTS,
    FIRST_CARD,
    LANDS,
    LIFT,
    NUMBER,
    PASS,
    PLACES,
    REMOVAL,
    TASKS,
    Observation,
)

BOARD, CARDS, TRACKS = 4 * LANDS, 4 * CARD_SLOTS, 160
_COUNTRY_TRAITS, TRAITS = 38, 48
# An occasion is a side with a card in play, or else with a task.
OCCASIONS = 2 * (CARD_SLOTS + TASKS)
# The offset of a pass that wastes Ops.
WASTE = -4.0

OWN, ENEMY, NEITHER = range(3)
UNSEEN, IN_HAND, DISCARDED, ELSEWHERE = range(4)
_REGIONS, _EUROPE, _CHINA = len(REGIONS), REGIONS.index("europe"), NUMBER[CHINA]
_SOUTHEAST_ASIA = the.AREAS.index("southeast-asia")
_SOUTHEAST_POINTS = np.array([SOUTHEAST_ASIA_POINTS.get(it, 0) for it in COUNTRIES])


class Inputs(NamedTuple):
    """Arrays with a row for each decision, and from `traits` on, for each option of them all."""

    board: Floats
    cards: Floats
    tracks: Floats
    occasions: Ints
    offsets: Floats
    guesses: Floats
    traits: Floats
    # An option's decision, and its place among that decision's options.
    rows: Ints
    places: Ints
    subjects: Ints


class Survey:
    """What is worked out once for a decision. A pair has the acting side's number first."""

    holder: Annotated[Ints, LANDS]
    has_access: Annotated[Ints, 2, LANDS]
    # By region and holder, the other countries and the battlegrounds.
    held: Annotated[Ints, _REGIONS, 3, 2]
    net: Annotated[Floats, _REGIONS + 1]
    # By region, how far its battlegrounds lean to the side, each from -1 to 1.
    lean: Annotated[Floats, _REGIONS]
    # By region, the battlegrounds that each side can reach and nobody controls.
    contested: Annotated[Floats, _REGIONS, 2]
    whereabouts: Annotated[Ints, CARD_SLOTS]


def inputs_for(observations: Any) -> Inputs:
    seen: Any = np.asarray(observations)
    number, options = len(seen), int(seen["offered"].sum())
    inputs = Inputs(
        board=np.empty((number, BOARD), np.float32),
        cards=np.zeros((number, CARDS), np.float32),
        tracks=np.zeros((number, TRACKS), np.float32),
        occasions=np.empty(number, np.int64),
        offsets=np.full((number, PLACES), NOT_OFFERED, np.float32),
        guesses=np.empty((number, 1), np.float32),
        traits=np.zeros((options, TRAITS), np.float32),
        rows=np.empty(options, np.int64),
        places=np.empty(options, np.int64),
        subjects=np.empty(options, np.int64),
    )
    _fill(seen, blanks(Survey, 1), the.region_scores(), inputs)
    return inputs


@compiled
def _fill(
    observations: Sequence[Observation], surveys: Sequence[Survey], scores: Floats, inputs: Inputs
) -> None:
    survey, at = surveys[0], 0
    for row in range(len(observations)):
        seen = observations[row]
        _survey_map(seen, survey, scores, inputs.board[row])
        _survey_cards(seen, survey, inputs.cards[row])
        _describe_tracks(seen, survey, inputs.tracks[row])
        inputs.occasions[row] = 2 * (seen.card if seen.card else CARD_SLOTS + seen.task) + seen.side
        # A rough chance, so that there is something to learn from before any game is understood.
        on_map = survey.net[:_REGIONS].sum() + survey.lean.sum()
        inputs.guesses[row, 0] = (seen.lead + 0.4 * on_map) / 10
        for place in range(seen.offered):
            subject, traits = seen.options[place] % REMOVAL, inputs.traits[at]
            inputs.rows[at], inputs.places[at], inputs.subjects[at] = row, place, subject
            inputs.offsets[row, place] = WASTE if subject == PASS and seen.has_ops else 0
            if subject < FIRST_CARD:
                _describe_country(seen, survey, scores, seen.options[place], traits)
            elif subject < LIFT:
                _describe_card(seen, survey, subject - FIRST_CARD, traits, _COUNTRY_TRAITS)
            at += 1


@inner
def _survey_map(seen: Observation, survey: Survey, scores: Floats, board: Floats) -> None:
    survey.held.fill(0)
    survey.net.fill(0)
    survey.lean.fill(0)
    survey.contested.fill(0)
    for land in range(LANDS):
        own, enemy = _signed(seen.own[land]), _signed(seen.enemy[land])
        region, is_fought = the.REGION[land], the.IS_BATTLEGROUND[land]
        share = (own - enemy) / the.STABILITY[land]
        is_own, is_enemy = own - enemy >= the.STABILITY[land], enemy - own >= the.STABILITY[land]
        survey.holder[land] = holder = OWN if is_own else ENEMY if is_enemy else NEITHER
        survey.held[region, holder, is_fought] += 1
        survey.net[region] += _border_points(seen, land, holder)
        survey.net[_SOUTHEAST_ASIA] += _SOUTHEAST_POINTS[land] * (is_own - is_enemy)
        survey.lean[region] += is_fought * min(max(share, -1), 1)
        board[4 * land], board[4 * land + 1] = own > 0, enemy > 0
        board[4 * land + 2], board[4 * land + 3] = is_own - is_enemy, min(max(share, -2), 2) / 2
        own, enemy = own + the.NEXT_TO[land, seen.side], enemy + the.NEXT_TO[land, 1 - seen.side]
        for number in range(the.DEGREE[land]):
            own += seen.own[the.NEIGHBOURS[land, number]]
            enemy += seen.enemy[the.NEIGHBOURS[land, number]]
        survey.has_access[OWN, land], survey.has_access[ENEMY, land] = own > 0, enemy > 0
        if is_fought and holder == NEITHER:
            survey.contested[region, OWN] += own > 0
            survey.contested[region, ENEMY] += enemy > 0
    for region in range(_REGIONS):
        survey.net[region] += _score(survey, scores, region)


@inner
def _score(survey: Survey, scores: Floats, region: int) -> Any:
    held = survey.held
    own, enemy = held[region, OWN, 0], held[region, ENEMY, 0]
    return scores[region, own, held[region, OWN, 1], enemy, held[region, ENEMY, 1]]


@inner
def _border_points(seen: Observation, land: int, holder: int) -> Any:
    for_own, for_enemy = the.NEXT_TO[land, 1 - seen.side], the.NEXT_TO[land, seen.side]
    return for_own if holder == OWN else -for_enemy if holder == ENEMY else 0


@inner
def _swing(seen: Observation, survey: Survey, scores: Floats, land: int, holder: int) -> Any:
    """The VP that the side would gain in the region, if the country had this holder."""
    region, is_fought, now = the.REGION[land], the.IS_BATTLEGROUND[land], survey.holder[land]
    before = _score(survey, scores, region) + _border_points(seen, land, now)
    survey.held[region, now, is_fought] -= 1
    survey.held[region, holder, is_fought] += 1
    after = _score(survey, scores, region) + _border_points(seen, land, holder)
    survey.held[region, now, is_fought] += 1
    survey.held[region, holder, is_fought] -= 1
    return after - before


@inner
def _survey_cards(seen: Observation, survey: Survey, cards: Floats) -> None:
    whereabouts = survey.whereabouts
    for card in range(CARD_SLOTS):
        whereabouts[card] = UNSEEN if seen.turn >= the.FIRST_TURN[card] else ELSEWHERE
    whereabouts[seen.card] = ELSEWHERE
    for card in seen.own_effects:
        whereabouts[card], cards[4 * card + 2] = ELSEWHERE, 1
    for card in seen.enemy_effects:
        whereabouts[card], cards[4 * card + 2] = ELSEWHERE, -1
    for card in seen.on_table:
        whereabouts[card], cards[4 * card + 3] = ELSEWHERE, -1
    for card in seen.removed:
        whereabouts[card] = ELSEWHERE
    for card in seen.discards:
        whereabouts[card] = DISCARDED
    for card in seen.hand:
        whereabouts[card] = IN_HAND
    whereabouts[0], whereabouts[_CHINA] = ELSEWHERE, IN_HAND if seen.china == 2 else ELSEWHERE
    for card in range(CARD_SLOTS):
        cards[4 * card] = whereabouts[card] == IN_HAND
        cards[4 * card + 1] = 0.3 * (
            (whereabouts[card] == UNSEEN) - (whereabouts[card] == DISCARDED)
        )
    cards[4 * seen.card + 3] = 2
    cards[:4] = 0


@inner
def _describe_tracks(seen: Observation, survey: Survey, out: Floats) -> None:
    out[seen.task], out[TASKS + seen.turn - 1], out[TASKS + LAST_TURN + seen.defcon - 1] = 1, 1, 1
    ops, hostile, dangerous, scoring, scoring_net = 0, 0, 0, 0, 0.0
    for card in seen.hand:
        is_hostile, area = the.IS_EVENT_OF[card, 1 - seen.side], the.AREA_SCORED[card]
        ops, hostile = ops + the.OPS[card], hostile + is_hostile
        dangerous += is_hostile and the.LOWERS_DEFCON[card]
        if area != the.NOWHERE:
            scoring, scoring_net = scoring + 1, scoring_net + survey.net[area]
    own_due = max(seen.defcon - _signed(seen.military_ops[OWN]), 0)
    enemy_due = max(seen.defcon - _signed(seen.military_ops[ENEMY]), 0)
    flags = (
        seen.side == 0,
        seen.side == 1,
        seen.is_phasing > 0,
        seen.moves_own_influence == 0,
        seen.on_table[0] > 0,
        seen.rounds_left == 0,
        seen.round == 1,
        seen.china > 0,
        seen.left == 1,
        seen.attempts[OWN] > 0,
        seen.attempts[ENEMY] > 0,
        own_due > 0,
    )
    amounts = (
        seen.lead / 8,
        (seen.lead / WINNING_LEAD) ** 3 * 2,
        seen.lead * seen.turn / 60,
        survey.net[:_REGIONS].sum() / 12,
        survey.lean.sum() / 6,
        survey.net[_SOUTHEAST_ASIA] / 5,
        seen.turn / 5 - 1,
        seen.rounds_left / 4 - 1,
        seen.left / 3,
        own_due / 2,
        enemy_due / 2,
        seen.space[OWN] / 4,
        seen.space[ENEMY] / 4,
        (_signed(seen.hand_sizes[OWN]) - seen.rounds_left) / 2,
        (_signed(seen.hand_sizes[ENEMY]) - seen.rounds_left) / 2,
        seen.pile / 30,
        ops / 6 - seen.rounds_left / 3,
        hostile / 3,
        dangerous / 1,
        scoring / 1,
        scoring_net / 6,
        _best_coup(seen) / 3,
    )
    at = _write(out, _write(out, TASKS + LAST_TURN + PEACE, flags), amounts)
    at = _describe_card(seen, survey, seen.card, out, at)
    for area in range(_REGIONS + 1):
        where = survey.whereabouts[the.SCORING_CARD[area]]
        net = survey.net[area] / 6
        at = _write(out, at, (1.0 * (where == IN_HAND), 1.0 * (where == UNSEEN)))
        at = _write(out, at, (net * (where == IN_HAND), net * (where == UNSEEN)))
    for region in range(_REGIONS):
        own, enemy = survey.held[region, OWN], survey.held[region, ENEMY]
        at = _write(out, at, (survey.net[region] / 6, survey.lean[region] / 3))
        at = _write(out, at, (own[1] / 3, enemy[1] / 3))
        at = _write(out, at, ((own[0] - enemy[0]) / 3, (own[1] - enemy[1]) / 3))
        at = _write(
            out, at, (survey.contested[region, OWN] / 2, survey.contested[region, ENEMY] / 2)
        )
    assert at <= TRACKS


@inner
def _coup_margin(seen: Observation, land: int) -> Any:
    return seen.left + 3.5 - 2 * the.STABILITY[land]


@inner
def _best_coup(seen: Observation) -> float:
    """The best mean margin in a battleground."""
    best = 0.0
    if seen.has_ops and seen.defcon > 2:
        for land in range(LANDS):
            is_open = seen.defcon > the.CLOSED_AT[the.REGION[land]]
            if the.IS_BATTLEGROUND[land] and seen.enemy[land] and is_open:
                best = max(best, _coup_margin(seen, land))
    return best


@inner
def _describe_country(
    seen: Observation, survey: Survey, scores: Floats, option: int, out: Floats
) -> None:
    land = option % REMOVAL
    own, enemy = _signed(seen.own[land]), _signed(seen.enemy[land])
    stability, region = the.STABILITY[land], the.REGION[land]
    own_needs, enemy_needs = stability + enemy - own, stability + own - enemy
    own_support, enemy_support = the.NEXT_TO[land, seen.side], the.NEXT_TO[land, 1 - seen.side]
    opened = 0
    for number in range(the.DEGREE[land]):
        neighbour = the.NEIGHBOURS[land, number]
        own_support += survey.holder[neighbour] == OWN
        enemy_support += survey.holder[neighbour] == ENEMY
        opened += the.IS_BATTLEGROUND[neighbour] and not survey.has_access[OWN, neighbour]
    scoring = survey.whereabouts[the.SCORING_CARD[region]]
    southeast = survey.whereabouts[the.SCORING_CARD[_SOUTHEAST_ASIA]]
    flags = (
        option >= REMOVAL,
        option < REMOVAL,
        the.IS_BATTLEGROUND[land] > 0,
        stability == 1,
        stability == 2,
        stability >= 4,
        own == 0,
        enemy == 0,
        own_needs <= 0,
        own_needs == 0,
        own_needs == 1,
        own_needs == 2,
        own_needs > 0 and own_needs + max(1 - enemy_needs, 0) <= seen.left,
        enemy_needs <= 0,
        enemy_needs == 0,
        enemy_needs == 1,
        survey.has_access[ENEMY, land] > 0,
        seen.moved[land] > 0,
        seen.defcon <= the.CLOSED_AT[region],
        scoring == IN_HAND,
        scoring == UNSEEN,
        scoring == DISCARDED,
        region == _EUROPE,
        the.IS_SOUTHEAST_ASIAN[land] and southeast <= IN_HAND,
    )
    amounts = (
        min(own, 8) / 3,
        min(enemy, 8) / 3,
        min(max(own_needs, 0), 8) / 3,
        min(max(-own_needs, 0), 4) / 2,
        min(max(enemy_needs, 0), 8) / 3,
        min(_swing(seen, survey, scores, land, OWN), 9) / 3,
        max(_swing(seen, survey, scores, land, ENEMY), -9) / 3,
        min(max(_swing(seen, survey, scores, land, NEITHER), -9), 9) / 3,
        survey.net[region] / 8,
        own_support / 2,
        enemy_support / 2,
        (own_support - enemy_support + np.sign(own - enemy)) / 2,
        opened / 1,
        max(_coup_margin(seen, land), -1) / 3,
    )
    assert _write(out, _write(out, 0, flags), amounts) == _COUNTRY_TRAITS


@inner
def _describe_card(seen: Observation, survey: Survey, card: int, out: Floats, at: int) -> int:
    area, is_hostile = the.AREA_SCORED[card], the.IS_EVENT_OF[card, 1 - seen.side]
    flags = (
        card > 0,
        is_hostile,
        the.IS_EVENT_OF[card, seen.side],
        the.IS_STARRED[card],
        the.LOWERS_DEFCON[card],
        area != the.NOWHERE,
        the.OPS[card] == 1,
        card == _CHINA,
    )
    net = survey.net[area] if area != the.NOWHERE else 0
    return _write(out, _write(out, at, flags), (the.OPS[card] / 3, net / 4))


@inner
def _signed(byte: Any) -> Any:
    """The difference of two bytes would wrap round."""
    return np.int64(byte)


@inner
def _write(out: Floats, at: int, values: tuple[Any, ...]) -> int:
    for number in range(len(values)):
        out[at + number] = values[number]
    return at + len(values)
