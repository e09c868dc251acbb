"""Makes a few hundred addresses into endlessly many, so that none can be learned by heart."""

import re
import string
from collections import defaultdict
from collections.abc import Iterable
from random import Random

from trainer.example import Piece

_NAMED = ("street", "city", "locality", "district")
_NUMBERED = ("house_number", "unit", "po_box", "street_address")
_NUMBER = re.compile(r"(?<![\d/])[1-9]\d*(?![\d/]|st|nd|rd|th)", re.IGNORECASE)
_DIGITS_THEN_LETTERS = re.compile(r"(\d+) ?([A-Za-z]+)")

_SWAPPED = 0.5
_SPLICED = 0.5
_RENUMBERED = 0.6


class Variety:
    def __init__(self, parts: Iterable[Piece]) -> None:
        found = defaultdict(set)
        for text, label in parts:
            found[label].add(text.strip())
        self._values = {label: sorted(texts) for label, texts in found.items()}

    def vary(self, pieces: list[Piece], rng: Random) -> list[Piece]:
        return [(self._other(text, label, rng), label) for text, label in pieces]

    def _other(self, text: str, label: str, rng: Random) -> str:
        if label in _NAMED:
            if rng.random() < _SWAPPED:
                text = rng.choice(self._values[label])
            if rng.random() < _SPLICED:
                text = _splice(text, rng.choice(self._values[label]), rng)
        elif label in _NUMBERED and rng.random() < _RENUMBERED:
            text = _NUMBER.sub(lambda number: _number_like(number[0], rng), text)
        elif label == "postcode":
            text = _postcode_like(text, rng)
        return text


def _splice(first: str, second: str, rng: Random) -> str:
    """One name's head on another's tail, which keeps a `Via` in front and a `straat` behind."""
    head = first[: round(len(first) * rng.uniform(0.4, 0.8))]
    tail = second[round(len(second) * rng.uniform(0.3, 0.6)) :]
    if head[-1:].isalpha() and tail[:1].isalpha():
        if head[-1].isupper() and first.isupper():
            return head + tail.upper()
        return head + (tail.lower() if second.isupper() else tail[0].lower() + tail[1:])
    return first


def _number_like(number: str, rng: Random) -> str:
    return rng.choice("123456789") + "".join(rng.choices(string.digits, k=len(number) - 1))


def _postcode_like(text: str, rng: Random) -> str:
    # The first two characters tie a postcode to its region, which the model may use.
    kept = rng.choice((0, 2, 2, len(text)))
    alphabets = (string.digits, string.ascii_uppercase)
    text = text[:kept] + "".join(
        next((rng.choice(alphabet) for alphabet in alphabets if character in alphabet), character)
        for character in text[kept:]
    )
    # Registers hold `1234AB`, and people type `1234 AB` as well.
    if halves := _DIGITS_THEN_LETTERS.fullmatch(text):
        return rng.choice(("", " ")).join(halves.groups())
    return text
