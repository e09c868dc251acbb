"""Settles a text's country, between the model's votes and the names that the text gives."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from letterslot.asset import ELSEWHERE, Asset
from letterslot.escapes import unescape
from letterslot.postal.countries import find_country, find_region, is_territory

Guess = tuple[str | None, float]
"""A country's code, and the chance that it is right."""


def guess_countries(votes: np.ndarray, asset: Asset) -> list[Guess]:
    """One for each row of votes."""
    best = votes.argmax(axis=1)
    margins = (votes - votes.max(axis=1, keepdims=True)) * asset.calibration.country_scale
    chances = 1 / np.exp(margins).sum(axis=1)
    # A model with no class for "elsewhere" can only say so by splitting its votes.
    least = 0.0 if ELSEWHERE in asset.countries else 0.5
    codes = [asset.countries[index] for index in best.tolist()]
    return [
        (code if chance > least and code != ELSEWHERE else None, chance)
        for code, chance in zip(codes, chances.tolist(), strict=True)
    ]


def with_names(guess: Guess, parts: Sequence[tuple[str, float]]) -> Guess:
    """The first country that a text's `country` parts name, given their texts and confidences."""
    named = [(code, raw, sure) for raw, sure in parts if (code := _country_named(raw))]
    if not named:
        return guess
    # `Jersey, UK` names one country.
    named = [one for one in named if not any(is_territory(code, one[0]) for code, _, _ in named)]
    (code, raw, sure), (guessed, chance) = named[0], guess
    if code == guessed:
        sure = max(sure, chance)
    elif guessed and find_region(unescape(raw), guessed):
        # `CA` or `Georgia` in an address that looks American: the label or the votes are wrong.
        for_name, for_votes = sure * (1 - chance), (1 - sure) * chance
        sure = min(sure, for_name / (for_name + for_votes)) if for_name else 0.0
    # Of two addresses in two countries, either may be the one that is wanted.
    return code, sure / len({code for code, _, _ in named})


@lru_cache(maxsize=1024)
def _country_named(raw: str) -> str | None:
    return find_country(unescape(raw))
