"""The network that tells a side's log-odds of winning, and its features: small whole numbers.

Its first layer is a row of whole numbers for each level of each feature. So the sums are exact,
and no board's value depends on which came before it.
"""

from typing import Annotated

import numpy as np

from referee.deterrence_2x62.components import HAND, INVESTMENTS_FOR_A_BONUS, MARKET
from solver.deterrence_2x62.engine.kernel.board import (
    BATTERY,
    COMMAND,
    INVESTMENT,
    LAP,
    MISSILE,
    MIX,
    MOST_OF_AN_ICON,
    NO_CARD,
    NOWHERE,
    RANGE,
    ROW,
    TARGETS,
    TREATY,
    UNNUMBERED,
    UNSEEN,
    Board,
    around,
    cities_of,
    count,
    is_known,
    movable_card,
)
from solver.deterrence_2x62.engine.kernel.rules import (
    cards_lacking,
    exposure,
    investments,
    score,
    target_of,
)
from solver.engine.compiling import inner
from solver.engine.layout import Bytes, Floats, Ints, Shorts
from solver.engine.network import list_changes, log_odds

FEATURES = 203
# A feature is held to the range from 0 to `LEVELS - 1`. One that can be negative starts at `EVEN`.
LEVELS = 12
EVEN = 6
OUT_OF_REACH = 7
# A game without a turn's number is far from its end, and is taken to be no further on than this.
LATEST_GUESS = 13
# The ranges with which each city aims at the nearest enemy city.
_LEAST_RANGES = (TARGETS != NOWHERE).argmax(axis=1)
# The fields of the icons that a strike is made of.
_ARMS = sum(MOST_OF_AN_ICON << icon for icon in (COMMAND, MISSILE, RANGE))

WIDTH, HIDDEN = 128, 16


class Encoder:
    """The features, how many of them are written so far, and what they are worked out from."""

    exposures: Annotated[Ints, LAP]
    written: int
    unclamped: Annotated[Shorts, FEATURES]
    features: Annotated[Bytes, FEATURES]


@inner
def encode(board: Board, side: int, encoder: Encoder) -> None:
    encoder.written = 0
    for city in range(LAP):
        encoder.exposures[city] = exposure(board, city)
    _encode_game(board, side, encoder)
    _encode_leads(board, side, encoder)
    _encode_market(board, encoder)
    for owner in (side, 1 - side):
        _encode_hand(board, owner, encoder)
        _encode_threats(board, owner, encoder)
        for city in cities_of(owner):
            _encode_city(board, city, encoder)
    for at in range(FEATURES):
        encoder.features[at] = min(max(encoder.unclamped[at], 0), LEVELS - 1)


@inner
def _write(encoder: Encoder, features: tuple[int, ...]) -> None:
    first = encoder.written
    for at, feature in enumerate(features):
        encoder.unclamped[np.uint64(first + at)] = feature
    encoder.written = first + len(features)


@inner
def _encode_game(board: Board, side: int, encoder: Encoder) -> None:
    turn = board.turn
    if turn == UNNUMBERED:
        for city in range(LAP):
            turn += board.heights[city]
        turn = min(turn // 2 + 2, LATEST_GUESS)
    is_over = board.mover != side
    phase = 0 if is_over else 1 + board.actions_left
    _write(encoder, (side, (turn - is_over) // 2, phase, board.purchases))
    _write(encoder, (int(board.general), int(board.combined), int(board.peace_by_score)))
    for icon in range(MIX):
        _write(encoder, (board.mix[icon],))


@inner
def _encode_leads(board: Board, side: int, encoder: Encoder) -> None:
    """The leads that count for a peace and for the final score."""
    other = 1 - side
    treaties = board.treaties[side] - board.treaties[other]
    points = score(board, side) - score(board, other)
    invested = investments(board, side) - investments(board, other)
    coming = invested + count(_hand(board, side), INVESTMENT)
    coming -= count(_hand(board, other), INVESTMENT)
    _write(encoder, (EVEN + treaties, points, -points, EVEN + invested, coming, -coming))


@inner
def _encode_market(board: Board, encoder: Encoder) -> None:
    on_sale = behind = NO_CARD
    known = richest = best_pair = at_the_back = 0
    for line in range(MARKET):
        length = board.lengths[line]
        if not length:
            continue
        end = board.lines[line, length - 1]
        second = board.lines[line, length - 2] if length > 1 else NO_CARD
        for place in range(length - 2):
            at_the_back += count(board.lines[line, place], INVESTMENT)
        on_sale += end
        behind += second
        known += is_known(end)
        invested = count(end, INVESTMENT)
        best_pair = max(best_pair, invested + max(richest, count(second, INVESTMENT)))
        richest = max(richest, invested)
    _write(encoder, (known, richest, best_pair, at_the_back))
    _write_icons(encoder, on_sale)
    _write(encoder, (count(on_sale, TREATY), count(behind, TREATY), count(behind, INVESTMENT)))


@inner
def _write_icons(encoder: Encoder, icons: int) -> None:
    _write(encoder, (count(icons, COMMAND), count(icons, MISSILE), count(icons, BATTERY)))
    _write(encoder, (count(icons, RANGE), count(icons, INVESTMENT)))


@inner
def _hand(board: Board, side: int) -> int:
    icons = 0
    for slot in range(HAND):
        icons += board.hands[side, slot]
    return icons


@inner
def _encode_hand(board: Board, side: int, encoder: Encoder) -> None:
    known = secret = treaties_shown = most_missiles = most_batteries = 0
    cheapest_treaty = LEVELS
    for slot in range(HAND):
        card = board.hands[side, slot]
        known += is_known(card)
        secret += board.shown[side, slot] == UNSEEN
        treaties_shown += count(board.shown[side, slot], TREATY)
        most_missiles = max(most_missiles, count(card, MISSILE))
        most_batteries = max(most_batteries, count(card, BATTERY))
        if count(card, TREATY):
            cheapest_treaty = min(cheapest_treaty, count(card, INVESTMENT))
    hand = _hand(board, side)
    _write_icons(encoder, hand)
    _write(encoder, (count(hand, TREATY), treaties_shown, min(cheapest_treaty, 3)))
    _write(encoder, (known, secret, most_missiles, most_batteries))


@inner
def _encode_city(board: Board, city: int, encoder: Encoder) -> None:
    icons = board.icons[city]
    target = target_of(city, icons)
    margin = -EVEN
    if target != NOWHERE:
        margin = max(count(icons, MISSILE) - count(board.icons[target], BATTERY), 1 - EVEN)
    _write(encoder, (min(board.heights[city], 3), int(board.built_on == city), EVEN + margin))
    _write(encoder, (min(count(icons, COMMAND), 2), count(icons, MISSILE), count(icons, BATTERY)))
    towards_bonus = count(icons, INVESTMENT) % INVESTMENTS_FOR_A_BONUS
    _write(encoder, (count(icons, RANGE) % LAP, towards_bonus, encoder.exposures[city]))
    _write_icons(encoder, movable_card(board, city))


@inner
def _encode_threats(board: Board, side: int, encoder: Encoder) -> None:
    """How many icons each city lacks for a winning strike, with more and more help."""
    nearest = nearest_moved = nearest_built = nearest_in_time = OUT_OF_REACH
    close_to_it = 0
    hand = _hand(board, side)
    for city in cities_of(side):
        icons = board.icons[city]
        now = _shortfall(board, encoder, city, icons)
        moved = built = now
        for source in around(city):
            arrival = NO_CARD if source == city else movable_card(board, source)
            if arrival or source == city:
                moved = min(moved, _shortfall(board, encoder, city, icons + arrival))
                built = min(built, _shortfall_after_building(board, encoder, city, icons + arrival))
        built = min(built, moved)
        in_time = _shortfall_in_time(board, encoder, city, hand)
        _write(encoder, (moved, built, in_time))
        nearest, nearest_moved = min(nearest, now), min(nearest_moved, moved)
        nearest_built, nearest_in_time = min(nearest_built, built), min(nearest_in_time, in_time)
        close_to_it += built <= 1
    _write(encoder, (nearest, nearest_moved, nearest_built, nearest_in_time))
    _write(encoder, (close_to_it, cards_lacking(board, side)))


@inner
def _shortfall(board: Board, encoder: Encoder, city: int, icons: int) -> int:
    """What a city with these icons would lack, against its target or else the nearest one."""
    ranges = count(icons, RANGE) % LAP
    needed = max(ranges, _LEAST_RANGES[city])
    target = TARGETS[city, needed]
    if target == NOWHERE:
        return OUT_OF_REACH
    missiles = max(0, count(board.icons[target], BATTERY) + 1 - count(icons, MISSILE))
    commands = 0 if count(icons, COMMAND) else 1
    lacking: int = commands + missiles + needed - ranges + encoder.exposures[target]
    return min(lacking, OUT_OF_REACH)


@inner
def _shortfall_after_building(board: Board, encoder: Encoder, city: int, icons: int) -> int:
    least = OUT_OF_REACH
    for slot in range(HAND):
        card = board.hands[city // ROW, slot]
        if card & _ARMS:
            least = min(least, _shortfall(board, encoder, city, icons + card))
    return least


@inner
def _shortfall_in_time(board: Board, encoder: Encoder, city: int, hand: int) -> int:
    """What a city would lack against its easiest target, if it had the pick of the hand's icons."""
    icons = board.icons[city]
    ranges, helped = count(icons, RANGE) % LAP, icons + hand
    least = OUT_OF_REACH
    for needed in range(max(ranges, _LEAST_RANGES[city]), _LEAST_RANGES[city] + ROW):
        target = TARGETS[city, needed]
        lacking = max(0, count(board.icons[target], BATTERY) + 1 - count(helped, MISSILE))
        lacking += max(0, needed - ranges - count(hand, RANGE))
        lacking += max(0, encoder.exposures[target] - count(hand, BATTERY))
        least = min(least, lacking + (count(helped, COMMAND) == 0))
    return least


class Network:
    """The weights, and the first layer's `sums` for the `features` last seen, with its bias."""

    input_weights: Annotated[Shorts, FEATURES, LEVELS, WIDTH]
    sums: Annotated[Shorts, WIDTH]
    activations: Annotated[Floats, WIDTH]
    hidden_weights: Annotated[Floats, HIDDEN, WIDTH]
    hidden_bias: Annotated[Floats, HIDDEN]
    output_weights: Annotated[Floats, HIDDEN]
    features: Annotated[Bytes, FEATURES]
    changed: Annotated[Ints, FEATURES]
    encoder: Encoder


@inner
def value_of(network: Network, board: Board, side: int) -> float:
    """The log-odds of a side that has just made a move, on a board that shows what it knows."""
    encode(board, side, network.encoder)
    for at in range(list_changes(network.features, network.encoder.features, network.changed)):
        feature = network.changed[at]
        old, new = network.features[feature], network.encoder.features[feature]
        network.features[feature] = new
        rows = network.input_weights
        _exchange(network.sums, rows[feature, old], rows[feature, new])
    for unit in range(WIDTH):
        network.activations[unit] = max(network.sums[unit], np.int16(0))
    return log_odds(network, network.activations, 0.0)


@inner
def _exchange(sums: Shorts, old: Shorts, new: Shorts) -> None:
    # In a function of its own, this loop is vectorised.
    for unit in range(len(sums)):
        sums[unit] += new[unit] - old[unit]
