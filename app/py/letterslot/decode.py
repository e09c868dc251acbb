"""The CRF: the best legal tags for a batch of texts, and how likely they are.

A path scores its emissions, plus `moves[before, state]` wherever a tag opens a state (O or B).
An I tag can only continue its own label, so a step needs 17 states rather than 33 tags. A text
begins as if after an O.
"""

from typing import NamedTuple

import numpy as np

from letterslot.labels import LABELS, STATES

# Sums run on probabilities. With emissions no further than this below their token's best, float64
# can take several steps between rescalings.
_EMISSION_RANGE = 60.0
_RESCALE_EVERY = 8


class Decoding(NamedTuple):
    states: np.ndarray
    """By token: 0, or 1 + the index of its label."""
    opens: np.ndarray
    """By token: whether its tag is O or B."""
    opening: np.ndarray
    """By token and state: the posterior of its O or B tag."""
    continuing: np.ndarray
    """By token and state: the posterior of its I tag."""
    log_probabilities: np.ndarray
    """By text: the posterior of the whole path."""


class _Steps:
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


def decode(emissions: np.ndarray, offsets: np.ndarray, moves: np.ndarray) -> Decoding:
    """Decode one or more texts, none of them empty."""
    starts, lengths = offsets[:-1], offsets[1:] - offsets[:-1]
    shifted = np.maximum(emissions - emissions.max(axis=1, keepdims=True), -_EMISSION_RANGE)
    scores = np.empty((len(emissions), 2, STATES))
    scores[:, 0] = shifted[:, :STATES]
    scores[:, 1, 1:] = shifted[:, STATES:]
    scores[:, 1, 0] = -np.inf
    posteriors, log_partition = _posteriors(scores, moves, _Steps(starts, lengths))

    # A path more likely than not has the likeliest tag at every token, so only the other texts
    # need Viterbi.
    continues, states = np.divmod(posteriors.reshape(len(scores), -1).argmax(axis=1), STATES)
    log_probabilities = _path_scores(scores, moves, starts, states, continues) - log_partition
    doubtful = (log_probabilities <= np.log(0.5)).nonzero()[0]
    if len(doubtful):
        steps = _Steps(starts[doubtful], lengths[doubtful])
        states[steps.tokens], continues[steps.tokens], best = _viterbi(scores, moves, steps)
        texts = doubtful[steps.texts]
        log_probabilities[texts] = best - log_partition[texts]
    return Decoding(states, continues == 0, posteriors[:, 0], posteriors[:, 1], log_probabilities)


def to_tags(decoding: Decoding) -> np.ndarray:
    return np.where(decoding.opens, decoding.states, decoding.states + len(LABELS))


def _posteriors(
    scores: np.ndarray, moves: np.ndarray, steps: _Steps
) -> tuple[np.ndarray, np.ndarray]:
    """Forward-backward: each tag's posterior, and each text's log partition function."""
    weights = np.exp(scores.take(steps.tokens, axis=0))
    open_weights, stay_weights = weights[:, 0], weights[:, 1]
    move_weights = np.exp(moves, dtype=np.float64)
    count = len(steps.texts)

    arriving = np.zeros_like(weights)
    opened, stayed = arriving[:, 0], arriving[:, 1]
    forward = np.empty((len(weights), STATES))
    forward[:count] = opened[:count] = move_weights[0] * open_weights[:count]
    log_scales = np.zeros(count)
    for step, (before, here) in enumerate(steps.pairs, 1):
        previous = forward[before]
        if step % _RESCALE_EVERY == 0:
            totals = previous.sum(axis=1, keepdims=True)
            log_scales[: len(totals)] += np.log(totals[:, 0])
            previous = previous / totals
        np.add(
            np.multiply(previous @ move_weights, open_weights[here], out=opened[here]),
            np.multiply(previous, stay_weights[here], out=stayed[here]),
            out=forward[here],
        )

    backward = np.ones_like(forward)
    for step, (before, here) in enumerate(reversed(steps.pairs), 1):
        following = backward[here]
        if step % _RESCALE_EVERY == 0:
            following = following / following.sum(axis=1, keepdims=True)
        np.add(
            (following * open_weights[here]) @ move_weights.T,
            following * stay_weights[here],
            out=backward[before],
        )

    arriving *= (backward / backward.sum(axis=1, keepdims=True))[:, None]
    posteriors = np.empty_like(arriving)
    posteriors[steps.tokens] = arriving / arriving.sum(axis=(1, 2), keepdims=True)
    log_partition = np.empty(count)
    log_partition[steps.texts] = log_scales + np.log(forward[steps.last].sum(axis=1))
    return posteriors, log_partition


def _path_scores(
    scores: np.ndarray,
    moves: np.ndarray,
    starts: np.ndarray,
    states: np.ndarray,
    continues: np.ndarray,
) -> np.ndarray:
    before = np.empty_like(states)
    before[1:] = states[:-1]
    before[starts] = 0
    links = np.where(continues, np.where(before == states, 0.0, -np.inf), moves[before, states])
    return np.add.reduceat(scores[np.arange(len(states)), continues, states] + links, starts)


def _viterbi(
    scores: np.ndarray, moves: np.ndarray, steps: _Steps
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The best paths' states, whether each continues, and their scores, in step order."""
    ordered = scores.take(steps.tokens, axis=0)
    count = len(steps.texts)
    best = np.empty((len(ordered), STATES))
    stays = np.zeros(best.shape, bool)
    best[:count] = moves[0] + ordered[:count, 0]
    for before, here in steps.pairs:
        opened = (best[before, :, None] + moves).max(axis=1) + ordered[here, 0]
        stayed = best[before] + ordered[here, 1]
        stays[here] = stayed > opened
        best[here] = np.maximum(opened, stayed)

    states = np.empty(len(ordered), np.intp)
    states[steps.last] = best[steps.last].argmax(axis=1)
    rows = np.arange(len(ordered))
    for before, here in reversed(steps.pairs):
        state = states[here]
        origin = (best[before] + moves.T[state]).argmax(axis=1)
        states[before] = np.where(stays[rows[here], state], state, origin)
    return states, stays[rows, states], best[steps.last].max(axis=1)
