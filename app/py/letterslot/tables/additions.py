"""The columns that parsing adds to a table."""

from itertools import count
from typing import NamedTuple

from letterslot.labels import FIELDS, LABELS
from letterslot.result import Result
from letterslot.tables import Row, filled
from letterslot.tables.reading import Table

DOUBTFUL_BELOW = 0.8

_FIELD_COLUMNS = ("recipient", "organization", *FIELDS, "phone", "email")
# One address has one of each, so a second suggests two addresses in the cell.
_SINGLE_LABELS = ("city", "postcode")


class Added(NamedTuple):
    status: str
    """Empty for an empty row."""
    values: tuple[str, ...]
    """One for each of `Additions.labels`."""
    confidence: float | None = None
    country_code: str | None = None


class Additions:
    """The address is in `columns`. With `parts` it is split into parts rather than fields."""

    def __init__(self, table: Table, columns: list[int], parts: bool) -> None:
        self._table = table
        self._columns = columns
        self._parts = parts
        self.labels = LABELS if parts else _FIELD_COLUMNS
        self._blanks = ("",) * len(self.labels)

    def head(self) -> list[Row]:
        """The title rows and the headings. Ours take a prefix that none of the table's has."""
        names = (*self.labels, "country_code", "confidence", "status")
        prefix = next(
            prefix
            for prefix in (f"parsed{run if run > 1 else ''}_" for run in count(1))
            if not any(name.lower().startswith(prefix) for name in self._table.names)
        )
        return [*self._table.titles, self._table.header + [prefix + name for name in names]]

    def text(self, row: Row) -> str:
        cells = [row[column] for column in self._columns if column < len(row)]
        return ", ".join([cell for cell in cells if cell.strip()])

    def cells(self, row: Row, result: Result) -> Added:
        if result.status != "ok" or not result.parts:
            if not self.text(row):
                return self.without_result(row, "blank")
            return Added(result.reason or "not_address", self._blanks)

        spans = result.parts
        if not self._parts:
            # Components hold the fields; the other columns are parts that belong to no field.
            spans = (*result.components, *(part for part in spans if part.label not in FIELDS))
        found: dict[str, list[str]] = {}
        for span in spans:
            found.setdefault(span.label, []).append(span.raw)
        values = tuple([_one_line(found[x]) if x in found else "" for x in self.labels])
        labels = [part.label for part in result.parts]
        doubtful = (
            (result.confidence or 0) < DOUBTFUL_BELOW
            or any(labels.count(label) > 1 for label in _SINGLE_LABELS)
            or self._table.overflows(row)
        )
        return Added("doubtful" if doubtful else "ok", values, result.confidence, result.country)

    def without_result(self, row: Row, status: str) -> Added:
        return Added(status if filled(row) else "", self._blanks)

    def join(self, row: Row, added: Added) -> Row:
        """Cells beyond the table's width follow ours, which so stay under their headings."""
        width = self._table.width
        return [
            *row[:width],
            *[""] * (width - len(row)),
            *added.values,
            added.country_code or "",
            "" if added.confidence is None else f"{added.confidence:.2f}",
            added.status,
            *row[width:],
        ]


def _one_line(texts: list[str]) -> str:
    """With plain spaces: a no-break one from a web page would defeat a look-up on the value."""
    lines = [" ".join(line.split()) for line in "\n".join(texts).splitlines()]
    return ", ".join([line.strip(" ,") for line in lines if line])
