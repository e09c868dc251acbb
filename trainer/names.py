"""Builds the gazetteer that `letterslot.gazetteer` looks names up in."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from letterslot.gazetteer import MAX_WORDS, phrases, probe
from letterslot.records import hash_words
from letterslot.tokens import tokenize

# With four probes, this many bits a name let about one stranger in forty through.
_BITS_A_NAME = 8


class GazetteerPlan(NamedTuple):
    kinds: tuple[str, ...] = ()
    slots: int = 0
    """Bits for each kind. Where they run out, the less likely names are left out."""
    min_words: int = 1


def build_filters(plan: GazetteerPlan, names: Mapping[str, Sequence[str]]) -> np.ndarray:
    filters = np.zeros(plan.slots, np.uint8)
    for bit, kind in enumerate(plan.kinds):
        keys = _keys(names.get(kind, ()), plan.min_words)[: plan.slots // _BITS_A_NAME]
        filters[probe(keys, plan.slots)] |= 1 << bit
    return filters


def _keys(names: Sequence[str], min_words: int) -> np.ndarray:
    """The distinct keys of the names that the gazetteer can match, in their order."""
    tokens = tokenize(names)
    words, keys, unbroken = phrases(tokens, hash_words(tokens))
    bounds = words.searchsorted(tokens.offsets)
    counts = np.diff(bounds)
    fits = (counts >= min_words) & (counts <= MAX_WORDS)
    whole = (counts[fits] - 1, bounds[:-1][fits])
    keys = keys[whole][unbroken[whole]]
    return keys[np.sort(np.unique(keys, return_index=True)[1])]
