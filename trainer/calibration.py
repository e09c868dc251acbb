"""Fits a model's confidences and its threshold for `not_address` to dev sets."""

from collections.abc import Sequence

import numpy as np

from letterslot.architecture import ADDRESS_VOTE
from letterslot.asset import Asset, Calibration
from letterslot.backends.cpu import CpuBackend
from letterslot.encode import encode
from letterslot.spans import calibrate, log_odds
from trainer.evaluation.match import is_right, letters_of
from trainer.evaluation.scores import run_sets
from trainer.evaluation.sets import LabelledSet
from trainer.example import COARSE_LABELS, Example

_ADDRESSES_TURNED_AWAY = 0.002
# Dev holds few short or misspelt queries, and a higher threshold would turn those away.
_THRESHOLD_RANGE = (0.0, 1.0)
# Pulls a fit towards no change, which matters when the dev rows hold few mistakes.
_PRIOR_STRENGTH = 1.0


def fit_calibration(
    asset: Asset, typed: Sequence[Example], addresses: Sequence[str]
) -> Calibration:
    """Confidences are fitted to `typed`; the threshold lets nearly all `addresses` through."""
    raw = asset._replace(calibration=Calibration(address_threshold=-np.inf))
    parses, spans = [], []
    for gold, result, _ in run_sets(raw, [LabelledSet("typed", "exact", list(typed))])["typed"]:
        if result.confidence is not None:
            parses.append((result.confidence, is_right(gold, result, "exact")))
        if not any(span.label in COARSE_LABELS for span in gold.spans):
            wanted = {(span.label, letters_of(gold.text, span)) for span in gold.spans}
            spans += [
                (part.confidence, (part.label, letters_of(gold.text, part)) in wanted)
                for part in result.parts
            ]
    threshold = np.quantile(_address_votes(asset, addresses), _ADDRESSES_TURNED_AWAY)
    fitted = (*fit_line(parses), *fit_line(spans), np.clip(threshold, *_THRESHOLD_RANGE))
    return Calibration(*(round(float(value), 4) for value in fitted))


def fit_line(observed: Sequence[tuple[float, bool]]) -> tuple[float, float]:
    """Logistic regression from the log-odds of a probability to whether it came true."""
    probabilities, truths = np.array(observed, float).reshape(-1, 2).T
    inputs = np.stack([log_odds(probabilities), np.ones(len(truths))], axis=1)
    unchanged = np.array([1.0, 0.0])
    line = np.zeros(2)
    for _ in range(30):
        fitted = calibrate(probabilities, *line)
        gradient = inputs.T @ (fitted - truths) + _PRIOR_STRENGTH * (line - unchanged)
        curvature = inputs.T * (fitted * (1 - fitted)) @ inputs + _PRIOR_STRENGTH * np.eye(2)
        line -= np.linalg.solve(curvature, gradient)
    return line[0], line[1]


def _address_votes(asset: Asset, texts: Sequence[str]) -> np.ndarray:
    batch = encode(texts, asset)
    votes = CpuBackend(asset).score(batch.records, batch.offsets)[:, ADDRESS_VOTE]
    offsets = np.unique(batch.offsets)
    return np.add.reduceat(votes, offsets[:-1]) / np.diff(offsets)
