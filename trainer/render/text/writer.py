"""Writes the text that is not an address, from the grammars under `rules/`."""

import re
from collections.abc import Callable
from pathlib import Path
from random import Random

from trainer.example import NO_PART, Piece
from trainer.render.text import habits
from trainer.render.text.grammar import Grammar, read_rules
from trainer.render.text.lexicon import LOCALES, borrowed_words

Slot = Callable[[str], list[Piece]]
"""Gives the labelled pieces for one of SLOTS. `street` and `city` are of the same address."""

SLOTS = ("address", "street", "city", "recipient", "organization", "phone", "email")
RULES = Path(__file__).parent / "rules"

# A rule such as <@city> expands to a private-use character, which no change of case can touch.
_SLOT_OF_MARK = {chr(0xE000 + index): name for index, name in enumerate(SLOTS)}
_MARK = re.compile(f"([{''.join(_SLOT_OF_MARK)}])")
_NON_ADDRESS_LANGUAGES = ("en",) * 13 + ("fr",) * 4 + ("de",) * 3
# Swap a word of a short text and it may turn into an address: `12 Wooden Spoons`, `12 Tarn Spoons`.
_MIN_SPACES_FOR_STRANGE_WORDS = 6


def load_grammar(language: str) -> Grammar:
    rules = read_rules(
        path for folder in ("common", language) for path in sorted((RULES / folder).glob("*.txt"))
    )
    marks = {f"@{name}": [mark] for mark, name in _SLOT_OF_MARK.items()}
    return Grammar(rules, borrowed_words(language, set(rules["address_word"])) | marks)


class Writer:
    def __init__(self) -> None:
        self._grammars = {language: load_grammar(language) for language in LOCALES}

    def prose(self, rng: Random, language: str, slot: Slot) -> list[Piece]:
        """One address inside a sentence or two."""
        text = self._write("prose", rng, language)
        roll = rng.random()
        pieces = _fill(habits.unpunctuated(text) if roll < 0.08 else text, slot)
        if 0.02 < roll < 0.16:
            return [(words.lower(), label) for words, label in pieces]
        return pieces

    def filler(self, rng: Random, language: str) -> str:
        """A sentence or a delivery note that holds no part."""
        text = self._write("filler", rng, language)
        return text.lower() if rng.random() < 0.1 else text

    def non_address(self, rng: Random, slot: Slot) -> tuple[str, str]:
        """Some other content of a clipboard, and its kind."""
        language = rng.choice(_NON_ADDRESS_LANGUAGES)
        kind = self._grammars[language].expand("non_address_kind", rng)
        pieces = _fill(self._write(f"not_{kind}", rng, language), slot)
        text = "".join([words for words, _ in pieces])
        return (text.lower() if rng.random() < 0.08 else text), kind

    def _write(self, rule: str, rng: Random, language: str) -> str:
        grammar = self._grammars[language]
        text = grammar.expand(rule, rng)
        if language == "fr":
            text = habits.join_french(text)
        if rng.random() < 0.2 and text.count(" ") >= _MIN_SPACES_FOR_STRANGE_WORDS:
            text = habits.with_strange_words(text, rng, lambda: grammar.expand("strange_word", rng))
        return habits.retyped(text, rng).strip()


def _fill(text: str, slot: Slot) -> list[Piece]:
    pieces: list[Piece] = []
    for stretch in _MARK.split(text):
        if stretch in _SLOT_OF_MARK:
            pieces += slot(_SLOT_OF_MARK[stretch])
            continue
        if pieces and pieces[-1][0].endswith("."):
            # The full stop of `Main St.` ends the sentence too.
            stretch = stretch.removeprefix(".")
        if stretch:
            pieces.append((stretch, NO_PART))
    return pieces
