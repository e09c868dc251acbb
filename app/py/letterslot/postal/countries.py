"""The country table, which `python -m tools.country_table` writes into table/."""

import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from letterslot.postal.folding import LETTER_MARKS, fold, plain

TABLE = Path(__file__).parent / "table"
OVERSEAS_REGIONS = {"US": ("AS", "GU", "MP", "PR", "VI"), "FR": ("GF", "GP", "MQ", "RE", "YT")}
"""By country: its regions that have a country's code of their own."""
_DEPENDENCIES = {
    "CN": ("HK", "MO"),
    "FR": ("BL", "MF", "NC", "PF", "PM", "WF"),
    "GB": ("GG", "IM", "JE"),
}


class Region(NamedTuple):
    """A state, province, county or other subdivision."""

    code: str
    """The postal code where there is one, or else ISO 3166-2's, without its country."""
    name: str
    """In the country's own script."""
    latin_name: str
    names: tuple[str, ...]
    """Those two, and then other languages' names and abbreviations."""
    postcode_prefix: str
    """A regular expression for how its postcodes start, or empty."""
    parent: str
    """The code of the region that it lies in, or empty."""
    postal: bool
    """Whether it is on the post's list of what a layout's `{state}` holds."""


class Country(NamedTuple):
    code: str
    alpha3: str
    languages: tuple[str, ...]
    """The official ones, as CLDR names them, with the language of the post first."""
    layout: tuple[str, ...]
    """An envelope's lines, with `{recipient}`, `{organization}`, `{street_address}`, `{locality}`,
    `{city}`, `{cedex}`, `{state}` and `{postcode}` in them."""
    latin_layout: tuple[str, ...]
    """The same for an address in Latin letters."""
    required: tuple[str, ...]
    """Which of the layout's names an address must have."""
    postcode: str
    """A regular expression for a whole postcode in capitals, or empty where there are none."""
    postcode_examples: tuple[str, ...]
    postcode_country_prefix: str
    """What mail from abroad may put before the postcode, such as `CH-`."""
    phone_prefix: str
    """The calling code, without its plus."""
    trunk_prefix: str
    """What leads a phone number that is dialled within the country, such as `0`."""
    name: str
    """In English."""
    local_names: tuple[str, ...]
    """In its own languages."""

    @property
    def names(self) -> tuple[str, ...]:
        """In English, in its own languages, and then in the big ones."""
        return _names()[self.code]

    @property
    def regions(self) -> tuple[Region, ...]:
        """The post's own come first."""
        return _regions(self.code)


def _read(name: str) -> str:
    return (TABLE / name).read_text(encoding="utf-8")


@cache
def countries() -> Mapping[str, Country]:
    """Every country and territory, by its ISO 3166-1 alpha-2 code."""

    def country(code: str, facts: list[Any]) -> Country:
        return Country._make([code, *(tuple(x) if isinstance(x, list) else x for x in facts)])

    return {
        code: country(code, facts) for code, facts in json.loads(_read("countries.json")).items()
    }


@cache
def _names() -> dict[str, tuple[str, ...]]:
    rows = (line.split("\t") for line in _read("names.tsv").splitlines())
    return {code: tuple(names) for code, _alpha3, *names in rows}


@cache
def _region_rows() -> dict[str, list[list[Any]]]:
    return json.loads(_read("regions.json"))


@cache
def _regions(country: str) -> tuple[Region, ...]:
    regions = []
    for code, prefix, parent, postal, latin, *names in _region_rows().get(country, ()):
        regions.append(Region(code, names[0], names[latin], (*names,), prefix, parent, postal == 1))
    return tuple(regions)


@cache
def _countries_by_name() -> dict[str, str]:
    # A first parse waits for this, and one long text folds much faster than its many names.
    table = re.sub(f"[^\\w{LETTER_MARKS}\t\n]+", "", plain(_read("names.tsv")))
    by_name: dict[str, str] = {}
    for line in table.splitlines():
        by_name |= dict.fromkeys(line.split("\t"), line[:2].upper())
    return by_name


def find_country(name: str) -> str | None:
    """The code of the country that has this name, or this alpha-2 or alpha-3 code."""
    by_name = _countries_by_name()
    return by_name.get(fold(name)) or by_name.get(fold(name.lower().removeprefix("the ")))


def is_territory(code: str | None, country: str | None) -> bool:
    """Whether people write the two together, as in `Jersey, UK`."""
    return any(code in table.get(country or "", ()) for table in (OVERSEAS_REGIONS, _DEPENDENCIES))


@cache
def _regions_by_name(country: str) -> dict[str, Region]:
    by_name: dict[str, Region] = {}
    for region in _regions(country):
        for name in region.names:
            by_name.setdefault(fold(name), region)
    for region in _regions(country):
        by_name[fold(region.code)] = by_name[fold(country + region.code)] = region
    return by_name


def find_region(name: str, country: str) -> Region | None:
    """A country's region by its code or by one of its names."""
    return _regions_by_name(country).get(fold(name))
