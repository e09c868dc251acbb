"""Fits a model's confidences and its threshold for `not_address` to dev sets."""

from collections.abc import Sequence

import numpy as np

from letterslot.architecture import EMISSIONS
from letterslot.asset import ELSEWHERE, Asset, Calibration
from letterslot.backends.cpu import CpuBackend
from letterslot.decode import decode
from letterslot.encode import encode
from letterslot.spans import calibrate, clutter, log_odds, text_votes

from .evaluation.match import letters_of
from .evaluation.scores import run_sets
from .evaluation.sets import LabelledSet
from .example import COARSE_LABELS, Example

_ADDRESSES_TURNED_AWAY = 0.002
# Dev holds few short or misspelt queries, and a higher threshold would turn those away.
_THRESHOLD_RANGE = (0.0, 2.0)
# Pulls a fit towards no change, which matters when the dev rows hold few mistakes.
_PRIOR_STRENGTH = 1.0
# Dev's addresses are mostly whole, and must not make the model surer of those that are not.
_COUNTRY_SCALES = np.linspace(1, 0.25, 31)


def fit_calibration(
    asset: Asset, typed: Sequence[Example], addresses: Sequence[Example]
) -> Calibration:
    """The confidences of parses and spans are fitted to `typed`, and the country's to `addresses`,
    nearly all of which the threshold lets through."""
    raw = asset._replace(calibration=Calibration(address_threshold=-np.inf))
    typed, _, states, offsets = _decoded(asset, typed)
    outcomes = run_sets(raw, [LabelledSet("typed", "exact", typed)])["typed"]
    # Format 1 has no place for this slope, so it must come out as zero.
    clutters = clutter(states, offsets) * (asset.tokenizer_version > 1)
    parses, parse_clutters, spans = [], [], []
    for (gold, result, right), around in zip(outcomes, clutters, strict=True):
        if result.confidence is not None:
            parses.append((result.confidence, right))
            parse_clutters.append(around)
        if not any(span.label in COARSE_LABELS for span in gold.spans):
            wanted = {(span.label, letters_of(gold.text, span)) for span in gold.spans}
            spans += [
                (part.confidence, (part.label, letters_of(gold.text, part)) in wanted)
                for part in result.parts
            ]
    voters, scores, states, offsets = _decoded(asset, addresses)
    address_votes, country_votes = text_votes(scores, states, offsets, asset)
    threshold = np.clip(np.quantile(address_votes, _ADDRESSES_TURNED_AWAY), *_THRESHOLD_RANGE)
    country_scale = fit_scale(country_votes, _classes(asset, voters))
    *parse_line, clutter_slope = fit_line(parses, np.array(parse_clutters))
    fitted = (*parse_line, *fit_line(spans), threshold, country_scale, clutter_slope)
    return Calibration(*(round(float(value), 4) for value in fitted))


def fit_line(observed: Sequence[tuple[float, bool]], *others: np.ndarray) -> tuple[float, ...]:
    """Logistic regression from the log-odds of a probability to whether it came true: its slope,
    the bias, and a slope for each other input."""
    probabilities, truths = np.array(observed, float).reshape(-1, 2).T
    inputs = np.stack([log_odds(probabilities), np.ones(len(truths)), *others], axis=1)
    identity = np.eye(inputs.shape[1])
    line = np.zeros(len(identity))
    for _ in range(30):
        fitted = calibrate(probabilities, line[0], inputs[:, 1:] @ line[1:])
        gradient = inputs.T @ (fitted - truths) + _PRIOR_STRENGTH * (line - identity[0])
        curvature = inputs.T * (fitted * (1 - fitted)) @ inputs + _PRIOR_STRENGTH * identity
        line -= np.linalg.solve(curvature, gradient)
    return tuple(line)


def fit_scale(votes: np.ndarray, classes: np.ndarray) -> float:
    """The factor on the votes under which the right classes, where not -1, are likeliest."""
    votes, classes = votes[classes >= 0], classes[classes >= 0]
    margins = votes - votes[np.arange(len(votes)), classes, None]
    losses = [np.logaddexp.reduce(scale * margins, axis=1).sum() for scale in _COUNTRY_SCALES]
    return _COUNTRY_SCALES[np.argmin(losses)]


def _classes(asset: Asset, examples: Sequence[Example]) -> np.ndarray:
    """Each one's index among the model's countries, or -1 where the model's guess isn't used."""
    index = {code: i for i, code in enumerate(asset.countries)}
    return np.array(
        [
            index.get(example.country, index.get(ELSEWHERE, -1))
            if example.country and all(span.label != "country" for span in example.spans)
            else -1
            for example in examples
        ]
    )


def _decoded(
    asset: Asset, examples: Sequence[Example]
) -> tuple[list[Example], np.ndarray, np.ndarray, np.ndarray]:
    """The examples that can be parsed, their tokens' scores and states, and where each starts."""
    batch = encode([example.text for example in examples], asset)
    scores = CpuBackend(asset).score(batch.records, batch.offsets)
    offsets = np.unique(batch.offsets)
    states = decode(scores[:, EMISSIONS], offsets, asset.tensors["moves"]).states
    parsed = [examples[index] for index in np.diff(batch.offsets).nonzero()[0].tolist()]
    return parsed, scores, states, offsets
