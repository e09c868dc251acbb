"""The country that a TOML file describes."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from random import Random

from letterslot.postal.countries import countries

from ..address import Address, Block
from ..data.labelled import DataError
from ..data.sampling import Weighted, merge_rankings
from ..data.tables import country_lines
from ..example import NO_PART, Piece
from ..filters import romanized
from ..languages import FALLBACK, language
from ..languages.borrowed import locales_of
from ..scripts import is_latin
from .settings import CountrySettings, WritingSettings
from .writing import Writing


class FileCountry:
    """Without a data folder it has no rows or places, and invents every address."""

    def __init__(self, code: str, settings: CountrySettings, data: Path | None) -> None:
        if code not in countries():
            raise DataError(f"{settings.origin}: {code} is no country's ISO code")
        facts = countries()[code]
        self._origin = settings.origin
        self.code, self.share = code, settings.share
        own = {**dict.fromkeys((*facts.local_names, facts.name), 6), code: 3, facts.alpha3: 1}
        self.names = tuple(name for name, n in (settings.names or own).items() for _ in range(n))
        spoken = language(settings.writings[0].language).locales or ("en_US",)
        self.locales = tuple(settings.locales or locales_of(code, facts.languages) or spoken)
        self.nations = frozenset(map(str.lower, settings.nations))
        self._paired = settings.pairs_towns_with_regions

        lines = country_lines(data, code, required=False) if data else {}
        first, *others = settings.writings
        claimed = [_claim(lines, writing, first) for writing in others]
        with self._naming_the_file():
            self.main = Writing(code, settings, first, self.locales, lines, data)
            self.writings = [self.main] + [
                Writing(code, settings, writing, self.locales, own_lines, data, self.main)
                for writing, own_lines in zip(others, claimed, strict=True)
                if not writing.romanizes
            ]
        self.row_count = sum(writing.rows.count for writing in self.writings)
        self._draw = Weighted(
            [((writing, False), writing.settings.weight) for writing in self.writings]
            + [((self.main, True), writing.weight) for writing in others if writing.romanizes]
        )

    def address(self, rng: Random) -> Address:
        writing, romanizes = self._draw(rng)
        with self._naming_the_file():
            address = writing.address(rng)
        if not romanizes:
            return address
        return Address(list(map(_in_latin, address.blocks)), f"{address.form} romanized", FALLBACK)

    def write(self, template: str, rng: Random, language: str) -> str:
        """Text that goes with an address in that language."""
        with self._naming_the_file():
            for writing in self.writings:
                if writing.language.code == language:
                    return writing.write(template, rng)
            text = self.main.write(template, rng)
        return romanized(text) if language == FALLBACK else text

    def organization(self, rng: Random) -> str:
        return self.write("<organization>", rng, self.main.language.code)

    def phone(self, rng: Random) -> str:
        return self.write("<phone>", rng, self.main.language.code)

    def gazetteer(self) -> dict[str, Iterable[str]]:
        found = [(x.places.gazetteer(self._paired), x.settings.weight) for x in self.writings]
        regions = [name for region in countries()[self.code].regions for name in region.names]
        found.append(({"region": regions}, 1.0))
        if any(romanizes for _, romanizes in self._draw.items):
            towns = found[0][0].get("town", [])
            found.append(({"town": list(map(romanized, towns))}, found[0][1] / 4))
        kinds = dict.fromkeys(kind for names, _ in found for kind in names)
        return {k: merge_rankings((x.get(k, ()), share) for x, share in found) for k in kinds}

    @contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, FileNotFoundError) as error:
            raise DataError(f"{self._origin}: {error}") from error
        except RecursionError:
            raise DataError(f"{self._origin}: a rule or pattern uses itself without end") from None


def _claim(
    lines: dict[str, list[str]], writing: WritingSettings, main: WritingSettings
) -> Mapping[str, list[str]]:
    """Takes out of `lines` those that match the writing's `rows`, or else are in its script."""
    latin = language(writing.language).latin
    if writing.romanizes or not (writing.rows or latin != language(main.language).latin):
        return {}
    pattern = re.compile(writing.rows, re.IGNORECASE)
    claimed = {}
    for source, found in lines.items():
        owned = [bool(pattern.search(x)) if writing.rows else is_latin(x) == latin for x in found]
        claimed[source] = [x for x, is_owned in zip(found, owned, strict=True) if is_owned]
        lines[source] = [x for x, is_owned in zip(found, owned, strict=True) if not is_owned]
    return claimed


def _in_latin(block: Block) -> Block:
    pieces: list[Piece] = []
    for text, label in block.pieces:
        if label and pieces and pieces[-1][1] and not is_latin(text):
            pieces.append((" ", NO_PART))
        pieces.append((romanized(text), label))
    return Block(block.role, pieces, " " if block.glue == "" else block.glue)
