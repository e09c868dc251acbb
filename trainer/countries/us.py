"""The United States, with its territories and military post offices (USPS Publication 28)."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from random import Random

from trainer.countries.english.country import EnglishCountry
from trainer.countries.english.places import (
    PLACE_WORDS,
    Place,
    States,
    blurs_into_street,
    named_groups,
    ranked_towns,
)
from trainer.countries.english.spelling import natural_case, town_variants
from trainer.data.sampling import Weighted
from trainer.data.tables import Row, read_vocab

_STATES = States("us_states", code_share=0.76)
_ZIP = re.compile(r"\d{5}(?:-?\d{4})?")
_COUNTY_WORD = re.compile(r" (?:County|Parish|Borough|Municipio|Area|city)$", re.IGNORECASE)
_MILITARY_ZIPS = {"AE": (9001, 9899), "AP": (96201, 96699), "AA": (34001, 34099)}


class UnitedStates(EnglishCountry):
    code = "US"
    share = 0.44
    names: tuple[str, ...] = (
        *("USA",) * 8,
        *("United States",) * 6,
        *("US",) * 5,
        *("United States of America", "U.S.A.") * 2,
        *("U.S.", "U.S.A", "America", "États-Unis", "United States (US)"),
    )
    locales = ("en_US",)
    rule_files = ("north_america", "us")
    highest_number = 9000
    source_boosts = {  # noqa: RUF012
        "us-openaddresses-sample": 2.0,
        "us-usda-farmers-markets": 0.8,
        "us-irs-exempt-orgs": 1.3,
    }

    def __init__(self, data: Path) -> None:
        super().__init__(data)
        self._zips = [
            Place(city, state, postcode, county)
            for postcode, city, state, _, county in read_vocab(data, "us-zip-city-state-county")
            if _STATES.code(state)
        ]
        territories = [
            Place(natural_case(city), state, postcode)
            for postcode, city, state, _ in read_vocab(data, "us-zip-territories")
            if _STATES.code(state)
        ]
        self._puerto_rico = [place for place in territories if place.state == "PR"]
        self._zips += territories
        self._nearby = defaultdict(list)
        for place in self._zips:
            self._nearby[place.state].append(place)
            self._nearby[f"{place.city} {place.state}"].append(place)
        self._towns = sorted(
            (
                (Place(name, state), int(people))
                for name, state, _, people in read_vocab(data, "us-places")
                if state in self._nearby and name.replace(" ", "")[-1].isalpha() and "(" not in name
            ),
            key=lambda town: -town[1],
        )
        self._by_size = Weighted((town, (people + 500) ** 0.7) for town, people in self._towns)
        self._special = self._special_places()

    def _special_places(self) -> Weighted[list[Place]]:
        """Lists of the places that parsers get wrong."""
        places = self._zips + [town for town, _ in self._towns]
        word_like = PLACE_WORDS["us_word_like_states"]
        neighbourhoods = [
            Place(town[:-3], town[-2:], locality=name)
            for town, names in named_groups("us_neighbourhoods").items()
            for name in names
        ]
        nicknames = named_groups("us_nicknames")
        groups = (
            ([place for place in places if blurs_into_street(place.city)], 10),
            ([place for place in places if _STATES.code(place.city.removesuffix(" City"))], 2),
            ([place for place in places if place.state in word_like], 3),
            ([place for place in places if place.city.count(" ") > 1], 2),
            (neighbourhoods, 3),
            ([Place(name, state) for state in nicknames for name in nicknames[state]], 1),
        )
        return Weighted((group, weight) for group, weight in groups if group)

    def row_place(self, rng: Random, row: Row) -> Place:
        state = _STATES.code(row.state)
        if row.city.upper().endswith((f" {state}", " COUNTY")):
            return Place("")
        return Place(row.city, state, row.postcode * bool(_ZIP.fullmatch(row.postcode)), row.county)

    def any_place(self, rng: Random, form: str) -> Place:
        if form == "military":
            state = rng.choice(("AE", "AE", "AP", "AP", "AA"))
            office = rng.choice(("APO", "APO", "APO", "FPO", "FPO", "DPO", "A.P.O."))
            return Place(office, state, f"{rng.randint(*_MILITARY_ZIPS[state]):05}")
        if form == "puerto_rico":
            return rng.choice(self._puerto_rico)
        chance = rng.random()
        if chance < 0.38:
            place = rng.choice(self._zips)
        elif chance < 0.68:
            place = self._by_size(rng)
        elif chance < 0.92:
            place = rng.choice(self._special(rng))
        else:
            place = rng.choice(self._zips)._replace(city=self.grammar.expand("town", rng))
        if not place.postcode:
            town = self._nearby.get(f"{place.city} {place.state}")
            near = rng.choice(town or self._nearby.get(place.state) or self._zips)
            place = place._replace(postcode=near.postcode, county=near.county)
        if form and not place.locality and rng.random() < 0.03:
            place = place._replace(locality=self.invent(rng, "neighbourhood"))
        return place

    def spell_place(self, rng: Random, place: Place) -> Place:
        postcode, county = place.postcode, place.county
        chance = rng.random()
        if len(postcode) == 5 and chance < 0.13:
            postcode += self.grammar.expand("plus_four", rng)
        elif len(postcode) > 5 and chance < 0.35:
            postcode = postcode[:5]
        elif chance > 0.96 and postcode[1:2] != "0":
            # Spreadsheets drop a leading zero.
            postcode = postcode.removeprefix("0")
        if county and not _COUNTY_WORD.search(county):
            word = " Parish" if place.state == "LA" else " Co." if chance > 0.9 else " County"
            county += word.upper() if county.isupper() else word
        state = _STATES.spell(rng, place.state)
        return Place(place.city, state, postcode, county, place.locality)

    def gazetteer(self) -> dict[str, Iterable[str]]:
        places = [town for town, _ in self._towns] + self._zips
        pairs = (f"{name} {place.state}" for place in places for name in town_variants(place.city))
        return {
            "us": ranked_towns(list(dict.fromkeys(place.city for place in places))),
            "us_state": list(dict.fromkeys(pairs)),
        }


def load(data: Path) -> UnitedStates:
    return UnitedStates(data)
