"""Figures for a model's results on labelled sets."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from letterslot.asset import Asset
from letterslot.backends import Backend
from letterslot.backends.cpu import CpuBackend
from letterslot.labels import LABELS
from letterslot.parser import parse_with
from letterslot.result import Result
from trainer.evaluation.match import is_right, letters_of
from trainer.evaluation.sets import LabelledSet
from trainer.example import COARSE_LABELS, Example

_CALIBRATION_BINS = 10
# Large sets of clean rows must not outvote the small ones of what people type.
_MOST_WEIGHT = 300


class Outcome(NamedTuple):
    gold: Example
    result: Result
    right: bool


Outcomes = dict[str, list[Outcome]]


def run_sets(asset: Asset, sets: Sequence[LabelledSet], backend: Backend | None = None) -> Outcomes:
    backend = backend or CpuBackend(asset)
    outcomes = {}
    for name, level, examples in sets:
        results = parse_with(asset, backend, [example.text for example in examples])
        outcomes[name] = [
            Outcome(gold, result, is_right(gold, result, level))
            for gold, result in zip(examples, results, strict=True)
        ]
    return outcomes


def percent(truths: Iterable[bool]) -> float:
    return round(100 * float(np.mean(list(truths))), 2)


def accuracies(outcomes: Outcomes) -> dict[str, float]:
    return {name: percent(row.right for row in rows) for name, rows in outcomes.items()}


def selection_score(outcomes: Outcomes) -> float:
    """The sets' accuracy, pooled."""
    weights = [min(len(rows), _MOST_WEIGHT) for rows in outcomes.values()]
    return float(np.average(list(accuracies(outcomes).values()), weights=weights))


def is_typed(name: str) -> bool:
    """Whether confidence is calibrated and measured on this set."""
    return name.startswith(("pastes", "typed"))


def confidence_figures(rows: Sequence[Outcome]) -> dict[str, float]:
    """At the exact level: the calibration error, and the mistakes in the more confident half."""
    confidences = np.array([row.result.confidence or 0.0 for row in rows])
    rights = np.array([is_right(row.gold, row.result, "exact") for row in rows])
    bins = np.minimum((confidences * _CALIBRATION_BINS).astype(int), _CALIBRATION_BINS - 1)
    error = np.abs(np.bincount(bins, confidences - rights)).sum() / len(rows)
    confident = np.argsort(-confidences, kind="stable")[: (len(rows) + 1) // 2]
    return {
        "calibration error": round(float(error), 4),
        "% mistakes in the confident half": percent(~rights[confident]),
    }


def other_figures(outcomes: Outcomes) -> dict[str, float]:
    figures: dict[str, float] = {}
    if typed := [row for name, rows in outcomes.items() if is_typed(name) for row in rows]:
        figures |= confidence_figures(typed)
    if clean := [r for name, rows in outcomes.items() if name.startswith("registry") for r in rows]:
        figures["% country right on registry rows"] = percent(
            row.result.country == row.gold.country for row in clean
        )
    if "registry-us" in outcomes:
        figures["% of registry-us turned away"] = percent(
            row.result.status != "ok" for row in outcomes["registry-us"]
        )
    return figures


def f1_by_label(rows: Iterable[Outcome]) -> dict[str, tuple[int, float]]:
    """Each label's number of gold parts and its F1, where the gold labels are fine enough."""
    expected: Counter[str] = Counter()
    found: Counter[str] = Counter()
    shared: Counter[str] = Counter()
    for gold, result, _ in rows:
        coarse = [span for span in gold.spans if span.label in COARSE_LABELS]
        wanted = {(span.label, letters_of(gold.text, span)) for span in gold.spans}
        got = {
            (part.label, letters_of(gold.text, part))
            for part in result.parts
            if not any(span.start <= part.start < span.end for span in coarse)
        }
        for counter, spans in ((expected, wanted), (found, got), (shared, wanted & got)):
            counter.update(label for label, _ in spans)
    return {
        label: (expected[label], 200 * shared[label] / (expected[label] + found[label]))
        for label in LABELS
        if expected[label]
    }
