"""Draws labelled examples: a country, one of its addresses, a form to write it in, and noise."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from random import Random

from letterslot.asset import ELSEWHERE
from letterslot.postal.countries import countries as country_table

from ..countries import load_country, other_countries
from ..countries.base import Country
from ..countries.generic import FileCountry
from ..countries.places import big_towns
from ..data.sampling import Weighted, merge_rankings
from ..example import Example, Piece, assemble, plain_text
from ..languages import FALLBACK, Language, language
from . import maps, plain, prose, queries, records
from .blocks import with_breaks_apart
from .noise import add_noise, keep_apart
from .people import People
from .real import RealTexts
from .scene import Scene
from .settings import CHANCES, FORMS, Form
from .transplant import transplanted

PLACE_KINDS = ("town", "neighbourhood", "region", "town_region")

# The forms that are not paste rules.
_LAYOUTS: dict[str, Callable[[Scene], list[Piece]]] = {
    "commas": plain.with_commas,
    "no_commas": plain.without_commas,
    "lower_no_commas": plain.without_commas,
    "lines": plain.several_lines,
    "uneven": plain.uneven,
    "odd_separators": plain.odd_separators,
    "subset": plain.partial,
    "shuffled": plain.shuffled,
    "swapped": plain.swapped,
    "query": queries.search_query,
    "map_row": maps.map_data,
    "captioned": records.captioned_form,
    "row": records.spreadsheet_row,
    "record": records.program_record,
    "transplanted": transplanted,
    "sentences": prose.prose,
    "other_text": prose.non_address,
}
_TYPED = Form("typed")
# With fewer real texts than this, a country draws them less often, lest it learn them by heart.
_ENOUGH_TYPED = 150
_PARTS = {"organization": "<organization>", "district": "<any_district>", "state": "<any_state>"}


def _with_nations_as_countries(pieces: list[Piece], nations: frozenset[str]) -> list[Piece]:
    """`Wales` is laid out as a state before `UK`, but real texts label both as countries."""
    return [
        (text, "country" if label == "state" and text.lower() in nations else label)
        for text, label in pieces
    ]


class _Inhabited:
    """A country with its people, and with its share of the run."""

    def __init__(self, country: Country, data: Path | None, share: float) -> None:
        self.code, self.names, self.share = country.code, country.names, share
        self.address, self.phone, self.gazetteer = country.address, country.phone, country.gazetteer
        self._country, self._data = country, data
        self._people: dict[str, People] = {}
        self.map_order = maps.map_orders(data).get(self.code, [])
        self.big_towns = big_towns(self.code, data)
        self.nations = country.nations if isinstance(country, FileCountry) else frozenset()

    def part(self, label: str, rng: Random, language: str) -> str:
        if isinstance(self._country, FileCountry):
            template = _PARTS.get(label, f"<@real {label}>")
            return self._country.write(template, rng, language)
        return self._country.organization(rng) if label == "organization" else ""

    def people(self, language: Language) -> People:
        if language.code not in self._people:
            self._people[language.code] = People(self._data, self._country.locales, language)
        return self._people[language.code]


class Renderer:
    def __init__(self, data: Path | None, countries: Sequence[str | Country]) -> None:
        """A country is a code, or is ready made. `ZZ` stands for all those not named. Without a
        data folder, addresses are invented from the rules alone."""
        named = [
            load_country(country, data) if isinstance(country, str) else country
            for country in countries
            if country != ELSEWHERE
        ]
        self._countries = [_Inhabited(country, data, country.share) for country in named]
        if ELSEWHERE in countries:
            others = other_countries({country.code for country in named}, data)
            odds = CHANCES["elsewhere"] / (1 - CHANCES["elsewhere"])
            total = odds * sum(country.share for country in named) or 1
            scale = total / (sum(country.share for country in others) or 1)
            self._countries += [_Inhabited(other, data, scale * other.share) for other in others]
        self._real = RealTexts(data)
        self._draw_country = Weighted((country, country.share) for country in self._countries)
        self._draw_form = Weighted((name, form.share) for name, form in FORMS.items())

    def example(self, rng: Random) -> Example:
        country = self._draw_country(rng)
        scene = Scene(rng, country, self._real)
        typed = self._real.addresses.get(country.code)
        if typed and scene.chance(CHANCES["typed"] * min(1, len(typed.items) / _ENOUGH_TYPED)):
            form, tags, pieces = _TYPED, ["typed"], with_breaks_apart(typed(rng))
        else:
            name = self._draw_form(rng)
            form = FORMS[name]
            pieces = _LAYOUTS[name](scene) if name in _LAYOUTS else scene.expand(name)
            tags = [form.family, name]
            if form.family != "non_address":
                tags += [f"address:{tag}" for tag in scene.address.form.split()]
        if country.nations:
            pieces = _with_nations_as_countries(pieces, country.nations)
        pieces = add_noise(scene, pieces, form.noise) if pieces else pieces
        described = " ".join(tags + scene.tags)
        if form.family == "non_address":
            return Example(plain_text(pieces), [], None, False, described)
        example = assemble(keep_apart(pieces), country.code, described)
        return example if example.spans else self.example(rng)

    def gazetteer(self) -> dict[str, list[str]]:
        """Names by kind, the likeliest first: places, countries, and people's names."""
        rankings: dict[str, list[tuple[Iterable[str], float]]] = defaultdict(list)
        for country in self._countries:
            for kind, names in country.gazetteer().items():
                rankings[kind if kind in PLACE_KINDS else "town"].append((names, country.share))
            spoken = language(country.address(Random(0)).language)
            for kind, names in country.people(spoken).gazetteer().items():
                rankings[kind].append((names, country.share))
        total = sum(country.share for country in self._countries)
        for kind, names in self._countries[0].people(language(FALLBACK)).common_names().items():
            rankings[kind].append((names, total))
        rankings["country"] = [(facts.names, 1.0) for facts in country_table().values()]
        return {kind: merge_rankings(ranked) for kind, ranked in rankings.items()}
