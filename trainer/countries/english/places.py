"""The towns and postcodes that addresses end in."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import NamedTuple

from trainer.countries.english.lexicon import DIRECTIONS, TYPES, key
from trainer.countries.english.spelling import town_variants
from trainer.data.geonames import postal_places
from trainer.data.words import read_sections

PLACE_WORDS = read_sections(Path(__file__).with_suffix(".txt"))
TOWN_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|['’ .-]){1,39}")

_MISLEADING_WORDS = frozenset((*DIRECTIONS, *TYPES, *PLACE_WORDS["misleading_words"]))


class Place(NamedTuple):
    city: str
    state: str = ""
    postcode: str = ""
    county: str = ""
    locality: str = ""


def blurs_into_street(town: str) -> bool:
    """Whether its first word could as well end the street before it."""
    return key(town).partition(" ")[0] in _MISLEADING_WORDS


def geonames(data: Path, country: str) -> list[Place]:
    return [Place(town, state, code) for code, town, state in postal_places(data, country)]


def ranked_towns(towns: Iterable[str]) -> list[str]:
    """The distinct names with their usual variants, the most frequent first."""
    ranked = [town for town, _ in Counter(towns).most_common() if TOWN_NAME.fullmatch(town)]
    return list(dict.fromkeys(variant for town in ranked for variant in town_variants(town)))


def named_groups(section: str) -> dict[str, list[str]]:
    """A list whose entries read `name: member, member`."""
    entries = [entry.partition(": ") for entry in PLACE_WORDS[section]]
    return {name: members.split(", ") for name, _, members in entries}


class States:
    """A country's states, from entries that read `code: name, other spelling, ...`."""

    def __init__(self, section: str, code_share: float) -> None:
        self._spellings = named_groups(section)
        self._code_share = code_share
        self._codes = {
            key(name): code for code, names in self._spellings.items() for name in (*names, code)
        }

    def code(self, spelling: str) -> str:
        """Empty for what is no state."""
        return self._codes.get(key(spelling), "")

    def spell(self, rng: Random, code: str) -> str:
        if not code or rng.random() < self._code_share:
            return code
        names = self._spellings[code]
        chance = rng.random()
        if chance < 0.66:
            return names[0]
        if chance < 0.86:
            return rng.choice(names[1:] or names)
        return rng.choice((code.title(), code.title() + ".", code + ".", ".".join(code) + "."))
