"""A user's rows as countries for the renderer."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random

from trainer.countries.base import Address, Block
from trainer.finetune.blocks import blocks_of
from trainer.finetune.layouts import Layout, write
from trainer.finetune.rows import UserRow
from trainer.finetune.territories import country_names, faker_locales, languages, seeded_faker
from trainer.finetune.variety import Variety
from trainer.render.spelling import LANGUAGES
from trainer.render.typed import pieces_of

_INVENTED = 300
"""Firms and phone numbers, beside those of the rows."""


def row_blocks(row: UserRow, layouts: Sequence[Layout], rng: Random) -> list[Block]:
    if row.written:
        return blocks_of(pieces_of(row.written))
    return blocks_of(write(row.parts, rng.choice(layouts), rng))


class RowCountry:
    """A `Country` that knows no more than its rows. With `varied` it recombines their parts."""

    def __init__(
        self, code: str, rows: Sequence[UserRow], layouts: Sequence[Layout], varied: bool
    ) -> None:
        self.code = code
        self.share = len(rows) ** 0.5
        self.names = (*country_names(code) * 3, code)
        self.locales = faker_locales(code, "person") or ("en_US",)
        self._rows, self._layouts = rows, layouts
        self._language = next((tongue for tongue in languages(code) if tongue in LANGUAGES), "en")
        parts = [part for row in rows for part in row.parts]
        self._variety = Variety(parts) if varied else None
        faker = seeded_faker(self.locales[0], 0)
        self._organizations = [faker.company() for _ in range(_INVENTED)]
        self._organizations += [text for text, label in parts if label == "organization"]
        callers = (seeded_faker(at, 0) for at in (*faker_locales(code, "phone_number"), "en_GB"))
        caller = next(caller for caller in callers if hasattr(caller, "phone_number"))
        self._phones = [caller.phone_number() for _ in range(_INVENTED)]
        self._phones += [text for text, label in parts if label == "phone"]

    def address(self, rng: Random) -> Address:
        blocks = row_blocks(rng.choice(self._rows), self._layouts, rng)
        if self._variety:
            blocks = [b._replace(pieces=self._variety.vary(b.pieces, rng)) for b in blocks]
        return Address(blocks, language=self._language)

    def organization(self, rng: Random) -> str:
        return rng.choice(self._organizations)

    def phone(self, rng: Random) -> str:
        return rng.choice(self._phones)

    def gazetteer(self) -> dict[str, Iterable[str]]:
        return {}


def countries_of(
    rows: Iterable[UserRow], layouts: Sequence[Layout], varied: bool
) -> list[RowCountry]:
    """From the rows that hold one address each."""
    by_code = defaultdict(list)
    for row in rows:
        if row.country and (not row.written or blocks_of(pieces_of(row.written))):
            by_code[row.country].append(row)
    return [RowCountry(code, by_code[code], layouts, varied) for code in sorted(by_code)]
