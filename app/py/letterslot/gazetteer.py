"""Tells the model which runs of words are probably the name of a place or a person.

Each kind of name has a Bloom filter. The filters are the bit planes of one byte array, so one
look-up answers for all kinds.
"""

import numpy as np

from letterslot.tokens import DIGITS, TEXT_START, Tokens

MAX_KINDS = 8
MAX_WORDS = 5
MATCH_BITS = 4 * MAX_KINDS
"""For each kind: a name by itself, and the first, an inner or the last word of a longer one."""

WORD_FACTORS = np.array(
    [
        0x9E3779B97F4A7C15,
        0xC2B2AE3D27D4EB4F,
        0xD6E8FEB86659FD93,
        0xA0761D6478BD642F,
        0xE7037ED1A0B428DB,
    ],
    np.uint64,
)
_PROBE_FACTORS = np.array(
    [[0xBF58476D1CE4E5B9], [0x94D049BB133111EB], [0xFF51AFD7ED558CCD], [0xC4CEB9FE1A85EC53]],
    np.uint64,
)
_AHEAD = np.arange(MAX_WORDS)[:, None]


def phrases(tokens: Tokens, hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The tokens that are words; and, by further words and first word, each run's key and
    whether it stays clear of numbers and within its text. Marks between words are skipped."""
    words = (tokens.shapes < DIGITS).nonzero()[0]
    stretch = ((tokens.shapes == DIGITS) | (tokens.gaps == TEXT_START)).cumsum()[words]
    ahead = np.arange(len(words)) + _AHEAD
    keys = (hashes[words].take(ahead, mode="clip") * WORD_FACTORS[:, None]).cumsum(axis=0)
    unbroken = (stretch.take(ahead, mode="clip") == stretch) & (ahead < len(words))
    return words, keys, unbroken


def probe(keys: np.ndarray, slots: int) -> np.ndarray:
    """The slots of each key, one row a probe."""
    return (((keys * _PROBE_FACTORS) >> 32) * slots >> 32).astype(np.intp)


def look_up(filters: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """For each key, a bit for each kind of name that it probably is."""
    return np.bitwise_and.reduce(filters.take(probe(keys, len(filters))))


def match(filters: np.ndarray, tokens: Tokens, hashes: np.ndarray) -> np.ndarray:
    """Each token's MATCH_BITS, as four bytes."""
    matches = np.zeros((len(hashes), 4), np.uint8)
    if not len(filters):
        return matches
    words, keys, unbroken = phrases(tokens, hashes)
    hits = np.zeros(keys.shape, np.uint8)
    hits[unbroken] = look_up(filters, keys[unbroken])
    at_least = np.bitwise_or.accumulate(hits[::-1])[::-1]
    roles = np.zeros((4, len(words)), np.uint8)
    roles[0] = hits[0]
    roles[1] = at_least[1]
    for step in range(1, MAX_WORDS):
        roles[3, step:] |= hits[step, :-step]
        if step + 1 < MAX_WORDS:
            roles[2, step:] |= at_least[step + 1, :-step]
    matches[words] = roles.T
    return matches
