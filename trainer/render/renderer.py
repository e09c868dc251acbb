"""Draws labelled examples: a country, one of its addresses, a form to write it in, and noise."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from random import Random

from trainer.countries import load_country
from trainer.countries.base import Country
from trainer.data.sampling import Weighted
from trainer.example import Example, assemble
from trainer.render import plain, queries, records
from trainer.render.blocks import plain_text
from trainer.render.noise import add_noise, keep_apart
from trainer.render.pastes import Layout, framed, from_rule, non_address, prose
from trainer.render.people import People
from trainer.render.phrasebook import Phrasebook
from trainer.render.scene import SLOTS, Scene
from trainer.render.spelling import LANGUAGES
from trainer.render.text import Writer
from trainer.render.typed import read_typed, retyped


def _paste(rule: str) -> Layout:
    return framed(from_rule(rule), 0.13)


# Each form's family, share in percent, and layout. The shares are of one country's examples.
FORMS: dict[str, tuple[str, float, Layout]] = {
    "commas": ("plain", 5, framed(plain.with_commas, 0.02)),
    "no_commas": ("plain", 5, plain.without_commas),
    "lower_no_commas": ("plain", 4.5, plain.lower_case),
    "lines": ("plain", 5, framed(plain.several_lines, 0.1)),
    "uneven": ("plain", 2.5, plain.uneven),
    "odd_separators": ("plain", 1, plain.odd_separators),
    "subset": ("partial", 9, plain.partial),
    "shuffled": ("reordered", 3.7, plain.shuffled),
    "swapped": ("reordered", 2.8, plain.swapped),
    "query": ("search", 9, queries.search_query),
    "map_row": ("map", 4, queries.map_data),
    "letter": ("paste", 4, _paste("letter")),
    "one_liner": ("paste", 2.5, _paste("one_liner")),
    "shipping": ("paste", 2.5, _paste("shipping")),
    "signature": ("paste", 2.7, _paste("signature")),
    "footer": ("paste", 1.5, _paste("footer")),
    "card": ("paste", 1.6, _paste("card")),
    "legal_notice": ("paste", 0.6, _paste("legal_notice")),
    "listing": ("paste", 1.5, _paste("listing")),
    "invoice": ("paste", 0.8, _paste("invoice")),
    "message": ("paste", 1.3, _paste("message")),
    "post": ("paste", 0.8, _paste("post")),
    "medley": ("paste", 1, _paste("medley")),
    "specimen": ("paste", 7, _paste("specimen")),
    "pair": ("paste", 0.5, _paste("pair")),
    "captioned": ("paste", 2.1, framed(records.captioned_form, 0.06)),
    "row": ("paste", 2, records.spreadsheet_row),
    "record": ("paste", 0.6, records.program_record),
    "sentences": ("prose", 7.7, prose),
    "other_text": ("non_address", 7, framed(non_address, 0.03)),
    "scraps": ("non_address", 0.8, _paste("scraps")),
}

# Of the examples of a country that has a labelled file of typed addresses.
_TYPED_SHARE = 0.03


class Renderer:
    def __init__(self, data: Path | None, countries: Sequence[str | Country]) -> None:
        """A country is a code, to be loaded from the data folder, or is ready made."""
        self._countries = [_loaded(country, data) for country in countries]
        self._people = {country.code: People(data, country.locales) for country in self._countries}
        self._writer = Writer()
        self._typed = read_typed(data) if data else {}
        self._phrasebooks = {language: Phrasebook(language, SLOTS) for language in LANGUAGES}
        self._draw_country = Weighted([(country, country.share) for country in self._countries])
        self._draw_form = Weighted([(name, share) for name, (_, share, _) in FORMS.items()])

    def example(self, rng: Random) -> Example:
        country = self._draw_country(rng)
        scene = Scene(rng, country, self._people[country.code], self._writer, self._phrasebooks)
        if country.code in self._typed and scene.chance(_TYPED_SHARE):
            family, tags = "typed", ["typed"]
            pieces = retyped(scene, rng.choice(self._typed[country.code]))
        else:
            name = self._draw_form(rng)
            family, _, layout = FORMS[name]
            pieces = layout(scene)
            tags = [family, name]
            if family != "non_address":
                tags += [f"address:{tag}" for tag in scene.address.form.split()]
        pieces = add_noise(scene, pieces)
        form = " ".join(filter(None, tags + scene.tags))
        if family == "non_address":
            return Example(plain_text(pieces), [], None, False, form)
        return assemble(keep_apart(pieces), country.code, form)

    def gazetteer(self) -> dict[str, list[str]]:
        """Names by kind, the likeliest first: the countries' places, and people's names."""
        kinds: dict[str, list[str]] = {}
        for country in self._countries:
            for kind, names in country.gazetteer().items():
                kinds.setdefault(kind, []).extend(names)
        people = self._people.values()
        kinds["given"] = _interleaved([list(folk.given_names()) for folk in people])
        kinds["family"] = _interleaved([list(folk.family_names()) for folk in people])
        return {kind: list(dict.fromkeys(names)) for kind, names in kinds.items()}


def _loaded(country: str | Country, data: Path | None) -> Country:
    if not isinstance(country, str):
        return country
    if data is None:
        raise ValueError(f"{country} can't be loaded without a data folder")
    return load_country(country, data)


def _interleaved(rankings: list[list[str]]) -> list[str]:
    return [name for rank in zip_longest(*rankings) for name in rank if name]
