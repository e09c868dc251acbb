"""Canada, in English and French, after Canada Post's addressing guidelines."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from trainer.countries.base import Address
from trainer.countries.english.country import EnglishCountry
from trainer.countries.english.places import (
    TOWN_NAME,
    Place,
    States,
    blurs_into_street,
    geonames,
    ranked_towns,
)
from trainer.countries.english.spelling import natural_case
from trainer.countries.french import spelling as french_spelling
from trainer.countries.french import splitter as french_splitter
from trainer.data.sampling import Weighted
from trainer.data.tables import Row, parse_row
from trainer.example import NO_PART, Piece

_PROVINCES = States("ca_provinces", code_share=0.7)
_POSTCODE = re.compile(r"[A-Z]\d[A-Z] ?\d[A-Z]\d")
_FRENCH = re.compile(
    r"\b(?:rue|chemin|rang|montée|côte|bureau|boul|ch|succ|c\.p|\d+(?:e(?= [ar])|ère|re|ième))\b"
    r"|^[\d\W]+\w?\W+(?:avenue|av|boulevard|place|route|rte)\.? [^\W\d]{2}",
    re.IGNORECASE,
)
_FRENCH_BOX = re.compile(r"C\.? ?P\.? ?\d+", re.IGNORECASE)
_UNIT_THEN_NUMBER = re.compile(r"(\w{1,4})(-)(\d+,? [^\W\d].+)")
_NUMBERED_FRENCH_STREET = re.compile(
    r"(\d+(?:-?[A-Z])?)(,? )(\d+(?:e|è?re|i?ème) (?:rue|avenue|av\.|rang)(?: \w{1,5})?)",
    re.IGNORECASE,
)
# GeoNames names a sortation area as `Town Northeast` or `Town (District / District)`.
_AREA = re.compile(
    r"(.+?)(?: (?:(?:North|South|East|West|Central|Outskirts)\w* ?)+)?(?: ?\((.+)\))?"
)


class Canada(EnglishCountry):
    code = "CA"
    share = 0.09
    names: tuple[str, ...] = (*("Canada",) * 12, *("CA",) * 3, "CAN", "Kanada")
    locales = ("en_US", "fr_CA", "en_GB")
    rule_files = ("north_america", "ca")
    source_boosts = {"ca-kingston": 0.5}  # noqa: RUF012

    def __init__(self, data: Path) -> None:
        super().__init__(data)
        rows = [parse_row(line) for lines in self.sources.values() for line in lines]
        self._french_lines = [row.street_line for row in rows if row.street_line and _is_qc(row)]
        areas = Counter((row.city, row.state, row.postcode[:3]) for row in rows if row.state)
        weighted = [
            (Place(_town_case(city, state), _PROVINCES.code(state), area), count**0.5)
            for (city, state, area), count in areas.items()
            if _is_town(city, state) and len(area) == 3
        ]
        self._row_towns = Counter(natural_case(row.city) for row in rows)
        self._areas = list(self._named_areas(data))
        weighted += [(place, 1.0) for place in self._areas]
        self._places = Weighted(
            (place, weight * (2 if blurs_into_street(place.city) else 1))
            for place, weight in weighted
        )
        self._quebec = Weighted(pair for pair in weighted if pair[0].state == "QC")

    def _named_areas(self, data: Path) -> Iterator[Place]:
        for name, province, area, *_ in geonames(data, self.code):
            if not (match := _AREA.fullmatch(name)):
                continue
            town, code = match[1], _PROVINCES.code(province)
            districts = [
                part for part in (match[2] or "").split(" / ") if TOWN_NAME.fullmatch(part)
            ]
            if not districts and TOWN_NAME.fullmatch(town):
                yield Place(town, code, area)
            elif self._row_towns[town] > 30:
                yield from (Place(town, code, area, locality=part) for part in districts[:2])
            elif len(districts) == 1 and area[1] == "0":
                yield Place(districts[0], code, area)

    def row_place(self, rng: Random, row: Row) -> Place:
        postcode = row.postcode if _POSTCODE.fullmatch(row.postcode) else ""
        city = row.city if _is_town(row.city, row.state) else ""
        if _is_qc(row) and rng.random() < 0.7:
            city = _town_case(city, row.state)
        return Place(city, _PROVINCES.code(row.state), postcode)

    def any_place(self, rng: Random, form: str) -> Place:
        place = self._quebec(rng) if form.startswith("quebec") else self._places(rng)
        if place.state != "QC" and rng.random() < 0.12:
            place = place._replace(city=self.grammar.expand("town", rng))
        if rng.random() < 0.5:
            place = place._replace(locality="")
        return place._replace(postcode=place.postcode + self.grammar.expand("local_unit", rng))

    def spell_place(self, rng: Random, place: Place) -> Place:
        code, city = place.postcode.replace(" ", ""), place.city
        if code:
            code = code[:3] + rng.choice((*" " * 14, *[""] * 5, "-")) + code[3:]
        if place.state == "QC" and rng.random() < 0.3:
            city = french_spelling.respell(rng, city)
        return Place(city, _PROVINCES.spell(rng, place.state), code, "", place.locality)

    def finish(self, rng: Random, delivery: list[Piece], place: Place, form: str) -> Address:
        if place.state != "QC":
            return super().finish(rng, delivery, place, form)
        delivery = [
            (french_spelling.respell_street(rng, text[0].lower() + text[1:]), label)
            if label == "street" and _FRENCH.match(text) and rng.random() < 0.5
            else (text, label)
            for text, label in delivery
        ]
        address = super().finish(rng, delivery, place, form)
        return address._replace(language="fr" if rng.random() < 0.75 else "en")

    def place_rule(self, place: Place) -> str:
        return "quebec_place" if place.state == "QC" else super().place_rule(place)

    def is_english(self, line: str) -> bool:
        return not _FRENCH.search(line)

    def split(self, line: str) -> list[Piece]:
        if _FRENCH_BOX.fullmatch(line):
            return [(line, "po_box")]
        if self.is_english(line):
            return super().split(line)
        if match := _NUMBERED_FRENCH_STREET.fullmatch(line):
            return [(match[1], "house_number"), (match[2], NO_PART), (match[3], "street")]
        pieces: list[Piece] = []
        if match := _UNIT_THEN_NUMBER.fullmatch(line):
            # `2150-2160 rue ...` is a range, and `4-2150 rue ...` an apartment.
            if len(match[1]) == len(match[3].split()[0].rstrip(",")):
                return [(line, "street_address")]
            pieces, line = [(match[1], "unit"), ("-", NO_PART)], match[3]
        for block in french_splitter.split_line(line):
            pieces += [(block.glue or "", NO_PART), *block.pieces]
        # Where a bilingual line puts the type last (`40 Maple rue`), the French cuts are wrong.
        is_sure = pieces[1][1] != "line"
        return pieces if is_sure else [("".join(text for text, _ in pieces), "line")]

    def slot(self, rng: Random, name: str, place: Place) -> str:
        if name != "rue":
            return super().slot(rng, name, place)
        for text, label in self.split(rng.choice(self._french_lines)):
            if label == "street" and not self.is_english("1 " + text):
                return french_spelling.proper_case(text.upper()) if text.islower() else text
        return self.grammar.expand("invented_rue", rng)

    def gazetteer(self) -> dict[str, Iterable[str]]:
        towns = [town for town, count in self._row_towns.most_common() if count > 2]
        return {"ca_au": ranked_towns(towns + [place.city for place in self._areas])}


def _is_town(city: str, province: str) -> bool:
    return bool(TOWN_NAME.fullmatch(city)) and not city.upper().endswith(" " + province.upper())


def _town_case(city: str, province: str) -> str:
    if province.upper() != "QC":
        return natural_case(city)
    return french_spelling.proper_case(city.upper()) if city.islower() or city.isupper() else city


def _is_qc(row: Row) -> bool:
    return row.state.upper() == "QC"


def load(data: Path) -> Canada:
    return Canada(data)
