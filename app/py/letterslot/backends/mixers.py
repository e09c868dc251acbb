"""How the numpy backend passes information along texts.

A mixer is made once for a run of texts, none of them empty. Each layer calls it with the three
projections of every token, side by side.
"""

import numpy as np

from letterslot.architecture import ATTENTION_REACH, Architecture
from letterslot.backends import folding
from letterslot.steps import Steps


class Scan:
    """h[t] = a[t] * h[t-1] + b[t]: forwards in the first half of the channels, else backwards."""

    def __init__(self, architecture: Architecture, starts: np.ndarray, lengths: np.ndarray) -> None:
        self._width = architecture.width
        steps = Steps(starts, lengths)
        self._pairs = steps.pairs
        # Each token is two half rows. A step takes a first half from the text's start and a second
        # from its end, so one loop runs both ways.
        mirrored = (2 * starts + lengths - 1).repeat(lengths)[steps.tokens] - steps.tokens
        self._order = np.empty(2 * len(mirrored), np.intp)
        self._order[0::2] = 2 * steps.tokens
        self._order[1::2] = 2 * mirrored + 1
        self._back = np.empty_like(self._order)
        self._back[self._order] = np.arange(len(self._order))

    def __call__(self, projected: np.ndarray) -> np.ndarray:
        width = self._width
        decays = 1 / _one_plus_exp(-projected[:, :width])
        values, gates = projected[:, width : 2 * width], projected[:, 2 * width :]
        states = _shuffle_halves((1 - decays) * values, self._order)
        decays = _shuffle_halves(decays, self._order)
        for before, here in self._pairs:
            state = states[here]
            state += decays[here] * states[before]
        return _shuffle_halves(states, self._back) * gates / _one_plus_exp(-gates)


class Attention:
    """Texts of one length are stacked, so nothing is padded."""

    def __init__(self, architecture: Architecture, starts: np.ndarray, lengths: np.ndarray) -> None:
        self._heads = architecture.heads
        positions = np.arange(lengths.max())
        self._stacks = [starts[lengths == n, None] + positions[:n] for n in set(lengths.tolist())]
        self._turns = folding.turns(architecture, positions)[:, None, None]
        within_reach = abs(positions[:, None] - positions) <= ATTENTION_REACH
        self._mask = np.where(within_reach, np.float32(0), np.float32(-np.inf))

    def __call__(self, projected: np.ndarray) -> np.ndarray:
        mixed = np.empty((len(projected), projected.shape[1] // 3), np.float32)
        for tokens in self._stacks:
            texts, length = tokens.shape
            stack = projected.take(tokens, axis=0).reshape(texts, length, 3, self._heads, -1)
            stack.view(np.complex64)[:, :, :2] *= self._turns[:length]
            queries, keys, values = stack.transpose(2, 0, 3, 1, 4)
            logits = queries @ keys.swapaxes(2, 3)
            logits += self._mask[:length, :length]
            logits -= logits.max(axis=3, keepdims=True)
            weights = np.exp(logits, out=logits)
            attended = weights @ values / weights.sum(axis=3, keepdims=True)
            mixed[tokens] = attended.swapaxes(1, 2).reshape(texts, length, -1)
        return mixed


def _one_plus_exp(x: np.ndarray) -> np.ndarray:
    """Overwrites `x`. The cap keeps float32 from overflowing."""
    np.exp(np.minimum(x, 60, out=x), out=x)
    x += 1
    return x


def _shuffle_halves(x: np.ndarray, order: np.ndarray) -> np.ndarray:
    return x.reshape(len(order), -1).take(order, axis=0).reshape(x.shape)
