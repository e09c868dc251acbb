"""Lets a recurrence run along all the texts of a batch at once."""

import numpy as np


class Steps:
    """Orders tokens by position and then by text, longest first, so each step is one slice."""

    def __init__(self, starts: np.ndarray, lengths: np.ndarray) -> None:
        self.texts = (-lengths).argsort(kind="stable")
        starts, lengths = starts[self.texts], lengths[self.texts]
        positions, ranks = (np.arange(lengths[0])[:, None] < lengths).nonzero()
        self.tokens = starts[ranks] + positions
        edges = positions.searchsorted(np.arange(lengths[0] + 1))
        self.last = edges[lengths - 1] + np.arange(len(lengths))
        """Each text's last token, in step order."""
        bounds = edges.tolist()
        self.pairs = [
            (slice(before, before + end - start), slice(start, end))
            for before, start, end in zip(bounds, bounds[1:], bounds[2:], strict=False)
        ]
        """For each step but the first: the tokens before, and its own."""
