"""The CRF of decode.py, for one short text."""

from typing import NamedTuple

import numpy as np

from letterslot.decode import AFTER_AN_O, ANY_END, EMISSION_RANGE
from letterslot.labels import STATES, TAGS

# No tag is less likely than a path through it. So if the best path through the tags above this is
# above it too, it is the best of all.
_PLAUSIBLE = 0.002
# Nothing is rescaled on the way, so a sum must end far from float64's limits.
_LEAST_SUM, _MOST_SUM = 1e-100, 1e100
_STATE_OF = [*range(STATES), *range(1, STATES)]
_STATE_COLUMNS = np.array(_STATE_OF)


class Path(NamedTuple):
    tags: list[int]
    probability: float
    posteriors: np.ndarray
    """By token and tag."""


class Decoder:
    def __init__(self, moves: np.ndarray) -> None:
        self._move_weights = np.exp(moves, dtype=np.float64)
        # By state and the tag that follows it.
        self._entries = np.concatenate([self._move_weights, np.eye(STATES)[:, 1:]], axis=1)
        self._entry_rows = self._entries.tolist()

    def decode(self, emissions: np.ndarray) -> Path | None:
        """None where no path is plausible."""
        shifted = emissions - np.maximum.reduce(emissions, axis=1, keepdims=True)
        weights = np.exp(np.maximum(shifted, -EMISSION_RANGE), dtype=np.float64)

        # With a matrix from state to state for each token, a step is a single product.
        links = weights[:, None, :STATES] * self._move_weights
        diagonals = links.reshape(len(links), -1)[:, STATES + 1 :: STATES + 1]
        diagonals += weights[:, STATES:]
        steps = list(links)
        ahead, behind = AFTER_AN_O, ANY_END
        forward = [ahead] + [ahead := ahead.dot(link) for link in steps[:-1]]
        backward = [behind] + [behind := link.dot(behind) for link in reversed(steps)]
        total = backward.pop().item(0)
        if not _LEAST_SUM < total < _MOST_SUM:
            return None

        posteriors = np.array(forward).dot(self._entries)
        posteriors *= weights
        posteriors *= np.array(backward[::-1]).take(_STATE_COLUMNS, axis=1)
        posteriors /= total
        places = (posteriors.ravel() > _PLAUSIBLE).nonzero()[0]
        weight, tags = self._viterbi(places.tolist(), weights.take(places).tolist())
        return Path(tags, weight / total, posteriors) if weight / total > _PLAUSIBLE else None

    def _viterbi(self, places: list[int], weights: list[float]) -> tuple[float, list[int]]:
        """Through the given places in the table of tokens and tags: mostly one a token."""
        paths: list[tuple[float, list[float], list[int]]] = [(1.0, self._entry_rows[0], [])]
        before, row_end = paths, 0
        for place, weight in zip(places, weights, strict=True):
            if place >= row_end:
                before, paths, row_end = paths, [], row_end + TAGS
            tag = place % TAGS
            best = -1.0
            for reached, entries, tags in before:
                if reached * entries[tag] > best:
                    best, origin = reached * entries[tag], tags
            paths.append((best * weight, self._entry_rows[_STATE_OF[tag]], [*origin, tag]))
        weight, _, tags = max(paths)
        return weight, tags
