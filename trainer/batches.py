"""Packs examples into rows of a fixed shape, so that a whole training step can be replayed."""

import heapq
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from letterslot import records as layout
from letterslot.labels import LABELS
from letterslot.tokens import DIGITS, MARK, Tokens, tokenize
from trainer.example import COARSE_LABELS, NO_PART, Example

ROW_TOKENS = 128
"""A longer example is left out."""

_HINTED = 0.25
_WRONG_HINTS = 0.15
# A street with no place gives little reason to doubt a hint.
_WRONG_HINTS_WITHOUT_PLACE = 0.004
_PLACE_LABELS = ("city", "state", "postcode", "country")
# The model must cope with words and places that its tables have never met.
_STRANGE_WORDS = 0.05
_TEXTS_WITHOUT_MATCHES = 0.03
_TOKENS_WITHOUT_MATCHES = 0.02
_OUTSIDE = 1


class Rows(NamedTuple):
    """(rows, tokens) of several texts each, padded with one-token texts of no weight."""

    records: Tensor
    first: Tensor
    allowed: Tensor
    """A bit for each tag that the labels allow."""
    is_address: Tensor
    countries: Tensor
    """An index into the model's countries, or -1."""
    shares: Tensor
    """One over the length of the token's text, and 0 for padding."""


class Batches(torch.utils.data.Dataset[Rows]):
    """Batch `step` depends on the seed and the step alone, so a resumed run sees the same ones."""

    def __init__(
        self,
        draw: Callable[[Random], Example],
        countries: Sequence[str],
        filters: np.ndarray,
        rows: int,
        seed: int,
    ) -> None:
        self._draw, self._countries, self._filters = draw, countries, filters
        self._rows, self._seed = rows, seed

    def examples(self, step: int) -> list[Example]:
        """As many as fill the rows."""
        rng = Random(f"{self._seed} {step}")
        room = self._rows * ROW_TOKENS
        examples: list[Example] = []
        while True:
            drawn = [self._draw(rng) for _ in range(max(8, room // 32))]
            lengths = np.diff(tokenize([example.text for example in drawn]).offsets).tolist()
            for example, length in zip(drawn, lengths, strict=True):
                if 0 < length <= ROW_TOKENS:
                    if length > room:
                        return examples
                    examples.append(example)
                    room -= length

    def __getitem__(self, step: int) -> Rows:
        examples = self.examples(step)
        rng = np.random.default_rng([self._seed, step])
        tokens = tokenize([example.text for example in examples])
        lengths = np.diff(tokens.offsets)
        index = {code: i for i, code in enumerate(self._countries)}
        countries = np.array([index.get(example.country or "", -1) for example in examples])

        hints = _hint_rows(rng, examples, countries, len(self._countries))
        records = layout.make_records(tokens, self._filters, hints.repeat(lengths))
        _estrange(rng, records, tokens)
        first = np.zeros(len(records), bool)
        first[tokens.offsets[:-1]] = True
        is_address = np.array([example.is_address for example in examples], np.float32)
        columns = (
            (records, 0),
            (first, True),
            (allowed_tags(examples, tokens), _OUTSIDE),
            (is_address.repeat(lengths), 0),
            (countries.repeat(lengths), -1),
            ((1 / lengths).astype(np.float32).repeat(lengths), 0),
        )
        places = _arrange(tokens.offsets, self._rows)
        return Rows(*(_place(column, padding, places) for column, padding in columns))


def allowed_tags(examples: Sequence[Example], tokens: Tokens) -> np.ndarray:
    """By token, a bit for each tag that its label allows."""
    table = [(-1, -1, 0, 0, 0)]
    for example, base in zip(examples, tokens.bases.tolist(), strict=False):
        table += [(base + start, base + end, *_TAGS[label]) for start, end, label in example.spans]
    starts, ends, opening, further, on_marks = np.array(table).T
    spans = starts.searchsorted(tokens.starts, side="right") - 1
    opens = np.diff(spans, prepend=-1) > 0
    allowed = np.where(opens, opening[spans], further[spans])
    allowed |= np.where(tokens.shapes == MARK, on_marks[spans], 0)
    return np.where(tokens.starts < ends[spans], allowed, _OUTSIDE)


def _tags(label: str) -> tuple[int, int, int]:
    """The tags of a span's first token, of its others, and of its marks besides."""
    choices = COARSE_LABELS.get(label, (label,))
    begin = sum(2 << LABELS.index(choice) for choice in choices if choice != NO_PART)
    inside = begin << len(LABELS)
    if label not in COARSE_LABELS:
        return begin, inside, 0
    begin |= _OUTSIDE * (NO_PART in choices)
    return begin, begin | inside, _OUTSIDE


_TAGS = {label: _tags(label) for label in (*LABELS, *COARSE_LABELS)}


def _hint_rows(
    rng: np.random.Generator, examples: Sequence[Example], countries: np.ndarray, known: int
) -> np.ndarray:
    placed = [any(span.label in _PLACE_LABELS for span in example.spans) for example in examples]
    rates = np.where(placed, _WRONG_HINTS, _WRONG_HINTS_WITHOUT_PLACE)
    wrong = (rng.random(len(countries)) < rates) | (countries < 0)
    hints = np.where(wrong, rng.integers(known, size=len(countries)), countries)
    return layout.NO_HINT_ROW + np.where(rng.random(len(countries)) < _HINTED, hints + 1, 0)


def _estrange(rng: np.random.Generator, records: np.ndarray, tokens: Tokens) -> None:
    strange = (rng.random(len(records)) < _STRANGE_WORDS) & (tokens.shapes < DIGITS)
    records[strange, layout.HASH] = rng.integers(256, size=(strange.sum(), 4))
    lengths = np.diff(tokens.offsets)
    unmatched = (rng.random(len(lengths)) < _TEXTS_WITHOUT_MATCHES).repeat(lengths)
    records[unmatched | (rng.random(len(records)) < _TOKENS_WITHOUT_MATCHES), layout.MATCHES] = 0


def _arrange(offsets: np.ndarray, rows: int) -> np.ndarray:
    """The token at each place of the rows, or -1. Each text, longest first, takes the emptiest
    row; the few that then fit nowhere are left out."""
    places = np.full((rows, ROW_TOKENS), -1)
    filled = [(0, row) for row in range(rows)]
    lengths = np.diff(offsets)
    for text in np.argsort(-lengths, kind="stable").tolist():
        used, row = filled[0]
        end = used + int(lengths[text])
        if end <= ROW_TOKENS:
            places[row, used:end] = np.arange(offsets[text], offsets[text + 1])
            heapq.heapreplace(filled, (end, row))
    return places


def _place(column: np.ndarray, padding: int, places: np.ndarray) -> Tensor:
    placed = column[places]
    placed[places < 0] = padding
    return torch.from_numpy(placed)
