"""Draws phrases from the templates of a word file."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from random import Random

from trainer.data.words import read_sections

Source = Callable[[Random], str]

_SLOT = re.compile(r"(\{[^}]+\}|#+|[%@])")


def _digits(count: int, rng: Random) -> str:
    return str(int(rng.random() * 10**count)).zfill(count)


def _first_digit(rng: Random) -> str:
    return "111122233445566789"[int(rng.random() * 18)]


def _letter(rng: Random) -> str:
    return "AAAAABBBBBCCCDDEEFGHJKLMNPRST"[int(rng.random() * 29)]


class Grammar:
    """In a template `{name}` draws from that list or source, `#` is a digit, `%` a digit but
    zero and `@` a capital letter."""

    def __init__(self, *paths: Path, sources: Mapping[str, Source] | None = None) -> None:
        self._sources: dict[str, Source] = {"%": _first_digit, "@": _letter}
        self._sources |= {f"{{{name}}}": source for name, source in (sources or {}).items()}
        self._templates = {
            name: [
                [self._compile(part) for part in _SLOT.split(entry) if part] for entry in entries
            ]
            for path in paths
            for name, entries in read_sections(path).items()
        }

    def __call__(self, rng: Random, name: str) -> str:
        templates = self._templates[name]
        parts = templates[int(rng.random() * len(templates))]
        return "".join([part if isinstance(part, str) else part(rng) for part in parts])

    def _compile(self, part: str) -> str | Source:
        if part in self._sources:
            return self._sources[part]
        if part[0] == "#":
            return partial(_digits, len(part))
        if part[0] == "{":
            return partial(self, name=part[1:-1])
        return part
