"""One text's tokens and records, as tokens.py, records.py and gazetteer.py define them."""

import re
import struct
from typing import NamedTuple

import numpy as np

from letterslot.asset import Asset
from letterslot.encode import find_hint_row
from letterslot.gazetteer import WORD_FACTORS, look_up
from letterslot.records import RECORD_BYTES, SPELLING_FACTORS
from letterslot.tokens import (
    ATTACHED,
    CAPITAL,
    DIGITS,
    GAPS,
    LETTER,
    LINE_BREAK,
    MARK,
    MIXED,
    NO_GAP,
    NUMERAL,
    SHAPES,
    SPACE,
    SYMBOL,
    TEXT_START,
    TOKEN_BYTES,
    UPPER,
    WIDE_SPACE,
    describe_all,
)

# Past these, arrays are faster.
MOST_CHARACTERS = 400
MOST_TOKENS = 64

_UPPER_CASE = LETTER | CAPITAL
_GAP_AND_TOKEN = re.compile(
    b"([%c-%c]*)([%c%c]+|%c+|%c)" % (SPACE, LINE_BREAK, LETTER, _UPPER_CASE, NUMERAL, SYMBOL)
)
_QUADS = struct.Struct("<4I")
_RECORD = struct.Struct("<16s4BIIB3x")
_HALF = TOKEN_BYTES // 2
_UINT64 = (1 << 64) - 1
_FACTOR_A, _FACTOR_B, _FACTOR_C, _FACTOR_D = SPELLING_FACTORS.tolist()
_WORD_FACTORS = WORD_FACTORS.tolist()


class Single(NamedTuple):
    """Its offsets count code points and UTF-16 units alike."""

    text: str
    starts: list[int]
    ends: list[int]
    shapes: list[int]
    records: np.ndarray

    @property
    def offsets(self) -> np.ndarray:
        return np.array([0, len(self.starts)])


def encode_single(text: object, asset: Asset, country: str | None = None) -> Single | None:
    """None for a text that is blank or long, or has combining marks or any code from U+D800 on."""
    if not (isinstance(text, str) and 0 < len(text) <= MOST_CHARACTERS):
        return None
    if not text.isascii() and max(text) >= "\ud800":
        return None
    described = describe_all(np.frombuffer(text.encode("utf-32-le"), np.uint32)).tobytes()
    plain, classes = described[::2], described[1::2]
    runs = _GAP_AND_TOKEN.findall(classes)
    if ATTACHED in classes or not 0 < len(runs) <= MOST_TOKENS:
        return None

    hint_row = find_hint_row(asset, country)
    starts, ends, shapes, hashes, heads = [], [], [], [], []
    end = 0
    for blanks, run in runs:
        if not end:
            gap = TEXT_START
        elif len(blanks) > 1:
            gap = WIDE_SPACE if max(blanks) == SPACE else max(blanks)
        else:
            gap = blanks[0] if blanks else NO_GAP
        length = len(run)
        start = end + len(blanks)
        end = start + length
        shape = _shape(run)
        if length > TOKEN_BYTES:
            spelling, length = plain[start : start + _HALF] + plain[end - _HALF : end], TOKEN_BYTES
        else:
            spelling = plain[start:end].ljust(TOKEN_BYTES, b"\0")
        starts.append(start)
        ends.append(end)
        shapes.append(shape)
        hashes.append(_hash(spelling, shape, length))
        heads.append((spelling, gap, GAPS + shape, length))

    matches = _match(asset.filters, shapes, hashes)
    packed = bytearray()
    for (spelling, gap, shape_row, length), word, found in zip(heads, hashes, matches, strict=True):
        length_row = GAPS + SHAPES - 1 + length
        packed += _RECORD.pack(spelling, gap, shape_row, length_row, hint_row, word, found, length)
    return Single(text, starts, ends, shapes, np.ndarray((len(runs), RECORD_BYTES), "B", packed))


def _shape(classes: bytes) -> int:
    first = classes[0]
    if first == NUMERAL:
        return DIGITS
    if first == SYMBOL:
        return MARK
    capitals = classes.count(_UPPER_CASE)
    if capitals == len(classes):
        return UPPER
    return capitals if capitals == (first == _UPPER_CASE) else MIXED


def _hash(spelling: bytes, shape: int, length: int) -> int:
    a, b, c, d = _QUADS.unpack(spelling)
    if shape == DIGITS:
        a, b, c, d = a & 0xFFFF, length, length, length
    mixed = (a * _FACTOR_A + b * _FACTOR_B + c * _FACTOR_C + d * _FACTOR_D) & _UINT64
    return ((mixed ^ (mixed >> 32)) * _FACTOR_A & _UINT64) >> 32


def _match(filters: np.ndarray, shapes: list[int], hashes: list[int]) -> list[int]:
    """Each token's MATCH_BITS."""
    keys, phrases = [], []
    growing: list[tuple[int, tuple[int, ...]]] = []
    for token, shape in enumerate(shapes):
        if shape == DIGITS:
            growing = []
        elif shape != MARK:
            word = hashes[token]
            shorter, growing = [(0, ()), *growing], []
            for (key, words), factor in zip(shorter, _WORD_FACTORS, strict=False):
                key, words = (key + word * factor) & _UINT64, (*words, token)
                growing.append((key, words))
                keys.append(key)
                phrases.append(words)

    matches = [0] * len(shapes)
    if not (keys and len(filters)):
        return matches
    hits = look_up(filters, np.array(keys, np.uint64)).tobytes()
    for kinds, words in zip(hits, phrases, strict=True):
        if len(words) == 1:
            matches[words[0]] |= kinds
        elif kinds:
            matches[words[0]] |= kinds << 8
            for inner in words[1:-1]:
                matches[inner] |= kinds << 16
            matches[words[-1]] |= kinds << 24
    return matches
