"""From a batch's scores to its parts, components and confidences, as whole-batch columns."""

from typing import NamedTuple

import numpy as np

from letterslot.architecture import ADDRESS_VOTE, COUNTRY_VOTES, EMISSIONS
from letterslot.asset import Asset
from letterslot.decode import Decoding, decode
from letterslot.encode import Batch
from letterslot.labels import FIELD_OF, FIELDS, LABELS
from letterslot.result import Result, Span
from letterslot.tokens import MARK, Tokens

CONFIDENCE_DIGITS = 4

FIELD_INDEX = np.array([FIELDS.index(FIELD_OF[x]) if x in FIELD_OF else -1 for x in LABELS])
NEAR_CERTAIN = 1e-7


class Spans(NamedTuple):
    """Text `i` has the spans from `offsets[i]` up to `offsets[i + 1]`."""

    offsets: np.ndarray
    labels: np.ndarray
    """Indices into LABELS for parts, and into FIELDS for components."""
    starts: np.ndarray
    ends: np.ndarray
    confidences: np.ndarray


class Parses(NamedTuple):
    """A batch's results. A text that is neither `ok` nor refused is `not_address`."""

    batch: Batch
    country_codes: tuple[str, ...]
    ok: np.ndarray
    countries: np.ndarray
    """Indices into `country_codes`, or -1 for no guess."""
    confidences: np.ndarray
    parts: Spans
    components: Spans

    def results(self) -> list[Result]:
        """One result a text. The offsets must be in code points."""
        texts, refusals = self.batch.texts, self.batch.refusals
        codes = (*self.country_codes, None)
        columns = zip(
            texts,
            self.ok.tolist(),
            _by_text(self.components, FIELDS, texts),
            _by_text(self.parts, LABELS, texts),
            self.countries.tolist(),
            self.confidences.tolist(),
            strict=True,
        )
        results = [
            Result("ok", text, components, parts, codes[country], confidence)
            if ok
            else Result("not_address", text)
            for text, ok, components, parts, country, confidence in columns
        ]
        for index, reason in refusals.items():
            results[index] = Result("unsupported", reason=reason)
        return results


class _Runs(NamedTuple):
    """Spans by their first and last tokens."""

    firsts: np.ndarray
    lasts: np.ndarray
    labels: np.ndarray
    confidences: np.ndarray


def find_spans(
    batch: Batch,
    scores: np.ndarray,
    asset: Asset,
    assume_address: bool = False,
    utf16: bool = False,
) -> Parses:
    tokens, calibration = batch.tokens, asset.calibration
    count = len(batch.texts)
    lengths = tokens.offsets[1:] - tokens.offsets[:-1]
    filled = lengths.nonzero()[0]
    ok = np.full(count, assume_address)
    countries = np.full(count, -1)
    confidences = np.zeros(count)
    parts = components = _Runs(filled[:0], filled[:0], filled[:0], confidences[:0])
    owners = np.arange(count).repeat(lengths)

    if len(filled):
        offsets = np.concatenate([tokens.offsets[filled], tokens.offsets[-1:]])
        decoding = decode(scores[:, EMISSIONS], offsets, asset.tensors["moves"])
        votes = np.add.reduceat(scores, offsets[:-1]) / lengths[filled, None]
        countries[filled] = _guess_countries(votes[:, COUNTRY_VOTES])
        confidences[filled] = calibrate(
            np.exp(decoding.log_probabilities), calibration.parse_slope, calibration.parse_bias
        )
        words_before = np.concatenate([[0], (tokens.shapes != MARK).cumsum()])
        parts = _parts(decoding, words_before)
        part_owners = owners[parts.firsts]
        if not assume_address:
            ok[part_owners[FIELD_INDEX[parts.labels] >= 0]] = True
            ok[filled] &= votes[:, ADDRESS_VOTE] > calibration.address_threshold
        # A span is right whenever the whole parse is.
        calibrated = calibrate(parts.confidences, calibration.span_slope, calibration.span_bias)
        parts = parts._replace(confidences=np.maximum(calibrated, confidences[part_owners]))
        kept = ok[part_owners]
        parts = _Runs(*(column[kept] for column in parts))
        components = _components(parts, part_owners[kept], words_before)

    for index in batch.refusals:
        ok[index] = False
    places = _utf16_places(tokens) if utf16 else None
    return Parses(
        batch,
        asset.countries,
        ok,
        countries,
        confidences.round(CONFIDENCE_DIGITS),
        _locate(parts, tokens, owners, places),
        _locate(components, tokens, owners, places),
    )


def log_odds(probabilities: np.ndarray) -> np.ndarray:
    bounded = np.minimum(np.maximum(probabilities, NEAR_CERTAIN), 1 - NEAR_CERTAIN)
    return np.log(bounded / (1 - bounded))


def calibrate(probabilities: np.ndarray, slope: float, bias: float) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh((slope * log_odds(probabilities) + bias) / 2)


def _guess_countries(votes: np.ndarray) -> np.ndarray:
    """The country that is likelier than all the others together, or -1."""
    odds = np.exp(votes - votes.max(axis=1, keepdims=True)).sum(axis=1)
    return np.where(odds < 2, votes.argmax(axis=1), -1)


def _parts(decoding: Decoding, words_before: np.ndarray) -> _Runs:
    """The parts that hold a letter or digit, each with its posterior.

    The posterior is a Markov chain too, so a span's is that of its opening tag, times those of
    staying at each further token, times that of not staying after the last.
    """
    states, opens = decoding.states, decoding.opens
    tokens = np.arange(len(states))
    opening = decoding.opening[tokens, states]
    held = opening + decoding.continuing[tokens, states]
    stays_after = np.zeros(len(states))
    stays_after[:-1] = decoding.continuing[tokens[1:], states[:-1]] / held[:-1]

    firsts = opens.nonzero()[0]
    lasts = np.concatenate([firsts[1:], [len(states)]]) - 1
    stays_after[lasts] = 1 - stays_after[lasts]
    posteriors = opening[firsts] * np.multiply.reduceat(stays_after, firsts)
    kept = (states[firsts] > 0) & (words_before[lasts + 1] > words_before[firsts])
    return _Runs(firsts[kept], lasts[kept], states[firsts[kept]] - 1, posteriors[kept])


def _components(parts: _Runs, owners: np.ndarray, words_before: np.ndarray) -> _Runs:
    """Runs of parts of one field with no word between them, as sure as their least sure part."""
    fields = FIELD_INDEX[parts.labels]
    edges = np.ones(len(fields) + 1, bool)
    edges[1:-1] = (
        (fields[1:] != fields[:-1])
        | (owners[1:] != owners[:-1])
        | (words_before[parts.firsts[1:]] > words_before[parts.lasts[:-1] + 1])
    )
    first, last = edges[:-1].nonzero()[0], edges[1:].nonzero()[0]
    confidences = np.minimum.reduceat(parts.confidences, first)
    kept = fields[first] >= 0
    first, last = first[kept], last[kept]
    return _Runs(parts.firsts[first], parts.lasts[last], fields[first], confidences[kept])


def _utf16_places(tokens: Tokens) -> np.ndarray | None:
    """Each code point's UTF-16 offset, or None where the two agree."""
    wide = tokens.codes > 0xFFFF
    return np.arange(len(wide)) + wide.cumsum() - wide if wide.any() else None


def _locate(runs: _Runs, tokens: Tokens, owners: np.ndarray, places: np.ndarray | None) -> Spans:
    bases = tokens.bases[owners[runs.firsts]]
    starts, ends = tokens.starts[runs.firsts], tokens.ends[runs.lasts]
    if places is not None:
        bases, starts, ends = places[bases], places[starts], places[ends]
    offsets = runs.firsts.searchsorted(tokens.offsets)
    confidences = runs.confidences.round(CONFIDENCE_DIGITS)
    return Spans(offsets, runs.labels, starts - bases, ends - bases, confidences)


def _by_text(spans: Spans, names: tuple[str, ...], texts: list[str]) -> list[tuple[Span, ...]]:
    offsets, *columns = (column.tolist() for column in spans)
    rows = list(zip(*columns, strict=True))
    return [
        tuple(
            [
                Span(names[label], text[start:end], start, end, confidence)
                for label, start, end, confidence in rows[first:last]
            ]
        )
        for text, first, last in zip(texts, offsets, offsets[1:], strict=False)
    ]
