"""Australia, after Australia Post's addressing guidelines. The suburb is the city."""

import re
from collections.abc import Iterable
from pathlib import Path
from random import Random

from trainer.countries.english.country import LINE_BREAK, EnglishCountry
from trainer.countries.english.places import (
    TOWN_NAME,
    Place,
    States,
    blurs_into_street,
    geonames,
    named_groups,
    ranked_towns,
)
from trainer.data.tables import Row
from trainer.example import Piece

_STATES = States("au_states", code_share=0.78)
_CAPITALS = named_groups("au_capitals")
_MAIL_CENTRE = re.compile(r" (?:Po|Lpo|Dc|Bc|Mc|Msc)$")


def _capitals(match: re.Match[str]) -> str:
    return match[0].upper()


class Australia(EnglishCountry):
    code = "AU"
    share = 0.08
    names: tuple[str, ...] = (*("Australia",) * 10, *("AU",) * 3, "AUS", "Aust.", "Australie")
    locales = ("en_GB", "en_NZ", "en_US")
    rule_files = ("au",)

    def __init__(self, data: Path) -> None:
        super().__init__(data)
        self._places = [
            Place(
                _MAIL_CENTRE.sub(_capitals, place.city), _STATES.code(place.state), place.postcode
            )
            for place in geonames(data, self.code)
            if TOWN_NAME.fullmatch(place.city)
        ]
        self._hard = [place for place in self._places if blurs_into_street(place.city)]
        self._state_of = {place.postcode: place.state for place in self._places}

    def row_place(self, rng: Random, row: Row) -> Place:
        state = _STATES.code(row.state)
        if not state and rng.random() < 0.6:
            state = self._state_of.get(row.postcode, "")
        return Place(row.city, state, row.postcode)

    def any_place(self, rng: Random, form: str) -> Place:
        chance = rng.random()
        place = rng.choice(self._hard if self._hard and chance < 0.12 else self._places)
        if chance > 0.84 and place.state:
            # Maps and visitors put the metropolis after the suburb, or in its stead.
            locality = place.city if chance > 0.94 else ""
            return place._replace(city=rng.choice(_CAPITALS[place.state]), locality=locality)
        return place._replace(city=place.city.upper()) if form and chance > 0.7 else place

    def spell_place(self, rng: Random, place: Place) -> Place:
        return place._replace(state=_STATES.spell(rng, place.state))

    def add_line(self, pieces: list[Piece], other: list[Piece]) -> list[Piece]:
        return [*other, LINE_BREAK, *pieces]

    def gazetteer(self) -> dict[str, Iterable[str]]:
        return {"ca_au": ranked_towns(place.city for place in self._places)}


def load(data: Path) -> Australia:
    return Australia(data)
