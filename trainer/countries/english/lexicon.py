"""The words of English street lines. Look-ups are by `key`."""

from pathlib import Path

from trainer.data.words import read_sections

WORDS = read_sections(Path(__file__).with_suffix(".txt"))

Spellings = dict[str, list[str]]
"""From any spelling of a word to all of them, the full one first."""


def key(text: str) -> str:
    return text.upper().replace(".", "")


def _spellings(section: str) -> Spellings:
    groups = [entry.split() for entry in WORDS[section]]
    return {key(word): group for group in groups for word in group}


FIRM_TYPES = _spellings("firm_types")
TYPES = _spellings("loose_types") | FIRM_TYPES
DIRECTIONS = _spellings("directions")
NAME_WORDS = _spellings("name_words")
