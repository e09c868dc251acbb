"""Lets a recurrence run along all the texts of a batch at once."""

import numpy as np


class Steps:
    """Orders tokens by position and then by text, longest first, so each step is one slice."""

    def __init__(self, starts: np.ndarray, lengths: np.ndarray) -> None:
        self.texts = np.argsort(-lengths, kind="stable")
        positions, ranks = (np.arange(lengths.max())[:, None] < lengths[self.texts]).nonzero()
        self.tokens = starts[self.texts][ranks] + positions
        counts = np.bincount(positions)
        edges = counts.cumsum()
        self.last = (edges - counts)[lengths[self.texts] - 1] + np.arange(len(lengths))
        """Each text's last token, in step order."""
        bounds = [0, *edges.tolist()]
        self.pairs = [
            (slice(before, before + end - start), slice(start, end))
            for before, start, end in zip(bounds, bounds[1:], bounds[2:], strict=False)
        ]
        """For each step but the first: the tokens before, and its own."""
