"""One text's parts, components and confidences, as spans.py defines them."""

import math
from typing import NamedTuple

import numpy as np

from letterslot.architecture import ADDRESS_VOTE, EMISSIONS
from letterslot.asset import Asset
from letterslot.labels import FIELDS, LABELS, STATES
from letterslot.result import Result, Span
from letterslot.single.decode import Decoder, Path
from letterslot.single.encode import Single
from letterslot.spans import CONFIDENCE_DIGITS, FIELD_INDEX, NEAR_CERTAIN
from letterslot.tokens import MARK

_FIELD_INDEX = FIELD_INDEX.tolist()
_ROUNDING = 10.0**CONFIDENCE_DIGITS

Row = tuple[int, int, int, float]
"""A span's label, as an index, and its start, end and confidence."""


class Parse(NamedTuple):
    ok: bool
    country: int
    """An index into the asset's countries, or -1 for no guess."""
    confidence: float
    components: list[Row]
    parts: list[Row]

    def result(self, text: str, country_codes: tuple[str, ...]) -> Result:
        if not self.ok:
            return Result("not_address", text)
        components, parts = _spans(self.components, FIELDS, text), _spans(self.parts, LABELS, text)
        country = (*country_codes, None)[self.country]
        return Result("ok", text, components, parts, country, self.confidence)


class SpanFinder:
    def __init__(self, asset: Asset) -> None:
        self._decoder = Decoder(asset.tensors["moves"])
        self._calibration = asset.calibration

    def find(self, single: Single, scores: np.ndarray, assume_address: bool) -> Parse | None:
        path = self._decoder.decode(scores[:, EMISSIONS])
        if path is None:
            return None
        parse_slope, parse_bias, span_slope, span_bias, threshold = self._calibration
        confidence = _calibrate(path.probability, parse_slope, parse_bias)
        _, starts, ends, shapes, _ = single
        parts: list[Row] = []
        components: list[Row] = []
        growing = -1
        for state, first, stop, posterior in _runs(path):
            if min(shapes[first:stop]) == MARK:
                continue
            field = _FIELD_INDEX[state - 1] if state else -1
            if state:
                start, end = starts[first], ends[stop - 1]
                sure = max(_calibrate(posterior, span_slope, span_bias), confidence)
                parts.append((state - 1, start, end, sure))
                if field >= 0:
                    if field == growing:
                        _, start, _, so_far = components.pop()
                        sure = min(sure, so_far)
                    components.append((field, start, end, sure))
            growing = field

        address_vote, *country_votes = np.add.reduce(scores[:, ADDRESS_VOTE:]).tolist()
        count = len(shapes)
        if not (assume_address or (components and address_vote / count > threshold)):
            return Parse(False, -1, confidence, [], [])
        most = max(country_votes)
        odds = sum([math.exp((vote - most) / count) for vote in country_votes])
        country = country_votes.index(most) if odds < 2 else -1
        return Parse(True, country, confidence, components, parts)


def _runs(path: Path) -> list[tuple[int, int, int, float]]:
    """Each part and each O token: its state, its first token, the one after it, its posterior."""
    tags, posterior_of = path.tags, path.posteriors.item
    runs = []
    last = len(tags) - 1
    for token, tag in enumerate(tags):
        if tag < STATES:
            state, first, posterior = tag, token, posterior_of(token, tag)
        if state and token < last:
            inside = state + len(LABELS)
            held = posterior_of(token, state) + posterior_of(token, inside)
            stays = posterior_of(token + 1, inside) / held
            if tags[token + 1] == inside:
                posterior *= stays
                continue
            posterior *= 1 - stays
        runs.append((state, first, token + 1, posterior))
    return runs


def _calibrate(probability: float, slope: float, bias: float) -> float:
    """Rounded too, in the way that numpy rounds."""
    bounded = min(max(probability, NEAR_CERTAIN), 1 - NEAR_CERTAIN)
    calibrated = 0.5 + 0.5 * math.tanh((slope * math.log(bounded / (1 - bounded)) + bias) / 2)
    return round(calibrated * _ROUNDING) / _ROUNDING


def _spans(rows: list[Row], names: tuple[str, ...], text: str) -> tuple[Span, ...]:
    return tuple(
        [Span(names[label], text[start:end], start, end, sure) for label, start, end, sure in rows]
    )
