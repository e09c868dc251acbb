"""The CRF in numpy and in torch, against a sum over every path."""

from itertools import pairwise, product

import numpy as np
import pytest
import torch

from letterslot.decode import decode, to_tags
from letterslot.labels import LABELS, STATES, TAGS
from letterslot.spans import _parts
from trainer.models.crf import expected_counts, log_partition


def every_path(emissions, moves):
    """All tag paths, and their scores: minus infinity where illegal."""
    paths = np.array(list(product(range(TAGS), repeat=len(emissions))))
    states = np.where(paths < STATES, paths, paths - len(LABELS))
    before = np.pad(states[:, :-1], ((0, 0), (1, 0)))
    links = np.where(paths < STATES, moves[before, states], np.where(before == states, 0, -np.inf))
    return paths, (links + emissions[np.arange(len(emissions)), paths]).sum(axis=1)


def random_case(seed, tokens):
    rng = np.random.default_rng(seed)
    emissions = rng.normal(size=(tokens, TAGS)) * rng.choice([1, 3, 6])
    emissions[:, [5, 5 + len(LABELS)]] += 4
    return emissions.astype(np.float32), rng.normal(size=(STATES, STATES)).astype(np.float32)


@pytest.mark.parametrize("seed", range(12))
def test_decoding_finds_the_best_path_and_its_posteriors(seed):
    offsets = np.array([0, 2, 5, 6, 9])
    emissions, moves = random_case(seed, offsets[-1])
    decoding = decode(emissions, offsets, moves)
    spans = _parts(decoding, np.arange(offsets[-1] + 1))
    for text, (start, end) in enumerate(pairwise(offsets)):
        paths, scores = every_path(emissions[start:end], moves)
        chances = np.exp(scores - np.logaddexp.reduce(scores))
        assert to_tags(decoding)[start:end].tolist() == paths[scores.argmax()].tolist()
        assert np.exp(decoding.log_probabilities[text]) == pytest.approx(chances.max(), abs=1e-4)
        padded = np.pad(paths, ((0, 0), (0, 1)))
        for first, last, label, posterior in zip(*spans, strict=True):
            if start <= first < end:
                tags, inside = padded[:, first - start : last - start + 2], label + STATES
                has_span = (tags[:, 0] == label + 1) & (tags[:, 1:-1] == inside).all(axis=1)
                expected = chances[has_span & (tags[:, -1] != inside)].sum()
                assert posterior == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("seed", range(6))
def test_the_partition_function_sums_the_allowed_paths_of_each_text_in_a_row(seed):
    emissions, moves = random_case(seed, 4)
    allowed = np.random.default_rng(seed).random((4, TAGS)) < (0.4 if seed % 2 else 1)
    first = np.array([True, False, False, True])
    masked = np.where(allowed, emissions, -np.inf)
    paths, scores = every_path(masked[:3], moves)
    expected = np.logaddexp.reduce(scores) + np.logaddexp.reduce(every_path(masked[3:], moves)[1])

    inputs = [torch.tensor(x) for x in (emissions[None], moves, first[None], allowed[None])]
    assert log_partition(*inputs).item() == pytest.approx(expected, abs=1e-3)
    chances = np.exp(scores - np.logaddexp.reduce(scores))
    posterior = np.bincount(paths[:, 1], chances, TAGS)
    np.testing.assert_allclose(expected_counts(*inputs)[0][0, 1], posterior, atol=1e-4)


def test_long_texts_with_extreme_scores_stay_finite_and_agree_with_torch():
    emissions, moves = random_case(0, 512)
    emissions = emissions / emissions.std() * 5
    decoding = decode(emissions, np.array([0, 512]), moves)
    best = torch.nn.functional.one_hot(torch.tensor(to_tags(decoding)), TAGS).bool()[None]
    inputs = (torch.tensor(emissions[None]), torch.tensor(moves), torch.arange(512)[None] == 0)
    expected = log_partition(*inputs, best) - log_partition(*inputs, torch.ones_like(best))
    assert decoding.log_probabilities[0] == pytest.approx(expected.item(), abs=0.02)

    extreme = decode(emissions * 1000, np.array([0, 512]), moves)
    assert all(np.isfinite(column).all() for column in extreme)
