"""A country's real rows and its lists of places, as its file selects and edits them."""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatch
from pathlib import Path
from random import Random

from ..data.labelled import DataError
from ..data.sampling import RowSampler, Weighted
from ..data.tables import Row, read_table, vocab_path
from .settings import PlaceSettings, Selection, SourceSettings
from .splitting import Patterns

Record = dict[str, str]

_ROW_PARTS = (
    "[locality <@locality>][city <@city>][district <@county>][state <@state>][postcode <@postcode>]"
)
# A place weighs (population + 500) ** 0.7: a city counts for more than a village, but not by as
# much as it has people.
_SMALLEST_WEIGHT, _WEIGHT_POWER = 500, 0.7
_ATTEMPTS = 30
_VARIED_ROWS = 60


class _Sieve:
    """The `keep`, `drop` and `edits` of some tables of a country's file."""

    def __init__(self, selections: Sequence[Selection], columns: Sequence[str]) -> None:
        self._tests = [
            (column, re.compile(pattern), wanted)
            for selection in selections
            for tests, wanted in ((selection.keep, True), (selection.drop, False))
            for column, pattern in tests.items()
        ]
        self._edits = [
            (column, re.compile(pattern), replacement)
            for selection in selections
            for column, pattern, replacement in selection.edits
        ]
        if unknown := {column for column, *_ in self._tests + self._edits} - {*columns}:
            raise DataError(f"{selections[-1].file} has no column {min(unknown)!r}")
        self.keeps_all = not self._tests

    def edited(self, record: Record) -> Record:
        for column, pattern, replacement in self._edits:
            record[column] = pattern.sub(replacement, record[column]).strip()
        return record

    def keeps(self, record: Record) -> bool:
        return all(bool(test.search(record[key])) == wanted for key, test, wanted in self._tests)


class Source:
    """A file of rows, under all the `[[sources]]` tables that match its name."""

    def __init__(
        self, name: str, settings: Sequence[SourceSettings], macros: Mapping[str, str]
    ) -> None:
        own = [source for source in settings if fnmatch(name, source.file)]
        self.name = name
        self.sieve = _Sieve(own, Row._fields)
        self.share = 1.0
        self.parts, self.bare_further_line = _ROW_PARTS, "line"
        for source in own:
            self.share *= source.share
            self.parts = source.parts or self.parts
            self.bare_further_line = source.bare_further_line or self.bare_further_line
        self.lines = Patterns([x for source in own for x in source.lines], macros)
        self.further_lines = Patterns([x for source in own for x in source.further_lines], macros)


class Rows:
    def __init__(
        self,
        lines: Mapping[str, list[str]],
        settings: Sequence[SourceSettings],
        macros: Mapping[str, str],
    ) -> None:
        self._sources = {name: Source(name, settings, macros) for name in lines}
        shares = {name: source.share for name, source in self._sources.items()}
        used = {name: found for name, found in lines.items() if found and shares[name]}
        self.count = sum(map(len, used.values()))
        self.variety = min(1, self.count / _VARIED_ROWS)
        """A factor for the draws of their streets and towns, lest a few rows be all there is."""
        self._sampler = RowSampler(used, shares)

    def draw(self, rng: Random) -> tuple[Source, Record] | None:
        for _ in range(_ATTEMPTS if self.count else 0):
            name, row = self._sampler.draw(rng)
            source = self._sources[name]
            record = {key: " ".join(x.split()) for key, x in zip(Row._fields, row, strict=True)}
            if source.sieve.keeps(record):
                return source, source.sieve.edited(record)
        return None


class PlaceList:
    """A `[[places]]` table that names a file of `vocab/`. It is empty if there is no such file."""

    def __init__(self, settings: PlaceSettings, data: Path | None, country: str) -> None:
        self._columns: list[str] = []
        self._lines: list[str] = []
        self._weight = settings.weight
        if data and (path := vocab_path(data, settings.file)).exists():
            self._columns, lines = read_table(path)
            self._sieve = _Sieve([settings], self._columns)
            if self._weight not in ("", *self._columns):
                raise DataError(f"{settings.file} has no column {self._weight!r}")
            self._lines = lines.get(country) or lines.get("", [])
            if not self._sieve.keeps_all:
                self._lines = [x for x in self._lines if self._sieve.keeps(self._record(x))]
        elif data:
            warnings.warn(f"{path} is missing, so its places are not used", stacklevel=1)
        self._weighted = Weighted(self._with_weights()) if self._weight else None

    def __len__(self) -> int:
        return len(self._lines)

    def draw(self, rng: Random) -> Record:
        line = self._weighted(rng) if self._weighted else rng.choice(self._lines)
        return self._sieve.edited(self._record(line))

    def records(self, most: int) -> Iterator[tuple[Record, float]]:
        """With their weights: the heaviest, or where they have none, an even sample."""
        pairs = self._with_weights()
        if self._weight:
            pairs = sorted(pairs, key=lambda pair: -pair[1])[:most]
        for line, weight in pairs[:: 1 + len(pairs) // (most + 1)]:
            yield self._sieve.edited(self._record(line)), weight

    def _record(self, line: str) -> Record:
        return dict(zip(self._columns, line.split("\t"), strict=False))

    def _with_weights(self) -> list[tuple[str, float]]:
        if not (self._weight and self._lines):
            return [(line, 1.0) for line in self._lines]
        at = self._columns.index(self._weight)
        return [
            (line, (float(line.split("\t")[at] or 0) + _SMALLEST_WEIGHT) ** _WEIGHT_POWER)
            for line in self._lines
        ]
