"""The keys of a country's file. docs/countries.md describes them."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from faker.config import AVAILABLE_LOCALES

from letterslot.labels import LABELS

from ..data.labelled import DataError
from ..data.settings import build, read_settings, read_text
from ..example import COARSE_LABELS
from ..templates import compile_template

ROWS = "rows"
"""The `file` of the places that a country's own rows are in."""

_CHANCES = ("real", "named", "plain_redrawn", "moved", "recased", "postcode_added")


@dataclass
class Selection:
    """Which records of a table are used, and how their columns become parts."""

    file: str = ""
    share: float = 1.0
    keep: dict[str, str] = field(default_factory=dict)
    drop: dict[str, str] = field(default_factory=dict)
    edits: list[list[str]] = field(default_factory=list)
    parts: str = ""

    def __post_init__(self) -> None:
        if self.share < 0:
            raise ValueError("share must not be below 0")
        if self.file.endswith((".tsv", ".xz")):
            raise ValueError(f"file is a name without .tsv.xz, not {self.file!r}")
        if any(len(edit) != 3 for edit in self.edits):
            raise ValueError("each of the edits is [column, regular expression, replacement]")
        for pattern in (*self.keep.values(), *self.drop.values()):
            _check_pattern(pattern)
        for _, pattern, replacement in self.edits:
            _check_pattern(pattern, replacement)
        for label in compile_template(self.parts).labels:
            check_label(label, "parts")


@dataclass
class SourceSettings(Selection):
    """Of the files of `train/` whose names match `file`."""

    lines: list[str] = field(default_factory=list)
    further_lines: list[str] = field(default_factory=list)
    bare_further_line: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.file:
            raise ValueError('file is missing: "*" stands for all of them')
        if self.bare_further_line:
            check_label(self.bare_further_line, "bare_further_line")


@dataclass
class PlaceSettings(Selection):
    """Of a file of `vocab/`, or of `rows`, or with no file of a template alone."""

    name: str = ""
    weight: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.parts and self.file != ROWS:
            raise ValueError('parts is missing: give one such as "[city <@name>]"')


@dataclass
class WritingSettings:
    """One way in which a country's addresses are written: a language, in one script."""

    language: str = "en"
    weight: float = 1.0
    rows: str = ""
    romanizes: bool = False
    real: float = 0.5
    named: float = 0.17
    plain_redrawn: float = 0.0
    moved: float = 0.3
    recased: float = 0.75
    postcode_added: float = 0.8
    uses: list[str] = field(default_factory=list)
    patterns: dict[str, str] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)
    rules: str = ""
    places: list[PlaceSettings] = field(default_factory=list)

    def __post_init__(self) -> None:
        for key in _CHANCES:
            if not 0 <= getattr(self, key) <= 1:
                raise ValueError(f"{key} is a share, from 0 to 1")
        if self.weight <= 0:
            raise ValueError("weight must be above 0")
        _check_pattern(self.rows)


@dataclass
class CountrySettings:
    origin: str
    writings: list[WritingSettings]
    sources: list[SourceSettings]
    share: float = 0.02
    names: dict[str, int] = field(default_factory=dict)
    locales: list[str] = field(default_factory=list)
    regions: dict[str, list[str]] = field(default_factory=dict)
    pairs_towns_with_regions: bool = False
    nations: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.share <= 0:
            raise ValueError("share must be above 0")
        if unknown := set(self.locales) - set(AVAILABLE_LOCALES):
            raise ValueError(f"Faker has no locale {min(unknown)!r}")


@dataclass
class Habit:
    """What some countries with no file have in common."""

    countries: list[str]
    writing: WritingSettings
    is_further: bool
    """Whether it is a writing of its own, rather than more rules for one in its language."""


def read_habits(path: Path) -> list[Habit]:
    return [
        Habit(table.pop("countries").split(), _writing(table, origin), "weight" in table)
        for table, origin in _take(read_settings(path), "habits", path)
    ]


def read_country(path: Path) -> CountrySettings:
    """The keys at the top that are not the country's are those of its main writing."""
    table = read_settings(path)
    # In double quotes TOML would make a line break of `\n`, and so two alternatives of one.
    if re.search(r'^rules *= *"', read_text(path), re.MULTILINE):
        raise DataError(f"{path}: put the rules between ''' and ''', not in double quotes")
    sources = [build(SourceSettings, *found) for found in _take(table, "sources", path)]
    others = [_writing(*found) for found in _take(table, "also", path)]
    own = {key: table.pop(key) for key in CountrySettings.__annotations__ if key in table}
    own |= {"origin": str(path), "sources": sources, "writings": [_writing(table, path), *others]}
    return build(CountrySettings, own, path)


def _writing(table: dict[str, Any], origin: object) -> WritingSettings:
    places = [build(PlaceSettings, *found) for found in _take(table, "places", origin)]
    return build(WritingSettings, {**table, "places": places}, origin)


def _take(table: dict[str, Any], key: str, origin: object) -> list[tuple[dict[str, Any], str]]:
    """Removes the `[[key]]` tables, and gives each with the words that name it in an error."""
    found = table.pop(key, [])
    if not (isinstance(found, list) and all(isinstance(x, dict) for x in found)):
        raise DataError(f"{origin}: write each of {key} as a table [[{key}]], in double brackets")
    return [(x, f"{origin}, [[{key}]] number {number}") for number, x in enumerate(found, 1)]


def check_label(label: str, where: str) -> None:
    if label not in LABELS and label not in COARSE_LABELS:
        raise DataError(f"{where}: unknown label {label!r}: use {', '.join(LABELS)}")


def _check_pattern(pattern: str, replacement: str = "") -> None:
    try:
        re.sub(pattern, replacement, "")
    except (re.error, IndexError) as error:
        raise ValueError(f"{error}, for the pattern {pattern}") from error
