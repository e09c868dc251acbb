"""The figures that span several sets: groups of countries, the country, and confidence."""

from collections.abc import Callable, Sequence

import numpy as np

from ..coverage import COUNTRY_GROUPS
from .match import is_right
from .scores import Outcome, Outcomes, accuracies, percent

_SURE = 0.8
_CALIBRATION_BINS = 10
REAL_SETS = ("real-six", "real-world")


def is_typed(name: str) -> bool:
    """Whether confidence is calibrated and measured on this set."""
    return name in ("pastes", *REAL_SETS) or name.startswith("typed")


def summary(outcomes: Outcomes) -> dict[str, float]:
    """The sets' accuracies, with the countries' many registry sets by group."""
    scores = accuracies(outcomes)
    figures = {name: score for name, score in scores.items() if not name.startswith("registry")}
    figures |= _registry_figures(scores)
    if real := _rows(outcomes, REAL_SETS.__contains__):
        figures["country right"] = percent(map(_has_its_country, real))
    return figures


def other_figures(outcomes: Outcomes) -> dict[str, float]:
    figures = _registry_figures(accuracies(outcomes))
    for name in REAL_SETS:
        if name in outcomes:
            figures[f"{name}, at the fields level"] = percent(map(_has_its_fields, outcomes[name]))
    if real := _rows(outcomes, REAL_SETS.__contains__):
        figures["% country right on real addresses"] = percent(map(_has_its_country, real))
        sure = [row for row in real if (row.result.confidence or 0) >= _SURE]
        figures[f"% of real addresses at confidence {_SURE} or more"] = _share(sure, real)
        wrong = [row for row in sure if not _has_its_fields(row)]
        figures["% of those wrong, at the fields level"] = _share(wrong, sure)
    if typed := _rows(outcomes, is_typed):
        figures |= confidence_figures(typed)
    if clean := _rows(outcomes, lambda name: name.startswith("registry")):
        figures["% country right on registry rows"] = percent(map(_has_its_country, clean))
    for name, rows in (("registry", clean), ("elsewhere", outcomes.get("elsewhere"))):
        if rows:
            sure = [row for row in rows if (row.result.country_confidence or 0) >= _SURE]
            wrong = [row for row in sure if not _has_its_country(row)]
            figures[f"% of {name} rows sure of their country"] = _share(sure, rows)
            figures[f"% of {name} rows sure of a wrong country"] = _share(wrong, rows)
    if "registry-us" in outcomes:
        figures["% of registry-us turned away"] = percent(
            row.result.status != "ok" for row in outcomes["registry-us"]
        )
    return figures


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


def _registry_figures(scores: dict[str, float]) -> dict[str, float]:
    figures = {}
    for group, codes in COUNTRY_GROUPS.items():
        names = (f"registry-{code.lower()}" for code in codes)
        if found := [scores[name] for name in names if name in scores]:
            figures[f"registry {group} mean"] = round(float(np.mean(found)), 2)
            figures[f"registry {group} least"] = min(found)
    return figures


def _rows(outcomes: Outcomes, wanted: Callable[[str], bool]) -> list[Outcome]:
    return [row for name, rows in outcomes.items() if wanted(name) for row in rows]


def _has_its_country(row: Outcome) -> bool:
    return row.result.country == row.gold.country


def _has_its_fields(row: Outcome) -> bool:
    return is_right(row.gold, row.result, "fields")


def _share(some: Sequence[Outcome], of: Sequence[Outcome]) -> float:
    return round(100 * len(some) / max(1, len(of)), 2)
