"""The network in numpy, for CPython and for browsers with no WebGPU adapter."""

from itertools import pairwise

import numpy as np

from letterslot import records as layout
from letterslot.architecture import ATTENTION_REACH, CONV_WIDTH, NORM_EPSILON, ROTARY_BASE
from letterslot.asset import Asset
from letterslot.tokens import TOKEN_BYTES


class CpuBackend:
    name = "cpu"

    def __init__(self, asset: Asset) -> None:
        self._architecture = asset.architecture
        self._tensors = asset.tensors

    def score(self, records: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        """One row of float32 scores a record."""
        x = self._embed(records)
        texts = [slice(start, end) for start, end in pairwise(offsets.tolist()) if end > start]
        mix = _scan if self._architecture.mixer == "scan" else self._attend
        for index in range(self._architecture.layers):
            layer = f"layers.{index}"
            near = _local(_norm(x), self._tensors[f"{layer}.local"], texts)
            projected = self._linear(f"{layer}.mix_in", near)
            mixed = np.empty_like(x)
            for text in texts:
                mixed[text] = mix(*np.split(projected[text], 3, axis=1))
            x = x + self._linear(f"{layer}.mix_out", mixed)
            hidden = np.maximum(self._linear(f"{layer}.up", _norm(x)), 0)
            x = x + self._linear(f"{layer}.down", hidden)
        return self._linear("head", _norm(x))

    def _linear(self, name: str, x: np.ndarray) -> np.ndarray:
        return x @ self._tensors[f"{name}.weight"].T + self._tensors[f"{name}.bias"]

    def _embed(self, records: np.ndarray) -> np.ndarray:
        tensors, architecture = self._tensors, self._architecture
        embedded = tensors["bytes"][np.pad(records[:, layout.SPELLING], ((0, 0), (1, 2)))]
        windows = np.concatenate([embedded[:, k : k + TOKEN_BYTES] for k in range(CONV_WIDTH)], 2)
        inside = np.arange(TOKEN_BYTES) < records[:, layout.LENGTH, None]
        spelling = np.maximum(self._linear("conv", windows) * inside[..., None], 0).max(axis=1)
        rows = records[:, layout.HASH].view(np.uint16).astype(np.intp) % architecture.word_rows
        words = tensors["words"][rows].reshape(len(records), 2 * architecture.word_width)
        matches = np.unpackbits(records[:, layout.MATCHES], axis=1, bitorder="little")
        x = self._linear("input", np.concatenate([spelling, words, matches], axis=1))
        return x + tensors["features"][records[:, layout.FEATURES]].sum(axis=1)

    def _attend(self, queries: np.ndarray, keys: np.ndarray, values: np.ndarray) -> np.ndarray:
        length, heads = len(queries), self._architecture.heads
        q, k, v = (x.reshape(length, heads, -1).swapaxes(0, 1) for x in (queries, keys, values))
        logits = _rotate(q) @ _rotate(k).swapaxes(1, 2) / np.float32(q.shape[2] ** 0.5)
        positions = np.arange(length)
        logits[:, abs(positions[:, None] - positions) > ATTENTION_REACH] = -np.inf
        weights = np.exp(logits - logits.max(axis=2, keepdims=True))
        return (weights / weights.sum(axis=2, keepdims=True) @ v).swapaxes(0, 1).reshape(length, -1)


def _norm(x: np.ndarray) -> np.ndarray:
    return x / np.sqrt((x * x).mean(axis=1, keepdims=True) + NORM_EPSILON)


def _sigmoid(x: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * x)


def _local(x: np.ndarray, taps: np.ndarray, texts: list[slice]) -> np.ndarray:
    near = x + x * taps[1]
    for text in texts:
        near[text][1:] += x[text][:-1] * taps[0]
        near[text][:-1] += x[text][1:] * taps[2]
    return near


def _scan(decays: np.ndarray, values: np.ndarray, gates: np.ndarray) -> np.ndarray:
    """h[t] = a[t] * h[t-1] + b[t]: forwards in the first half of the channels, else backwards."""
    a = _sigmoid(decays)
    h = (1 - a) * values
    half = h.shape[1] // 2
    for t in range(1, len(h)):
        h[t, :half] += a[t, :half] * h[t - 1, :half]
        h[-1 - t, half:] += a[-1 - t, half:] * h[-t, half:]
    return h * gates * _sigmoid(gates)


def _rotate(x: np.ndarray) -> np.ndarray:
    """Rotary positions: channel i of a head turns with channel i + half."""
    half = x.shape[2] // 2
    angles = np.arange(x.shape[1])[:, None] * ROTARY_BASE ** (-np.arange(half) / half)
    cos, sin = np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)
    first, second = x[..., :half], x[..., half:]
    return np.concatenate([first * cos - second * sin, first * sin + second * cos], axis=2)
