"""Fits the network to positions by gradient descent, one position at a time.

A row takes smaller steps the more often it has been used, since some rows are in most positions
and some in one of a million. The layers learn in batches, by Adam.
"""

from typing import NamedTuple

import numba
import numpy as np
from core.board import legal_moves
from core.features import list_features, phase_of
from core.machine import generic
from core.vectors import keep_if, load, positive, store, total
from network import DISCS_A_UNIT, HIDDEN, LAYERS, PHASES, ROW_UNIT, WIDTH
from numba import float32
from patterns import STARTS, mirror_classes

CLASSES = mirror_classes().astype(np.uint32)
ROW_RATE, LAYER_RATE, BATCH = 0.6, 0.0015, 256
FIRST_USES = 50  # that a new row counts as having had
USES_KEPT = 0.97  # from round to round: the games get better, so no row may stop learning
BIGGEST_ERROR = 7 / DISCS_A_UNIT  # a greater one teaches no more


class Network(NamedTuple):
    rows: np.ndarray  # one for each pair of mirror images
    uses: np.ndarray
    layers: np.ndarray
    moments: np.ndarray  # Adam's running means of the layers' slopes, and of their squares

    def weights(self) -> dict[str, np.ndarray]:
        """As the engine takes them."""
        return {"rows": np.rint(self.rows * ROW_UNIT).astype(np.int16), "layers": self.layers}


def untrained(dice: np.random.Generator) -> Network:
    rows = np.zeros((CLASSES.max() + 1, WIDTH), np.float32)
    rows[CLASSES[STARTS[-1]] :] = 0.3  # a sum that is never positive could not learn
    layers = np.zeros(PHASES, LAYERS)
    for name, size in (("hidden", 0.25), ("output", 0.2), ("direct", 0.1)):
        layers[name] = dice.normal(0, size, LAYERS[name].shape)
    moments = np.zeros((2, layers.view(np.float32).size), np.float32)
    return Network(rows.ravel(), np.zeros(len(rows), np.float32), layers, moments)


def learn(network: Network, state: np.void, samples: np.ndarray, pace: float) -> np.ndarray:
    """Returns by how many discs it missed each position, before it learnt from that one."""
    network.uses[:] *= USES_KEPT
    slopes = np.zeros_like(network.layers)
    flat = network.layers.view(np.float32), slopes.view(np.float32)
    return _learn(network, slopes, flat, state, CLASSES, samples, pace)


@numba.njit(nogil=True, error_model="numpy")
def _learn(network, slopes, flat, state, classes, samples, pace):
    rows, uses, layers, moments = network
    misses, levels = np.empty(len(samples), np.float32), np.empty(HIDDEN, np.float32)
    picked = np.empty(len(STARTS), np.uint32)
    for n, sample in enumerate(samples):
        own, other = sample.own, sample.other
        list_features(state, own, other, legal_moves(own, other), legal_moves(other, own))
        for place in range(len(STARTS)):
            picked[place] = classes[np.uint32(STARTS[place] + state.features[place])]
        sums = load(rows, WIDTH * picked[0], WIDTH)
        for place in range(1, len(STARTS)):
            sums += load(rows, WIDTH * picked[place], WIDTH)

        active, phase = positive(sums), phase_of(own, other)
        inputs, target = active * active, sample.target / DISCS_A_UNIT
        error, blame = _through_layers(layers[phase], slopes[phase], inputs, target, levels)
        misses[n] = error * DISCS_A_UNIT
        step = blame * active * (-2 * ROW_RATE * pace)
        for row in picked:
            uses[row] += 1
            size = float32(1) / np.sqrt(uses[row] + float32(FIRST_USES))
            _add(rows, WIDTH * row, WIDTH, step * size)
        if n % BATCH == BATCH - 1:
            _adam(*flat, moments[0], moments[1], float32(LAYER_RATE * pace))
    return misses


@generic
def _through_layers(layers, slopes, inputs, target, levels):
    """Forwards, and then back. Adds to the slopes; returns the error, and each input's slope."""
    for unit in range(HIDDEN):
        levels[unit] = total(inputs * load(layers.hidden, WIDTH * unit, WIDTH))
    hidden = positive(load(levels, 0, HIDDEN) + load(layers.bias, 0, HIDDEN))
    output, direct = load(layers.output, 0, HIDDEN), load(layers.direct, 0, WIDTH)
    error = total(hidden * output) + total(inputs * direct) - target

    pull = min(max(error, -BIGGEST_ERROR), BIGGEST_ERROR)
    store(levels, 0, keep_if(output * pull, hidden))
    _add(slopes.output, 0, HIDDEN, hidden * pull)
    _add(slopes.direct, 0, WIDTH, inputs * pull)
    _add(slopes.bias, 0, HIDDEN, load(levels, 0, HIDDEN))
    blame = direct * pull
    for unit in range(HIDDEN):
        _add(slopes.hidden, WIDTH * unit, WIDTH, inputs * levels[unit])
        blame += load(layers.hidden, WIDTH * unit, WIDTH) * levels[unit]
    return error, blame


@generic
def _add(array, index, lanes, vector):
    store(array, index, load(array, index, lanes) + vector)


@numba.njit(error_model="numpy")
def _adam(weights, slopes, means, squares, rate):
    for n in range(len(weights)):
        slope = slopes[n] + float32(1e-9)  # a mean that fades to nothing is slow to compute with
        means[n] += (slope - means[n]) * float32(0.1)
        squares[n] += (slope * slope - squares[n]) * float32(0.005)
        weights[n] -= rate * means[n] / (np.sqrt(squares[n]) + float32(1e-3))
        slopes[n] = 0
