"""The United Kingdom, after Royal Mail's Postcode Address File. The post town is the city."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from random import Random

from trainer.countries.english.country import LINE_BREAK, EnglishCountry
from trainer.countries.english.places import (
    PLACE_WORDS,
    TOWN_NAME,
    Place,
    geonames,
    ranked_towns,
)
from trainer.countries.english.spelling import natural_case
from trainer.data.tables import Row, parse_row
from trainer.example import Piece

# Post towns and counties repeat so often that a fraction of the rows shows them all.
_SURVEYED_ROWS = 30_000


class UnitedKingdom(EnglishCountry):
    code = "GB"
    share = 0.12
    names: tuple[str, ...] = (
        *("UK", "United Kingdom") * 8,
        *("GB", "England") * 4,
        *("Scotland", "Wales", "Northern Ireland", "Great Britain", "U.K.", "GBR", "Royaume-Uni"),
    )
    locales = ("en_GB", "en_IE")
    rule_files = ("gb",)

    def __init__(self, data: Path) -> None:
        super().__init__(data)
        self._places = [p for p in geonames(data, self.code) if TOWN_NAME.fullmatch(p.city)]
        self._nation_of = {place.postcode: place.state for place in self._places}
        towns: dict[str, Counter[str]] = defaultdict(Counter)
        self._county_of = {}
        for lines in self.sources.values():
            for row in map(parse_row, lines[:: 1 + len(lines) // _SURVEYED_ROWS]):
                outward = row.postcode.partition(" ")[0]
                towns[outward][row.city] += 1
                if row.county:
                    self._county_of[outward] = row.county
        self._post_town_of = {
            outward: natural_case(counts.most_common(1)[0][0]) for outward, counts in towns.items()
        }

    def row_place(self, rng: Random, row: Row) -> Place:
        nation = self._nation_of.get(row.postcode.partition(" ")[0], "")
        return Place(row.city.rstrip("."), nation, row.postcode, row.county, row.locality)

    def any_place(self, rng: Random, form: str) -> Place:
        if form == "bfpo":
            return Place("", postcode=f"BFPO {rng.randint(1, 820)}")
        chance = rng.random()
        if chance < 0.35:
            place = self.row_place(rng, self.rows.row(rng))
            return Place(
                natural_case(place.city),
                place.state,
                place.postcode,
                natural_case(place.county),
                natural_case(place.locality),
            )
        village, nation, outward, *_ = rng.choice(self._places)
        if chance > 0.95:
            village = self.grammar.expand("town", rng)
        postcode = f"{outward} {self.grammar.expand('inward_code', rng)}"
        county = ""
        if rng.random() < 0.4:
            county = natural_case(self._county_of.get(outward, "")) * (rng.random() < 0.6)
            county = county or rng.choice(PLACE_WORDS["gb_counties"])
        town = self._post_town_of.get(outward, village)
        if town.lower() == village.lower() or rng.random() < 0.45:
            return Place(village, nation, postcode, county)
        return Place(
            town.upper() if rng.random() < 0.12 else town, nation, postcode, county, village
        )

    def spell_place(self, rng: Random, place: Place) -> Place:
        chance = rng.random()
        if chance < 0.09:
            return place._replace(postcode=place.postcode.replace(" ", ""))
        if chance < 0.13 and place.city:
            return place._replace(postcode=place.postcode.partition(" ")[0])
        return place

    def add_line(self, pieces: list[Piece], other: list[Piece]) -> list[Piece]:
        text, label = other[0]
        if len(other) == 1 and label in ("line", "street") and not any(map(str.isdigit, text)):
            # Above the street, `Alder Court` is a block of flats or a second street.
            other = [(text, "name" if label == "line" else "street_address")]
        if len(other) == 1 and label == "locality" and pieces and pieces[0][1] == "house_number":
            return [*pieces, LINE_BREAK, *other]
        return [*other, LINE_BREAK, *pieces]

    def gazetteer(self) -> dict[str, Iterable[str]]:
        towns = [*self._post_town_of.values(), *(place.city for place in self._places)]
        return {"gb": ranked_towns(towns)}


def load(data: Path) -> UnitedKingdom:
    return UnitedKingdom(data)
