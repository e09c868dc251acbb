"""A table held in memory while the Lists page parses, shows and corrects it."""

import io
from collections import Counter
from itertools import chain, islice
from typing import Any

from letterslot.result import Result
from letterslot.tables import TableError, filled
from letterslot.tables.additions import Added, Additions
from letterslot.tables.headings import suggest_column
from letterslot.tables.reading import Table
from letterslot.tables.workbook import write_workbook
from letterslot.tables.writing import write_csv

MAX_ROWS = 1_000_000
MAX_COLUMNS = 500

_PREVIEW_ROWS = 3
_PREVIEW_LENGTH = 80
_SHOWN_LENGTH = 2000
_UNPARSED = "not_parsed"
# Rows that can be mended come first, and those with nothing to look at come last.
_RANKS = {"doubtful": 0, "ok": 2, "checked": 3, "blank": 4, _UNPARSED: 5}
_REFUSED_RANK = 1


class Review:
    def __init__(
        self,
        data: bytes,
        encoding: str = "utf-8",
        delimiter: str | None = None,
        header: bool | None = None,
    ) -> None:
        self._table = Table(io.BufferedReader(io.BytesIO(data)), encoding, delimiter, header)
        self._rows = list(islice(self._table.rows, MAX_ROWS + 1))
        for size, limit, unit in (
            (len(self._rows), MAX_ROWS, "rows"),
            (self._table.width, MAX_COLUMNS, "columns"),
        ):
            if size > limit:
                raise TableError(f"It has over {limit:,} {unit}. The command line has no limit.")
        self._listed = [index for index, row in enumerate(self._rows) if filled(row)]
        if not self._listed:
            raise TableError("It has headings but no rows.")
        self.start([0], parts=False)

    def preview(self) -> dict[str, Any]:
        table = self._table
        sample = [self._rows[index] for index in self._listed[:100]]
        return {
            "names": [name[:_PREVIEW_LENGTH] for name in table.names],
            "rows": [[cell[:_PREVIEW_LENGTH] for cell in row] for row in sample[:_PREVIEW_ROWS]],
            "suggested": suggest_column(table.names, sample),
            "count": len(self._listed),
            "titles": len(table.titles),
            "overflowing": sum(map(table.overflows, self._rows)),
            "delimiter": table.dialect.delimiter,
            "header": table.has_header,
        }

    def start(self, columns: list[int], parts: bool) -> tuple[str, ...]:
        """Forgets all results. Returns the labels that each row will get values for."""
        self._additions = Additions(self._table, columns, parts)
        self._added: dict[int, Added] = {}
        self._order: list[int] = []
        self._parsed = 0
        return self._additions.labels

    def texts(self, first: int, count: int) -> list[str]:
        indices = self._listed[first : first + count]
        return [self._additions.text(self._rows[index]) for index in indices]

    def record(self, results: list[Result]) -> int:
        """Takes the next rows' results, and returns how many rows are now parsed."""
        for result in results:
            index = self._listed[self._parsed]
            self._added[index] = self._additions.cells(self._rows[index], result)
            self._parsed += 1
        return self._parsed

    def arrange(self, doubtful_first: bool) -> None:
        """The order holds until the next call, so a row doesn't jump away when it is corrected."""

        def doubt(index: int) -> tuple[int, float]:
            added = self._added[index]
            return _RANKS.get(added.status, _REFUSED_RANK), added.confidence or 0

        parsed = self._listed[: self._parsed]
        self._order = sorted(parsed, key=doubt) if doubtful_first else parsed

    def page(self, first: int, count: int) -> dict[str, Any]:
        return {
            "rows": [self._describe(index) for index in self._order[first : first + count]],
            "total": len(self._order),
            "statuses": dict(Counter(added.status for added in self._added.values())),
        }

    def _describe(self, index: int) -> dict[str, Any]:
        above = len(self._table.titles) + self._table.has_header
        return {
            "index": index,
            "number": above + index + 1,
            "text": self._additions.text(self._rows[index])[:_SHOWN_LENGTH],
            **self._added[index]._asdict(),
        }

    def correct(self, index: int, values: list[str]) -> None:
        cleaned = tuple(value.strip() for value in values)
        self._added[index] = Added("checked", cleaned, None, self._added[index].country_code)

    def export(self, workbook: bool) -> bytes:
        additions = self._additions
        body = (
            additions.join(row, self._added.get(index) or additions.without_result(row, _UNPARSED))
            for index, row in enumerate(self._rows)
        )
        rows, file = chain(additions.head(), body), io.BytesIO()
        if workbook:
            write_workbook(file, rows)
        else:
            # Excel reads UTF-8 only after a byte order mark.
            write_csv(file, rows, self._table.style._replace(byte_order_mark=True))
        return file.getvalue()
