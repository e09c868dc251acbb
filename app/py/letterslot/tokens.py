"""Cuts texts into tokens: a run of letters, a run of digits, or one other mark.

A whole batch is cut at once, as arrays, since a Python loop over tokens is too slow in Pyodide.
"""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

TOKENIZER_VERSION = 1

TOKEN_BYTES = 16
"""A longer token is spelt by its first and last eight characters."""

# The gap before a token. The first four double as character classes, and the strongest one wins.
NO_GAP, SPACE, TAB, LINE_BREAK, WIDE_SPACE, TEXT_START = range(6)
GAPS = 6
# A token's shape.
LOWER, TITLE, UPPER, MIXED, DIGITS, MARK = range(6)
SHAPES = 6

# The other character classes.
ATTACHED, NUMERAL, SYMBOL, LETTER = 4, 5, 6, 7
CAPITAL = 8

_LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"
_JOINERS = "\u00ad\u200c\u200d"
_LOOK_ALIKES = {"’": "'", "‘": "'", "´": "'", "ʼ": "'", "‐": "-", "‑": "-", "º": "°"}
_HALF = TOKEN_BYTES // 2
_KEEP_FIRST = (np.arange(TOKEN_BYTES) < np.arange(TOKEN_BYTES + 1)[:, None]) * np.uint8(255)

# Class and byte by code point, filled in as characters are met.
_characters = np.zeros(0x110000, np.uint16)


class Tokens(NamedTuple):
    """The tokens of all texts, end to end."""

    codes: np.ndarray
    """The code points of the joined texts, which `bases`, `starts` and `ends` index."""
    bases: np.ndarray
    offsets: np.ndarray
    """Text `i` has the tokens from `offsets[i]` up to `offsets[i + 1]`."""
    starts: np.ndarray
    ends: np.ndarray
    gaps: np.ndarray
    shapes: np.ndarray
    lengths: np.ndarray
    """In characters, without combining marks, and at most TOKEN_BYTES."""
    spellings: np.ndarray
    """One byte a character, less its case and accents, padded with zeros."""


def tokenize(texts: Sequence[str]) -> Tokens:
    """Raises UnicodeEncodeError for a lone surrogate."""
    joined = "\n".join(["", *texts, " " * TOKEN_BYTES])
    codes = np.frombuffer(joined.encode("utf-32-le"), np.uint32)
    bases = np.array([1] + [len(text) + 1 for text in texts]).cumsum()

    described = describe_all(codes)
    attached = described >> 8 == ATTACHED
    kept = None
    if attached.any():
        kept = (~attached).nonzero()[0]
        described = described[kept]
    capitals = described >> 11
    classes = (described >> 8) & 7

    visible = classes > ATTACHED
    changes = (classes[1:] != classes[:-1]) | (classes[1:] == SYMBOL)
    starts = (changes & visible[1:]).nonzero()[0] + 1
    ends = (changes & visible[:-1]).nonzero()[0] + 1
    sizes = ends - starts
    lengths = np.minimum(sizes, TOKEN_BYTES)

    gaps = np.empty(len(starts) + 1, np.uint8)
    gaps[1:] = np.maximum.reduceat(classes * ~visible, ends)
    gaps[1:-1][(gaps[1:-1] == SPACE) & (starts[1:] - ends[:-1] > 1)] = WIDE_SPACE
    shapes = _shapes(classes[starts], capitals[starts], np.add.reduceat(capitals, starts), sizes)
    spellings = _spellings(described.astype(np.uint8), starts, ends, lengths)

    if kept is not None:
        starts, ends = kept[starts], kept[ends]
    offsets = starts.searchsorted(bases)
    gaps[offsets] = TEXT_START
    return Tokens(codes, bases, offsets, starts, ends, gaps[:-1], shapes, lengths, spellings)


def describe_all(codes: np.ndarray) -> np.ndarray:
    """Each code point's class in the high byte, and its spelling in the low."""
    described = _characters.take(codes)
    if not described.all():
        for code in set(codes[described == 0].tolist()):
            _characters[code] = _describe(chr(code))
        described = _characters.take(codes)
    return described


def _describe(character: str) -> int:
    character = _LOOK_ALIKES.get(character, character)
    category = unicodedata.category(character)
    if character in _LINE_BREAKS:
        kind = LINE_BREAK
    elif character == "\t":
        kind = TAB
    elif category[0] == "M" or character in _JOINERS:
        kind = ATTACHED
    elif category[0] == "Z" or category in ("Cc", "Cf"):
        kind = SPACE
    elif category[0] == "L":
        kind = LETTER | CAPITAL if category in ("Lu", "Lt") else LETTER
    else:
        kind = NUMERAL if category[0] == "N" else SYMBOL
    plain = ord(unicodedata.normalize("NFKD", character).lower()[0])
    return kind << 8 | (plain if plain < 128 else 128 + plain % 127)


def _shapes(
    classes: np.ndarray, capitalized: np.ndarray, capitals: np.ndarray, sizes: np.ndarray
) -> np.ndarray:
    shapes = np.where(capitals == capitalized, capitalized, MIXED).astype(np.uint8)
    shapes[capitals == sizes] = UPPER
    shapes[classes == NUMERAL] = DIGITS
    shapes[classes == SYMBOL] = MARK
    return shapes


def _spellings(
    plain: np.ndarray, starts: np.ndarray, ends: np.ndarray, lengths: np.ndarray
) -> np.ndarray:
    shape = (len(plain) - TOKEN_BYTES + 1, TOKEN_BYTES)
    windows = np.ndarray(shape, np.uint8, plain, strides=(1, 1))
    spellings = windows[starts] & _KEEP_FIRST.take(lengths, axis=0)
    long = (lengths == TOKEN_BYTES).nonzero()[0]
    if len(long):
        spellings[long, _HALF:] = windows[ends[long] - _HALF, :_HALF]
    return spellings
