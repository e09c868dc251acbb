"""Reads single countries out of GeoNames' postcodes, which cover the world."""

import lzma
from functools import lru_cache
from pathlib import Path


@lru_cache(maxsize=1)
def _table(data: Path) -> bytes:
    return lzma.decompress((data / "vocab" / "geonames-postal.tsv.xz").read_bytes()) + b"\n"


def postal_places(data: Path, code: str) -> list[list[str]]:
    """A country's rows, each as its postcode, place and state."""
    table, opening = _table(data), f"\n{code}\t".encode()
    if opening not in table:
        return []
    end = table.index(b"\n", table.rindex(opening) + 1)
    rows = [line.split("\t") for line in table[table.index(opening) : end].decode().split("\n")]
    return [row[1:] for row in rows if row[0] == code]
